"""Slices, joins, sums and counts of sparse tensors, against the same work on dense arrays."""

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
ops = hr.ops
A, B = np.random.default_rng(0).choice([-3, -1, 0, 0, 0, 1, 4], (2, 3, 5, 4))


def sparse(dense, stored=None):
    stored = dense != 0 if stored is None else stored
    return np.argwhere(stored), dense[stored], np.array(dense.shape)


def test_slice_is_cut_off_at_the_end():
    assert_same(tuple(ops.SparseSlice(*sparse(A), [1, 0, 1], [9, 5, 2])), sparse(A[1:, :, 1:3]))
    assert_same(tuple(ops.SparseSlice(*sparse(A), [7, 0, 0], [2**63 - 1] * 3)), sparse(A[7:]))


@pytest.mark.parametrize("axis", [0, 1, -1])
def test_split_and_concat(axis):
    parts = ops.SparseSplit(axis, *sparse(A), num_split=3)
    assert_same(list(zip(*parts, strict=True)), list(map(sparse, np.array_split(A, 3, axis))))
    assert_same(tuple(ops.SparseConcat(*parts, concat_dim=axis)), sparse(A))


@pytest.mark.parametrize("threshold", [0, 3])
def test_add_drops_only_small_sums_of_two_values(threshold):
    kept = ((A != 0) | (B != 0)) & ((A * B == 0) | (abs(A + B) >= threshold))
    assert_same(tuple(ops.SparseAdd(*sparse(A), *sparse(B), threshold)), sparse(A + B, kept))


def test_extrema_count_a_missing_value_as_zero():
    for op, choose in [
        (ops.SparseSparseMaximum, np.maximum),
        (ops.SparseSparseMinimum, np.minimum),
    ]:
        want = sparse(choose(A, B), (A != 0) | (B != 0))
        assert_same(tuple(op(*sparse(A), *sparse(B))), want[:2])


@pytest.mark.parametrize("dense", [np.array(-2), B[0, :, :1] + 5, B - 5])
def test_arithmetic_with_a_dense_tensor(dense):
    assert_same(ops.SparseDenseCwiseAdd(*sparse(A), dense), (A + dense)[A != 0])
    assert_same(ops.SparseDenseCwiseMul(*sparse(A), dense), (A * dense)[A != 0])
    assert_same(ops.SparseDenseCwiseDiv(*sparse(A), dense), np.int64(A / dense)[A != 0])
    assert_same(ops.SparseTensorDenseAdd(*sparse(A), B), A + B)


@pytest.mark.parametrize("dtype", [np.int32, np.int64, np.float32, np.float64])
@pytest.mark.parametrize("at", [(0,), (0, 0)])
@pytest.mark.parametrize("bins", [2, 7])
def test_weighted_counts(dtype, at, bins):
    values, weights = abs(A[at]), (B[at] + 4).astype(dtype)
    want = ((values[..., None] == np.arange(bins)) * weights[..., None]).sum(-2, dtype=dtype)
    stored = *sparse(values, values >= 0), weights.ravel()
    assert_same(ops.SparseBincount(*stored[:3], bins, stored[3]), want)
    assert_same(ops.Bincount(np.int32(values), bins, weights), want.reshape(-1, bins).sum(0, dtype))
    attrs = {"maxlength": bins, "binary_output": False}
    assert_same(tuple(ops.SparseCountSparseOutput(*stored, **attrs)), sparse(want))
    assert_same(tuple(ops.DenseCountSparseOutput(values, weights, **attrs)), sparse(want))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ops.SparseSlice(*sparse(A), [0, -1, 0], [1, 1, 1]), "not negative"),
        (lambda: ops.SparseSplit(0, *sparse(A), num_split=4), "size of 3 into 4"),
        (
            lambda: ops.SparseConcat(
                *map(list, zip(sparse(A), sparse(B[1:]), strict=True)), concat_dim=1
            ),
            "only in",
        ),
        (lambda: ops.SparseAdd(*sparse(A), *sparse(B[1:]), 0), "same shape"),
        (lambda: ops.SparseDenseCwiseMul(*sparse(A), [1, 2]), "does not broadcast"),
        (lambda: ops.SparseDenseCwiseDiv(*sparse(A), 0), "by zero"),
        (lambda: ops.Bincount([1, -1], 3, [1.0, 2.0]), r"arr\[1\] = -1 is negative"),
        (lambda: ops.Bincount([1, 1], 3, [1.0]), "weights must be empty or"),
    ],
)
def test_bad_inputs(call, message):
    with pytest.raises(Invalid, match=message):
        call()
