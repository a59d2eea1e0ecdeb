# distutils: language = c++
"""Softmax in one pass over memory."""

cimport numpy as cnp

from kernels.native.arrays cimport as_contiguous, is_float32
from graphs.support.buffers cimport new_array
from kernels.native.parallel cimport import_pool

cdef extern from "kernels/native/softmax.h" namespace "hr":
    void softmax[T](const T *x, T *out, Py_ssize_t rows, Py_ssize_t n, bint log, int) except +

cnp.import_array()
import_pool()


def softmax_rows(cnp.ndarray logits not None, bint log, int threads):
    """Softmax, or its logarithm, along the last axis of a float32 or float64 array."""
    cdef bint single = is_float32(logits)
    if logits.ndim == 0:
        raise ValueError("expected rank 1 or more")
    logits = as_contiguous(logits)
    cdef cnp.ndarray out = new_array(logits.ndim, logits.shape, cnp.PyArray_TYPE(logits))
    cdef Py_ssize_t size = cnp.PyArray_SIZE(logits), n = logits.shape[logits.ndim - 1]
    if size == 0:
        return out
    cdef void *source = logits.data
    cdef void *target = out.data
    if single:
        softmax(<float *> source, <float *> target, size // n, n, log, threads)
    else:
        softmax(<double *> source, <double *> target, size // n, n, log, threads)
    return out
