# distutils: language = c++
"""Hashes of each string of a tensor. Unless `buckets` is 0, they are taken modulo that."""

cimport numpy as cnp
from libc.stdint cimport uint64_t

from graphs.columns.string_tensor cimport Strings, check_strings, view_strings
from graphs.support.buffers cimport new_array
from kernels.native.arrays cimport new_vector
from kernels.native.parallel cimport import_pool
from kernels.strings.tensors cimport Text

cdef extern from "kernels/strings/hashes.h" namespace "hr::hashes":
    cdef enum Method:
        FARM, MURMUR, SIP

    uint64_t fingerprint64(Text text, size_t size)
    void hash_all(
        Method, uint64_t key0, uint64_t key1, uint64_t buckets, Strings &, uint64_t *, int threads
    ) except +

cnp.import_array()
import_pool()


cdef _hash(Method method, uint64_t key0, uint64_t key1, uint64_t buckets, int threads, input):
    cdef Strings strings
    cdef cnp.ndarray held = view_strings(input, &strings)
    cdef int kind = cnp.NPY_INT64 if buckets else cnp.NPY_UINT64
    cdef cnp.ndarray out = new_array(held.ndim, held.shape, kind)
    hash_all(method, key0, key1, buckets, strings, <uint64_t *> out.data, threads)
    check_strings(&strings)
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
