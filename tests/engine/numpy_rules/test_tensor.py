"""Where a tensor's operators put their nodes, and how a tensor differs from an array."""

import copy
import math
from functools import partial

import numpy as np
import pytest

import headrace as hr
from tests.engine.numpy_rules.agreement import assert_agrees, ops_of, traced
from tests.support import assert_same

X = np.arange(6, dtype=np.float32).reshape(2, 3)


@pytest.fixture
def x():
    with hr.Graph().as_default():
        return hr.placeholder(hr.float32, [None, 3], name="x")


def test_outside_a_block_nodes_go_to_the_tensors_graph(x):
    y = np.concatenate([X, 1 + x[::-1]]).sum(0)
    assert y.graph is x.graph
    assert hr.executing_eagerly()
    with hr.Session(x.graph) as session:
        assert_same(session.run(y, {x: X}), 2 * X.sum(0) + 2)


def test_scopes_and_control_dependencies_apply(x):
    with x.graph.name_scope("layer"), x.graph.control_dependencies([first := x * 2]):
        y = x + 1
    assert y.name == "layer/AddV2:0"
    assert x.graph.nodes["layer/AddV2"].controls == (first.name.removesuffix(":0"),)


def test_a_tensor_is_an_immutable_handle(x):
    with pytest.raises(AttributeError, match="immutable"):
        x.dtype = hr.int32
    assert copy.copy(x) is x


def test_a_plain_graph_has_weak_sizes_and_in_place_operators(x):
    with x.graph.as_default():
        old = y = x / round(np.shape(x)[0])
        y += x.size
        with pytest.raises(hr.errors.UnimplementedError, match="used after an in-place"):
            old + 1
    assert x.shape[0] is None
    with hr.Session(x.graph) as session:
        assert_same(session.run(y, {x: X}), X / 2 + 6)


def test_graphs_do_not_mix(x):
    with hr.Graph().as_default():
        other = hr.constant(X)
    with pytest.raises(hr.errors.InvalidArgumentError, match="another graph"):
        x + other


def test_branches_capture_the_operands():
    def function(x):
        return hr.cond(x.sum() > 0, lambda: x[:, 0] / x.size, lambda: -x.max(1))

    assert_agrees(function, X)
    assert_agrees(function, -X)


def test_tensors_are_keys_by_identity(x):
    with x.graph.as_default():
        y = hr.placeholder(hr.float32, [None, 3])
    difference, same = x - y, x == y
    count = len(x.graph.nodes)
    assert same.dtype is hr.bool
    assert len({x, y, x}) == 2
    assert x in [None, "x", x]
    with hr.Session(x.graph) as session:
        feeds = [{x: X, y: X * 2}, {y: X, x: X * 2}, {"x": X, y: X}, {x: X, y: X}]
        for results in (
            [session.run([difference, same], feed)[0] for feed in feeds],
            [session.run(difference, feed) for feed in feeds],
            list(session.map(difference, feeds)),
        ):
            assert_same(results, [-X, X, X * 0, X * 0])
    assert len(x.graph.nodes) == count


def test_a_tensor_inside_a_fixed_argument_is_compared_by_identity(x):
    apply = hr.function(lambda step, y: step(y), reduce_retracing=True)
    with x.graph.as_default():
        results = [apply(partial(np.add, bias), x) for bias in (x, x * 2, x)]
    with hr.Session(x.graph) as session:
        assert_same(session.run(results, {x: X}), [X * 2, X * 3, X * 2])


def test_an_unknown_operand_gets_its_turn(x):
    class Other:
        def __radd__(self, other):
            return "reflected"

    assert x + Other() == "reflected"


@pytest.mark.parametrize(
    ("use", "advice"),
    [
        (bool, "hr.cond"),
        (lambda x: max(x, x), "np.where"),
        (int, "astype"),
        (range, "hr.while_loop"),
        (float, "astype"),
        (math.exp, "NumPy's functions"),
        (np.asarray, "leave out np.asarray"),
        (lambda x: np.array([x, x]), "np.stack"),
        (lambda x: X[x], r"hr.constant\(array\)\[tensor\]"),
        (lambda x: x.item(), "result of the run"),
        (lambda x: x.tolist(), "result of the run"),
        (lambda x: 1 in x, "np.isin"),
    ],
)
def test_asking_for_a_value_gives_advice(use, advice):
    with pytest.raises(hr.errors.InvalidArgumentError, match=advice):
        traced(use, np.array(1))


@pytest.mark.parametrize(
    "use",
    [np.asarray, bool, np.sum, lambda x: x + 1, lambda x: x[0], lambda x: hr.ops.Neg(x)],
)
def test_a_kept_tensor_says_so(use):
    kept = []
    hr.function(kept.append)(X)
    for attempt in (lambda: use(kept[0]), hr.function(lambda: use(kept[0]))):
        with pytest.raises(hr.errors.InvalidArgumentError, match="kept after the trace"):
            attempt()


def program(statements):
    """A function of `x` from statements that are joined by semicolons."""
    scope = {"copy": copy, "np": np, "hr": hr}
    exec(f"def function(x): {statements}", scope)
    return scope["function"]


@pytest.mark.parametrize(
    "statements",
    [
        "y = x * 2; y += 1; y *= y; y /= x[0]; y **= 2; y //= 3; y %= 5; y -= x; return y, x",
        "y = x > 1; y &= x < 5; y |= x == 0; y ^= True; z = y * 1; z <<= 2; z >>= 1; return z",
        "y = x + 1; y @= np.ones((3, 3)); return y",
        "y = x + 1; y += np.float64(0.1); return y",
        "y = x + 1; copies = y * 2, y[0, 0], y[[0]]; y += 1; return copies",
        "y = x.copy(); y += 1; return x, y",
        "y = x.astype(x.dtype); y += 1; z = x.flatten(); z += 1; w = +x; w += 1; return x, y, z, w",
        "y = (x + 1)[0]; y += 1; return y",
        "y = copy.copy(x); y += 1; z = copy.copy(y); y += 1; return x, y, z",
        "z = y = x * 2; shape = z.shape; y += 1; return y * shape[0] + np.zeros_like(z) + z.size",
        "y = x * 2; z = np.einsum('ij,ij->ji', y, y); y += 1; return y, z",
        "z = y = x * 2; y += 1; return z, z + y",
        "y = x * 2; y += 1; z = y; y += 1; return z",
        "z = y = x * 2; y += 1; return hr.cond(x[0, 1], lambda: z, lambda: x)",
        "total = 0; total += x; total += x; return total",
        "n = m = x.astype(int).sum(); n += 1.5; return n, m",
        "y = x.astype(int); y += 1.5; return y",
        "y = x.astype(int); y /= 2; return y",
        "y = x[0] * 1; y += x; return y",
        "y = x[:1] * 1; y += x; return y",
    ],
)
def test_in_place_operators_agree_with_numpy(statements):
    assert_agrees(program(statements), X)


def test_an_in_place_operator_checks_sizes_only_where_they_could_grow():
    function = program("y = x * 2; y += 1; y *= np.ones((1, 1), x.dtype); return y")
    assert ops_of(function, X, known=False) == ["Mul", "AddV2", "Mul"]


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        ("y = x; y += 1; return x", "is an input"),
        ("y = x.T[0]; y += 1; return y", "a view of one"),
        ("z = x * 2; y = z.reshape(-1)[1:]; y += 1; return z", "used after an in-place"),
        ("y = x * 2; z = y.T; y += 1; return z", "used after an in-place"),
        ("y = x * 2; a, z = y[0], y[:, 0]; a += 1; return z", "used after an in-place"),
        ("y = x * 2; z = np.einsum('ij->ji', y); y += 1; return z", "used after an in-place"),
        ("y = x * 2; z = y[:]; y += 1; return hr.cond(x[0, 0], lambda: z, lambda: x)", "used aft"),
        ("y = x * 2; return hr.cond(x[0, 0], lambda: y.__iadd__(1), lambda: x)", "from outside"),
        ("y = np.zeros(3); y += x[0]; return y", "array = array \\+ tensor"),
    ],
)
def test_a_change_that_could_be_seen_is_refused(statements, message):
    for known in (True, False):
        with pytest.raises(hr.errors.UnimplementedError, match=message):
            traced(program(statements), X, known=known)
