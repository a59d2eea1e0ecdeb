import tracemalloc

import numpy as np
import pytest

import headrace as hr
from headrace import ops
from headrace.graphs.ir import instantiate
from tests.functions import define
from tests.support import assert_same, strings

Invalid = hr.errors.InvalidArgumentError
YES, NO = define("yes", lambda: 1), define("no", lambda: 0)
I64, F64 = hr.int64, hr.float64
CONFIGS = [hr.Config(), hr.Config(optimize=False), hr.Config("threaded", threads=1)]


def built(function, *specs):
    """The graph, its placeholders and the function's tensors."""
    graph = hr.Graph()
    with graph.as_default():
        inputs = [hr.placeholder(dtype, shape) for dtype, shape in specs]
        return graph, inputs, function(*inputs)


def callable_of(function, *specs, config=None):
    graph, inputs, outputs = built(function, *specs)
    return hr.Session(graph, config).make_callable(outputs, inputs)


def twice(x):
    return ops.ConcatV2([x, x], 0)


TRUTHS = [
    (np.array(True), 1),
    (np.array(False), 0),
    (np.array(-2, np.int8), 1),
    (np.array(-0.0), 0),
    (np.array(np.nan), 1),
    (strings("0", shape=()), 1),
    (strings("", shape=()), 0),
    (np.array([False]), 1),
    (np.zeros((2, 2)), 1),
    (np.ones((2, 0)), 0),
]


@pytest.mark.parametrize(("value", "truth"), TRUTHS)
def test_truth_is_tensorflows(value, truth):
    assert ops.If(value, [], [I64], YES, NO) == [truth]
    dtype = hr.as_dtype(value.dtype)
    cond = define("cond", lambda steps, value: value, I64, dtype)
    stop = define("stop", lambda steps, value: [ops.AddV2(steps, 1), value_of(dtype)], I64, dtype)
    for shape in (value.shape, None):
        choose = callable_of(lambda v: ops.StatelessIf(v, [], [I64], YES, NO), (dtype, shape))
        assert choose(value) == [truth]
        loop = callable_of(lambda v: ops.While([0, v], cond, stop)[0], (dtype, shape))
        assert loop(value) == truth


def value_of(dtype):
    """A false scalar."""
    return strings("", shape=()) if dtype is hr.string else np.zeros((), dtype)


@pytest.mark.parametrize(("index", "taken"), [(0, 0), (1, 1), (2, 2), (3, 2), (-1, 2), (-3, 2)])
def test_an_index_out_of_range_takes_the_last_branch(index, taken):
    branches = [define("branch", lambda n=n: n) for n in range(3)]
    assert ops.Case(index, [], [I64], branches) == [taken]


@pytest.mark.parametrize("config", CONFIGS)
def test_an_untaken_branch_never_runs_and_may_not_suit_the_shapes(config):
    square = define("square", lambda x: ops.MatMul(x, x, name="product"), F64)
    negate = define("negate", ops.Neg, F64)
    choose = callable_of(
        lambda p, x: ops.If(p, [x], [F64], square, negate, name="choice")[0],
        (hr.bool, []),
        (F64, [3]),
        config=config,
    )
    assert_same(choose(False, np.ones(3)), -np.ones(3))
    with pytest.raises(Invalid, match=r"node 'product'.*in function 'square'.*node 'choice'"):
        choose(True, np.ones(3))


@pytest.mark.parametrize("config", CONFIGS)
def test_loop_shapes_reach_a_fixed_point_and_claims_are_not_trusted(config):
    types = I64, F64, F64, F64, F64
    cond = define("cond", lambda n, *rest: ops.Greater(n, 0), *types)
    # Growth takes three steps to reach `a`.
    body = define("body", lambda n, a, b, c, d: [ops.Sub(n, 1), b, c, twice(c), d], *types)

    def loop(n, x):
        results = ops.While([n, x, x, x, x], cond, body, output_shapes=[[], *[[1, 2]] * 4])
        assert [r.shape for r in results] == [[], [None, 2], [None, 2], [None, 2], [1, 2]]
        return ops.Shape(results[1])

    run = callable_of(loop, (I64, []), (F64, [1, 2]), config=config)
    assert [run(n, np.ones((1, 2)))[0] for n in range(5)] == [1, 1, 1, 2, 4]


def test_branch_shapes_are_those_that_every_branch_has():
    same, double = define("same", lambda x: x, F64), define("double", twice, F64)
    _, _, (y,) = built(
        lambda p, x: ops.If(p, [x], [F64], same, double, output_shapes=[[2, 3]]),
        (hr.bool, []),
        (F64, [2, 3]),
    )
    assert y.shape == [None, 3]


def test_nesting_takes_no_exponential_time(monkeypatch):
    depth, builds, build = 14, [], instantiate._build
    monkeypatch.setattr(instantiate, "_build", lambda *a: builds.append(None) or build(*a))
    types = (hr.bool, *[F64] * depth)
    cond = define("cond", lambda go, *xs: go, *types)
    body = define("innermost", lambda go, *xs: [False, *xs], *types)
    for level in range(depth):
        # Each level relaxes a variable of its own, so the levels below see ever new shapes.
        def step(go, *xs, inner=body, level=level):
            xs = [twice(x) if n == level else x for n, x in enumerate(xs)]
            ops.While([go, *xs], cond, inner)
            return [False, *xs]

        body = define(f"level{level}", step, *types)
    builds.clear()
    _, _, results = built(
        lambda go, x: ops.While([go, *[x] * depth], cond, body), (hr.bool, []), (F64, [1])
    )
    assert [r.shape for r in results[-2:]] == [[1], [None]]
    # The outermost loop takes two rounds, and each may build each function so many times.
    assert len(builds) <= 2 * instantiate._MAX_BUILDS * (depth + 1)


def test_branches_that_share_a_function_are_not_planned_for_every_path():
    function = define("leaf", lambda p, x: ops.Neg(x), hr.bool, F64)
    for _ in range(30):
        function = define(
            "fork", lambda p, x, f=function: ops.If(p, [p, x], [F64], f, f), hr.bool, F64
        )
    assert ops.If(True, [True, 2.0], [F64], function, function) == [-2.0]


def counter(config=None):
    cond = define("cond", lambda i, n: ops.Less(i, n), I64, I64)
    body = define("body", lambda i, n: [ops.AddV2(i, 1), n], I64, I64)
    return callable_of(lambda n: ops.While([0, n], cond, body)[0], (I64, []), config=config)


def test_a_long_loop_holds_constant_memory():
    count = counter()
    count(1)
    tracemalloc.start()
    try:
        assert count(20_000) == 20_000
        assert tracemalloc.get_traced_memory()[1] < 20_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
def test_a_loop_obeys_the_timeout_even_with_an_empty_body(executor):
    config = hr.Config(executor, timeout=0.05)
    same = define("same", lambda go: go, hr.bool)
    forever = callable_of(lambda go: ops.While([go], same, same), (hr.bool, []), config=config)
    for run, argument in ((forever, True), (counter(config), 2**62)):
        with pytest.raises(hr.errors.DeadlineExceededError):
            run(argument)


def test_a_result_that_a_body_passes_through_is_still_the_callers_own():
    never, same = define("never", lambda x: False, F64), define("same", lambda x: x, F64)
    run = callable_of(
        lambda x: ops.While([x], never, same) + ops.PartitionedCall([x], [F64], same), (F64, [2])
    )
    x = np.ones(2)
    assert not any(np.shares_memory(result, x) for result in run(x))


def test_nodes_of_one_name_in_two_functions_have_their_own_state():
    def draw():
        return ops.RandomUniform([4], F64, seed=1, seed2=2, name="draw")

    first, second = define("first", draw), define("second", draw)
    choose = callable_of(lambda p: ops.If(p, [], [F64], first, second)[0], (hr.bool, []))
    start = choose(True)
    assert_same(choose(False), start)
    assert (choose(True) != start).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda f: ops.PartitionedCall([1], [F64], f),
            r"takes \(float64\), but is given \(int",
        ),
        (lambda f: ops.PartitionedCall([], [F64], f), r"but is given \(\)"),
        (lambda f: ops.If(True, [1.0], [I64], f, f), r"returns \(float64\), but must return \(int"),
        (lambda f: ops.While([1.0], define("c", lambda x: [], F64), f), "'c' must return one"),
        (lambda f: ops.Case([0], [1.0], [F64], [f]), "branch_index must be a scalar"),
        (lambda f: ops.Case(0, [1.0], [F64], []), "needs 1 or more"),
        (lambda f: ops.PartitionedCall([1.0], [F64], abs), "expected a concrete function"),
    ],
)
def test_a_function_of_the_wrong_type_is_refused(call, message):
    function = define("f", lambda x: x, F64)
    with pytest.raises(Invalid, match=message):
        call(function)
    with pytest.raises(Invalid, match=message), hr.Graph().as_default():
        call(function)
