"""A reduction in the native loop, against NumPy's of the whole result."""

import tracemalloc

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same, build, fed, plan_of

ops = hr.ops
any_sizes = fed(lambda array: [None] * array.ndim)
REDUCERS = {"Sum": np.sum, "Mean": np.mean, "Max": np.max, "Min": np.min}
# Around each size at which the work is cut differently.
SHAPES = [
    (1, 1, 1), (900, 2, 1), (900, 3, 1), (70, 33, 3), (17, 700, 3), (3, 2049, 1), (2, 70_001, 1),
    (1, 30_000, 3), (2, 5, 2049), (1, 260, 1100), (20, 40, 100),
]  # fmt: skip


def run(function, threads=1, **arrays):
    graph, ends, feeds = build(function, arrays, any_sizes)
    steps = [step.node.op for step in plan_of(graph, ends, list(feeds)).steps]
    return hr.Session(graph, hr.Config(threads=threads)).run(ends, feeds), steps


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("dtype", ["f4", "f8", "i4", "i8"])
def test_adjacent_axes(shape, dtype):
    rng = np.random.default_rng(0)
    x = rng.integers(-50, 50, shape).astype(dtype)
    row, column = x[0], x[..., :1]
    names = [name for name in REDUCERS if name != "Mean" or dtype[0] == "f"]
    for number, axes in enumerate([(1,), (-1,), (0,), (2, 1), (0, 1), (0, 1, 2)]):
        keep = bool(number % 2)

        def model(x, row, column, axes=axes, keep=keep):
            return [
                getattr(ops, name)(
                    ops.Sub(ops.AddV2(x, n), (row, column)[n % 2]), axes, keep_dims=keep
                )
                for n, name in enumerate(names, 1)
            ]

        got, steps = run(model, 3, x=x, row=row, column=column)
        want = [
            REDUCERS[name](x + n - (row, column)[n % 2], axes, keepdims=keep).astype(dtype)
            for n, name in enumerate(names, 1)
        ]
        assert_same(got, want, rtol=1e-6)
        assert set(steps) == {"_Fused"}


@pytest.mark.parametrize("axis", [0, 1, (0, 1)])
def test_nan_and_truth(axis):
    x = np.random.default_rng(0).random((300, 90))
    x[[5, 299], [0, 89]] = np.nan

    def model(x):
        found = [ops.Any(ops.IsNan(x), axis), ops.All(ops.Less(x, 0.999), axis)]
        return [*found, ops.Max(ops.Neg(x), axis), ops.Min(ops.Abs(x), axis)]

    want = [np.isnan(x).any(axis), (x < 0.999).all(axis), (-x).max(axis), x.min(axis)]
    got, steps = run(model, x=x)
    assert_same(got, want)
    assert set(steps) == {"_Fused"}


@pytest.mark.parametrize(("shape", "axis"), [((2**21,), 0), ((2**19, 3), 0), ((600, 3000), 0)])
def test_sums_are_accurate_and_the_same_on_any_threads(shape, axis):
    x = np.random.default_rng(0).random(shape, np.float32)
    one, many = (run(lambda x: ops.Sum(ops.Square(x), axis), n, x=x)[0] for n in (1, 3))
    assert_same(one, many)
    np.testing.assert_allclose(one, (x * x).sum(axis, np.float64), rtol=2e-7)


def test_other_results_are_still_written():
    def model(x):
        part = ops.Neg(ops.Cumsum(x, 0))
        return [ops.Sum(ops.Square(part), 1), part]

    x = np.arange(9000.0).reshape(-1, 3)
    got, steps = run(model, x=x)
    assert_same(got, model(x))
    assert steps == ["Cumsum", "_Fused"]


@pytest.mark.parametrize(
    ("model", "joins"),
    [
        (lambda x: ops.Sum(ops.Neg(x), [0, 2]), False),
        (lambda x: ops.Sum(ops.Neg(x), np.zeros(0, np.int32)), False),
        (lambda x: [ops.Sum(y := ops.Neg(x), 0), y], False),
        (lambda x: ops.Sum(ops.Neg(x), 1), True),
    ],
)
@pytest.mark.parametrize("shape", [(2, 3, 4), (2, 0, 4)])
def test_what_the_loop_cannot_take(model, joins, shape):
    x = np.ones(shape)
    got, steps = run(model, x=x)
    assert_same(got, model(x))
    assert ("Sum" not in steps) == joins


def test_pairwise_distances_need_no_memory_beyond_their_result():
    distances = hr.function(lambda p: np.sqrt(((p[:, None] - p[None]) ** 2).sum(-1)))
    points = np.random.default_rng(0).random((300, 16))
    distances.get_concrete_function(points)
    tracemalloc.start()
    got = distances(points)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * got.nbytes
    assert_same(got, np.linalg.norm(points[:, None] - points, axis=-1), rtol=1e-14)


@pytest.mark.parametrize("width", [5, 800, 2050, 5000])
def test_shifted_slices_and_columns(width):
    def stencil(x):
        return (x[1:, 1:] - x[:-1, :-1]) * x[1:, :1] + x[0, 1:]

    x = np.random.default_rng(0).random((9, width))
    assert_same(hr.function(stencil)(x), stencil(x))


def test_a_guarded_integer_division_stays_in_the_loop():
    def model(x, y):
        zero = ops.Equal(y, 0)
        return ops.AddV2(ops.FloorDiv(x, ops.SelectV2(zero, np.int64(1), y)), ops.FloorMod(x, 7))

    x, y = np.arange(-20, 20), np.arange(40) % 5 - 2
    assert_same(run(model, x=x, y=y)[0], x // np.where(y, y, 1) + x % 7)
    assert run(model, x=x, y=y)[1] == ["_Fused"]
    with pytest.raises(hr.errors.InvalidArgumentError, match="division by zero"):
        run(lambda x, y: ops.FloorDiv(x, ops.SelectV2(ops.Equal(y, 1), np.int64(1), y)), x=x, y=y)
