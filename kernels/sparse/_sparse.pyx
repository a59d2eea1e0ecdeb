# distutils: language = c++
"""Loops over the index matrices of sparse tensors, which have one int64 row for each entry."""

cimport numpy as cnp
from libc.stdint cimport int32_t, int64_t, uint64_t

from kernels.native.gil cimport release_gil, restore_gil

cdef extern from "kernels/sparse/sets.h" namespace "hr" nogil:
    cpdef enum Operation:
        DIFFERENCE, INTERSECTION, UNION
    int64_t *sort_distinct(int64_t *begin, int64_t *end)
    int64_t *combine_pair(Operation, int64_t *, int64_t *, int64_t *, int64_t *, int64_t *out)

cnp.import_array()


cdef cnp.ndarray _ints(object array, int rank):
    cdef cnp.ndarray ints = cnp.PyArray_FROM_OTF(array, cnp.NPY_INT64, cnp.NPY_ARRAY_IN_ARRAY)
    if cnp.PyArray_NDIM(ints) != rank:
        raise ValueError(f"expected an array of rank {rank}")
    return ints


cdef inline int64_t *_data(cnp.ndarray array) noexcept:
    return <int64_t *> cnp.PyArray_DATA(array)


cdef cnp.ndarray _zeros(Py_ssize_t length, int kind=cnp.NPY_INT64):
    cdef cnp.npy_intp size = length
    return cnp.PyArray_ZEROS(1, &size, kind, 0)


cdef cnp.ndarray _matrix(Py_ssize_t rows, Py_ssize_t columns):
    cdef cnp.npy_intp[2] dims = [rows, columns]
    return cnp.PyArray_EMPTY(2, dims, cnp.NPY_INT64, 0)


cdef inline int _compare(const int64_t *a, const int64_t *b, Py_ssize_t rank) noexcept nogil:
    cdef Py_ssize_t d
    for d in range(rank):
        if a[d] != b[d]:
            return -1 if a[d] < b[d] else 1
    return 0


# The next loops are inlined once more for rank 2, the usual one. With a rank that the compiler
# does not know, starting the loop over an entry costs several times as much as its work.
cdef inline Py_ssize_t _first_outside(
    const int64_t *index, const int64_t *size, Py_ssize_t count, Py_ssize_t rank
) noexcept:
    cdef Py_ssize_t i, d
    for i in range(count):
        for d in range(rank):
            if <uint64_t> index[i * rank + d] >= <uint64_t> size[d]:
                return i
    return -1


cdef inline void _offsets(
    const int64_t *index, const int64_t *step, int64_t *out, Py_ssize_t count, Py_ssize_t rank
) noexcept:
    cdef Py_ssize_t i, d
    cdef uint64_t total
    for i in range(count):
        total = 0
        for d in range(rank):
            total += <uint64_t> index[i * rank + d] * <uint64_t> step[d]
        out[i] = total


cdef inline void _move_entries(
    const int64_t *index, int64_t *place, int64_t *cursor, int64_t *out, Py_ssize_t count,
    Py_ssize_t rank,
) noexcept:
    """Copy each entry to the cursor of its row. `place` has the rows, and gets the positions."""
    cdef Py_ssize_t i, d
    cdef int64_t row, to
    for i in range(count):
        row = place[i]
        place[i] = to = cursor[row]
        cursor[row] = to + 1
        for d in range(rank):
            out[to * rank + d] = index[i * rank + d]


def first_outside(indices, shape):
    """The first entry that lies outside a shape with no negative size, or -1."""
    cdef cnp.ndarray matrix = _ints(indices, 2), sizes = _ints(shape, 1)
    cdef const int64_t *index = _data(matrix)
    cdef const int64_t *size = _data(sizes)
    cdef Py_ssize_t count = matrix.shape[0], rank = matrix.shape[1]
    if rank != sizes.shape[0]:
        raise ValueError("expected one size for each column")
    if rank == 2:
        return _first_outside(index, size, count, 2)
    return _first_outside(index, size, count, rank)


def first_unordered(indices, bint strict):
    """The first entry that is less than the one before it, or equal to it if `strict`; or -1."""
    cdef cnp.ndarray matrix = _ints(indices, 2)
    cdef const int64_t *index = _data(matrix)
    cdef Py_ssize_t i, count = matrix.shape[0], rank = matrix.shape[1]
    for i in range(1, count):
        if _compare(index + i * rank, index + (i - 1) * rank, rank) < strict:
            return i
    return -1


def find_runs(indices, dims):
    """Where each run of entries that agree on `dims` starts, followed by the number of entries.

    Also gives the first entry that is out of order by `dims`, or -1.
    """
    cdef cnp.ndarray matrix = _ints(indices, 2), chosen = _ints(dims, 1)
    cdef Py_ssize_t count = matrix.shape[0], rank = matrix.shape[1], width = chosen.shape[0]
    cdef cnp.ndarray starts = _zeros(count + 1)
    cdef const int64_t *index = _data(matrix)
    cdef const int64_t *column = _data(chosen)
    cdef int64_t *start = _data(starts)
    cdef Py_ssize_t i, d, at, runs = count > 0, fault = -1
    for d in range(width):
        if not 0 <= column[d] < rank:
            raise ValueError(f"dimension {column[d]} is out of range for rank {rank}")
    state = release_gil(count * width)
    for i in range(1, count):
        for d in range(width):
            at = i * rank + column[d]
            if index[at] != index[at - rank]:
                fault = i if index[at] < index[at - rank] else -1
                start[runs] = i
                runs += 1
                break
        if fault >= 0:
            break
    restore_gil(state)
    start[runs] = count
    return starts[:runs + 1].copy(), fault


def sort_packed(indices):
    """The entries in row-major order and the stable permutation that gives it, or None.

    Each entry and its position are packed into 64 bits, if they fit, because NumPy sorts plain
    integers several times as fast as it finds any permutation.
    """
    cdef cnp.ndarray matrix = _ints(indices, 2)
    cdef Py_ssize_t i, d, count = matrix.shape[0], rank = matrix.shape[1]
    cdef cnp.ndarray widths = _zeros(rank)
    cdef int64_t *index = _data(matrix)
    cdef int64_t *bits = _data(widths)
    cdef int low = (<object> count).bit_length(), total = low
    cdef uint64_t key
    for d in range(rank):
        key = 0
        for i in range(count):
            key |= <uint64_t> index[i * rank + d]
        bits[d] = (<object> key).bit_length()
        total += bits[d]
        if total > 64:
            return None
    cdef cnp.ndarray order = _zeros(count), ordered = _matrix(count, rank)
    cdef uint64_t *keys = <uint64_t *> _data(order)
    state = release_gil(count * rank)
    for i in range(count):
        key = 0
        for d in range(rank):
            key = key << bits[d] | <uint64_t> index[i * rank + d]
        keys[i] = key << low | <uint64_t> i
    restore_gil(state)
    order.view("uint64").sort()
    index = _data(ordered)
    state = release_gil(count * rank)
    for i in range(count):
        key = keys[i] >> low
        keys[i] &= (<uint64_t> 1 << low) - 1
        for d in range(rank - 1, -1, -1):
            index[i * rank + d] = key & (<uint64_t> 1 << bits[d]) - 1
            key >>= bits[d]
    restore_gil(state)
    return ordered, order


def offsets(indices, strides):
    """`indices @ strides`, which NumPy is slow at for integers."""
    cdef cnp.ndarray matrix = _ints(indices, 2), steps = _ints(strides, 1)
    cdef Py_ssize_t count = matrix.shape[0], rank = matrix.shape[1]
    cdef cnp.ndarray flat = _zeros(count)
    if rank != steps.shape[0]:
        raise ValueError("expected one stride for each column")
    if rank == 2:
        _offsets(_data(matrix), _data(steps), _data(flat), count, 2)
    else:
        _offsets(_data(matrix), _data(steps), _data(flat), count, rank)
    return flat


def fill_rows(indices, Py_ssize_t rows):
    """Group entries by row, and add one at the start of each empty row.

    Returns the new indices, which rows were empty, and where each old entry went.
    """
    cdef cnp.ndarray matrix = _ints(indices, 2), cursors = _zeros(rows)
    cdef Py_ssize_t i, total = 0, count = matrix.shape[0], rank = matrix.shape[1]
    cdef cnp.ndarray empty = _zeros(rows, cnp.NPY_BOOL), new_positions = _zeros(count)
    cdef char *is_empty = <char *> cnp.PyArray_DATA(empty)
    cdef const int64_t *index = _data(matrix)
    cdef int64_t *cursor = _data(cursors)
    cdef int64_t *place = _data(new_positions)
    cdef int64_t row, size
    if rank == 0:
        raise ValueError("a tensor of rank 0 has no rows")
    for i in range(count):
        row = index[i * rank]
        if not 0 <= row < rows:
            raise ValueError(f"indices[{i}, 0] = {row} is not in [0, {rows})")
        # The row is kept here, so that it is not read again after it has been checked.
        place[i] = row
        cursor[row] += 1
    for row in range(rows):
        size = cursor[row]
        is_empty[row], cursor[row] = size == 0, total
        total += max(size, 1)
    cdef cnp.npy_intp[2] dims = [total, rank]
    cdef cnp.ndarray filled = cnp.PyArray_ZEROS(2, dims, cnp.NPY_INT64, 0)
    cdef int64_t *out = _data(filled)
    for row in range(rows):
        out[cursor[row] * rank] = row
    if rank == 2:
        _move_entries(index, place, cursor, out, count, 2)
    else:
        _move_entries(index, place, cursor, out, count, rank)
    return filled, empty, new_positions


cdef struct Cursor:
    int64_t *key
    int64_t *start
    int64_t *values
    Py_ssize_t left


cdef class Sets:
    """Set i has the key `keys[i]`, and a copy of `values[starts[i]:starts[i + 1]]` to sort."""

    cdef cnp.ndarray keys, starts, values

    def __cinit__(self, keys, starts, values):
        self.keys, self.starts = _ints(keys, 2), _ints(starts, 1).copy()
        self.values = _ints(values, 1).copy()
        cdef const int64_t *start = _data(self.starts)
        cdef Py_ssize_t i, count = self.keys.shape[0]
        if self.starts.shape[0] != count + 1 or start[0] or start[count] != self.values.shape[0]:
            raise ValueError("the starts do not fit the keys and values")
        for i in range(count):
            if start[i] > start[i + 1]:
                raise ValueError("the starts are not sorted")

    cdef Cursor cursor(self):
        return Cursor(_data(self.keys), _data(self.starts), _data(self.values), self.keys.shape[0])


cdef inline int64_t *_next_set(Cursor *sets, Py_ssize_t rank) noexcept nogil:
    """Move past the next set, and give its end."""
    sets.key, sets.start, sets.left = sets.key + rank, sets.start + 1, sets.left - 1
    return sets.values + sets.start[0]


def set_sizes(Sets sets not None):
    """The number of distinct values in each set."""
    cdef Cursor cursor = sets.cursor()
    cdef cnp.ndarray sizes = _zeros(cursor.left, cnp.NPY_INT32)
    cdef int32_t *size = <int32_t *> cnp.PyArray_DATA(sizes)
    cdef int64_t *begin
    cdef Py_ssize_t i
    state = release_gil(len(sets.values))
    for i in range(cursor.left):
        begin = cursor.values + cursor.start[0]
        size[i] = sort_distinct(begin, _next_set(&cursor, 0)) - begin
    restore_gil(state)
    return sizes


def combine_sets(Sets first not None, Sets second not None, Operation operation):
    """Combine the sets that have equal keys. Returns indices, values and the largest size."""
    cdef Py_ssize_t i, d, size, used = 0, widest = 0, rank = first.keys.shape[1]
    if second.keys.shape[1] != rank:
        raise ValueError("the keys have different ranks")
    cdef Py_ssize_t capacity = len(first.values) + (len(second.values) if operation == UNION else 0)
    cdef cnp.ndarray indices = _matrix(capacity, rank + 1), values = _zeros(capacity)
    cdef Cursor a = first.cursor(), b = second.cursor()
    cdef int64_t *index = _data(indices)
    cdef int64_t *out = _data(values)
    cdef int64_t *key
    cdef int64_t *a_begin
    cdef int64_t *a_end
    cdef int64_t *b_begin
    cdef int64_t *b_end
    cdef int order
    state = release_gil(len(first.values) + len(second.values))
    while a.left or b.left:
        order = 1 if not a.left else -1 if not b.left else _compare(a.key, b.key, rank)
        key = a.key if order <= 0 else b.key
        a_begin, b_begin = a.values + a.start[0], b.values + b.start[0]
        a_end = _next_set(&a, rank) if order <= 0 else a_begin
        b_end = _next_set(&b, rank) if order >= 0 else b_begin
        size = combine_pair(operation, a_begin, a_end, b_begin, b_end, out) - out
        for i in range(size):
            for d in range(rank):
                index[d] = key[d]
            index[rank] = i
            index += rank + 1
        out, used, widest = out + size, used + size, max(widest, size)
    restore_gil(state)
    return indices[:used].copy(), values[:used].copy(), widest
