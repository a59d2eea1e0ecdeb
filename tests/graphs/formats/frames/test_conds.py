"""Switch and Merge nodes, whole and as other tools leave them."""

import pytest

import headrace as hr
from tests.graph_files import FORMATS, const, load, node, reloaded, run
from tests.switch_merge import FLOAT, INT, Writer

errors = hr.errors


def negated(w):
    return w.op("Neg", "x", name="inner")


def squared(w):
    return w.op("Square", "x")


def answers(graph, fetches, x=3):
    """For `p` false, and then true."""
    with hr.Session(graph) as session:
        return [session.run(fetches, {"x": x, "p": p}) for p in (False, True)]


@pytest.mark.parametrize("form", FORMATS)
def test_a_merge_is_fetched_and_fed_but_not_what_it_encloses(tmp_path, form):
    w = Writer()
    w.op("Abs", w.cond("p", negated, squared, "m"), name="y")
    graph = reloaded(load(tmp_path, str(w)), tmp_path, form)
    assert answers(graph, ["m", "m:1", "y"]) == [[9, 0, 9], [-3, 1, 3]]
    assert run(graph, "y", {"m": -5}) == 5
    for fetch, feeds in [("inner", {}), ("y", {"inner": 1}), ("Switch0:1", {})]:
        with pytest.raises(errors.InvalidArgumentError, match="inside a loop or a branch"):
            run(graph, fetch, feeds)
    with pytest.raises(errors.InvalidArgumentError, match="shape"):
        run(graph, "m", {"x": 1, "p": [False]})


def test_the_merges_of_one_cond_need_only_their_own_inputs(tmp_path):
    w = Writer()
    no, yes = w.branches("p")
    w.raw("Merge", negated(no), yes.const(7), name="a")
    w.raw("Merge", no.value("q"), yes.op("LogicalNot", "q"), name="b")
    assert answers(load(tmp_path, str(w)), "a") == [-3, 7]


def test_a_random_number_that_two_merges_share_is_drawn_once(tmp_path):
    w = Writer()
    no, yes = w.branches("p")
    drawn = yes.op("RandomUniform", yes.int([4]), dtype=FLOAT)
    w.raw("Merge", no.value("x"), drawn, name="a")
    w.raw("Merge", yes.op("Neg", drawn), no.value("x"), name="b")
    a, b, first, second = answers(load(tmp_path, str(w)), ["a", "b", "a:1", "b:1"])[1]
    assert (a.tolist(), first, second) == ((-b).tolist(), 1, 0)


def test_conds_in_series_that_share_a_node(tmp_path):
    w = Writer()
    no, yes = w.branches("p")
    shared, value = negated(yes), "x"
    for _ in range(3):
        value = w.raw("Merge", no.op("Square", value), yes.op("AddV2", value, shared))
    assert answers(load(tmp_path, str(w)), value, 2) == [256, -4]


@pytest.mark.parametrize("end", ["data", "control", "trigger"])
def test_a_check_runs_only_in_its_branch(tmp_path, end):
    w = Writer()
    no, yes = w.branches("p")
    check = "^" + no.op("Assert", "p", "x")
    if end == "data":
        done = w.raw("Merge", no.op("Identity", no.pivot, check), yes.pivot)
    elif end == "control":
        done = w.raw("Merge", no.pivot, yes.pivot, check)
    else:
        done = w.raw("ControlTrigger", check)
    w.op("Neg", "x", f"^{done}", name="y")
    graph = load(tmp_path, str(w))
    assert run(graph, "y", {"x": 3, "p": True}) == -3
    with pytest.raises(errors.InvalidArgumentError, match=r"assertion failed: \[?3"):
        run(graph, "y", {"x": 3, "p": False})


def test_a_branch_waits_for_an_outer_check(tmp_path):
    w = Writer()
    check = w.op("Assert", "q", "x")
    w.cond("p", lambda b: b.op("Neg", "x", f"^{check}"), squared, "m")
    with pytest.raises(errors.InvalidArgumentError, match="assertion failed"):
        run(load(tmp_path, str(w)), "m", {"x": 1, "p": True, "q": False})


def test_switch_n(tmp_path):
    w = Writer()
    w.raw("_SwitchN", "x", w.raw("Placeholder", name="k", dtype=INT), name="s", num_outs="i: 3")
    w.raw("Merge", w.raw("Neg", "s:2"), "s:0", w.raw("Square", "s:1"), name="all")
    w.raw("Merge", "s:0", "s:1", name="some")
    graph = load(tmp_path, str(w))
    got = [run(graph, ["all", "all:1"], {"x": 3, "k": k}) for k in (0, 1, 2, 3, -1)]
    assert got == [[3, 1], [9, 2], [-3, 0], [-3, 0], [-3, 0]]
    assert run(graph, "some:1", {"x": 3, "k": 1}) == 1
    with pytest.raises(errors.InvalidArgumentError, match="'some' has no input from the branch"):
        run(graph, "some", {"x": 3, "k": 2})


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("end", ["Identity", "Merge"])
def test_a_model_that_goes_on_after_half_a_cond(tmp_path, end, form):
    w = Writer()
    w.raw("PlaceholderWithDefault", w.const(False, "DT_BOOL"), name="training", shape="shape {}")
    half = w.raw(end, negated(w.branches("training")[0]), name="half")
    [doubled] = w.repeat(2, lambda b, i, y: [b.op("AddV2", y, y)], half)
    w.cond("p", lambda b: b.op("Abs", doubled), lambda b: b.op("Sub", doubled, "x"), "y")
    graph = reloaded(load(tmp_path, str(w) + "versions { producer: 27 }"), tmp_path, form)
    assert answers(graph, ["half", "y"]) == [[-3, -15], [-3, 12]]
    with pytest.raises(errors.InvalidArgumentError, match="a branch that is not taken"):
        run(graph, "half", {"x": 3, "training": True})


def test_a_constant_predicate_can_be_fed_or_copied(tmp_path):
    w = Writer()
    w.cond(w.raw("Identity", w.const(True, "DT_BOOL"), name="flag"), negated, squared, "m")
    no, yes = (w.branches(w.const(True, "DT_BOOL"))[side] for side in (0, 1))
    w.raw("Merge", no.const(1), squared(yes), name="copied")
    graph = load(tmp_path, str(w))
    assert run(graph, ["m", "copied"], {"x": 3}) == [-3, 9]
    assert run(graph, "m", {"x": 3, "flag": False}) == 9


def test_an_input_that_needs_both_branches_never_arrives(tmp_path):
    w = Writer()
    w.raw("Switch", "x", "p", name="a")
    w.raw("Switch", "a:1", "p", name="b")
    w.raw("Merge", w.raw("Neg", "b:0"), "b:1", w.raw("Square", "a:0"), name="m")
    assert answers(load(tmp_path, str(w)), ["m", "m:1"]) == [[9, 2], [3, 1]]


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (node("bad", "Merge", "x", "s:1"), "'bad' .Merge. has inputs that do not come from"),
        (node("bad", "Merge", "s:1", "s:1"), "'bad' .Merge. has inputs that do not come from"),
        (node("bad", "Merge", "s:0", "s:2"), "reads output 2 of 's'"),
        (node("bad", "Merge", "s:0", "p"), "needs float32 from 'p', which gives bool"),
        (node("bad", "Merge"), "'bad' .Merge. has 0 inputs"),
        (node("bad", "Switch", "x", "x"), "needs bool from 'x'"),
        (node("bad", "_SwitchN", "x", "x", num_outs="i: 999999999"), "cannot have 999999999"),
        (node("u", "Unheard", "s:0") + node("bad", "Merge", "u", "s:1"), "Unheard: headrace does"),
        (
            const("c", "DT_BFLOAT16", []).replace("attr", 'input: "^s" attr', 1)
            + node("u", "Identity", "s:0", "^c")
            + node("bad", "Merge", "u", "s:1"),
            "bfloat16",
        ),
    ],
    ids=range(9),
)
def test_a_faulty_cond_blocks_only_what_needs_it(tmp_path, form, text, fault):
    w = Writer()
    w.raw("Switch", "x", "p", name="s")
    w.raw("Merge", w.raw("Neg", "s:0"), "s:1", name="good")
    graph = reloaded(
        load(tmp_path, str(w) + text + node("y", "Abs", "bad", T=FLOAT)), tmp_path, form
    )
    assert answers(graph, "good") == [-3, 3]
    assert run(graph, "y", {"bad": -2}) == 2
    with pytest.raises(errors.UnimplementedError, match=fault):
        answers(graph, "y")
