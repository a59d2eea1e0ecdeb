import functools
import pickle
from collections import namedtuple

import numpy as np
import pytest

import headrace as hr
from tests.engine.function_nodes.networks import FEEDS, line_of, network, run
from tests.graph_files import FORMATS, reloaded
from tests.support import assert_same

X, Y = (np.array(FEEDS[name]) for name in "xy")


def standardize(x, ddof=0):
    return (x - x.mean()) / x.std(ddof=ddof)


class Shift:
    by = 2

    def __call__(self, values):
        return values + self.by

    @hr.function
    def twice(self, values):
        return values + 2 * self.by


@pytest.mark.parametrize("optimize", [True, False])
@pytest.mark.parametrize(
    ("op", "attrs", "want"),
    [
        (standardize, {"ddof": 1}, standardize(X, 1)),
        (lambda v: v * 2 + 1, {}, X * 2 + 1),
        (lambda v: v, {}, X),
        (np.sqrt, {}, np.sqrt(X)),
        (np.subtract, {"x1": 10}, 10 - X),
        (np.cumsum, {"axis": 0}, X.cumsum()),
        (np.dot, {"b": np.ones(3)}, np.array(9.0)),
        (hr.function(standardize), {"ddof": 1}, standardize(X, 1)),
        (hr.function(standardize).get_concrete_function(X), {}, standardize(X)),
        (hr.ops.Sub, {"y": 1}, X - 1),
        (hr.ops.Cast, {"DstT": hr.int32}, np.int32(X)),
        (hr.segment_mean, {"segment_ids": [1, 0, 1]}, np.array([2, 3.5])),
        (functools.partial(standardize, ddof=1), {}, standardize(X, 1)),
        (Shift(), {}, X + 2),
        (Shift().twice, {}, X + 4),
    ],
)
def test_each_kind_of_callable(op, attrs, want, optimize):
    graph = hr.Graph.from_networkx(network({"z": {"op": op, "attrs": attrs}}))
    got = run(graph, optimize=optimize)
    assert got.dtype == want.dtype
    np.testing.assert_allclose(got, want)
    assert [name for name, node in graph.nodes.items() if node.op != "Const"] == ["x", "y", "z"]


def steps(graph, fetch, feeds):
    seen = []

    class Spy:
        def prepare(self, plan):
            seen.extend(plan.steps)
            return lambda *feeds: None

        def close(self):
            pass

    hr.Session(graph, hr.Config(executor=Spy())).make_callable(fetch, feeds)
    groups = [step.node.attrs.find("group") for step in seen]
    return [
        (step.node.op, group and [member.op for member in group.members], len(step.inputs))
        for step, group in zip(seen, groups, strict=True)
    ]


@pytest.mark.parametrize(
    "first",
    [
        standardize,
        hr.function(standardize),
        lambda x: x * hr.ops.RandomUniform(hr.ops.Shape(x), hr.float64),
    ],
)
def test_the_plan_is_that_of_the_same_ops_by_hand(first):
    def second(a, y):
        return np.tanh(a * y) + 1

    with hr.Graph().as_default() as by_hand:
        x, y = (hr.placeholder(hr.float64, [None], name) for name in "xy")
        result = second(getattr(first, "python_function", first)(x), y)
    graph = network({"a": first, "z": second}, [("x", "a"), ("a", "z"), ("y", "z")])
    assert steps(graph, "z", ["x", "y"]) == steps(by_hand, result, ["x", "y"])


def test_a_source_inside_a_function_has_one_state_in_all_plans():
    @hr.op("NodeCounter() -> n: int64", stateful=True)
    def counter(attrs, env):
        numbers = env.resource(lambda: iter(range(9)))
        return lambda: next(numbers)

    graph = network({"z": lambda: hr.ops.NodeCounter() * 10, "w": np.negative}, [("z", "w")])
    with hr.Session(graph) as session:
        assert [int(session.run(name)) for name in "zwz"] == [0, -10, 20]


Pair = namedtuple("Pair", "low high")


@pytest.mark.parametrize(
    ("op", "names"),
    [
        (lambda x: (x.min(), x.max()), ["z:0", "z:1"]),
        (lambda x: {"low": x.min(), "hi:gh": x.max()}, ["z:low", "z:hi:gh"]),
        (lambda x: {"a": x.min(), "output": x.max()}, ["z", "z:output"]),
        (lambda x: Pair(x.min(), x.max()), ["z:low", "z:high"]),
        (lambda x: {"range": (x.min(), x.max())}, ["z:range/0", "z:range/1"]),
    ],
)
def test_outputs_keep_their_names_everywhere(op, names, tmp_path):
    graph = hr.Graph.from_networkx(network({"z": op}))
    others = [reloaded(graph, tmp_path, form) for form in FORMATS]
    for each in [graph, graph.to_networkx(), pickle.loads(pickle.dumps(graph)), *others]:
        assert_same(run(each, names), [np.array(1.0), np.array(6.0)])


def test_a_function_of_one_op_has_that_ops_names():
    assert_same(run(network({"z": hr.unique}), "z:idx"), np.int32([0, 1, 2]))


def test_hr_placeholder_is_an_input():
    graph = network({"z": {"op": hr.placeholder, "attrs": {"dtype": hr.int8}}}, [])
    assert_same(run(graph, "z", {"z": [1]}), np.int8([1]))


def test_a_dataset_is_a_source_with_a_name_for_each_column(tmp_path):
    (tmp_path / "t.csv").write_text("id,unit price,2020\n1,0.5,7\n2,1.5,8\n3,2,9\n")
    nodes = {
        "rows": hr.CsvDataset(tmp_path / "t.csv", batch_size=2, header=True),
        "whole": lambda rows: rows["id"] * rows["unit price"],
        "one": "Neg",
    }
    graph = network(nodes, [("rows", "whole"), ("rows", "one", {"src_output": "unit price"})])
    for each in (graph, reloaded(graph, tmp_path, "pb")):
        with hr.Session(each) as session:
            batches = session.stream(["whole", "one", "rows:id", "rows:2020"])
            assert [[column.tolist() for column in batch] for batch in batches] == [
                [[0.5, 3], [-0.5, -1.5], [1, 2], [7, 8]],
                [[6], [-2], [3], [9]],
            ]
    assert hr.Graph.from_networkx(graph).nodes["rows"].op == "ReadCSV"


def test_a_dataset_of_records(tmp_path):
    (tmp_path / "empty.tfrecord").write_bytes(b"")
    graph = network({"z": hr.TFRecordDataset(tmp_path / "empty.tfrecord")}, [])
    assert list(hr.Session(graph).stream("z")) == []
    assert hr.Graph.from_networkx(graph).tensor("z").dtype is hr.string


def test_a_check_with_no_result_can_be_waited_for():
    def positive(x):
        hr.ops.Assert((x > 0).all(), [x])

    graph = network(
        {"check": positive, "z": np.log},
        [("x", "check"), ("x", "z"), ("check", "z", {"control": 1})],
    )
    assert run(graph, "check") is None
    with pytest.raises(hr.errors.InvalidArgumentError, match="assertion failed") as caught:
        run(graph, "z", {"x": [-1]})
    assert caught.value.node == "check"


def pick(x):
    rows = x.astype(np.int64)
    return hr.ops.GatherV2(np.arange(3.0), rows, 0) + 1


def pick_in_a_branch(x):
    return hr.cond(x[0] > 0, lambda: hr.function(pick)(x), lambda: x)


@pytest.mark.parametrize("config", [{}, {"optimize": False}, {"executor": "threaded"}])
@pytest.mark.parametrize("op", [pick, hr.function(pick), pick_in_a_branch])
def test_a_runs_error_has_the_users_node_and_line(op, config):
    with pytest.raises(hr.errors.InvalidArgumentError) as caught:
        run(network({"z": op}), **config)
    assert (caught.value.node, caught.value.op, caught.value.callers) == ("z", "GatherV2", ())
    assert str(caught.value).endswith(f"(at {line_of(pick, 2)})")


def test_an_error_in_a_fused_step_has_its_own_line():
    def blend(x, y):
        total = x + y
        return np.tanh(total) * 2

    graph = network({"z": blend}, [("x", "z"), ("y", "z")])
    with pytest.raises(hr.errors.InvalidArgumentError) as caught:
        run(graph, "z", {"x": [1, 2], "y": [1, 2, 3]})
    assert (caught.value.node, caught.value.line) == ("z", line_of(blend, 1))


def test_hr_function_gives_the_line_too():
    with pytest.raises(hr.errors.InvalidArgumentError) as caught:
        hr.function(pick)(X)
    assert caught.value.line == line_of(pick, 2)


def test_profiles_and_pictures_have_the_nodes_name(tmp_path):
    graph = network({"z": standardize})
    with hr.Session(graph) as session:
        names = [step.name for step in session.profile("z", FEEDS, runs=1).by_node]
    assert "z" in names
    assert all(name == "z" or name.startswith("z/") for name in names)
    hr.draw(graph, tmp_path / "g.dot")
    assert "<b>z</b>" in (tmp_path / "g.dot").read_text()


def branches(x):
    if x.sum() > 0:
        return x
    return -x


def test_a_function_that_cannot_be_traced():
    with pytest.raises(hr.errors.InvalidArgumentError) as caught:
        hr.Session(network({"z": branches}))
    assert caught.value.node == "z"
    assert f"at {line_of(branches, 1)}: if x.sum() > 0:" in str(caught.value)
    assert "outputs=" in str(caught.value)


@pytest.mark.parametrize(
    ("op", "message"),
    [
        (lambda x: x.values, "AttributeError.*\n.*x.values.*\n.*outputs="),
        (lambda x: None, "returned nothing"),
        (lambda x: object(), "not a tensor or an array"),
        (lambda x: x + hr.placeholder(hr.float64), "cannot have a placeholder"),
        (lambda x: {"a/0": x, "a": [x]}, "distinct names"),
        (7, "must be an op's name, a function"),
        (None, "must be an op's name, a function"),
    ],
)
def test_faults(op, message):
    with pytest.raises(hr.errors.OpError, match=message) as caught:
        hr.Session(network({"z": op}))
    assert caught.value.node == "z"


def test_the_graph_being_built_is_left_alone():
    with hr.Graph().as_default() as outer:
        assert_same(run(network({"z": lambda x: x + 1})), X + 1)
    assert not outer.nodes


def test_a_draw_from_numpy_is_warned_of():
    with pytest.warns(UserWarning, match="random numbers"):
        hr.Session(network({"z": lambda x: x + np.random.rand()}))
