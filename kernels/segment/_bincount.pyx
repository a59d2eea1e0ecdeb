# distutils: language = c++
"""Counts integers into the bins of each row."""

cimport numpy as cnp
from libc.stdint cimport int32_t, int64_t, uint64_t

from kernels.native.gil cimport release_gil, restore_gil

cnp.import_array()

ctypedef fused number:
    float
    double
    int32_t
    int64_t


cdef struct Job:
    bint binary
    const int64_t *values
    const int64_t *row_ids
    const void *weights
    Py_ssize_t count, rows, bins


cdef Py_ssize_t _count(number *out, Job job) noexcept nogil:
    cdef const number *weights = <const number *> job.weights
    cdef Py_ssize_t i, length = job.count // max(job.rows, 1), row_end = length
    cdef int64_t value, row = 0
    for i in range(job.count):
        if job.row_ids != NULL:
            row = job.row_ids[i]
        elif i == row_end:
            row, row_end = row + 1, row_end + length
        value = job.values[i]
        if value < 0 or <uint64_t> row >= <uint64_t> job.rows:
            return i
        if value >= job.bins:
            continue
        if job.binary:
            out[row * job.bins + value] = 1
        elif weights == NULL:
            out[row * job.bins + value] += 1
        else:
            out[row * job.bins + value] += weights[i]
    return -1


cdef cnp.ndarray _array(object array, int kind, Py_ssize_t count):
    cdef cnp.ndarray result = cnp.PyArray_FROM_OTF(array, kind, cnp.NPY_ARRAY_IN_ARRAY)
    if cnp.PyArray_SIZE(result) != count:
        raise ValueError(f"expected {count} elements, one for each value")
    return result


def count_into(
    cnp.ndarray out not None, cnp.ndarray values not None, row_ids, weights, bint binary
):
    """Add 1, or `weights[i]`, to `out[row_ids[i], values[i]]`; or if `binary`, set it to 1.

    Without `row_ids`, the rows of `out` share the values equally. A value past the last bin is
    left out. Returns the first i whose value is negative or whose row is out of range, or -1.
    """
    cdef int rank = cnp.PyArray_NDIM(out), kind = cnp.PyArray_TYPE(out)
    cdef int size = cnp.PyArray_ITEMSIZE(out)
    if not cnp.PyArray_ISCARRAY(out) or rank == 0:
        raise TypeError("out must be a writable array of bins, in C order")
    if size not in (4, 8) or not (cnp.PyArray_ISSIGNED(out) or cnp.PyArray_ISFLOAT(out)):
        raise TypeError(f"there is no loop for {out.dtype}")
    cdef Job job
    job.binary, job.count, job.bins = binary, cnp.PyArray_SIZE(values), out.shape[rank - 1]
    job.rows = cnp.PyArray_MultiplyList(cnp.PyArray_DIMS(out), rank - 1)
    cdef cnp.ndarray ints = _array(values, cnp.NPY_INT64, job.count), ids, addends
    job.values = <int64_t *> ints.data
    job.row_ids = NULL
    job.weights = NULL
    if row_ids is not None:
        ids = _array(row_ids, cnp.NPY_INT64, job.count)
        job.row_ids = <int64_t *> ids.data
    if weights is not None:
        addends = _array(weights, kind, job.count)
        job.weights = addends.data
    cdef Py_ssize_t fault
    state = release_gil(job.count)
    if kind == cnp.NPY_FLOAT32:
        fault = _count(<float *> out.data, job)
    elif kind == cnp.NPY_FLOAT64:
        fault = _count(<double *> out.data, job)
    elif size == 4:
        fault = _count(<int32_t *> out.data, job)
    else:
        fault = _count(<int64_t *> out.data, job)
    restore_gil(state)
    return fault
