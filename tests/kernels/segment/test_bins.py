"""The loops of bins.h against NumPy, at sizes that take several blocks and threads."""

import numpy as np
import pytest

import headrace as hr
from headrace.kernels.segment import _bincount
from tests.support import assert_same, strings


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("dtype", ["f4", "f8", "i4", "i8"])
@pytest.mark.parametrize("partition", ["equal", "splits", "row_ids"])
def test_counts(partition, dtype, threads):
    random, shape = np.random.default_rng(0), (1500, 70)
    values, weights = random.integers(0, 80, 6000), random.normal(0, 9, 6000).astype(dtype)
    rows = np.arange(6000) // 4 if partition == "equal" else random.integers(0, 1500, 6000)
    rows = np.sort(rows) if partition == "splits" else rows
    splits = rows.searchsorted(np.arange(1501)) if partition == "splits" else None
    given = (shape, weights.dtype, values, rows if partition == "row_ids" else None, splits)
    # Each call gets the memory that the one before it filled.
    for addends, binary in [(weights, False), (None, False), (None, True)]:
        want = np.zeros((1500, 80), dtype)
        np.add.at(want, (rows, values), 1 if addends is None else addends)
        want = (want.clip(0, 1) if binary else want)[:, :70]
        assert_same(_bincount.counts(*given, addends, binary, threads), want)
    values[-1] = -1
    assert _bincount.counts(*given, None, False, threads) is None


def test_counts_too_large_to_reuse_start_from_zero():
    counts = hr.ops.Bincount(np.int32([5, 9_000_000, 5]), np.int32(9_000_001), np.int32([]))
    assert (counts[5], counts[-1], counts.sum()) == (2, 1, 3)


@pytest.mark.parametrize("axis", [0, 1, 2])
@pytest.mark.parametrize("dtype", ["?", "f2", "f4", "i8", "c8", "c16", "O"])
@pytest.mark.parametrize("off", [0, -0.0, 7])
def test_one_hot(off, dtype, axis):
    indices = np.random.default_rng(0).integers(-2, 22, (90, 40))
    pair = strings("on", str(off)) if dtype == "O" else np.array([3, off]).astype(dtype)
    on, off = pair[0, ...], pair[1, ...]
    want = np.moveaxis(np.where(indices[..., None] == np.arange(20), on, off), 2, axis)
    assert_same(hr.ops.OneHot(indices, 20, on, off, axis=axis), want)
    if dtype not in ("c16", "O"):
        assert _bincount.one_hot(want.shape, axis, indices, on, off, 3).tobytes() == want.tobytes()


def test_rows_without_bins_are_not_visited():
    one = np.int64([1])
    counts = hr.ops.SparseBincount(
        np.int64([[7, 0]]), one, np.int64([2**50, 1]), np.int64(0), np.float32([])
    )
    assert counts.shape == (2**50, 0)
