# distutils: language = c++
"""Hashes of each string of a tensor. Unless `buckets` is 0, they are taken modulo that."""

cimport numpy as cnp
from cpython.bytes cimport PyBytes_GET_SIZE
from libc.stdint cimport uint64_t

from kernels.native.modulus cimport Modulus
from kernels.strings.tensors cimport Text, contiguous, get, like, new_vector, text_of

cdef extern from "kernels/strings/hashes.h" namespace "hr::hashes":
    uint64_t fingerprint64(Text text, size_t size)
    uint64_t murmur64(Text text, size_t size)
    uint64_t siphash(Text text, size_t size, uint64_t key0, uint64_t key1)

cnp.import_array()

cdef enum Method:
    FARM
    MURMUR
    SIP


cdef cnp.ndarray _hash(Method method, uint64_t key0, uint64_t key1, uint64_t buckets, input):
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT)
    cdef cnp.ndarray out = like(strings, cnp.NPY_INT64 if buckets else cnp.NPY_UINT64)
    cdef uint64_t *found = <uint64_t *> cnp.PyArray_DATA(out)
    cdef Modulus modulus = Modulus(buckets)
    cdef uint64_t value
    cdef Py_ssize_t i
    for i in range(cnp.PyArray_SIZE(strings)):
        item = get(strings, i)
        if method == FARM:
            value = fingerprint64(text_of(item), PyBytes_GET_SIZE(item))
        elif method == MURMUR:
            value = murmur64(text_of(item), PyBytes_GET_SIZE(item))
        else:
            value = siphash(text_of(item), PyBytes_GET_SIZE(item), key0, key1)
        found[i] = modulus.of(value)
    return out


def farm(uint64_t buckets, input):
    return _hash(FARM, 0, 0, buckets, input)


def murmur(uint64_t buckets, input):
    return _hash(MURMUR, 0, 0, buckets, input)


def sip(uint64_t key0, uint64_t key1, uint64_t buckets, input):
    return _hash(SIP, key0, key1, buckets, input)


def farm_rows(const unsigned char[:, ::1] rows):
    """The fingerprint of each row of bytes."""
    cdef cnp.npy_intp i, count = rows.shape[0], width = rows.shape[1]
    cdef cnp.ndarray out = new_vector(count, cnp.NPY_UINT64)
    cdef uint64_t *found = <uint64_t *> cnp.PyArray_DATA(out)
    for i in range(count):
        found[i] = fingerprint64(&rows[i, 0] if width else NULL, width)
    return out
