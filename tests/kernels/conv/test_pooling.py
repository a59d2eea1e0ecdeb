"""Pooling of images and volumes. The literal answers are TensorFlow's."""

import re

import numpy as np
import pytest

import headrace as hr
from tests.kernels.conv.reference import check_both_formats, geometries, windows
from tests.kernels.samples.layers import ramp
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
HALVE = [1, 2, 2, 1]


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


@pytest.mark.parametrize(
    ("name", "dtype"),
    [("MaxPool3D", "float32"), ("AvgPool3D", "float16"), ("AvgPool3D", "float64")],
)
def test_volumes(name, dtype):
    rng = np.random.default_rng(4)
    for size, geometry, attrs in geometries(rng, dilate=False, explicit=False, axes=3):
        x = rng.integers(-99, 0, (2, *size, rng.choice([1, 3, 9]))).astype(dtype)
        reduce = np.nanmax if name == "MaxPool3D" else np.nanmean
        attrs["ksize"] = [1, *geometry[0], 1]
        want = reduce(windows(x, *geometry, np.nan), (5, 6, 7))
        check_both_formats(getattr(hr.ops, name), x, [], attrs, want)


def test_volumes_give_tensorflows_answers():
    arguments = ramp(1, 3, 2, 3, 1), [1, 2, 1, 2, 1], [1, 2, 1, 2, 1], "SAME"
    assert hr.ops.MaxPool3D(*arguments).ravel().tolist() == [2, 2, 3, 3, 1, -3, 2, -2]
    assert hr.ops.AvgPool3D(*arguments).ravel().tolist() == [-1.25, 1, -0.25, 2, 0, -3, 1, -2]
    with pytest.raises(hr.errors.UnimplementedError, match="batch and channel axes"):
        hr.ops.MaxPool3D(ramp(1, 1, 1, 1, 2), [1, 1, 1, 1, 2], [1, 1, 1, 1, 2], "VALID")


def test_one_node_takes_a_new_window_in_each_run():
    x = ramp(1, 3, 4, 2)
    with hr.Graph().as_default() as graph:
        window = hr.placeholder(hr.int32, [None])
        pooled = hr.ops.MaxPoolV2(x, window, window, "SAME")
    with hr.Session(graph) as session:
        for sizes in (HALVE, [1, 3, 1, 1], [1, 1, 1, 2]):
            assert_same(
                session.run(pooled, {window: sizes}), hr.ops.MaxPool(x, sizes, sizes, "SAME")
            )
        with pytest.raises(Invalid, match=re.escape("strides needs 4 values")):
            session.run(pooled, {window: [2, 2]})


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64", "int8", "int64", "uint64"])
def test_argmax_finds_the_first_of_the_largest(dtype):
    rng = np.random.default_rng(5)
    for size, geometry, attrs in geometries(rng, dilate=False, explicit=False):
        x = rng.integers(0, 4, (2, *size, rng.choice([1, 3, 19]))).astype(dtype)
        seen = windows(x, *geometry, -1)
        places = windows(np.arange(x.size).reshape(x.shape), *geometry, 0)
        best = seen.max((4, 5), keepdims=True)
        first = np.where(seen == best, places, np.inf).min((4, 5))
        got = hr.ops.MaxPoolWithArgmax(
            x, [1, *geometry[0], 1], **attrs, include_batch_in_index=True
        )
        assert_same(list(got), [best[..., 0, 0].astype(dtype), first.astype(np.int64)])


def test_argmax_gives_tensorflows_answers():
    got = hr.ops.MaxPoolWithArgmax(ramp(2, 2, 3, 2), HALVE, HALVE, "SAME", Targmax=hr.int32)
    assert_same(got[1].ravel(), np.int32([8, 1, 4, 11, 6, 3, 10, 11]))
    x = np.float32([1, np.nan, np.nan, 2, -np.inf, -np.inf]).reshape(1, 1, 6, 1)
    values, places = hr.ops.MaxPoolWithArgmax(x, [1, 1, 2, 1], [1, 1, 2, 1], "VALID")
    assert_same(values.ravel(), np.float32([1, np.nan, -np.inf]))
    assert places.ravel().tolist() == [0, 2, 4]


def test_argmax_refuses_indices_that_would_overflow():
    x = np.empty((0, 2**16, 2**16, 1), np.float32)
    with pytest.raises(Invalid, match="too large for int32"):
        hr.ops.MaxPoolWithArgmax(x, HALVE, HALVE, "SAME", Targmax=hr.int32)
