"""Reductions, positions of extremes, scans and bins."""

import itertools

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
REDUCTIONS = {"Sum": np.sum, "Prod": np.prod, "Max": np.max, "Min": np.min}
rng = np.random.default_rng(0)


def every_axes(rank):
    return [axes for n in range(rank + 1) for axes in itertools.combinations(range(rank), n)]


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32", "int64", "int8", "uint64"])
@pytest.mark.parametrize("shape", [(3, 1, 5, 2), (2, 37, 9), (1100, 3), (2, 1031), (35, 4)])
def test_reductions_match_numpy_along_every_set_of_axes(dtype, shape):
    floating = dtype.startswith("f")
    x = (rng.uniform(0.99, 1.01, shape) if floating else rng.integers(-99, 99, shape)).astype(dtype)
    for axes, keep in itertools.product(every_axes(x.ndim), [False, True]):
        for name, reference in REDUCTIONS.items():
            want = np.asarray(reference(x, axes, keepdims=keep)).astype(dtype)
            got = getattr(hr.ops, name)(x, np.array(axes, np.int32), keep)
            assert_same(got, want, rtol=1e-5)
        if floating:
            got = hr.ops.Mean(x, np.array(axes, np.int32), keep)
            assert_same(got, x.mean(axes, keepdims=keep), rtol=1e-5)


def test_all_and_any_take_every_nonzero_byte_as_true():
    x = rng.choice(np.array([0, 1, 2, 255], np.uint8), (4, 3, 40))
    for axes in every_axes(3)[1:]:
        for function, reference in [(hr.ops.All, np.all), (hr.ops.Any, np.any)]:
            got = function(x.view(bool), list(axes))
            assert_same(got.view(np.uint8), reference(x != 0, axes).astype(np.uint8))


@pytest.mark.parametrize("place", [0, 4095, 4096, 9999])
def test_all_and_any_find_one_element_anywhere_in_a_long_row(place):
    rows = np.zeros((3, 10_000), bool)
    rows[1, place] = True
    assert hr.ops.Any(rows, 1).tolist() == [False, True, False]
    assert hr.ops.All(~rows, 1).tolist() == [True, False, True]


@pytest.mark.parametrize("function", [hr.ops.Max, hr.ops.Min, hr.ops.Sum])
@pytest.mark.parametrize("n", [1, 3, 5, 9, 43])
def test_a_nan_spreads_from_any_position(function, n):
    x = np.where(np.eye(n, dtype=bool), np.nan, 1).astype(np.float32)
    assert np.isnan(function(x, 0)).all() and np.isnan(function(x, 1)).all()


@pytest.mark.parametrize(
    ("name", "dtype", "value"),
    [
        ("Max", "float32", -np.inf),
        ("Min", "float16", np.inf),
        ("Max", "int32", -(2**31)),
        ("Min", "uint8", 255),
        ("Sum", "int8", 0),
        ("Prod", "float64", 1),
        ("Mean", "float32", np.nan),
        ("Mean", "int32", 0),
        ("All", "bool", True),
        ("Any", "bool", False),
    ],
)
def test_reducing_nothing(name, dtype, value):
    for shape, axis in [((2, 0), 1), ((0, 2), 0)]:
        assert_same(getattr(hr.ops, name)(np.zeros(shape, dtype), axis), np.full(2, value, dtype))


def test_integer_means_truncate_toward_zero_without_overflow():
    assert_same(hr.ops.Mean(np.int32([[-3, -4], [3, 4]]), 1), np.int32([-3, 3]))
    assert_same(hr.ops.Mean(np.int32([2**31 - 1] * 3), 0), np.int32(2**31 - 1))
    assert_same(hr.ops.Mean(np.uint64([2**63 + 2, 4]), 0), np.uint64(2**62 + 3))


def test_long_sums_keep_their_precision():
    assert_same(hr.ops.Sum(np.ones((5000, 2), np.float16), 0), np.float16([5000, 5000]))
    assert hr.ops.Cumsum(np.ones(5000, np.float16), 0)[-1] == 5000
    tenths = np.full((500_000, 2), 0.1, np.float32)
    assert_same(hr.ops.Mean(tenths, 0), tenths[0], rtol=1e-6)
    assert_same(hr.ops.Mean(tenths, [0, 1]), tenths[0, 0], rtol=1e-6)


@pytest.mark.parametrize(("axis", "text"), [(2, "axis 2"), (-3, "axis -3"), ([1, -1], "twice")])
def test_bad_axes_are_named(axis, text):
    with pytest.raises(Invalid, match=text):
        hr.ops.Sum(np.zeros((2, 2)), axis)


def test_a_product_of_known_sizes_gives_a_later_shape():
    with hr.Graph().as_default():
        x = hr.placeholder(hr.float32, [None, 3, 4])
        sizes = hr.ops.Shape(x)
        inner = hr.ops.Prod(hr.ops.Slice(sizes, [1], [2]), [0], keep_dims=True)
        assert hr.ops.Fill(inner, 0.0).shape == [12]
        assert hr.ops.Fill(hr.ops.Prod(sizes, [0], keep_dims=True), 0.0).shape == [None]


def test_positions_of_extremes():
    x = np.float32([[1, 3, 3], [2, 0, 0]])
    assert_same(hr.ops.ArgMax(x, -1), np.int64([1, 0]))
    assert_same(hr.ops.ArgMin(x, 1, output_type=hr.int32), np.int32([0, 1]))
    with pytest.raises(Invalid, match="empty"):
        hr.ops.ArgMax(x[:0], 0)
    with pytest.raises(Invalid, match="dimension 2"):
        hr.ops.ArgMax(x, 2)
    with pytest.raises(Invalid, match="too long for int16"):
        hr.ops.ArgMax(np.arange(2**15 + 1), 0, output_type=hr.int16)


@pytest.mark.parametrize(
    ("exclusive", "reverse", "sums", "products"),
    [
        (False, False, [2, 5, 9], [2, 6, 24]),
        (True, False, [0, 2, 5], [1, 2, 6]),
        (False, True, [9, 7, 4], [24, 12, 4]),
        (True, True, [7, 4, 0], [12, 4, 1]),
    ],
)
@pytest.mark.parametrize("width", [1, 600])
def test_scans(exclusive, reverse, sums, products, width):
    def columns(values):
        return np.tile(np.int8(values)[:, None], width)

    x = columns([2, 3, 4])
    assert_same(hr.ops.Cumsum(x, 0, exclusive, reverse), columns(sums))
    assert_same(hr.ops.Cumprod(x.T, -1, exclusive, reverse), columns(products).T)


@pytest.mark.parametrize("repeats", [1, 1000])
def test_bucketize(repeats):
    x = np.tile(np.float32([-np.inf, 0, 0.5, 1, 7, np.nan]), repeats)
    assert_same(hr.ops.Bucketize(x, [0, 1, 1]), np.tile(np.int32([0, 1, 1, 3, 3, 3]), repeats))
    with pytest.raises(Invalid, match=r"2\.0 comes before 1\.0"):
        hr.ops.Bucketize(x, [0, 2, 1])


def test_bincount_keeps_large_values_out_of_the_next_row():
    values, size = np.int64([[0, 3, 2, 2], [2**63 - 1, 1, 1, 0]]), np.int64(3)
    weights = np.float16([[1, 2, 3, 4], [5, 6, 7, 8]])
    assert_same(hr.ops.DenseBincount(values, size, np.int8([])), np.int8([[1, 0, 2], [1, 2, 0]]))
    assert_same(hr.ops.DenseBincount(values, size, weights), np.float16([[1, 0, 7], [8, 13, 0]]))
    assert_same(hr.ops.DenseBincount(values[0], size, np.int8([]), True), np.int8([1, 0, 1]))
    with pytest.raises(Invalid, match=r"input\[0, 1\] = -3"):
        hr.ops.DenseBincount(-values, size, weights)
