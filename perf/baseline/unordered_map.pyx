# distutils: language = c++
# distutils: extra_compile_args = -O3
# cython: language_level=3, boundscheck=False, wraparound=False
"""Unique the old way: a node-based std::unordered_map, sized for the input, that copies its keys."""

import numpy as np

from cython.operator cimport dereference
from libc.stdint cimport int32_t
from libcpp.string cimport string
from libcpp.unordered_map cimport unordered_map
from libcpp.utility cimport pair


def unique_int32(const int32_t[::1] keys):
    cdef unordered_map[int32_t, int32_t] ids
    cdef pair[int32_t, int32_t] entry
    cdef Py_ssize_t i
    idx = np.empty(keys.shape[0], np.int32)
    cdef int32_t[::1] out = idx
    ids.reserve(2 * keys.shape[0])
    for i in range(keys.shape[0]):
        entry.first = keys[i]
        entry.second = ids.size()
        out[i] = dereference(ids.insert(entry).first).second
    y = np.empty(ids.size(), np.int32)
    out = y
    for entry in ids:
        out[entry.second] = entry.first
    return y, idx


def unique_strings(object[::1] keys):
    cdef unordered_map[string, int32_t] ids
    cdef pair[string, int32_t] entry
    cdef Py_ssize_t i
    idx = np.empty(keys.shape[0], np.int32)
    cdef int32_t[::1] out = idx
    ids.reserve(2 * keys.shape[0])
    for i in range(keys.shape[0]):
        entry.first = <bytes?>keys[i]
        entry.second = ids.size()
        out[i] = dereference(ids.insert(entry).first).second
    y = np.empty(ids.size(), object)
    cdef object[::1] values = y
    for entry in ids:
        values[entry.second] = entry.first
    return y, idx
