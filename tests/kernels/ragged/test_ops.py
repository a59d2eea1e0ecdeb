"""The ragged ops, against the same work on nested lists."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same, strings

Invalid = hr.errors.InvalidArgumentError
ops = hr.ops
ROWS = [[[1, 2, 3], []], [], [[4], [5, 5], [0]]]
LEVELS, FLAT = (
    [np.array([0, 2, 2, 5]), np.array([0, 3, 3, 4, 6, 7])],
    np.array([1, 2, 3, 4, 5, 5, 0]),
)


def nested(levels, values):
    rows = values.tolist()
    for splits in reversed(levels):
        rows = [rows[start:end] for start, end in pairwise(splits)]
    return rows


def padded(rows, sizes, default):
    if not sizes:
        return default if rows == [] else rows
    return [padded(row, sizes[1:], default) for row in (rows + [[]] * sizes[0])[: sizes[0]]]


@pytest.mark.parametrize("as_ids", [(0, 0), (0, 1), (1, 0), (1, 1)])
@pytest.mark.parametrize(
    ("shape", "sizes"),
    [(-1, [3, 3, 3]), ([2, -1, 1], [2, 3, 1]), ([4, 1, 5], [4, 1, 5]), ([-1, 2, 0], [3, 2, 0])],
)
def test_to_tensor_cuts_and_pads_each_dimension(as_ids, shape, sizes):
    kinds, parts = (["FIRST_DIM_SIZE"], [np.array(3)]) if as_ids[0] else ([], [])
    for ids, splits in zip(as_ids, LEVELS, strict=True):
        kinds.append("VALUE_ROWIDS" if ids else "ROW_SPLITS")
        parts.append(np.arange(len(splits) - 1).repeat(np.diff(splits)) if ids else splits)
    for values, default in [(FLAT, 0), (FLAT, -1), (strings(*map(str, FLAT)), b"?")]:
        got = ops.RaggedTensorToTensor(shape, values, default, parts, row_partition_types=kinds)
        assert got.tolist() == padded(nested(LEVELS, values), sizes, default)


def test_to_tensor_broadcasts_the_default_to_an_item():
    got = ops.RaggedTensorToTensor(
        -1, [[1, 2]], [8, 9], [[0, 0, 1]], row_partition_types=["ROW_SPLITS"]
    )
    assert got.tolist() == [[[8, 9]], [[1, 2]]]


@pytest.mark.parametrize(
    ("shape", "parts", "kinds", "message"),
    [
        (-1, [[0, 4]], ["ROW_SPLITS"], "must run from 0 to 3, but runs from 0 to 4"),
        (-1, [[0, 9, 3]], ["ROW_SPLITS"], "falls from 9 to 3"),
        (-1, [[0, 2], [0, 3]], ["ROW_SPLITS"] * 2, "has 2 splits for 2 rows"),
        (-1, [2, [0, 1, 0]], ["FIRST_DIM_SIZE", "VALUE_ROWIDS"], r"\[2\] is out of order"),
        (-1, [2, [0, 1, 2]], ["FIRST_DIM_SIZE", "VALUE_ROWIDS"], r"not in \[0, 2\)"),
        (-1, [-2, [0, 0, 0]], ["FIRST_DIM_SIZE", "VALUE_ROWIDS"], "cannot have -2 rows"),
        (-1, [[0, 0, 0]], ["VALUE_ROWIDS"], "must start with"),
        ([1, 2, 3], [[0, 3]], ["ROW_SPLITS"], "does not fit"),
    ],
)
def test_to_tensor_refuses_bad_partitions(shape, parts, kinds, message):
    with pytest.raises(Invalid, match=message):
        ops.RaggedTensorToTensor(shape, [1, 2, 3], 0, parts, row_partition_types=kinds)


@pytest.mark.parametrize("indices", [2, [2, 1, 0, 2], [[0, 1], [2, 2]], [[[1], [0]]]])
def test_gather(indices):
    def taken(at):
        return [taken(inner) for inner in at] if isinstance(at, list) else ROWS[at]

    rank = np.ndim(indices) + 1
    assert nested(*ops.RaggedGather(LEVELS, FLAT, indices, OUTPUT_RAGGED_RANK=rank)) == taken(
        indices
    )


def test_gather_refuses_a_row_that_is_not_there():
    with pytest.raises(Invalid, match=r"indices\[1\] = 3 is not in \[0, 3\)"):
        ops.RaggedGather(LEVELS, FLAT, [0, 3], OUTPUT_RAGGED_RANK=2)


@pytest.mark.parametrize("dtype", [np.int32, np.int64])
def test_range_does_not_overflow(dtype):
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    ranges = [(0, 5, 2), (5, 0, -2), (5, 0, 1), (3, 3, -1), (low, high, high), (high, low, low)]
    splits, values = ops.RaggedRange(*np.array(ranges, dtype).T)
    assert nested([splits], values) == [list(range(*bounds)) for bounds in ranges]


def test_range_of_floats_and_its_limits():
    splits, values = ops.RaggedRange(0.5, [2.0, 0.0, 2.1], 0.75)
    assert nested([splits], values) == [[0.5, 1.25], [], [0.5, 1.25, 2.0]]
    for limit, delta, message in [(1.0, 0.0, "be 0"), (np.nan, 1.0, "nan"), (3e9, 1.0, "int32")]:
        with pytest.raises(Invalid, match=message):
            ops.RaggedRange(0.0, limit, delta, Tsplits=hr.int32)


def test_fill_empty_rows():
    got = ops.RaggedFillEmptyRows([0, 0, 2], [5, 6, 7], 4, -1)
    want = [0, 0, 1, 2, 3], [5, 6, -1, 7, -1], [False, True, False, True], [0, 1, 3]
    assert tuple(part.tolist() for part in got) == want


@pytest.mark.parametrize("binary", [False, True])
def test_counts_of_each_row(binary):
    want = np.zeros((5, 6), np.float32)
    for at, row in enumerate(nested(LEVELS[1:], FLAT)):
        for value, count in Counter(row).items():
            want[at, value] = binary or count
    none = np.float32([])
    assert_same(ops.RaggedBincount(LEVELS[1], FLAT, 5, none, binary_output=binary), want[:, :5])
    got = ops.RaggedCountSparseOutput(LEVELS[1], FLAT, none, binary_output=binary)
    assert_same(tuple(got), (np.argwhere(want), want[want > 0], np.array([5, 6])))


@pytest.mark.parametrize("ragged_rank", [0, 1, 2])
@pytest.mark.parametrize("batched", [False, True])
def test_variants_give_back_what_went_in(ragged_rank, batched):
    levels = LEVELS[2 - ragged_rank :]
    with hr.Graph().as_default() as graph:
        values = ops.Placeholder(dtype=hr.int64)
        encoded = ops.RaggedTensorToVariant(levels, values, batched_input=batched)
        decoded = ops.RaggedTensorFromVariant(
            encoded, input_ragged_rank=-1, output_ragged_rank=ragged_rank, Tvalues=hr.int64
        )
    with hr.Session(graph) as session:
        assert_same(tuple(session.run(decoded, {values: FLAT})), (levels, FLAT))


def test_a_variant_must_hold_what_the_attrs_say():
    encoded = ops.RaggedTensorToVariant(LEVELS, FLAT, batched_input=False)
    with pytest.raises(Invalid, match="holds int64 of ragged rank 2, not int64 of ragged rank 1"):
        ops.RaggedTensorFromVariant(
            encoded, input_ragged_rank=1, output_ragged_rank=1, Tvalues=hr.int64
        )


def test_to_sparse_has_a_coordinate_for_each_level_and_inner_axis():
    values = np.int32([[1, 2], [4, 5]])
    got = ops.RaggedTensorToSparse([np.array([0, 1, 3]), np.array([0, 1, 1, 2])], values)
    indices = np.array([[0, 0, 0, 0], [0, 0, 0, 1], [1, 1, 0, 0], [1, 1, 0, 1]])
    assert_same(tuple(got), (indices, values.ravel(), np.array([2, 2, 1, 2])))


@pytest.mark.parametrize(
    ("splits", "message"), [([0, 4], "from 0 to 5"), ([0, 9, 5], "falls from 9 to 5")]
)
def test_to_sparse_checks_its_splits(splits, message):
    with pytest.raises(Invalid, match=rf"rt_nested_splits\[0\].* {message}"):
        ops.RaggedTensorToSparse([np.array(splits)], np.arange(5))
