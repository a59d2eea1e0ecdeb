"""Transposed convolution. The literal answers are TensorFlow's."""

import re

import numpy as np
import pytest

import headrace as hr
from headrace.kernels.conv import algorithms
from tests.kernels.conv.reference import check_both_formats, geometries, windows
from tests.kernels.samples.layers import ramp
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
HALVE = [1, 2, 2, 1]


def transposed(shape, geometry, dy, w):
    """`dy` is [batch, *sides, groups, filters], and `w` is [*taps, depth, groups, filters]."""
    size = np.prod(shape)
    places = windows(np.arange(size).reshape(shape), *geometry, size).astype(int)
    terms = np.einsum(
        "pgf,tcgf->pgct", dy.reshape(-1, *dy.shape[-2:]), w.reshape(-1, *w.shape[-3:])
    )
    return np.bincount(places.ravel(), terms.ravel(), size + 1)[:size].reshape(shape)


@pytest.mark.parametrize(
    ("name", "dtype"),
    [("Conv2DBackpropInput", dtype) for dtype in ["float16", "float32", "float64", "int32"]]
    + [("DepthwiseConv2dNativeBackpropInput", dtype) for dtype in ["float16", "float64"]]
    + [("Conv3DBackpropInputV2", "float32")],
)
def test_each_pixel_adds_the_filter_to_its_window(name, dtype, monkeypatch):
    monkeypatch.setattr(algorithms, "_SCRATCH_BYTES", 1000)
    rng, flat, depthwise = np.random.default_rng(0), "3D" not in name, "Depthwise" in name

    def function(dy, filter, sizes, **attrs):
        return getattr(hr.ops, name)(np.int32(sizes), filter, dy, **attrs)

    for size, geometry, attrs in geometries(rng, dilate=True, explicit=flat, axes=2 if flat else 3):
        groups, depth = (rng.choice([1, 19]), 1) if depthwise else rng.choice([1, 1, 3], 2)
        shape, filters = (2, *size, groups * depth), rng.choice([1, 2, 5])
        sides = windows(np.zeros(shape), *geometry, 0).shape[: len(shape) - 1]
        dy = rng.integers(-3, 4, (*sides, groups, filters))
        w = rng.integers(-3, 4, (*geometry[0], depth, groups, filters))
        filter = w.reshape(*geometry[0], groups if depthwise else depth, -1).astype(dtype)
        want, dy = transposed(shape, geometry, dy, w), dy.reshape(*sides, -1).astype(dtype)
        check_both_formats(function, dy, [filter], {**attrs, "sizes": list(shape)}, want)


@pytest.mark.parametrize(
    ("padding", "want"),
    [
        ("SAME", [[-7, -3, -2, 6], [-13, 10, -3, 0], [10, -6, -6, 10]]),
        (
            "VALID",
            [
                [13, -4, -4, 4, 0],
                [-7, -3, -2, 6, 0],
                [-13, 10, -3, 0, 0],
                [10, -6, -6, 10, 0],
                [6, -3, -2, -7, 0],
            ],
        ),
    ],
)
def test_each_way_to_give_the_size(padding, want):
    want = np.float32(want)[None, ..., None]
    others = ramp(3, 2, 1, 2), ramp(1, 2, 2, 2), HALVE, padding
    assert_same(hr.ops.Conv2DBackpropInput(want.shape, *others), want)
    assert_same(hr.ops.Conv2DBackpropInput(want.shape[1:3], *others), want)
    assert_same(hr.ops.Conv2DBackpropInputV2(want, *others), want)


def test_volumes_and_depthwise_give_tensorflows_answers():
    want = np.float32([-6, 12, -5, 7, -11, -9, 8, -8, 6, -3, 0, -14]).reshape(1, 3, 2, 2, 1)
    others = ramp(3, 2, 2, 1, 2), ramp(1, 2, 2, 1, 2), [1, 2, 1, 2, 1], "SAME"
    assert_same(hr.ops.Conv3DBackpropInputV2(np.int64(want.shape), *others), want)
    assert_same(hr.ops.Conv3DBackpropInput(want, *others), want)
    others = ramp(2, 2, 2, 2), ramp(1, 1, 2, 4), HALVE, "SAME"
    got = hr.ops.DepthwiseConv2dNativeBackpropInput([1, 2, 3, 2], *others)
    assert got.ravel().tolist() == [13, 4, -7, 6, -7, 6, -6, -6, -5, -4, 6, -7]


def test_no_windows_give_zeros():
    got = hr.ops.Conv2DBackpropInput(
        [1, 2, 2, 1], ramp(3, 1, 1, 2), ramp(1, 0, 1, 2), HALVE, "VALID"
    )
    assert_same(got, np.zeros((1, 2, 2, 1), np.float32))


def test_the_static_shape_survives_an_unknown_batch():
    with hr.Graph().as_default():
        x = hr.placeholder(hr.float32, [None, 2, 2, 2])
        sizes = hr.ops.Pack([hr.ops.Shape(x)[0], 4, 4, 3])
        y = hr.ops.Conv2DBackpropInput(sizes, ramp(2, 2, 3, 2), x, HALVE, "SAME")
    assert y.shape == [None, 4, 4, 3]


@pytest.mark.parametrize(
    ("sizes", "text"),
    [
        ([1, 5, 4, 3], "but convolving an input of shape [1, 5, 4, 3] gives [1, 3, 2, 2]"),
        ([2**30, 2**30, 2**30, 3], "out_backprop has shape [1, 2, 2, 2]"),
        ([1, 4, 4, 4], "4 channels are not a positive multiple"),
        ([1, 4, 4], "input_sizes needs 2 or 4 values"),
        ([-1, 4, 4, 3], "input_sizes cannot be negative"),
        ([[4, 4]], "input_sizes must be a vector"),
    ],
)
def test_bad_sizes_say_why(sizes, text):
    with pytest.raises(Invalid, match=re.escape(text)):
        hr.ops.Conv2DBackpropInput(sizes, ramp(2, 2, 3, 2), ramp(1, 2, 2, 2), HALVE, "SAME")
