"""Convolution of images and volumes."""

import re
import tracemalloc

import numpy as np
import pytest

import headrace as hr
from headrace.kernels.conv import algorithms
from tests.kernels.conv.reference import check_both_formats, geometries, windows
from tests.kernels.samples.layers import ramp
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
ONES = [1, 1, 1, 1]


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64", "int32"])
@pytest.mark.parametrize("seed", [0, 1])
def test_conv_2d(dtype, seed, monkeypatch):
    monkeypatch.setattr(algorithms, "_SCRATCH_BYTES", 1000)
    rng = np.random.default_rng(seed)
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


@pytest.mark.parametrize(
    ("name", "dtype"),
    [
        ("Conv3D", "float32"),
        ("Conv3D", "float16"),
        ("Conv", "float64"),
        ("Conv", "int32"),
    ],
)
def test_volumes(name, dtype, monkeypatch):
    monkeypatch.setattr(algorithms, "_SCRATCH_BYTES", 1000)
    rng, generic = np.random.default_rng(4), name == "Conv"
    for size, geometry, attrs in geometries(rng, dilate=True, explicit=generic, axes=3):
        groups, depth = rng.choice([1, 1, 2]), rng.choice([1, 3])
        x = rng.integers(-3, 4, (2, *size, groups * depth)).astype(dtype)
        w = rng.integers(-3, 4, (*geometry[0], depth, groups, rng.choice([1, 3, 9])))
        seen = windows(x, *geometry, 0)
        seen = seen.reshape(*seen.shape[:4], groups, depth, *geometry[0])
        want = np.einsum("nzyxgckij,kijcgf->nzyxgf", seen, w).reshape(*seen.shape[:4], -1)
        attrs |= {"groups": groups} if generic else {}
        filter, first = w.reshape(*w.shape[:4], -1).astype(dtype), generic and "CHANNELS_FIRST"
        check_both_formats(getattr(hr.ops, name), x, [filter], attrs, want, first)


@pytest.mark.parametrize("batch", [(), (1,), (2, 3), (0, 2)])
def test_the_generic_op_takes_any_number_of_batch_axes(batch):
    x, w = ramp(3, 2, 2, 2), ramp(3, 2, 2, 2, 1)
    want = np.float32([-20, -7, -6, -6, -20, 13, -15, 17]).reshape(2, 2, 2, 1)  # from TensorFlow
    x, want = np.tile(x, (*batch, 1, 1, 1, 1)), np.tile(want, (*batch, 1, 1, 1, 1))
    assert_same(hr.ops.Conv(x, w, [1, 2, 1, 1, 1], "SAME", batch_dims=len(batch)), want)


@pytest.mark.parametrize(
    ("attrs", "text"),
    [
        ({"groups": 3}, "channels and 3 groups of the filter's depth must be equal, got 4 and 6"),
        ({"strides": [1, 1, 1]}, "strides needs 4 or 5 values"),
        ({"batch_dims": 2}, "input must be of rank 5"),
        ({"batch_dims": 2**40}, "the limit is 64"),
    ],
)
def test_bad_generic_convolutions_say_why(attrs, text):
    attrs = {"strides": ONES, "padding": "VALID", "groups": 2, **attrs}
    with pytest.raises(Invalid, match=re.escape(text)):
        hr.ops.Conv(np.ones((1, 2, 2, 4)), np.ones((1, 1, 2, 2)), **attrs)


@pytest.mark.parametrize(
    ("mode", "want"),
    [("REFLECT", [8, -7, -1, -7, 18, -11, 9, -11]), ("SYMMETRIC", [9, -6, 0, 0, 18, -11, -5, 9])],
)
def test_fused_padding_gives_tensorflows_answer(mode, want):
    paddings = [[0, 0], [1, 0], [0, 2], [0, 0]]
    got = hr.ops.FusedPadConv2D(
        ramp(1, 3, 3, 1), paddings, ramp(2, 2, 1, 1), mode, [1, 2, 1, 1], "VALID"
    )
    assert_same(got, np.float32(want).reshape(1, 2, 4, 1))
