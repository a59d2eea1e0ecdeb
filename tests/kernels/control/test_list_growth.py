import random

import numpy as np
import pytest

import headrace as hr
from headrace import ops
from tests.support import assert_same

F64 = hr.float64
MATRIX = np.arange(6.0).reshape(3, 2)
ROWS = ops.TensorListFromTensor(MATRIX, [2])


def values(items):
    return ops.TensorListStack(items, -1, F64).tolist()


def test_pushing_popping_and_resizing_act_as_on_a_python_list():
    rng = random.Random(0)
    versions = [(ops.TensorListFromTensor(np.arange(40.0), np.int32([])), list(range(40)))]
    for step in range(400):
        items, plain = rng.choice(versions[-3:])
        choice = rng.random()
        if choice < 0.5 or not plain:
            versions.append((ops.TensorListPushBack(items, np.float64(step)), [*plain, step]))
        elif choice < 0.8:
            rest, last = ops.TensorListPopBack(items, -1, F64)
            assert last == plain[-1]
            versions.append((rest, plain[:-1]))
        else:
            size = rng.choice([0, 5, 31, 32, 33, 64, 1024, 1030])
            versions.append((ops.TensorListResize(items, size), (plain + [0] * size)[:size]))
    assert all(values(items) == plain for items, plain in versions)


def test_a_list_keeps_its_limit():
    items = ops.TensorListPushBack(ops.EmptyTensorList([2], 1, F64), MATRIX[0])
    items = ops.TensorListSetItem(items, 0, MATRIX[1])
    with pytest.raises(hr.errors.InvalidArgumentError, match="max_num_elements is 1"):
        ops.TensorListPushBack(items, MATRIX[0])


def test_a_pushed_tensor_is_copied():
    row = np.ones(2)
    items = ops.TensorListPushBack(ops.EmptyTensorList(-1, -1, F64), row)
    row[:] = 7
    assert values(items) == [[1, 1]]


def test_batches_of_lists():
    lists = np.stack([ops.EmptyTensorList([2], -1, F64), ops.TensorListResize(ROWS, 1)])
    pushed = ops.TensorListPushBackBatch(lists, MATRIX[1:])
    joined = ops.TensorListConcatLists(pushed, lists, F64)
    assert [values(joined[n, ...]) for n in (0, 1)] == [[[2, 3]], [[0, 1], [4, 5], [0, 1]]]


@pytest.mark.parametrize("shape", [-1, [], [-1, 2]])
def test_the_element_shape_is_given_back(shape):
    items = ops.EmptyTensorList(np.array(shape, np.int32), -1, F64)
    assert_same(ops.TensorListElementShape(items, hr.int64), np.array(shape, np.int64))


@pytest.mark.parametrize(
    ("call", "fault"),
    [
        (lambda: ops.TensorListPushBack(ROWS, np.ones(3)), "element shape is"),
        (lambda: ops.TensorListPushBack(ROWS, np.ones(2, np.int32)), "holds float64"),
        (lambda: ops.TensorListPopBack(ops.TensorListResize(ROWS, 0), -1, F64), "empty list"),
        (lambda: ops.TensorListPopBack(ROWS, [3], F64), "element shape is"),
        (lambda: ops.TensorListResize(ROWS, -1), "negative"),
        (lambda: ops.TensorListPushBackBatch(np.stack([ROWS]), MATRIX), "3 rows for 1 lists"),
        (lambda: ops.TensorListConcatLists(ROWS, np.stack([ROWS]), F64), "have the shapes"),
        (lambda: ops.TensorListConcatLists(ROWS, ops.EmptyTensorList(-1, 1, F64), F64), "shapes"),
    ],
)
def test_bad_input(call, fault):
    with pytest.raises(hr.errors.InvalidArgumentError, match=fault):
        call()
