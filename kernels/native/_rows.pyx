# distutils: language = c++
"""Copies of rows, for which NumPy starts its inner loop anew each time. None takes strings."""

cimport numpy as cnp
from libc.stdint cimport int32_t, int64_t
from libcpp.vector cimport vector

from graphs.support.buffers cimport new_array
from kernels.native.arrays cimport MAX_RANK
from kernels.native.parallel cimport import_pool

cdef extern from "kernels/native/rows.h" namespace "hr":
    cdef struct RowSource:
        const char *data
        Py_ssize_t width

    cdef struct Stride:
        Py_ssize_t size, step

    void join_rows(vector[RowSource] &, char *out, Py_ssize_t rows, int threads) except +
    bint pick_rows[T](RowSource, Py_ssize_t, const T *, Py_ssize_t, char *, int threads) except +
    bint flatten_rows(const int64_t *, Py_ssize_t, vector[Py_ssize_t] &, int64_t *, int) except +
    void compact_rows(const char *, vector[Stride] &, Py_ssize_t, char *, int threads) except +

cnp.import_array()
import_pool()

cdef enum:
    # Below this many bytes, NumPy's own copy starts sooner.
    SMALL_COPY = 2048


cdef inline bint _is_plain(cnp.ndarray array) noexcept:
    return cnp.PyArray_ISNUMBER(array) and cnp.PyArray_ISNOTSWAPPED(array)


def compact(cnp.ndarray array not None, int threads):
    """`array.copy()`."""
    if not _is_plain(array) or cnp.PyArray_NBYTES(array) < SMALL_COPY:
        return cnp.PyArray_NewCopy(array, cnp.NPY_CORDER)
    cdef int axis, rank = array.ndim
    cdef Py_ssize_t width = cnp.PyArray_ITEMSIZE(array)
    while rank and (array.shape[rank - 1] == 1 or array.strides[rank - 1] == width):
        rank -= 1
        width *= array.shape[rank]
    if rank == 0:
        return cnp.PyArray_NewCopy(array, cnp.NPY_CORDER)
    cdef vector[Stride] axes
    for axis in range(rank):
        axes.push_back(Stride(array.shape[axis], array.strides[axis]))
    cdef cnp.ndarray out = new_array(array.ndim, array.shape, cnp.PyArray_TYPE(array))
    compact_rows(array.data, axes, width, out.data, threads)
    return out


def concatenate(tuple values not None, int axis, int threads):
    """`np.concatenate`, or None if it would raise, or if the values are not all numbers alike."""
    cdef cnp.ndarray value, first = values[0]
    cdef int k, rank = first.ndim, kind = cnp.PyArray_TYPE(first)
    if not -rank <= axis < rank:
        return None
    axis += rank if axis < 0 else 0
    cdef cnp.npy_intp[MAX_RANK] dims
    for k in range(rank):
        dims[k] = 0 if k == axis else first.shape[k]
    for value in values:
        if value is None or value.ndim != rank or cnp.PyArray_TYPE(value) != kind:
            return None
        if not _is_plain(value) or value.shape[axis] >> 40:
            return None
        for k in range(rank):
            if k != axis and value.shape[k] != dims[k]:
                return None
        dims[axis] += value.shape[axis]
    cdef cnp.ndarray out = new_array(rank, dims, kind)
    if cnp.PyArray_SIZE(out) == 0:
        return out
    cdef Py_ssize_t rows = cnp.PyArray_MultiplyList(dims, axis)
    cdef vector[RowSource] parts
    cdef list copies = []
    for value in values:
        if not cnp.PyArray_IS_C_CONTIGUOUS(value):
            value = compact(value, threads)
            copies.append(value)
        parts.push_back(RowSource(value.data, cnp.PyArray_NBYTES(value) // rows))
    join_rows(parts, out.data, rows, threads)
    return out


def take(cnp.ndarray table not None, cnp.ndarray indices not None, int threads):
    """`table[indices]`, or None if an index is out of range or the table is not dense numbers."""
    cdef int k, axes = indices.ndim, rank = axes + table.ndim - 1
    if not (_is_plain(table) and cnp.PyArray_IS_C_CONTIGUOUS(table) and axes <= rank <= MAX_RANK):
        return None
    if cnp.PyArray_SIZE(table) == 0 or not cnp.PyArray_ISSIGNED(indices):
        return None
    cdef bint narrow = cnp.PyArray_ITEMSIZE(indices) == 4
    indices = cnp.PyArray_FROM_OTF(
        indices, cnp.NPY_INT32 if narrow else cnp.NPY_INT64, cnp.NPY_ARRAY_IN_ARRAY
    )
    cdef cnp.npy_intp[MAX_RANK] dims
    for k in range(rank):
        dims[k] = indices.shape[k] if k < axes else table.shape[k - axes + 1]
    cdef cnp.ndarray out = new_array(rank, dims, cnp.PyArray_TYPE(table))
    cdef Py_ssize_t rows = table.shape[0], count = cnp.PyArray_SIZE(indices)
    cdef RowSource source = RowSource(table.data, cnp.PyArray_NBYTES(table) // rows)
    if narrow:
        valid = pick_rows(source, rows, <int32_t *> indices.data, count, out.data, threads)
    else:
        valid = pick_rows(source, rows, <int64_t *> indices.data, count, out.data, threads)
    return out if valid else None


def flat_positions(cnp.ndarray table not None, vector[Py_ssize_t] bounds, int threads):
    """`np.ravel_multi_index(table.T, bounds)`, or None if a coordinate is out of range."""
    if table.ndim != 2 or table.shape[1] != <Py_ssize_t> bounds.size():
        raise ValueError("expected a matrix with a column for each bound")
    table = cnp.PyArray_FROM_OTF(table, cnp.NPY_INT64, cnp.NPY_ARRAY_IN_ARRAY)
    cdef cnp.ndarray out = new_array(1, table.shape, cnp.NPY_INT64)
    if flatten_rows(<int64_t *> table.data, table.shape[0], bounds, <int64_t *> out.data, threads):
        return out
