# distutils: language = c++
"""Loops that need a Python object for each string. Each returns a new array."""

cimport numpy as cnp
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint64_t

from kernels.strings.tensors cimport contiguous, get, like, put

cnp.import_array()


def map_strings(function, input):
    """`function(string)` for each string."""
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT)
    cdef cnp.ndarray out = like(strings, cnp.NPY_OBJECT)
    cdef Py_ssize_t i
    for i in range(cnp.PyArray_SIZE(strings)):
        put(out, i, function(get(strings, i)))
    return out


def flag_strings(predicate, input):
    """Whether `predicate(string)` is true, for each string."""
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT), out = like(strings, cnp.NPY_BOOL)
    cdef Py_ssize_t i
    for i in range(cnp.PyArray_SIZE(strings)):
        (<cnp.npy_bool *> cnp.PyArray_DATA(out))[i] = <bint> predicate(get(strings, i))
    return out


def decimals(bint is_signed, input):
    """The decimal text of each integer."""
    cdef cnp.ndarray numbers = contiguous(input, cnp.NPY_INT64 if is_signed else cnp.NPY_UINT64)
    cdef cnp.ndarray out = like(numbers, cnp.NPY_OBJECT)
    cdef char[20] digits
    cdef Py_ssize_t i, at
    cdef uint64_t rest
    cdef bint negative
    for i in range(cnp.PyArray_SIZE(numbers)):
        rest, at = (<uint64_t *> cnp.PyArray_DATA(numbers))[i], 20
        negative = is_signed and <int64_t> rest < 0
        if negative:
            rest = 0 - rest
        while rest or at == 20:
            at -= 1
            digits[at], rest = 48 + rest % 10, rest // 10
        if negative:
            at -= 1
            digits[at] = 45
        put(out, i, PyBytes_FromStringAndSize(&digits[at], 20 - at))
    return out
