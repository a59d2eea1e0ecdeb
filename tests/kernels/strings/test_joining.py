"""The joins, against plain Python and TensorFlow's recorded answers."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import headrace as hr
from tests.support import assert_same, strings

Invalid = hr.errors.InvalidArgumentError
ops = hr.ops
SQUARE = strings(*"abcd", shape=(2, 2))


def plain_ngrams(row, separator, widths, pad_width, preserve):
    found = []
    for width in widths:
        pad = width - 1 if pad_width < 0 else min(pad_width, width - 1)
        padded = [b"<"] * pad + row + [b">"] * pad
        found += [separator.join(padded[i : i + width]) for i in range(len(padded) - width + 1)]
    if preserve and row and not found:
        return [separator.join([b"<"] * pad_width + row + [b">"] * pad_width)]
    return found


@settings(deadline=None)
@given(
    st.lists(st.lists(st.sampled_from([b"", b"a", b"\0b", b"c" * 99]), max_size=4), max_size=3),
    st.sampled_from([b"", b" ", b"--"]),
    st.lists(st.integers(1, 6), min_size=1, max_size=2),
    st.integers(-1, 3),
    st.booleans(),
)
def test_ngrams(rows, separator, widths, pad_width, preserve):
    def ragged(rows):
        splits = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        return strings(*[word for row in rows for word in row]), splits

    want = [plain_ngrams(row, separator, widths, pad_width, preserve) for row in rows]
    got = ops.StringNGrams(*ragged(rows), separator, widths, "<", ">", pad_width, preserve)
    assert_same(got, ragged(want if any(rows) else rows))


@pytest.mark.parametrize(
    ("splits", "width", "message"),
    [
        ([1, 2], 2, "from 0 to 2, but runs from 1 to 2"),
        ([0, 3], 2, "runs from 0 to 3"),
        ([0, 9, 2], 2, "falls from 9 to 2 after 1"),
        ([0, 2], 0, "at least 1"),
        ([0, 2], 2**62, "padding must be at most"),
    ],
)
def test_bad_ngrams(splits, width, message):
    with pytest.raises(Invalid, match=message):
        ops.StringNGrams(["a", "b"], splits, " ", [width], "", "", -1, False)


@pytest.mark.parametrize(
    ("axes", "want"),
    [
        (0, [b"a.c", b"b.d"]),
        (-1, [b"a.b", b"c.d"]),
        ([0, 1], b"a.c.b.d"),
        ([1, 0], b"a.b.c.d"),
        ([], SQUARE.tolist()),
    ],
)
def test_reduce_join_takes_the_axes_in_order(axes, want):
    assert ops.ReduceJoin(SQUARE, np.int32(axes), separator=".").tolist() == want


def test_reduce_join_of_nothing_and_of_bad_axes():
    assert ops.ReduceJoin(strings(shape=(2, 0)), 1, keep_dims=True).tolist() == [[b""], [b""]]
    assert ops.ReduceJoin(["", "a", ""], 0, separator=".").item() == b".a."
    for axes, message in [([0, -2], "an axis twice"), ([2], "out of range")]:
        with pytest.raises(Invalid, match=message):
            ops.ReduceJoin(SQUARE, axes)


def test_segment_join():
    got = ops.UnsortedSegmentJoin(["", "a", "b", "", "c"], [2, 0, 2, 2, 0], 4, separator=".")
    assert got.tolist() == [b"a.c", b"", b"b.", b""]
    assert ops.UnsortedSegmentJoin(SQUARE, [1, 1], 2).tolist() == [[b"", b""], [b"ac", b"bd"]]
    assert ops.UnsortedSegmentJoin(strings(), np.int32([]), 1).tolist() == [b""]
    for ids, count, message in [
        ([0, 2], 2, "not in"),
        ([0], 2, "start with"),
        ([0, 0], -1, "negative"),
    ]:
        with pytest.raises(Invalid, match=message):
            ops.UnsortedSegmentJoin(SQUARE, ids, count)


def test_a_huge_list_of_axes_is_refused_unread():
    with pytest.raises(hr.errors.InvalidArgumentError, match="has 1,000,000 axes, for rank 1"):
        hr.ops.ReduceJoin(["a"], np.zeros(10**6, np.int32))
