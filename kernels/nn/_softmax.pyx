# distutils: language = c++
"""Softmax in one pass over memory."""

cimport numpy as cnp

from kernels.native.arrays cimport as_contiguous, is_float32
from kernels.native.gil cimport release_gil, restore_gil

cdef extern from "kernels/nn/softmax.h" namespace "hr" nogil:
    void softmax[T](const T *x, T *out, Py_ssize_t rows, Py_ssize_t n, bint log)

cnp.import_array()


def softmax_rows(cnp.ndarray logits not None, bint log):
    """Softmax, or its logarithm, along the last axis of a float32 or float64 array."""
    cdef bint single = is_float32(logits)
    if logits.ndim == 0:
        raise ValueError("expected rank 1 or more")
    logits = as_contiguous(logits)
    cdef cnp.ndarray out = cnp.PyArray_EMPTY(logits.ndim, logits.shape, cnp.PyArray_TYPE(logits), 0)
    cdef Py_ssize_t size = cnp.PyArray_SIZE(logits), n = logits.shape[logits.ndim - 1]
    if size == 0:
        return out
    cdef void *source = logits.data
    cdef void *target = out.data
    state = release_gil(size)
    if single:
        softmax(<float *> source, <float *> target, size // n, n, log)
    else:
        softmax(<double *> source, <double *> target, size // n, n, log)
    restore_gil(state)
    return out
