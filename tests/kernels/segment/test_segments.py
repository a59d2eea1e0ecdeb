"""The native segment loop, against a reduction of each segment on its own."""

import numpy as np
import pytest

import headrace as hr
from headrace.graphs.types.dtypes import REAL
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
ops = hr.ops
UFUNCS = {"Sum": np.add, "Prod": np.multiply, "Max": np.maximum, "Min": np.minimum}
IDS = np.array([1, 1, 1, 3, 4, 4])


def reference(reduce, data, ids, count, unused):
    out = np.full((count, *data.shape[1:]), unused, data.dtype)
    for segment in set(ids.tolist()) - {-1}:
        out[segment] = reduce(data[ids == segment])
    return out


@pytest.mark.parametrize("dtype", sorted(dtype.name for dtype in REAL))
@pytest.mark.parametrize("tail", [(), (2, 19)])
def test_every_dtype(dtype, tail):
    data = np.random.default_rng(0).integers(-5, 6, (6, *tail)).astype(dtype)
    limits = np.finfo(dtype) if "float" in dtype else np.iinfo(dtype)
    unused = {"Sum": 0, "Prod": 1, "Max": limits.min, "Min": limits.max}
    scattered = np.array([4, -1, 0, 4, 0, 4])
    for name, ufunc in UFUNCS.items():

        def reduce(rows, ufunc=ufunc):
            return ufunc.reduce(rows, dtype=dtype)

        want = reference(reduce, data, IDS, 5, name == "Prod")
        assert_same(getattr(ops, f"Segment{name}")(data, IDS), want)
        want = reference(reduce, data, scattered, 6, unused[name])
        assert_same(getattr(ops, f"UnsortedSegment{name}")(data, scattered, 6), want)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize("count", [6, 2000])
@pytest.mark.parametrize(("name", "power"), [("Sum", 0), ("SqrtN", 0.5), ("Mean", 1)])
def test_sparse_segments_are_those_of_the_gathered_rows(name, power, count, dtype):
    rng = np.random.default_rng(0)
    table = rng.random((50, 8)).astype(dtype)
    rows, ids = rng.integers(0, 50, count), np.sort(rng.integers(0, 9, count))
    want = reference(lambda x: x.sum(0, float) / len(x) ** power, table[rows], ids, 12, 0)
    assert_same(getattr(ops, f"SparseSegment{name}")(table, rows, ids), want[: ids[-1] + 1], 1e-3)
    counted = getattr(ops, f"SparseSegment{name}WithNumSegments")
    assert_same(counted(table, rows, ids, 12), want, 1e-3)


def test_means_of_integers_truncate_and_do_not_wrap():
    assert ops.SegmentMean(np.int8([-3, -4, 100, 100]), [0, 0, 1, 1]).tolist() == [-3, 100]
    assert ops.SegmentMean(np.full(256, 255, np.uint8), [0] * 256).tolist() == [255]


def test_a_float16_sum_keeps_growing():
    assert ops.SegmentSum(np.ones(5000, np.float16), [0] * 5000).tolist() == [5000]


@pytest.mark.parametrize("name", ["Max", "Min"])
def test_nan_spreads(name):
    data, ids = [np.nan, 1, 1, np.nan], [0, 0, 1, 1]
    assert np.isnan(getattr(ops, f"Segment{name}")(data, ids)).all()
    assert np.isnan(getattr(ops, f"UnsortedSegment{name}")(data, ids, 2)).all()


@pytest.mark.parametrize(
    ("name", "inputs", "message"),
    [
        ("SegmentSum", ([0, 9, 1],), r"segment_ids\[2\] = 1 follows 9"),
        ("SegmentMean", ([1, 0, 1],), r"segment_ids\[1\] = 0 follows 1"),
        ("SegmentMax", ([-3, -2, -2],), r"segment_ids\[0\] = -3"),
        ("SegmentSum", ([0, 0],), "data has length 3, but segment_ids has length 2"),
        ("SparseSegmentSum", ([0, -1], [0, 0]), r"indices\[1\] = -1 is not in \[0, 3\)"),
        ("SparseSegmentMean", ([2**62], [0]), r"indices\[0\] = \d+ is not in \[0, 3\)"),
        ("SparseSegmentSumWithNumSegments", ([0], [2], 2), r"segment_ids\[0\] = 2 is not in"),
        ("UnsortedSegmentSum", ([-1, 2, 0], 2), r"segment_ids\[1\] = 2 is not in \[0, 2\)"),
        ("UnsortedSegmentMin", ([0, 0, 0], -1), "cannot be negative"),
    ],
)
def test_bad_ids_are_named(name, inputs, message):
    with pytest.raises(Invalid, match=message):
        getattr(ops, name)(np.ones((3, 2)), *inputs)
