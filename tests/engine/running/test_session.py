import pickle
from collections import namedtuple

import numpy as np
import pytest

import headrace as hr
from tests.executors.user_ops import LoopExecutor
from tests.support import assert_same

errors = hr.errors


@pytest.fixture
def graph():
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.int32, [None, 2], "x")
        scale = hr.ops.PlaceholderWithDefault(np.int32(2), [], name="scale")
        hr.ops.Mul(x, scale, name="y")
        hr.ops.NoOp(name="done")
    return graph


def test_results_have_the_nesting_of_the_fetches(graph):
    Pair = namedtuple("Pair", "a b")
    session, y = hr.Session(graph), np.int32([[2, 4]])
    spellings = [
        ("y", y),
        (["y"], [y]),
        (("y:0",), (y,)),
        ([["y"]], [[y]]),
        ([], []),
        ("done", None),
    ]
    spellings += [(Pair("y", {"k": "done"}), Pair(y, {"k": None})), (["y", None], [y, None])]
    for fetches, want in spellings * 2:
        assert_same(session.run(fetches, {"x": [[1, 2]]}), want)


def test_a_default_can_be_overridden(graph):
    run = hr.Session(graph).make_callable("y", ["scale", graph.tensor("x")])
    assert_same(run(3, np.int64([[1, 2]])), np.int32([[3, 6]]))


def test_feeding_a_constant_unsettles_the_shapes_that_came_from_it():
    with hr.Graph().as_default() as graph:
        shape = hr.constant([2, 3])
        size = hr.ops.Shape(hr.ops.Reshape(np.arange(6), shape))
    session = hr.Session(graph)
    assert_same(
        [session.run(size), session.run(size, {shape: [6, 1]})], [*np.int32([[2, 3], [6, 1]])]
    )


def test_one_output_can_be_fed_while_its_node_runs():
    with hr.Graph().as_default() as graph:
        y, idx = hr.ops.Unique([5, 5, 6])
    assert_same(hr.Session(graph).run([y, idx], {y: [1]}), [np.array([1]), np.int32([0, 0, 1])])


@pytest.mark.parametrize(
    ("fetches", "feeds", "error", "message"),
    [
        ("y", {}, errors.InvalidArgumentError, r"fed for 'x' \(int32, shape \[None, 2\]\)"),
        ("y", {"x": [1, 2]}, errors.InvalidArgumentError, r"'x:0'.*\[None, 2\], got \[2\]"),
        ("y", {"x": np.ones((1, 3), np.int32)}, errors.InvalidArgumentError, r"got \[1, 3\]"),
        ("y", {"x": [[0.5, 1]]}, errors.InvalidArgumentError, "'x:0'.*expected int32"),
        ("y", {"x": [[1, 2]], "x:0": [[1, 2]]}, errors.InvalidArgumentError, "fed twice"),
        ("y", {"scael": 1}, errors.NotFoundError, "did you mean 'scale'"),
        ("y", {"done": 1}, errors.InvalidArgumentError, "no output to feed"),
        ("y", {3: 1}, errors.InvalidArgumentError, "tensors or strings"),
        ("y", [[1, 2]], errors.InvalidArgumentError, "feeds map"),
        ("y:1", {}, errors.NotFoundError, "no tensor 'y:1'"),
        ([3], {}, errors.InvalidArgumentError, "a tensor or its name"),
        (np.ones(2), {}, errors.InvalidArgumentError, "a tensor or its name"),
    ],
)
def test_bad_requests(graph, fetches, feeds, error, message):
    with pytest.raises(error, match=message) as caught:
        hr.Session(graph).run(fetches, feeds)
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (type(twin), str(twin)) == (type(caught.value), str(caught.value))


def test_plans_are_cached_and_the_graph_may_still_grow(graph):
    class Counting(LoopExecutor):
        plans = 0

        def prepare(self, plan):
            self.plans += 1
            return super().prepare(plan)

    session = hr.Session(graph, hr.Config(Counting()))
    for n in range(3):
        session.run(["y"], {"x": [[n, n]]})
        session.run({"k": "y"}, {"x": [[n, n]]})
    assert session.config.executor.plans == 2
    with graph.as_default():
        later = hr.ops.Neg(graph.tensor("scale"))
    assert session.run(later) == -2


def test_feed_keys_may_come_from_an_iterator(graph):
    run = hr.Session(graph).make_callable("y", iter(["x"]))
    assert_same(run([[1, 2]]), np.int32([[2, 4]]))


def test_map_allows_the_feeds_to_change(graph):
    dicts = [{"x": [[1, 1]], "scale": 3}, {"scale": 4, "x": [[1, 1]]}, {"x": [[1, 1]]}]
    assert [y[0, 0] for y in hr.Session(graph).map("y", dicts)] == [3, 4, 2]


def test_a_stream_needs_a_source(graph):
    with pytest.raises(errors.InvalidArgumentError, match="no source"):
        next(hr.Session(graph).stream("scale"))


def test_a_closed_session_and_its_callables_refuse(graph):
    with hr.Session(graph) as session:
        run = session.make_callable("scale")
    session.close()
    for call in (run, lambda: session.run("scale")):
        with pytest.raises(errors.FailedPreconditionError, match="closed"):
            call()
