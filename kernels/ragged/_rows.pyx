# distutils: language = c++
"""Loops over row partitions. Row i holds the items from `splits[i]` up to `splits[i + 1]`.

Each function checks the partition as it reads it. `name` is what a message calls it.
"""

cimport numpy as cnp
from cpython.ref cimport Py_XDECREF, Py_XINCREF, PyObject
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from graphs.support.buffers cimport new_array
from kernels.native.arrays cimport as_contiguous
from kernels.native.gil cimport release_gil, restore_gil
from kernels.native.splits cimport check_splits

cnp.import_array()

cdef int64_t MAX_ITEMS = 2**60
cdef enum:
    SHORT_ROW = 8


cdef cnp.ndarray _vector(str name, cnp.ndarray array):
    if cnp.PyArray_NDIM(array) != 1:
        raise ValueError(f"{name} must be a vector, got shape {list((<object> array).shape)}")
    return cnp.PyArray_FROM_OTF(array, cnp.NPY_INT64, cnp.NPY_ARRAY_IN_ARRAY)


cdef inline int64_t *_data(cnp.ndarray array) noexcept:
    return <int64_t *> cnp.PyArray_DATA(array)


cdef cnp.ndarray _zeros(cnp.npy_intp length):
    return cnp.PyArray_ZEROS(1, &length, cnp.NPY_INT64, 0)


def longest_row(str name, splits, Py_ssize_t count):
    """Check that `splits` cuts `count` items into rows, and return the length of the longest."""
    return check_splits(name, _vector(name, splits), count)


def splits_of(str name, row_ids, Py_ssize_t rows):
    """The splits of `rows` rows, from the row of each item. Those must not decrease."""
    if not 0 <= rows < 2**62:
        raise ValueError(f"{name} cannot have {rows} rows")
    cdef cnp.ndarray vector = _vector(name, row_ids), splits = _zeros(rows + 1)
    cdef const int64_t *ids = _data(vector)
    cdef int64_t *split = _data(splits)
    cdef int64_t row, previous = 0
    cdef Py_ssize_t i
    for i in range(vector.shape[0]):
        row = ids[i]
        if not 0 <= row < rows:
            raise ValueError(f"{name}[{i}] is in row {row}, which is not in [0, {rows})")
        if row < previous:
            raise ValueError(f"{name}[{i}] is out of order: in row {row}, after row {previous}")
        split[row + 1], previous = i + 1, row
    for i in range(rows):
        split[i + 1] = max(split[i + 1], split[i])
    return splits


def rows_of_lengths(lengths):
    """The row of each item, from the length of each row. A negative length counts as 0."""
    # The copy cannot change between the two passes.
    cdef cnp.ndarray vector = _vector("the lengths", lengths).copy()
    cdef const int64_t *length = _data(vector)
    cdef Py_ssize_t row, i, done = 0, rows = vector.shape[0]
    cdef cnp.npy_intp total = 0
    for row in range(rows):
        if length[row] >= MAX_ITEMS - total:
            raise ValueError("the lengths add up to too many items")
        total += max(length[row], 0)
    cdef cnp.ndarray ids = new_array(1, &total, cnp.NPY_INT64)
    cdef int64_t *out = _data(ids)
    state = release_gil(total)
    for row in range(rows):
        if length[row] <= SHORT_ROW and done + SHORT_ROW <= total:
            # No branch on the length: the rows that follow overwrite the surplus.
            for i in range(SHORT_ROW):
                out[done + i] = row
        else:
            for i in range(length[row]):
                out[done + i] = row
        done += max(length[row], 0)
    restore_gil(state)
    return ids


def copy_rows(cnp.ndarray out not None, splits, values):
    """Copy each row of `values` to the start of that row of `out`, as far as both have room."""
    cdef cnp.ndarray vector = _vector("splits", splits), items = as_contiguous(values)
    if not cnp.PyArray_ISCARRAY(out) or not cnp.PyArray_EquivArrTypes(out, items):
        raise TypeError("out must be a writable array in C order, of the values' dtype")
    if cnp.PyArray_NDIM(out) < 2 or cnp.PyArray_NDIM(items) < 1:
        raise ValueError("out needs rows of items, and values needs items")
    if cnp.PyArray_SIZE(out) == 0:
        return
    cdef Py_ssize_t i, j, width = out.shape[1], count = items.shape[0]
    cdef Py_ssize_t item_bytes = cnp.PyArray_NBYTES(out) // (out.shape[0] * width), size
    if cnp.PyArray_NBYTES(items) != count * item_bytes:
        raise ValueError("the items of values do not fit those of out")
    cdef const int64_t *split = _data(vector)
    cdef char *source
    cdef char *target
    cdef int64_t start, end
    cdef bint objects = cnp.PyArray_ISOBJECT(out)
    state = release_gil(0 if objects else cnp.PyArray_SIZE(items))
    for i in range(min(out.shape[0], vector.shape[0] - 1)):
        start, end = split[i], split[i + 1]
        if not 0 <= start <= end <= count:
            restore_gil(state)
            raise ValueError(f"row {i} runs from {start} to {end}, of {count} items")
        size = min(end - start, width) * item_bytes
        source, target = items.data + start * item_bytes, out.data + i * width * item_bytes
        if objects:
            for j in range(size // <Py_ssize_t> sizeof(PyObject *)):
                Py_XINCREF((<PyObject **> source)[j])
                Py_XDECREF((<PyObject **> target)[j])
        memcpy(target, source, size)
    restore_gil(state)
