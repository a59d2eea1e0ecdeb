"""Loop frames, well formed and not, and the variables that they use."""

import numpy as np
import pytest

import headrace as hr
from tests.graph_files import FORMATS, load, node, reloaded, run
from tests.support import assert_same
from tests.switch_merge import FLOAT, TRUE, Writer

errors = hr.errors


def summing():
    """Adds `x` three times, and squares it twice in another loop."""
    w = Writer()
    w.repeat(3, lambda b, i, y: [b.op("AddV2", y, "x", name="add")], w.const(0), name="w")
    w.repeat(2, lambda b, i, y: [b.op("Square", y)], "x", name="other")
    return str(w)


@pytest.mark.parametrize("form", FORMATS)
def test_an_exit_is_fetched_and_fed_but_not_what_it_encloses(tmp_path, form):
    graph = reloaded(load(tmp_path, summing() + node("y", "Neg", "w/Exit_1")), tmp_path, form)
    assert run(graph, ["w/Exit_0", "w/Exit_1", "y"], {"x": 2}) == [3, 6, -6]
    assert run(graph, "y", {"w/Exit_1": 5}) == -5
    for name in ("add", "w/Merge_1", "w/Enter_0"):
        with pytest.raises(errors.InvalidArgumentError, match=f"'{name}': is inside a loop"):
            run(graph, name, {"x": 2})


def test_loops_in_series_may_have_one_frame_name(tmp_path):
    w = Writer()
    [first] = w.repeat(2, lambda b, i, y: [b.op("Square", y)], "x", name="a")
    [second] = w.repeat(3, lambda b, i, y: [b.op("AddV2", y, first)], first, name="b")
    assert run(load(tmp_path, str(w).replace('s: "b"', 's: "a"')), second, {"x": 2}) == 64


def test_a_value_that_grows_has_no_static_size(tmp_path):
    w = Writer()
    starts = w.const([1]), w.const([2, 3])
    ends = w.repeat(3, lambda b, i, y, z: [b.op("ConcatV2", y, z, b.int(0)), z], *starts)
    graph = load(tmp_path, str(w) + node("size", "Size", ends[0]))
    assert [graph.tensor(end).shape.dims for end in ends] == [(None,), (2,)]
    assert run(graph, "size") == 7


def test_the_value_index_of_a_loop_variable(tmp_path):
    w = Writer()
    [total] = w.repeat(4, lambda b, i, n: [b.op("AddV2", n, "w/Merge_0:1")], w.int(0), name="w")
    assert run(load(tmp_path, str(w)), total) == 3


def test_checks_before_and_inside_a_loop(tmp_path):
    w = Writer()
    w.op("Assert", "p", "x", name="before")

    def body(b, i, y):
        return [b.op("Neg", y, "^" + b.op("Assert", "q", i))]

    [end] = w.repeat(1, body, "x")
    graph = load(
        tmp_path, str(w).replace('"Enter" input: "x"', '"Enter" input: "x" input: "^before"')
    )
    assert run(graph, end, {"x": 7, "p": True, "q": True}) == -7
    for p, shown in [(False, "7"), (True, "0")]:
        with pytest.raises(errors.InvalidArgumentError, match=rf"assertion failed: \[?{shown}"):
            run(graph, end, {"x": 7, "p": p, "q": not p})


@pytest.mark.parametrize("form", FORMATS)
def test_an_unknown_op_blocks_only_the_exits_that_need_it(tmp_path, form):
    w = Writer()
    good, bad = w.repeat(2, lambda b, i, y, z: [b.op("Square", y), b.op("Unheard", z)], "x", "x")
    graph = reloaded(load(tmp_path, str(w)), tmp_path, form)
    assert run(graph, good, {"x": 2}) == 16
    with pytest.raises(
        errors.UnimplementedError, match="Unheard: headrace does not have"
    ) as caught:
        run(graph, bad, {"x": 2})
    assert "Exit" not in str(caught.value)


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('input: "w/Identity_1"', 'input: "x"', "'add' .AddV2. has inputs from different loop"),
        ('input: "w/Identity_1"', 'input: "w/Enter_1"', "'add' .AddV2. reads 'w/Enter_1'"),
        ('input: "w/Switch_1:1"', 'input: "w/Switch_1:0"', "on the side that leaves the loop"),
        ('input: "w/Switch_1"', 'input: "w/Switch_1:1"', "'w/Exit_1' .Exit. must take a loop var"),
        ('input: "w/Switch_1"', 'input: "x"', "'w/Exit_1' .Exit. is in no loop"),
        ('input: "w/NextIteration_1"', "", "'w/Merge_1' .Merge. reads 'w/Enter_1'"),
        ('input: "w/NextIteration_1"', 'input: "w/NextIteration_0"', "needs float32 from"),
        ('input: "w/NextIteration_1"', 'input: "other/NextIteration_1"', "different loop frames"),
        ('op: "LoopCond"', 'op: "Identity"', "'w/Exit_1' .Exit. must take a loop variable"),
        ('s: "w"', 's: "v"', "different loop frames"),
        ('"Enter" input: "x"', '"Enter" input: "w/Exit_1"', "needs its own result"),
    ],
)
def test_a_malformed_frame_blocks_only_what_needs_it(tmp_path, form, old, new, fault):
    graph = reloaded(load(tmp_path, summing().replace(old, new, 1)), tmp_path, form)
    assert run(graph, "other/Exit_1", {"x": 2}) == 16
    with pytest.raises(errors.UnimplementedError, match=fault):
        run(graph, "w/Exit_1", {"x": 2})


def saved_model(folder, w, initial, output):
    """A model whose init op assigns the ref variable `v`."""
    w.raw("Assign", "v", w.const(initial), name="init")
    (folder / "saved_model.pbtxt").write_text(f"""meta_graphs {{
        graph_def {{ {w} }}
        collection_def {{ key: "legacy_init_op" value {{ node_list {{ value: "init" }} }} }}
        signature_def {{ key: "serving_default" value {{
            inputs {{ key: "x" value {{ name: "x:0" }} }}
            outputs {{ key: "y" value {{ name: "{output}:0" }} }}
        }} }}
    }}""")
    return hr.Model(folder)


def with_variable():
    w = Writer()
    w.raw("Identity", w.raw("VariableV2", name="v", dtype=FLOAT, shape="shape {}"), name="v/read")
    return w


def test_a_ref_variable_that_a_loop_reads_becomes_a_constant(tmp_path):
    w = with_variable()

    def body(b, i, y):
        first = b.op("Less", i, b.int(1))
        return [b.cond(first, lambda c: c.op("Mul", y, "v/read"), lambda c: c.op("Sub", y, "v"))]

    with saved_model(tmp_path, w, 5, *w.repeat(3, body, "x")) as model:
        assert_same(model(x=4)["y"], np.float32(10))
    graph = hr.load(tmp_path)
    ops = {node.op for function in graph.library for node in function.nodes}
    assert "ReadVariableOp" not in ops


def test_a_ref_variable_is_written_in_a_branch_of_a_loop(tmp_path):
    w = with_variable()

    def body(b, i, y):
        ref = b.raw("RefEnter", "v", frame_name='s: "w"', is_constant=TRUE)
        no, yes = b.branches(first := b.op("Less", i, b.int(2)))
        written = yes.op("AssignAdd", yes.raw("RefSwitch", ref, first) + ":1", "x")
        done = b.raw("Merge", no.const(0), written)
        return [b.op("AddV2", b.op("Identity", y, f"^{done}"), "v/read")]

    [total] = w.repeat(3, body, w.const(0), name="w")
    with saved_model(tmp_path, w, 100, w.op("Sub", total, "v/read")) as model:
        assert [model(x=1)["y"] for _ in range(2)] == [101 + 102, 103 + 104]
