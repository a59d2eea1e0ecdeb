"""The sparse ops, against the same work on dense arrays."""

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
ops = hr.ops
SHAPE = np.array([4, 5, 6])
UNORDERED = (np.array([[1, 0], [0, 0]]), np.array([1, 2]), np.array([2, 2]))


def shuffled():
    """The dense array, with NaN where nothing is stored, and its entries in no order."""
    rng = np.random.default_rng(1)
    dense = np.where(rng.random(SHAPE) < 0.3, rng.integers(-9, 9, SHAPE), np.nan)
    indices = rng.permutation(np.argwhere(~np.isnan(dense)))
    return dense, (indices, dense[tuple(indices.T)], SHAPE)


@pytest.mark.parametrize("high", [3, 2**28, 2**29, 2**30, 2**63 - 1])
@pytest.mark.parametrize("low", [0, -2])
def test_reorder_is_a_stable_sort_whatever_the_sizes(low, high):
    indices = np.random.default_rng(0).choice([low, 1, high - 1], (60, 2))
    order = sorted(range(60), key=indices.tolist().__getitem__)
    got = ops.SparseReorder(indices, np.arange(60), [high, high])
    assert_same(got, (indices[order], np.array(order)))


@pytest.mark.parametrize("keep_dims", [False, True])
@pytest.mark.parametrize("axes", [(), (0,), (-1,), (0, 2), (0, 1, 2)])
@pytest.mark.parametrize(("name", "ufunc"), [("Sum", np.add), ("Max", np.fmax)])
def test_reductions(name, ufunc, axes, keep_dims):
    dense, parts = shuffled()
    stored = np.nan_to_num(dense) if name == "Sum" else dense
    want = np.asarray(np.nan_to_num(ufunc.reduce(stored, axes, keepdims=keep_dims)))
    assert_same(getattr(ops, f"SparseReduce{name}")(*parts, axes, keep_dims), want)
    indices, values, shape = getattr(ops, f"SparseReduce{name}Sparse")(*parts, axes, keep_dims)
    assert_same(ops.SparseToDense(indices, shape, values, 0), want)


def test_softmax_stays_beside_its_entries():
    dense, parts = shuffled()
    want = np.exp(parts[1]) / np.nansum(np.exp(dense), -1)[tuple(parts[0].T[:2])]
    assert_same(ops.SparseSoftmax(*parts), want, rtol=1e-12)


def test_reshape():
    dense, (indices, values, shape) = shuffled()
    moved, new_shape = ops.SparseReshape(indices, shape, [2, -1, 3, 5])
    got = ops.SparseToDense(moved, new_shape, values, np.nan, validate_indices=False)
    assert_same(got, dense.reshape(2, 4, 3, 5))
    assert ops.SparseReshape(np.zeros((0, 2), int), [0, 2], [-1, 3])[1].tolist() == [0, 3]
    with pytest.raises(Invalid, match="too many elements"):
        ops.SparseReshape([[0, 0]], [2**62, 2**62], [-1])


def test_a_default_of_minus_zero_keeps_its_sign():
    assert np.signbit(ops.SparseToDense([1], [2], [1.0], -0.0)).tolist() == [True, False]


def test_fill_empty_rows_keeps_the_order_within_a_row():
    got = ops.SparseFillEmptyRows([[2, 1], [0, 3], [2, 0]], [7, 8, 9], [4, 4], -1)
    assert [part.tolist() for part in got] == [
        [[0, 3], [1, 0], [2, 1], [2, 0], [3, 0]],
        [8, -1, 7, 9, -1],
        [False, True, False, True],
        [2, 0, 3],
    ]


@pytest.mark.parametrize(
    "call",
    [
        lambda i, v, s: ops.SparseToDense(i, s, v, 0),
        ops.SetSize,
        lambda *x: ops.DenseToSparseSetOperation([[1], [2]], *x, "union"),
        lambda *x: ops.SparseToSparseSetOperation(*x, *x, "union"),
        lambda *x: ops.EditDistance(*x, *x),
    ],
)
def test_disorder_is_named_with_its_remedy(call):
    with pytest.raises(Invalid, match=r"indices\[1\] = \[0, 0\] is out of order.*reorder"):
        call(*UNORDERED)


@pytest.mark.parametrize("high", [5, 60, 2**62])
@pytest.mark.parametrize("widths", [(1, 32), (32, 32), (33, 31), (33, 33), (300, 2), (90, 500)])
def test_sets_of_every_size(widths, high):
    rng = np.random.default_rng(0)
    a, b = (np.c_[rng.integers(-high, high, (4, n - 1)), np.arange(4)] for n in widths)
    for name, python in {
        "a-b": set.difference,
        "intersection": set.intersection,
        "union": set.union,
    }.items():
        rows = [sorted(python(set(p), set(q))) for p, q in zip(a.tolist(), b.tolist(), strict=True)]
        want = hr.SparseTensor.from_ragged(rows, hr.int64)
        got = ops.DenseToDenseSetOperation(a, b, name)
        assert_same(got, (want.indices, want.values, want.dense_shape))


@pytest.mark.parametrize("rows", [1_500, 23_000])
def test_edit_distance_with_more_distinct_values_than_some_alphabet_has(rows):
    guess = np.arange(1, 50 * rows + 1).reshape(rows, 50)
    pair = map(hr.SparseTensor.from_dense, (guess, guess + 1))
    assert_same(hr.sparse.edit_distance(*pair, normalize=False), np.full(rows, 2, np.float32))


def test_without_validation_disorder_still_gives_the_right_sets():
    indices = [[1, 0], [0, 0], [1, 1]]
    assert ops.SetSize(indices, [1, 2, 3], [2, 2], validate_indices=False).tolist() == [1, 2]


@pytest.mark.parametrize("index", [[2, 0], [0, -1], [-(2**63), 0]])
@pytest.mark.parametrize(
    "call",
    [
        lambda i, v, s: ops.SparseToDense(i, s, v, 0, validate_indices=False),
        lambda i, v, s: ops.SparseReshape(i, s, [4]),
        lambda *x: ops.SparseReduceSum(*x, 1),
        lambda *x: ops.SparseReduceMaxSparse(*x, 0),
        ops.SparseSoftmax,
        lambda *x: ops.SparseTensorDenseMatMul(*x, np.eye(2)),
        lambda i, v, s: ops.SetSize(i, [1], s, validate_indices=False),
        lambda *x: ops.EditDistance(*x, *x),
    ],
)
def test_no_index_escapes_the_dense_shape(call, index):
    with pytest.raises(Invalid, match=r"indices\[0\] = .* is outside the dense shape \[2, 2\]"):
        call([index], [1.0], [2, 2])


def test_a_huge_list_of_axes_is_refused_unread():
    with pytest.raises(hr.errors.InvalidArgumentError, match="has 1,000,000 axes, for rank 1"):
        hr.ops.SparseReduceSum([[0]], [1.0], [2], np.zeros(10**6, np.int32))
