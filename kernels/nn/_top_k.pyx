# distutils: language = c++
"""Selection of each row's largest values, in linear time."""

cimport numpy as cnp
from libc.stdint cimport int64_t

from kernels.native.arrays cimport as_contiguous
from kernels.native.parallel cimport import_pool

cdef extern from "kernels/nn/top_k.h" namespace "hr":
    ctypedef void (*TopKLoop)(
        const void *, void *, int64_t *, Py_ssize_t, Py_ssize_t, Py_ssize_t, int
    ) except +
    TopKLoop top_k_loop(char kind, int size)

cnp.import_array()
import_pool()


def top_k_rows(cnp.ndarray x not None, Py_ssize_t k, int threads):
    """The `k` largest numbers along the last axis, in order, and their int64 positions."""
    cdef TopKLoop loop = top_k_loop(x.descr.kind, cnp.PyArray_ITEMSIZE(x))
    if loop == NULL:
        raise TypeError(f"expected real numbers, got {x.dtype}")
    if x.ndim == 0 or not 0 <= k <= x.shape[x.ndim - 1]:
        raise ValueError(f"cannot take {k} values from each row")
    x = as_contiguous(x)
    cdef cnp.npy_intp shape[64]
    cdef int axis, last = x.ndim - 1
    for axis in range(last):
        shape[axis] = x.shape[axis]
    shape[last] = k
    cdef cnp.ndarray values = cnp.PyArray_EMPTY(x.ndim, shape, cnp.PyArray_TYPE(x), 0)
    cdef cnp.ndarray indices = cnp.PyArray_EMPTY(x.ndim, shape, cnp.NPY_INT64, 0)
    if cnp.PyArray_SIZE(values) == 0:
        return values, indices
    cdef Py_ssize_t size = cnp.PyArray_SIZE(x), n = x.shape[last]
    loop(x.data, values.data, <int64_t *> indices.data, size // n, n, k, threads)
    return values, indices
