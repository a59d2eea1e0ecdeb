"""The tile kernel against NumPy. Small integers make every sum exact, in any order."""

import itertools

import numpy as np
import pytest

from headrace.kernels.product._product import Layer, Weights, float_product
from tests.kernels.conv.reference import windows
from tests.support import assert_same

RNG = np.random.default_rng(0)
FLOATS = [np.float32, np.float64]
WIDTHS = [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 24, 33, 48, 63, 64, 65, 81, 130]


def whole(*shape, dtype=np.float32):
    return RNG.integers(-4, 5, shape).astype(dtype)


def layouts(x):
    yield x
    yield np.ascontiguousarray(x.swapaxes(-1, -2)).swapaxes(-1, -2)
    yield np.repeat(x[..., ::-1, :], 2, -1)[..., ::-1, ::2]


@pytest.mark.parametrize("dtype", FLOATS)
def test_every_tile_and_edge(dtype):
    for rows, width in itertools.product([1, 2, 3, 5, 6, 11, 13], WIDTHS):
        for depth in (1, 7, 33):
            a, b = whole(rows, depth, dtype=dtype), whole(depth, width, dtype=dtype)
            assert_same(float_product(1, a, b), a @ b)
            assert_same(Layer(Weights(b, packed=True), 1).multiply(a), a @ b)


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize(
    ("rows", "depth", "width"),
    [
        (1, 700, 300), (2, 1500, 3), (300, 70, 1), (250, 530, 150), (1000, 3, 20), (3, 40, 2),
        (1, 400, 1003), (7, 300, 701), (1, 9001, 1), (1, 65_536, 1), (3, 70_001, 5),
    ],
)  # fmt: skip
def test_blocks_layouts_and_threads(dtype, rows, depth, width):
    a, b = whole(rows, depth, dtype=dtype), whole(depth, width, dtype=dtype)
    for left, right in itertools.product(layouts(a), layouts(b)):
        assert_same(float_product(3, left, right), a @ b)
    for out in layouts(np.empty((rows, width), dtype)):
        assert float_product(3, a, b, out) is out
        assert_same(out, a @ b)


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("shape", [(48, 1), (49, 40), (131, 300), (500, 270)], ids=str)
def test_a_matrix_times_its_transpose(dtype, shape):
    a = whole(*shape, dtype=dtype)
    for view in layouts(a):
        assert_same(float_product(3, view, view.T), a @ a.T)
    for out in layouts(np.empty((len(a), len(a)), dtype)):
        assert_same(float_product(2, a, a.T, out), a @ a.T)
    # These start at one address, and are not each other's transposes.
    assert_same(float_product(1, a, a[:-1].T), a @ a[:-1].T)
    square = whole(60, 60, dtype=dtype)
    assert_same(float_product(1, square, square), square @ square)


def test_batches_broadcast():
    for depth, width in [(5, 20), (40, 2)]:
        a, b = whole(3, 1, 2, 7, depth), whole(4, 2, depth, width)
        assert_same(float_product(2, a, b), a @ b)


@pytest.mark.parametrize(
    "shape", [(300, 600, 200), (50, 600, 700), (4000, 70, 2), (1, 500, 1001), (1, 300_000, 1)]
)
def test_no_bit_depends_on_the_threads(shape):
    a, b = RNG.standard_normal(shape[:2], np.float32), RNG.standard_normal(shape[1:], np.float32)
    for threads in (2, 3, 7):
        assert_same(float_product(threads, a, b), float_product(1, a, b))


def test_a_long_sum_is_as_accurate_as_numpys():
    a, b = RNG.random((4, 200_000), np.float32), RNG.random((200_000, 8), np.float32)
    exact = (a.astype(np.float64) @ b).astype(np.float32)
    assert_same(float_product(1, a, b), exact, rtol=3e-6)
    assert_same(float_product(1, a, b[:, :1]), exact[:, :1], rtol=3e-6)


@pytest.mark.parametrize("width", WIDTHS)
def test_scale_bias_residual_and_clamp(width):
    x, w, scale, bias = whole(20, 300), whole(300, width), whole(width), whole(width)
    residual = whole(20, width)
    x[3, 5] = np.nan
    layer = Layer(Weights(w, packed=True, scale=scale), 2, bias, -50, 60)
    assert_same(layer.multiply(x, residual), np.clip(x @ w * scale + bias + residual, -50, 60))
    assert layer.multiply(x[:, 1:]) is None
    assert layer.multiply(x, residual[1:]) is None
    assert layer.multiply(x.astype(np.float64)) is None


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    ("side", "channels", "filters", "taps", "stride", "dilation", "groups"),
    [
        (30, 3, 20, 7, 2, 1, 1),
        (19, 100, 70, 3, 1, 1, 1),
        (9, 300, 17, 2, 1, 1, 1),
        (21, 12, 24, 3, 1, 2, 3),
        (14, 40, 80, 1, 2, 1, 1),
        (12, 8, 8, 1, 1, 1, 2),
        (25, 70, None, 5, 2, 1, 1),
        (40, 3, None, 17, 1, 1, 1),
    ],
)
def test_convolutions_of_many_blocks(
    packed, side, channels, filters, taps, stride, dilation, groups
):
    x, pad = whole(2, side, side, channels), taps // 2 * dilation
    seen = windows(x, *np.repeat([[taps], [stride], [dilation]], 2, 1), [(pad, pad)] * 2, 0)
    if filters is None:
        w = whole(taps, taps, channels)
        want = np.einsum("nyxcij,ijc->nyxc", seen, w, optimize=True)
    else:
        w = whole(taps, taps, channels // groups, groups, filters // groups)
        seen = seen.reshape(*seen.shape[:3], groups, -1, taps, taps)
        want = np.einsum("nyxgcij,ijcgf->nyxgf", seen, w, optimize=True).reshape(
            *seen.shape[:3], -1
        )
        w = w.reshape(taps, taps, -1, filters)
    bias = whole(want.shape[-1])
    layer = Layer(Weights(w, groups, filters is None, packed), 3, bias)
    geometry = ((taps, stride, dilation, pad, want.shape[1]),) * 2
    assert_same(layer.convolve(x, geometry), (want + bias).astype(x.dtype))
    assert layer.convolve(x[..., 1:], geometry) is None
