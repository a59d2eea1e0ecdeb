# distutils: language = c++
"""Reductions and normalisation that stay fast on short axes, where NumPy does not."""

cimport numpy as cnp
from libc.stdint cimport int32_t, int64_t, uint8_t

from kernels.native.arrays cimport as_contiguous, is_float32
from graphs.support.buffers cimport new_array
from kernels.native.gil cimport release_gil, restore_gil
from kernels.native.parallel cimport import_pool

cdef extern from "kernels/math/reductions.h" namespace "hr" nogil:
    enum Reduction:
        SUM, MEAN, PROD, MAX, MIN
    void reduce_integers[T](Reduction, const T *, T *, Py_ssize_t, Py_ssize_t, Py_ssize_t)
    void reduce_bools(Reduction, const uint8_t *, uint8_t *, Py_ssize_t, Py_ssize_t, Py_ssize_t)
    void normalize(const float *, float *, Py_ssize_t rows, Py_ssize_t n, const float *terms)

cdef extern from "kernels/math/reductions.h" namespace "hr":
    # These release the GIL themselves.
    void reduce[T](Reduction, const T *, T *, Py_ssize_t, Py_ssize_t, Py_ssize_t, int) except +
    void standardize[T](
        const T *, T *, Py_ssize_t, Py_ssize_t, bint, double, const T *, const T *, T *, int
    ) except +

cnp.import_array()
import_pool()


cdef cnp.ndarray _reduce(Reduction kind, cnp.ndarray x, tuple axes, bint keep, int threads):
    """Reduce along sorted `axes`, with one pass for each run of adjacent axes, last run first."""
    cdef Py_ssize_t end = len(axes), begin
    if end == 0:
        return x.copy()
    while end:
        begin = end - 1
        while begin and <int> axes[begin - 1] + 1 == <int> axes[begin]:
            begin -= 1
        x = _reduce_adjacent(kind, as_contiguous(x), axes[begin], axes[end - 1], keep, threads)
        end = begin
    return x


cdef cnp.ndarray _reduce_adjacent(
    Reduction kind, cnp.ndarray x, int first, int last, bint keep, int threads
):
    cdef char letter = x.descr.kind
    cdef bint wide = cnp.PyArray_ITEMSIZE(x) == 8
    if letter == b"b":
        supported = kind in (MAX, MIN)
    else:
        supported = letter == b"f" or (letter == b"i" and kind != MEAN)
        supported = supported and cnp.PyArray_ITEMSIZE(x) in (4, 8)
    if not supported:
        raise TypeError(f"this reduction does not take {x.dtype}")
    if not 0 <= first <= last < x.ndim:
        raise ValueError(f"axes {first} to {last} do not fit rank {x.ndim}")
    cdef cnp.npy_intp shape[64]
    cdef Py_ssize_t outer = 1, n = 1, inner = 1
    cdef int axis, rank = 0
    for axis in range(x.ndim):
        shape[rank] = x.shape[axis]
        if axis < first:
            outer *= x.shape[axis]
        elif axis > last:
            inner *= x.shape[axis]
        else:
            n *= x.shape[axis]
            shape[rank] = 1
            rank -= not keep
        rank += 1
    cdef cnp.ndarray out = cnp.PyArray_EMPTY(rank, shape, cnp.PyArray_TYPE(x), 0)
    if outer == 0 or inner == 0:
        return out
    if letter == b"f" and wide:
        reduce(kind, <double *> x.data, <double *> out.data, outer, n, inner, threads)
        return out
    if letter == b"f":
        reduce(kind, <float *> x.data, <float *> out.data, outer, n, inner, threads)
        return out
    state = release_gil(outer * n * inner)
    if letter == b"b":
        reduce_bools(kind, <uint8_t *> x.data, <uint8_t *> out.data, outer, n, inner)
    elif wide:
        reduce_integers(kind, <int64_t *> x.data, <int64_t *> out.data, outer, n, inner)
    else:
        reduce_integers(kind, <int32_t *> x.data, <int32_t *> out.data, outer, n, inner)
    restore_gil(state)
    return out


def reduce_sum(cnp.ndarray x not None, tuple axes not None, bint keep, int threads=1):
    """The sum of 32- or 64-bit floats or signed integers, along sorted, non-negative axes."""
    return _reduce(SUM, x, axes, keep, threads)


def reduce_mean(cnp.ndarray x not None, tuple axes not None, bint keep, int threads=1):
    return _reduce(MEAN, x, axes, keep, threads)


def reduce_prod(cnp.ndarray x not None, tuple axes not None, bint keep, int threads=1):
    return _reduce(PROD, x, axes, keep, threads)


def reduce_max(cnp.ndarray x not None, tuple axes not None, bint keep, int threads=1):
    return _reduce(MAX, x, axes, keep, threads)


def reduce_min(cnp.ndarray x not None, tuple axes not None, bint keep, int threads=1):
    return _reduce(MIN, x, axes, keep, threads)


def normalize_rows(cnp.ndarray x not None, cnp.ndarray terms not None):
    """`(x - terms[0]) * terms[1] + terms[2]`, in float32."""
    if not (is_float32(x) and is_float32(terms) and x.ndim and terms.ndim == 2):
        raise TypeError("expected float32 rows and a float32 matrix")
    cdef Py_ssize_t n = x.shape[x.ndim - 1], size = cnp.PyArray_SIZE(x)
    if terms.shape[0] != 3 or terms.shape[1] != n:
        raise ValueError(f"expected three terms for each of {n} columns")
    x, terms = as_contiguous(x), as_contiguous(terms)
    cdef cnp.ndarray out = cnp.PyArray_EMPTY(x.ndim, x.shape, cnp.NPY_FLOAT32, 0)
    if size:
        state = release_gil(size)
        normalize(<float *> x.data, <float *> out.data, size // n, n, <float *> terms.data)
        restore_gil(state)
    return out


cdef void *_vector(cnp.ndarray vector, cnp.ndarray x, Py_ssize_t size) except? NULL:
    if vector is None:
        return NULL
    if not cnp.PyArray_ISCARRAY(vector) or vector.dtype != x.dtype or vector.size != size:
        raise ValueError(f"expected {size} contiguous values of {x.dtype}")
    return vector.data


def standardize_rows(
    cnp.ndarray x not None, bint centred, double epsilon, cnp.ndarray gain, cnp.ndarray offset,
    int threads, cnp.ndarray moments=None,
):
    """`(x - mean) / sqrt(variance + epsilon) * gain + offset`, along the last axis.

    The mean counts as 0 unless `centred`. `gain` and `offset` may both be None. `moments` is
    filled with the mean and the variance of each row.
    """
    cdef bint single = is_float32(x)
    if x.ndim == 0 or (gain is None) != (offset is None):
        raise ValueError("expected rows, and both or neither of gain and offset")
    x = as_contiguous(x)
    cdef cnp.ndarray out = new_array(x.ndim, x.shape, cnp.PyArray_TYPE(x))
    if cnp.PyArray_SIZE(x) == 0:
        return out
    cdef Py_ssize_t n = x.shape[x.ndim - 1], rows = cnp.PyArray_SIZE(x) // n
    cdef void *g = _vector(gain, x, n)
    cdef void *b = _vector(offset, x, n)
    cdef void *m = _vector(moments, x, 2 * rows)
    if single:
        standardize(
            <float *> x.data, <float *> out.data, rows, n, centred, epsilon, <float *> g,
            <float *> b, <float *> m, threads,
        )
    else:
        standardize(
            <double *> x.data, <double *> out.data, rows, n, centred, epsilon, <double *> g,
            <double *> b, <double *> m, threads,
        )
    return out
