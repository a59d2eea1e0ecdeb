# distutils: language = c++
"""Hashes of each string of a tensor. Unless `buckets` is 0, they are taken modulo that."""

cimport numpy as cnp
from cpython.object cimport PyObject
from libc.stdint cimport uint64_t

from kernels.native.parallel cimport import_pool
from kernels.strings.tensors cimport Text, borrow, contiguous, like, new_vector

cdef extern from "kernels/strings/hash_all.h" namespace "hr::hashes":
    cdef enum Method:
        FARM, MURMUR, SIP

    uint64_t fingerprint64(Text text, size_t size)
    bint hash_all(
        Method, uint64_t key0, uint64_t key1, uint64_t buckets, PyObject **strings,
        Py_ssize_t count, uint64_t *out, int threads,
    ) except +

cnp.import_array()
import_pool()


cdef _hash(Method method, uint64_t key0, uint64_t key1, uint64_t buckets, int threads, input):
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT)
    cdef cnp.ndarray out = like(strings, cnp.NPY_INT64 if buckets else cnp.NPY_UINT64)
    cdef Py_ssize_t i, count = cnp.PyArray_SIZE(strings)
    cdef PyObject **items = <PyObject **> strings.data
    if not hash_all(method, key0, key1, buckets, items, count, <uint64_t *> out.data, threads):
        # This raises at the first that is not a string.
        for i in range(count):
            borrow(strings, i)
    return out


def farm(uint64_t buckets, int threads, input):
    return _hash(FARM, 0, 0, buckets, threads, input)


def murmur(uint64_t buckets, int threads, input):
    return _hash(MURMUR, 0, 0, buckets, threads, input)


def sip(uint64_t key0, uint64_t key1, uint64_t buckets, int threads, input):
    return _hash(SIP, key0, key1, buckets, threads, input)


def farm_rows(const unsigned char[:, ::1] rows):
    """The fingerprint of each row of bytes."""
    cdef cnp.npy_intp i, count = rows.shape[0], width = rows.shape[1]
    cdef cnp.ndarray out = new_vector(count, cnp.NPY_UINT64)
    cdef uint64_t *found = <uint64_t *> cnp.PyArray_DATA(out)
    for i in range(count):
        found[i] = fingerprint64(&rows[i, 0] if width else NULL, width)
    return out
