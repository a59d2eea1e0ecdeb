import numpy as np
import pytest

import headrace as hr
from headrace import ops
from tests.support import assert_same, strings

F64 = hr.float64
MATRIX = np.arange(6.0).reshape(3, 2)
ROWS = ops.TensorListFromTensor(MATRIX, -1)
SPARSE = ops.TensorListScatter(MATRIX[1:], [3, 1], -1)
UNSET = ops.TensorListReserve([-1], 2, F64)
NONE = np.int32([])


def values(items):
    return ops.TensorListStack(items, -1, F64).tolist()


def test_scatter_leaves_the_other_elements_unset():
    assert values(SPARSE) == [[0, 0], [4, 5], [0, 0], [2, 3]]
    assert values(ops.TensorListScatterV2(MATRIX[1:], [0, 1], -1, 3)) == [[2, 3], [4, 5], [0, 0]]
    assert values(ops.TensorListScatter(MATRIX, [0, 0, 0], -1)) == [[4, 5]]
    grown = ops.TensorListScatterIntoExistingList(ROWS, MATRIX[1:], [3, 0])
    assert values(grown) == [[4, 5], [2, 3], [4, 5], [2, 3]]
    assert values(ROWS) == MATRIX.tolist()


def test_gather():
    assert_same(ops.TensorListGather(ROWS, [2, 2, 0], -1, F64), MATRIX[[2, 2, 0]])
    assert_same(ops.TensorListGather(SPARSE, [0, 3], -1, F64), np.float64([[0, 0], [2, 3]]))
    assert_same(ops.TensorListGather(UNSET, NONE, [5], F64), np.zeros((0, 5)))
    words = ops.TensorListScatter(strings("a"), [1], NONE)
    assert_same(ops.TensorListGather(words, [1, 0], -1, hr.string), strings("a", ""))


def test_concat_undoes_split():
    pieces = ops.TensorListSplit(MATRIX, [-1, 2], np.int64([1, 0, 2]))
    assert_same(ops.TensorListGetItem(pieces, 2, -1, F64), MATRIX[1:])
    assert_same(list(ops.TensorListConcat(pieces, F64)), [MATRIX, np.int64([1, 0, 2])])
    empty = ops.TensorListConcat(ops.EmptyTensorList(-1, -1, F64), F64, element_shape=[None, 3])
    assert_same(list(empty), [np.zeros((0, 3)), np.int64([])])


@pytest.mark.parametrize(
    ("leading", "tensor", "lengths"),
    [([], [0, 0, 4, 5, 0, 0, 2, 3], [2, 2, 2, 2]), ([1, 9], [0, 4, 5, 0, 0, 2, 3], [1, 2, 2, 2])],
)
def test_concat_fills_in_unset_elements(leading, tensor, lengths):
    result = ops.TensorListConcatV2(SPARSE, -1, np.int64(leading), F64)
    assert_same(list(result), [np.float64(tensor), np.int64(lengths)])


@pytest.mark.parametrize(
    ("call", "fault"),
    [
        (lambda: ops.TensorListGather(ROWS, [3], -1, F64), "indices"),
        (lambda: ops.TensorListGather(ROWS, [0], [3], F64), "element shape is"),
        (lambda: ops.TensorListGather(UNSET, [0], -1, F64), "not complete"),
        (lambda: ops.TensorListScatter(MATRIX, [0, 1], -1), "3 rows for 2 indices"),
        (lambda: ops.TensorListScatter(MATRIX, [0, 1, -1], -1), "indices"),
        (lambda: ops.TensorListScatterV2(MATRIX, [0, 1, 3], -1, 3), "indices"),
        (lambda: ops.TensorListScatterV2(MATRIX, [0, 1, 2], -1, -2), "-1 or more"),
        (lambda: ops.TensorListSplit(MATRIX, -1, np.int64([1, 1])), "add up to the 3 rows"),
        (lambda: ops.TensorListSplit(MATRIX, -1, np.int64([4, -1])), "not be negative"),
        (lambda: ops.TensorListSplit(MATRIX, NONE, np.int64([3])), "at least vectors"),
        (lambda: ops.TensorListConcat(UNSET, F64), "element 0 is not set"),
        (lambda: ops.TensorListConcat(ops.TensorListPushBack(ROWS, MATRIX), F64), "has shape"),
    ],
)
def test_bad_input(call, fault):
    with pytest.raises(hr.errors.InvalidArgumentError, match=fault):
        call()
