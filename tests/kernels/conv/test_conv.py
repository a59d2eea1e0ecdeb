"""Convolution and pooling."""

import re
import tracemalloc

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import headrace as hr
from headrace.kernels.conv import algorithms
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
ONES = [1, 1, 1, 1]


def windows(x, taps, strides, dilations, pads, fill):
    """[batch, height, width, channels, taps down, taps across], in float64."""
    padded = np.pad(x.astype(np.float64), [(0, 0), *pads, (0, 0)], constant_values=fill)
    view = sliding_window_view(padded, (taps - 1) * dilations + 1, (1, 2))
    return view[:, :: strides[0], :: strides[1], :, :: dilations[0], :: dilations[1]]


def geometries(rng, dilate, explicit=True):
    """Random windows, as an image size, the arguments of `windows`, and attrs."""
    for padding in ["SAME", "VALID", "EXPLICIT"][: 2 + explicit] * 12:
        taps, strides = rng.integers(1, 4, (2, 2))
        dilations = rng.integers(1, 3 if dilate else 2, 2)
        reach = (taps - 1) * dilations + 1
        size = rng.integers(reach if padding != "SAME" else (1, 1), 10)
        attrs = {"strides": [1, *strides, 1], "padding": padding}
        total = np.maximum((size - 1) // strides * strides + reach - size, 0) * (padding == "SAME")
        pads = np.stack([total // 2, total - total // 2], 1)
        if padding == "EXPLICIT":
            pads = rng.integers(0, 9 if dilate else taps[:, None], (2, 2))
            attrs["explicit_paddings"] = [0, 0, *pads.ravel(), 0, 0]
        if dilate:
            attrs["dilations"] = [1, *dilations, 1]
        yield size, (taps, strides, dilations, pads), attrs


def check_both_formats(function, x, others, attrs, want):
    assert_same(function(x, *others, **attrs), want.astype(x.dtype), rtol=1e-3)
    moved = {
        name: np.reshape(value, (4, -1))[[0, 3, 1, 2]].ravel() if isinstance(value, list) else value
        for name, value in attrs.items()
    }
    got = function(x.transpose(0, 3, 1, 2), *others, **moved, data_format="NCHW")
    assert_same(got, want.transpose(0, 3, 1, 2).astype(x.dtype), rtol=1e-3)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64", "int32"])
@pytest.mark.parametrize("direct", [True, False])
def test_conv_2d(dtype, direct, monkeypatch):
    monkeypatch.setattr(algorithms, "_SCRATCH_BYTES", 1000)
    if not direct:
        monkeypatch.setattr(algorithms, "_DIRECT_FILTER_BYTES", 0)
    rng = np.random.default_rng(direct)
    for size, geometry, attrs in geometries(rng, dilate=True):
        groups, depth = rng.choice([1, 1, 3]), rng.choice([1, 2, 5])
        x = rng.integers(-3, 4, (2, *size, groups * depth)).astype(dtype)
        w = rng.integers(-3, 4, (*geometry[0], depth, groups, rng.choice([1, 3, 4, 8, 19])))
        seen = windows(x, *geometry, 0)
        seen = seen.reshape(*seen.shape[:3], groups, depth, *geometry[0])
        want = np.einsum("nyxgcij,ijcgf->nyxgf", seen, w).reshape(*seen.shape[:3], -1)
        check_both_formats(
            hr.ops.Conv2D, x, [w.reshape(*w.shape[:3], -1).astype(dtype)], attrs, want
        )


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_depthwise(dtype):
    rng = np.random.default_rng(2)
    for size, geometry, attrs in geometries(rng, dilate=True):
        x = rng.integers(-3, 4, (2, *size, rng.choice([1, 3, 5, 8, 43]))).astype(dtype)
        w = rng.integers(-3, 4, (*geometry[0], x.shape[3], rng.integers(1, 3))).astype(dtype)
        want = np.einsum("nyxcij,ijcm->nyxcm", windows(x, *geometry, 0), w)
        want = want.reshape(*want.shape[:3], -1)
        check_both_formats(hr.ops.DepthwiseConv2dNative, x, [w], attrs, want)


@pytest.mark.parametrize(
    ("name", "dtype"),
    [("MaxPool", dtype) for dtype in ["float16", "float32", "float64", "int8", "int32", "int64"]]
    + [("AvgPool", dtype) for dtype in ["float16", "float32", "float64"]],
)
def test_pooling_leaves_padding_out(name, dtype):
    rng = np.random.default_rng(3)
    for size, geometry, attrs in geometries(rng, dilate=False, explicit=name == "MaxPool"):
        x = rng.integers(-99, 0, (2, *size, rng.choice([1, 3, 5, 8, 43]))).astype(dtype)
        want = (np.nanmax if name == "MaxPool" else np.nanmean)(
            windows(x, *geometry, np.nan), (4, 5)
        )
        attrs["ksize"] = [1, *geometry[0], 1]
        check_both_formats(getattr(hr.ops, name), x, [], attrs, want)


def test_max_pool_across_channels_is_exact_for_large_integers():
    x = np.uint64([2**64 - 2, 2**64 - 1, 3, 1]).reshape(1, 1, 1, 4)
    assert hr.ops.MaxPool(x, [1, 1, 1, 2], [1, 1, 1, 2], "VALID").ravel().tolist() == [2**64 - 1, 3]


def test_a_window_just_too_large_gives_an_empty_result():
    got = hr.ops.Conv2D(np.ones((1, 2, 2, 2)), np.ones((3, 1, 2, 1)), ONES, "VALID")
    assert got.shape == (1, 0, 2, 1)


def test_huge_windows_and_dilations_cost_nothing():
    x = np.arange(4.0).reshape(1, 2, 2, 1)
    assert hr.ops.AvgPool(x, [1, 10**9, 10**9, 1], ONES, "SAME").ravel().tolist() == [1.5] * 4
    far = hr.ops.Conv2D(x, np.ones((3, 3, 1, 1)), ONES, "SAME", dilations=[1, 10**8, 10**8, 1])
    assert_same(far, x)


def test_scratch_memory_is_bounded():
    x, w = np.ones((1, 80, 80, 64), np.float32), np.ones((5, 5, 64, 40), np.float32)
    tracemalloc.start()
    try:
        got = hr.ops.Conv2D(x, w, ONES, "VALID")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (got == 1600).all()
    assert peak < 8 << 20  # copying all of the windows would take 37 MB


@pytest.mark.parametrize(
    ("filter", "attrs", "text"),
    [
        ((1, 1, 3, 1), {}, "4 channels are not a positive multiple"),
        ((1, 1, 2, 3), {}, "3 filters do not split into 2 groups"),
        ((0, 1, 4, 1), {}, "needs a height and a width"),
        ((1, 4, 1), {}, "filter must be of rank 4"),
        ((5, 1, 4, 1), {}, "window of 5 does not fit an image of height 2"),
        ((1, 1, 4, 1), {"strides": [1, 0, 1, 1]}, "strides needs 4 values"),
        ((1, 1, 4, 1), {"dilations": [2, 1, 1, 1]}, "dilations must be 1 for the batch"),
        ((1, 1, 4, 1), {"padding": "EXPLICIT"}, "needs 8 values"),
        ((1, 1, 4, 1), {"explicit_paddings": [0] * 8}, "needs padding='EXPLICIT'"),
    ],
)
def test_bad_convolutions_say_why(filter, attrs, text):
    attrs = {"strides": ONES, "padding": "VALID", **attrs}
    with pytest.raises(Invalid, match=re.escape(text)):
        hr.ops.Conv2D(np.ones((1, 2, 2, 4)), np.ones(filter), **attrs)
