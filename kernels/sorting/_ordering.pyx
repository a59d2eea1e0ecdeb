# distutils: language = c++
"""Sorts and searches on the thread pool. A dtype with no loop is widened, or left to NumPy."""

import numpy as np

cimport numpy as cnp
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from kernels.native.arrays cimport as_contiguous
from graphs.support.buffers cimport new_array
from kernels.native.parallel cimport import_pool

cdef extern from "kernels/sorting/ordering.h" namespace "hr":
    ctypedef void *Sort
    void sort_runs(Sort, char *, Py_ssize_t, const int64_t *, Py_ssize_t, int) except +
    void argsort[T](Sort, const T *, uint64_t *, Py_ssize_t, Py_ssize_t, int) except +
    void search[T](const T *, Py_ssize_t, const T *, int64_t *, Py_ssize_t, bint, int) except +
    void among[T](const T *, uint8_t *, Py_ssize_t, const T *, Py_ssize_t, int) except +

cdef extern from *:
    """
    #define hr_sort_of(dtype) ((hr::Sort) PyDataType_GetArrFuncs(dtype)->sort[NPY_QUICKSORT])
    """
    # It is null if NumPy keeps that sort out of the table that extensions can read.
    Sort sort_of "hr_sort_of"(cnp.dtype dtype)

cnp.import_array()
import_pool()

cdef Sort sort_integers = sort_of(np.dtype(np.uint64))


cdef bint has_loop(cnp.ndarray x):
    return cnp.PyArray_TYPE(x) in (cnp.NPY_FLOAT32, cnp.NPY_FLOAT64, cnp.NPY_INT32, cnp.NPY_INT64)


def sort_parts(cnp.ndarray x not None, const int64_t[::1] bounds not None, int threads):
    """Sort in place each `x[bounds[i] : bounds[i + 1]]` of a contiguous vector."""
    cdef Py_ssize_t i, count = bounds.shape[0] - 1
    if x.ndim != 1 or not cnp.PyArray_ISCARRAY(x) or count < 0:
        raise ValueError("expected a contiguous, writable vector and its bounds")
    for i in range(count):
        if not 0 <= bounds[i] <= bounds[i + 1] <= x.shape[0]:
            raise ValueError("the bounds must rise, and lie within the vector")
    cdef Sort sort = sort_of(x.descr)
    if sort != NULL and cnp.PyArray_ISNUMBER(x):
        sort_runs(sort, x.data, cnp.PyArray_ITEMSIZE(x), &bounds[0], count, threads)
    else:
        for i in range(count):
            x[bounds[i] : bounds[i + 1]].sort()


def argsort_rows(cnp.ndarray x not None, int threads):
    """As `np.argsort(x, kind="stable")`."""
    if x.ndim == 0 or cnp.PyArray_SIZE(x) == 0 or sort_integers == NULL:
        return x.argsort(kind="stable")
    x = as_contiguous(x)
    if not has_loop(x):
        if x.descr.kind == b"u" and cnp.PyArray_ITEMSIZE(x) == 8:
            x = (x ^ np.uint64(1 << 63)).view(np.int64)
        elif x.descr.kind == b"f" or cnp.PyArray_ITEMSIZE(x) > 2:
            x = x.astype(np.float32 if x.descr.kind == b"f" else np.int64)
        else:
            # NumPy has a radix sort for these.
            return x.argsort(kind="stable")
    cdef cnp.ndarray order = new_array(x.ndim, x.shape, cnp.NPY_INT64)
    cdef uint64_t *out = <uint64_t *> order.data
    cdef Py_ssize_t n = x.shape[x.ndim - 1], rows = cnp.PyArray_SIZE(x) // n
    cdef int kind = cnp.PyArray_TYPE(x)
    if kind == cnp.NPY_FLOAT32:
        argsort(sort_integers, <float *> x.data, out, rows, n, threads)
    elif kind == cnp.NPY_FLOAT64:
        argsort(sort_integers, <double *> x.data, out, rows, n, threads)
    elif kind == cnp.NPY_INT32:
        argsort(sort_integers, <int32_t *> x.data, out, rows, n, threads)
    else:
        argsort(sort_integers, <int64_t *> x.data, out, rows, n, threads)
    return order


def search_sorted(bint right, int threads, cnp.ndarray table not None, cnp.ndarray values not None):
    """As `np.searchsorted`."""
    cdef int kind = cnp.PyArray_TYPE(table)
    if not (
        has_loop(table)
        and table.ndim == 1
        and cnp.PyArray_ISCARRAY_RO(table)
        and kind == cnp.PyArray_TYPE(values)
    ):
        return table.searchsorted(values, "right" if right else "left")
    values = as_contiguous(values)
    cdef cnp.ndarray found = new_array(values.ndim, values.shape, cnp.NPY_INT64)
    cdef int64_t *out = <int64_t *> found.data
    cdef Py_ssize_t n = table.shape[0], count = cnp.PyArray_SIZE(values)
    if kind == cnp.NPY_FLOAT32:
        search(<float *> table.data, n, <float *> values.data, out, count, right, threads)
    elif kind == cnp.NPY_FLOAT64:
        search(<double *> table.data, n, <double *> values.data, out, count, right, threads)
    elif kind == cnp.NPY_INT32:
        search(<int32_t *> table.data, n, <int32_t *> values.data, out, count, right, threads)
    else:
        search(<int64_t *> table.data, n, <int64_t *> values.data, out, count, right, threads)
    return found


def is_among(cnp.ndarray x not None, cnp.ndarray members not None, int threads):
    """As `np.isin`, by comparing with each member."""
    if x.dtype != members.dtype:
        raise TypeError(f"expected members of {x.dtype}, got {members.dtype}")
    if not has_loop(x):
        # Unsigned numbers may wrap around, which keeps them distinct.
        wide = np.int64 if cnp.PyArray_ITEMSIZE(x) == 8 else np.int32
        x = x.astype(np.float32 if x.descr.kind == b"f" else wide)
    x, members = as_contiguous(x), as_contiguous(members.astype(x.dtype))
    cdef int kind = cnp.PyArray_TYPE(x)
    cdef cnp.ndarray found = new_array(x.ndim, x.shape, cnp.NPY_BOOL)
    cdef uint8_t *out = <uint8_t *> found.data
    cdef Py_ssize_t n = cnp.PyArray_SIZE(members), count = cnp.PyArray_SIZE(x)
    if kind == cnp.NPY_FLOAT32:
        among(<float *> x.data, out, count, <float *> members.data, n, threads)
    elif kind == cnp.NPY_FLOAT64:
        among(<double *> x.data, out, count, <double *> members.data, n, threads)
    elif kind == cnp.NPY_INT32:
        among(<int32_t *> x.data, out, count, <int32_t *> members.data, n, threads)
    else:
        among(<int64_t *> x.data, out, count, <int64_t *> members.data, n, threads)
    return found
