"""Traced sorts and searches give NumPy's answers, in TensorFlow's ops and as one node each."""

from functools import partial

import numpy as np
import pytest

import headrace as hr
from headrace.kernels.sorting._ordering import argsort_rows, search_sorted, sort_parts
from tests.support import assert_same, plan_of

DTYPES = ["?", "i1", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"]


def sample(dtype, shape, distinct=50):
    """Values of every size, with ties, and neighbours that differ in their last bits only."""
    rng, dtype = np.random.default_rng(0), np.dtype(dtype)
    if dtype.kind == "b":
        return rng.random(shape) < 0.5
    bits = np.frombuffer(rng.bytes(distinct * dtype.itemsize), f"u{dtype.itemsize}")
    pool = np.concatenate([bits, bits ^ 1, bits ^ 6]).view(dtype)
    if dtype.kind == "f":
        pool = np.concatenate([pool[pool == pool], np.array([0, -0.0, np.nan, np.inf], dtype)])
    return rng.choice(pool, shape)


def run(function, *arrays, known=True, **settings):
    specs = [hr.TensorSpec(a.shape if known else [None] * a.ndim, a.dtype) for a in arrays]
    traced = hr.function(lambda *a: function(*a), config=hr.Config(**settings))
    return traced.get_concrete_function(*specs)(*arrays)


def check(function, *arrays):
    with np.errstate(all="ignore"):
        want = function(*arrays)
    for settings in {"threads": 1}, {"threads": 4, "known": False}, {"optimize": False}:
        assert_same(run(function, *arrays, **settings), want)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("shape", [(0,), (1,), (300,), (9, 16), (4, 17)], ids=str)
def test_small_inputs(dtype, shape):
    def everything(x, y):
        edges = np.sort(y)
        return [
            np.sort(x, 0),
            np.argsort(x, kind="stable"),
            np.searchsorted(edges, x),
            np.searchsorted(edges, x, "right"),
            np.isin(x, y),
            np.isin(x, y[:3], invert=True),
            np.unique(x),
            *np.unique(x, True, True, True),
        ]

    x = sample(dtype, shape)
    check(everything, x, np.concatenate([x.ravel()[::3], x.ravel()[-20:]]))


@pytest.mark.parametrize("dtype", ["i4", "i8", "f4", "f8"])
@pytest.mark.parametrize("distinct", [3, 100_000])
@pytest.mark.parametrize("threads", [1, 2, 4])
def test_large_inputs_are_stable_on_any_threads(dtype, distinct, threads):
    x = sample(dtype, 70_002, distinct)
    for rows in x, x.reshape(3, -1), np.sort(x[x == x], kind="stable"):
        got, want = run(np.sort, rows, threads=threads), np.sort(rows, kind="stable")
        assert_same(got, want)
        assert_same(np.signbit(got[want == 0]), np.signbit(want[want == 0]))
        assert_same(argsort_rows(rows, threads), rows.argsort(kind="stable"))
    assert_same(run(np.unique, x, threads=threads), np.unique(x))
    assert_same(run(np.isin, x, x[:40]), np.isin(x, x[:40]))
    edges = np.sort(x[:999])
    assert_same(search_sorted(False, threads, edges, x), edges.searchsorted(x))


@pytest.mark.parametrize("length", [511, 512, 513, 600])
@pytest.mark.parametrize("distinct", [2, 10**6])
def test_median(length, distinct):
    x = np.random.default_rng(0).integers(0, distinct, (30, length)).astype(np.float32)
    x[0, 7], x[1, :300], x[2, :256], x[2, 256:] = np.nan, -np.inf, 1, 2
    check(partial(np.median, axis=1), x)


@pytest.mark.parametrize("step", [1, -1])
def test_the_median_of_a_vector_that_is_in_order_or_nearly(step):
    x = np.arange(20_000.0)[::step]
    check(np.median, x)
    x[10_000] = -1
    check(np.median, x)


@pytest.mark.parametrize("size", [20, None])
@pytest.mark.parametrize("dtype", [hr.float32, hr.int64])
@pytest.mark.parametrize(
    ("function", "op"),
    [
        (np.sort, "_Sort"),
        (np.argsort, "_ArgSort"),
        (np.unique, "_SortedUnique"),
        (lambda x: np.searchsorted(x, x), "_SearchSorted"),
        (lambda x: np.searchsorted(x, x, "right"), "_SearchSorted"),
        (lambda x: np.isin(x, x), "_IsIn"),
    ],
)
def test_each_form_is_recognised(function, op, dtype, size):
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(dtype, [size])
        end = function(x)
    steps = {step.node.op for step in plan_of(graph, end, [x]).steps}
    assert op in steps
    assert not steps & {"TopKV2", "Unique", "LowerBound", "UpperBound", "ListDiff"}


def test_a_part_of_the_values_is_not_a_sort():
    def largest(x):
        return hr.ops.ReverseV2(hr.ops.TopKV2(hr.ops.ReverseV2(x, [-1]), 2)[0], [-1])

    assert_same(run(largest, np.array([3, 1, 2])), np.array([2, 3]))


@pytest.mark.parametrize("bounds", [[0, 5], [-1, 2], [3, 2], []])
def test_bad_bounds_are_refused(bounds):
    with pytest.raises(ValueError, match="bounds"):
        sort_parts(np.zeros(4), np.array(bounds, np.int64), 1)
