"""Each case is an expression in `x`, which has shape [2, 3, 4], the vector `v`, and indices `i`."""

import numpy as np
import pytest

import headrace as hr
from tests.engine.numpy_rules.agreement import DTYPES, LONG_RUN, assert_agrees, traced, untraced
from tests.support import assert_same, strings

REDUCTIONS = """
x.sum(), x.sum(0), x.sum((0, -1), keepdims=True), x.sum(()), x.sum(dtype=np.int8), v[0].sum(0)
x.prod(1), np.prod(x, 2, bool), np.sum(x, 1, np.float64, None, True)
x.mean(), x.mean((1, 2)), x.mean(0, np.float32, keepdims=True)
x.var(), x.var(1, ddof=1), x.std((0, 2), keepdims=True), x.std(0, np.float64, ddof=5)
x.max(), x.min(1), np.amax(x, (0, 1), keepdims=True), np.amin(v), v.max(), v[0].max()
np.ptp(x, 1)
x.any(), x.all(1), np.any(x, (0, 2), keepdims=True), np.count_nonzero(x, 1), np.count_nonzero(v)
x.argmax(), x.argmin(1), x.argmax(-1, keepdims=True), x.argmin(keepdims=True), v.argmax()
x.cumsum(), x.cumsum(1), x.cumprod(-1), x.cumsum(0, bool), v[0].cumsum(), v.cumsum(dtype=float)
np.add.reduce(x), np.multiply.reduce(x, 1), np.maximum.reduce(x, None), np.minimum.reduce(x)
np.logical_or.reduce(x), np.logical_and.reduce(x, 1), np.add.accumulate(x)
np.multiply.accumulate(x, 1)
np.nansum(v), np.nanmean(v), np.nanmean(x, 1, keepdims=True)
np.nanmax(v), np.nanmin(v), np.nanmax(v[:, None], 1), np.nanmin(x, (0, 1), keepdims=True)
np.nanvar(v), np.nanstd(v, ddof=1), np.nanvar(v[:, None], 1), np.nanstd(x, 0, ddof=2, keepdims=True)
np.median(x), np.median(x, 1), np.median(x, (2, 0), keepdims=True), np.median(v), np.median(v[:0])
np.average(x), np.average(x, 1, [1, 2, 3]), np.average(v, weights=np.arange(1.0, 7))
np.linalg.norm(x), np.linalg.norm(x, axis=1, keepdims=True), np.linalg.norm(x[0], "fro")
[np.linalg.norm(x, order, -1) for order in (0, 1, 2, 3, np.inf, -np.inf)]
x[:0].sum(0), x[:0].prod(), x[:0].mean(0), x[:0].var(), x[:0].any(), x[:0].all(0), x[:0].max(1)
"""
PARTS = """
np.real(x), np.imag(x), np.angle(x), np.iscomplex(x), np.isreal(x)
x[int(np.iscomplexobj(x)), int(np.isrealobj(x))]
"""
INDEXING = """
x[0], x[-1, 2], x[1, -3, 3], x[...], x[()], x[None, ..., None, 1], x[:, ::-1, 1:-1], x[5:, -9:2**70]
x[i[0]], x[i[1] :], x[:, : i[2]], x[..., :: i[1]], x[np.int8(1), np.array(2)], x[i[0], i[1] + 1 :]
x[i], x[:, i], x[..., i[:, None]], x[[1, -1]], x[[]], x[:, np.array([2, 0], np.uint8)]
x[i, i], x[:, i, i], x[i, :, i], x[0, :, i], x[:, 0, i], x[i[:, None], [0, 2], 1:], x[i, None, i]
x[:, i, ..., i], x[None, i, ..., 0], x[i[0], ::2, i], x[[i[0], 1]], x[i.astype(np.int8)]
x[x > 1], x[x[..., 0] > 0], x[:, x[0] > 0], x[:, [True, False, True], 1], x[i[:2] < 0, :, i[:1]]
x[True], x[:, False], x[v[:0] > 0], x[v[0] > 0, 1], v[v != v], x[np.array([True, False]), None]
x.take(i), np.take(x, i[:, None], 1), x.take(-1, axis=2), x.take([9, -9], mode="clip"), v.take([])
x.take(i * 5, 1, mode="wrap"), x.take(i > 0)
np.take_along_axis(x, x.argsort(1, stable=True), 1), np.take_along_axis(x, i[None, None], -1)
np.take_along_axis(x, i, None)
*x.nonzero(), *np.where(v), np.flatnonzero(x), np.argwhere(x), np.argwhere(v[0])
"""
SHAPES = """
x.T, x.mT, x.transpose(), x.transpose(1, 0, 2), x.transpose((2, 0, -2)), x.swapaxes(0, -1), v.T
np.moveaxis(x, 0, -1), np.moveaxis(x, (0, 1), (2, 0)), np.linalg.matrix_transpose(x)
x.reshape(-1), x.reshape(4, 6), x.reshape((2, -1)), v[:1].reshape(()), x.ravel(), x.flatten()
x.reshape(np.shape(x)[0], -1), x.ravel().reshape(np.shape(x)), x.reshape(x.size // 2, 2)
x[:1].squeeze(), x[:1, :1].squeeze(1), x.squeeze(()), np.expand_dims(x, (0, -1)), x.copy()
np.expand_dims(v, -1), np.atleast_1d(v[0]), *np.atleast_2d(v, x), np.broadcast_to(v, (2, 6))
np.broadcast_arrays(x, i[:, None], 1)
np.zeros_like(x), np.ones_like(x, np.int8), np.full_like(x, 2.5), np.full_like(x, i[:, None])
np.zeros_like(x, shape=(np.shape(v)[0], 2))
np.full_like(x, -1)
x.astype(np.float16), x.astype(bool), i.astype(x.dtype), x.astype(np.result_type(x, 1.0))
x / x.size, x * np.size(x, 1) ** -0.5, x + np.ndim(x), x.sum() / (np.shape(x)[0] - 1)
x < x.size * 100, x * np.sqrt(x.size), x * x.size**-1, x * (x.size + True)
x.clip(0, 1, None), np.where(x > 0, x, x.size)
np.concatenate([x, x[:1]]), np.concatenate([x, i, [1.5]], None)
np.concatenate([x], -1), np.concatenate([v, i], dtype=np.float32), np.append(v, 1)
np.stack([x, x * 2], -1), np.stack([v[0], 1]), np.hstack([v, 1, i]), np.hstack([x, x])
np.vstack([v, v]), np.column_stack([i, x[0]])
*np.split(x, 2, -1), *np.split(v, [1, 4, 9]), *np.array_split(v, 4), *np.split(v, [i[0]])
np.tile(v, 2), np.tile(v, (2, 1)), np.tile(x, (2, 0)), x.repeat(2, 1), x.repeat(i[0]), v.repeat(0)
x.repeat([2, 0, 1], 1), x.repeat(i + 1, 1), v.repeat([2]), x.repeat([0, 0], 0)
np.flip(x), np.flip(x, (0, 2)), np.fliplr(x), np.flipud(x)
np.roll(x, 5), np.roll(x, -1, 1), np.roll(x, (1, 2), (0, 2)), np.roll(x, i[0], (1, 1))
np.diff(x), np.diff(x, 2, 1), np.diff(v, 0), np.diff(x, prepend=0), np.diff(v, append=i)
np.diff(np.arange(3.0), prepend=v[0])
np.pad(x, 1), np.pad(v, (0, 2), constant_values=1), np.pad(x, (1, 2), constant_values=(1, 0))
[np.pad(x[:1], ((2, 1), (0, 7), (9, 1)), m) for m in ("edge", "wrap", "reflect", "symmetric")]
np.tril(x), np.triu(x, 1), np.tril(x, -1)
"""
OTHERS = """
np.where(x, x, 0.5), np.where(v > 1, 1, 2.0), np.where(True, v, np.int8(1)), np.where(v, -1, v)
np.select([x > 2, x > 0], [x, x * 2]), np.select([v > 1], [2.5], v)
v.clip(0, 2), v.clip(max=1.5), np.clip(x, i[:, None], 2), v.clip(3, 1), v.clip(np.nan, 1)
v.clip(-1000, 1000), np.clip(2, v, None)
v**2, v[0] ** 2, v**0.5
v.round(), np.around(v)
(v * 7).round(1), (v * 7).round(-1)
np.isclose(v, v), np.isclose(v, 1, atol=1), np.isclose(2, v, 0.5), np.isclose(v, v, equal_nan=True)
np.allclose(x, x + 1e-9), np.nan_to_num(v), np.nan_to_num(v / 0)
np.nan_to_num(v / 0, nan=1, neginf=2)
x @ x.mT, x[0] @ x[0, 0], i @ x, i @ i, np.ones((2, 3), np.int8) @ x, np.linalg.matmul(x[0].T, x)
x.dot(x.mT), np.dot(x, 2), np.dot(i, x), np.dot(x, x[0].T), np.inner(x, x[0]), np.vdot(x, x)
np.outer(x, i), np.tensordot(x, x[0]), np.tensordot(x, i, (1, 0)), np.tensordot(i, x, 0)
np.einsum("abc,dbc->ad", x, x), np.einsum("cba", x), np.einsum("ii", x[0, :, :3])
np.einsum("...c, ...c", x, x[0]), np.einsum("abc,b,dbc,e->ead", x, i, x, i), np.einsum("abc->", x)
np.einsum("ab,ab->a", x[0], np.ones((1, 4), np.int8)), np.einsum("...b,b,...b", x.mT, i, x.mT)
np.sort(v), np.sort(x, 0), np.sort(x, None), v.argsort(stable=True), np.argsort(x, 1, "stable")
np.sort(x[:, :0], 1), np.searchsorted(np.sort(v), x), np.searchsorted(np.sort(v), v, "right")
np.searchsorted([0, 1.5], v[0]), np.digitize(v, [0, 1, 1, 2.5]), np.digitize(x, [1, 2], True)
np.isin(x, v), np.isin(v, [1, 3], invert=True), np.isin([1, 9], v), np.isin(v, v), np.isin(v, [])
np.unique(x), *np.unique(v, True, True, True), *np.unique(x, return_inverse=True)
np.unique(v, equal_nan=False), *np.unique(v[:0], return_counts=True)
np.bincount(i + 1), np.bincount(i + 1, v[:3], 5), np.bincount(i[:0], minlength=2)
"""
# NumPy raises for these.
MISTAKES = """
np.average(x, 1, [1, 2, -3])
x[:0].max()
x[:0, :0].min(0)
x[:0].argmax(0)
x.sum(3)
x.sum((0, 0))
x[2]
x[:, -4]
x[i + 1]
x[i - 2]
x[[0, -3]]
x[i, i - 3]
x[i[0] + 5]
x[0, 0, 0, 0]
x[i, 0, 0, 0]
x[..., ...]
x[0.5]
x[i * 0.5]
x[::0]
x[i > 5]
x[[True]]
x[i, i[:2]]
x.take(24)
x.transpose(0, 1)
x.reshape(5, -1)
x.squeeze(0)
x.astype(np.int8, casting="safe")
np.concatenate([x, v])
np.stack([v, i])
np.split(v, 4)
x.repeat(i, 1)
np.pad(x[:0], 1, "edge")
x @ x
x @ 2
np.einsum("ab->a", x)
np.bincount(i)
np.bincount(i + 1, v[:0])
"""
CASES = [line for line in (REDUCTIONS + PARTS + INDEXING + SHAPES + OTHERS).splitlines() if line]


def function_of(expression):
    return eval(f"lambda x, v, i: ({expression})", {"np": np, "hr": hr})


def arguments(dtype):
    x = np.random.default_rng(0).integers(-3, 5, (2, 3, 4)).astype(dtype)
    floats = np.dtype(dtype).kind == "f"
    v = np.array([3, np.nan, -1.25, 0, np.nan, 3] if floats else [3, 1, -1, 0, 1, 3])
    return x, v.astype(dtype), np.array([1, -1, 0])


@pytest.mark.parametrize("expression", CASES)
def test_a_rule_agrees_with_numpy(expression):
    function = function_of(expression)
    untraced(function, *arguments("float32"))
    assert_agrees(function, *arguments("float32"), ulps=4)
    for dtype in DTYPES if LONG_RUN else ["bool", "int8"]:
        assert_agrees(function, *arguments(dtype), ulps=4, sizes=[dtype == "bool"])


@pytest.mark.parametrize("expression", MISTAKES.strip().splitlines())
def test_what_numpy_refuses_is_an_error(expression):
    with pytest.raises((TypeError, ValueError, IndexError, ZeroDivisionError)):
        untraced(function_of(expression), *arguments("float32"))
    assert_agrees(function_of(expression), *arguments("float32"))


def test_what_needs_known_sizes():
    def function(x, v, i):
        first, second = x
        made = np.zeros(x.shape, x.dtype) + np.ones(x.shape[1:]) / x.shape[0] + len(v)
        rest = np.stack(list(v)), np.concatenate(x), *np.unstack(x, axis=1)
        return first, second, made, x.reshape(x.shape[0], -1), x.T.reshape(x.shape), *rest

    assert_agrees(function, *arguments("float32"), sizes=[True])


def with_any_batch(function):
    return hr.function(function, input_signature=[hr.TensorSpec([None, 3, 4])])


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x.reshape(x.shape[0], -1),
        lambda x: np.tanh(x @ x.mT).reshape(x.shape[0], -1).T.reshape(-1, 3, x.shape[0]),
        lambda x: x[1:].ravel().reshape(x[1:].shape),
        lambda x: x.reshape(-1, 4).reshape(x.shape[0], 12),
        lambda x: x.reshape(-1, 4).reshape(x.shape[0], -1),
        lambda x: x.reshape(x[1:].shape[0], -1),
        lambda x: x.reshape(x.shape[:1] + x.shape[:1] + (-1,)) if x.shape[1] else x,
        lambda x: x.reshape(*x.shape[:-1], 2, 2) / x.shape[0],
        lambda x: x.ravel()[: x.shape[0]] * x.ravel()[x.shape[0]],
        lambda x: np.broadcast_to(x[0], x.shape) + np.zeros_like(x, shape=x.shape),
        lambda x: hr.ops.Reshape(x.ravel(), x.shape) * round(x.shape[0] / 2),
        lambda x: hr.function(lambda a, n: a / n)(x, x.shape[0]),
        lambda x: x * (x.shape == x.shape) * x.shape[1:].index(4),
        lambda x: x + x.dtype.type(x.dtype.itemsize),
    ],
)
def test_an_unknown_size_acts_as_its_number(function):
    x = arguments("float32")[0]
    assert_same(with_any_batch(function)(x), function(x), rtol=1e-6)


def test_a_traced_shape_still_compares_and_converts_as_a_shape():
    kept = []

    def function(x):
        assert x.shape == [None, 3, 4] != x.T.shape
        assert x.shape != (2, 3, 5)
        assert tuple(x.shape) == (None, 3, 4)
        assert x.shape.as_list()[0] is None
        assert hr.TensorSpec(x.shape) == hr.TensorSpec([None, 3, 4])
        assert x.reshape(x.shape[0], -1).shape == [None, 12]
        kept.append(x.shape)
        return hr.ops.EnsureShape(x, x.shape)

    with_any_batch(function).get_concrete_function()
    assert kept[0][0] is None


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x * 2 if x.shape[0] == 3 else x,
        lambda x: x * 2 if x.shape == (3,) else x,
        lambda x: x + np.arange(9.0)[: x.shape[0]].sum(),
        lambda x: x + np.ones(x.shape[0]).sum(),
    ],
)
def test_an_unknown_size_is_never_taken_for_none(function):
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"no value|not known"):
        traced(function, np.ones(3), known=False)
    relaxed = hr.function(function, reduce_retracing=True)
    for x in map(np.ones, range(1, 5)):
        assert_same(relaxed(x), function(x))


@pytest.mark.parametrize(
    "function",
    [
        lambda x: np.clip(x.astype(np.uint8) * 200, 0, x.shape[0]),
        lambda x: x * (x.shape == x[1:].shape),
        lambda x: x / 2 ** x.shape[0] * 2 ** -x.shape[0],
        lambda x: x * (0.5 * (x.shape[0] > 1)),
        lambda x: x * {(4,): 2}.get(x.shape, 1) * (x.shape == (np.int64(4),)),
        lambda x: {f"sum of {x.shape[0]}": x.sum()},
    ],
)
def test_reduce_retracing_changes_no_result(function):
    relaxed = hr.function(function, reduce_retracing=True)
    for size in (2, 3, 4, 300):
        x = np.ones(size, np.float32)
        assert_same(relaxed(x), hr.function(function)(x))


def test_what_a_trace_assumes_of_unknown_sizes_is_checked_in_the_run():
    def mse(y, p):
        assert y.shape == p.shape
        return ((y - p) ** 2).mean()

    assert traced(mse, np.ones(4), np.zeros(4), known=False) == 1
    with pytest.raises(hr.errors.InvalidArgumentError, match="to be equal"):
        traced(mse, np.ones(4), np.zeros(1), known=False)
    assert_agrees(lambda x: x % x.shape[0], np.full(30, 100, np.uint8))
    assert_agrees(lambda x: x % x.shape[0], np.full(300, 100, np.uint8))


def test_a_shape_can_be_kept_and_returned():
    def function(x):
        y = x * 2
        shape = y.shape
        y -= 1
        return y.ravel().reshape(shape), shape

    for known in (True, False):
        assert_same(traced(function, np.ones((2, 3)), known=known), (np.ones((2, 3)), (2, 3)))


def test_the_sizes_of_a_sparse_tensor_act_as_their_numbers():
    sparse = hr.SparseTensor([[0, 1]], [1.0], [3, 4])
    function = hr.function(lambda s, y: y[: s.shape[0]] * (s.shape[1] - 1))
    assert_same(function(sparse, np.arange(6)), np.arange(3) * 3)


def test_outside_a_trace_an_unknown_size_is_none():
    with hr.Graph().as_default():
        x = hr.placeholder(hr.float32, [None, 3])
        assert x.shape[0] is None
        with pytest.raises(hr.errors.UnimplementedError, match=r"np\.shape\(x\)"):
            x.reshape(x.shape[0], -1)
        assert not hasattr(x, "strides")


def test_an_unknown_rank_is_enough_for_some_rules():
    def function(x):
        return (x * 2)[..., 0].sum(), x.mean(-1), x.reshape(-1).max(), np.stack([x, x]), x / x.size

    x = arguments("float32")[0]
    any_rank = hr.function(function, input_signature=[hr.TensorSpec(None)])
    assert_same(any_rank(x), function(x), rtol=1e-6)
    with pytest.raises(hr.errors.UnimplementedError, match="rank of tensor 'x:0' is not known"):
        hr.function(lambda x: x.T, input_signature=[hr.TensorSpec(None)])(x)


def test_strings_move_like_numbers():
    def function(x):
        joined = np.concatenate([x, x[::-1]]).reshape(2, -1).T.copy()
        return joined, x[[2, -3]], x[x != b"b"], np.where(x == b"a", x, x[1]), np.isin(x, x[:1])

    assert_agrees(function, strings("a", "b", "c"))


def test_isin_tells_large_integers_apart():
    unsigned, signed = np.uint64([2**64 - 1, 2**62, 2**62 + 1]), np.array([-1, 2**62])
    assert_agrees(lambda a, b: (np.isin(a, b), np.isin(b, a)), unsigned, signed)


def test_a_float16_mean_counts_past_its_range():
    x = np.tile(np.float16([0.25, 0.5]), 40_000)
    assert_agrees(lambda x: (x.mean(), x.var(ddof=1), np.nanmean(x)), x, ulps=2)


@pytest.mark.parametrize(
    ("expression", "named"),
    [
        ("np.add(x, 1, out=np.zeros((2, 3, 4)))", "np.add does not support out="),
        ("np.sum(x, 0, None, np.zeros((3, 4)))", "np.sum does not support out="),
        ("x.ravel(order='K')", "order='K'"),
        ("x.astype(np.longdouble)", np.dtype(np.longdouble).name),
        ("x.astype(str)", "astype from float32"),
        ("x + 'a'", "strings and numbers"),
        ("np.pad(x, 1, 'empty')", "mode='empty'"),
        ("np.pad(x, 1, print)", "mode="),
        ("x.resize(2)", "ndarray.resize"),
        ("len(x)", "np.shape(tensor)[0]"),
        ("[*x]", "hr.while_loop"),
    ],
)
def test_what_is_not_supported_is_named(expression, named):
    with pytest.raises(hr.errors.UnimplementedError) as caught:
        traced(function_of(expression), *arguments("float32"), known=False)
    assert named in str(caught.value)
