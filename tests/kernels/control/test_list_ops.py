import pickle
import random
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import headrace as hr
from headrace import ops
from tests.support import assert_same, strings

F64 = hr.float64
MATRIX = np.arange(6.0).reshape(3, 2)


def reserve(length, shape=-1, dtype=F64):
    return ops.TensorListReserve(shape, length, dtype)


def get(items, index, shape=-1):
    return ops.TensorListGetItem(items, index, shape, F64)


def stack(items, shape=-1, dtype=F64, **attrs):
    return ops.TensorListStack(items, shape, dtype, **attrs)


put, rows = ops.TensorListSetItem, ops.TensorListFromTensor


def test_rows_are_read_replaced_and_stacked():
    items = rows(MATRIX, [-1])
    assert_same(ops.TensorListLength(items), np.int32(3))
    assert_same(get(items, 2), MATRIX[2])
    assert_same(stack(put(items, 1, [9.0, 9.0])), np.array([[0.0, 1], [9, 9], [4, 5]]))
    assert_same(stack(items, num_elements=3), MATRIX)
    assert_same(get(rows(MATRIX[0], -1), 1), np.array(1.0))
    assert_same(stack(put(rows(MATRIX[:1], -1), 0, 7.0)), np.array([7.0]))


def test_unset_elements_are_zeros():
    assert_same(get(reserve(2, [-1, 2]), 0, [1, -1]), np.zeros((1, 2)))
    assert_same(get(put(reserve(2), 1, [1.0, 2.0]), 0), np.zeros(2))
    assert_same(stack(reserve(0, [2])), np.zeros((0, 2)))
    words = put(reserve(2, dtype=hr.string), 1, "a\0")
    assert_same(stack(words, dtype=hr.string), strings("", "a\0"))


def test_a_list_grows_only_if_asked():
    grown = put(rows(np.ones(1), -1), 40, 2.0, resize_if_index_out_of_bounds=True)
    assert_same(stack(grown), np.array([1.0, *[0] * 39, 2]))
    assert_same(get(grown, 33), np.array(0.0))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: get(reserve(2), 2), "index 2 is not in a list of length 2"),
        (lambda: get(rows(MATRIX, -1), -1), "index -1 is not"),
        (lambda: put(reserve(2), 2, 1.0), "index 2 is not"),
        (lambda: put(reserve(2), -1, 1.0, True), "index -1 is not"),
        (lambda: put(reserve(2), 0, np.float32(1)), "holds float64, not float32"),
        (lambda: put(reserve(2, [2]), 0, [1.0]), r"item has shape \[1\]"),
        (lambda: get(rows(MATRIX, -1), 0, [3]), r"the element has shape \[2\]"),
        (lambda: get(reserve(2, [-1]), 0), "no element of the list is set"),
        (lambda: stack(reserve(0, [-1])), "no element of the list is set"),
        (lambda: stack(put(rows(MATRIX, -1), 0, 1.0)), "cannot stack"),
        (lambda: stack(put(rows(MATRIX, -1), 1, 1.0)), "cannot stack"),
        (lambda: stack(rows(MATRIX, -1), num_elements=2), "length 3, not 2"),
        (lambda: rows(MATRIX, [3]), r"each row has shape \[2\]"),
        (lambda: rows(np.array(1.0), -1), "rank 1 or more"),
        (lambda: reserve(-1), "cannot be negative"),
        (lambda: reserve(1, 0), "unless it is -1"),
        (lambda: reserve(1, [-2]), "impossible size -2"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        call()


def test_every_version_keeps_its_contents_on_every_thread():
    length = 1100
    versions = [(reserve(length, []), np.zeros(length))]

    def branch(seed):
        rng = random.Random(seed)
        for _ in range(150):
            items, want = rng.choice(versions[-20:])
            index, want = rng.randrange(length), want.copy()
            want[index] = rng.random()
            versions.append((put(items, index, want[index]), want))

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(branch, range(1, 4)))
    for items, want in versions:
        assert_same(stack(items), want)
        assert all(get(items, index) == want[index] for index in np.flatnonzero(want)[:3].tolist())
    items, want = versions[-1]
    assert_same(stack(pickle.loads(pickle.dumps(items))), want)


def test_setting_an_element_does_not_copy_the_list():
    items = put(reserve(2**31 - 1, []), 0, 1.0)
    tracemalloc.start()
    try:
        items = put(items, 2**31 - 2, 2.0)
        assert tracemalloc.get_traced_memory()[1] < 20_000
    finally:
        tracemalloc.stop()
    assert [get(items, index) for index in (0, 2**30, 2**31 - 2)] == [1, 0, 2]


def test_a_fetched_list_or_element_shares_nothing_with_a_feed():
    @hr.function
    def collect(x):
        return rows(x, -1), put(reserve(1), 0, x), get(rows(x, -1), 0)

    x = MATRIX.copy()
    first, second, row = collect(x)
    x[:] = row[:] = -1
    assert_same([stack(first), get(second, 0)], [MATRIX, MATRIX])
    assert not get(first, 0).flags.writeable
    assert not get(second, 0).flags.writeable


def test_a_loop_fills_a_list():
    @hr.function(input_signature=[hr.TensorSpec([None, 2], F64)])
    def running_sums(x):
        source = rows(x, [2])
        length = ops.TensorListLength(source)

        def step(i, total, out):
            total = ops.AddV2(total, get(source, i, [2]))
            return ops.AddV2(i, 1), total, put(out, i, total)

        start = np.int32(0), np.zeros(2), reserve(length, [2])
        return stack(hr.while_loop(lambda i, *_: ops.Less(i, length), step, start)[2], [2])

    assert running_sums.get_concrete_function().outputs[0].shape == [None, 2]
    for length in (0, 3, 2000):
        x = np.arange(length * 2.0).reshape(-1, 2)
        assert_same(running_sums(x), x.cumsum(0))
