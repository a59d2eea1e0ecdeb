# distutils: language = c++
"""Between UTF-8 strings and ragged rows of code points."""

cimport numpy as cnp
from cpython.bytes cimport PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from libc.stdint cimport int32_t, int64_t

from kernels.native.arrays cimport new_vector
from kernels.strings.tensors cimport Text, checked_splits, contiguous, get, put, text_of

cnp.import_array()


cdef inline int32_t _next_code(Text text, Py_ssize_t size, Py_ssize_t *at) noexcept:
    """Read a character, or give -1 for the longest run of bytes that could have begun one."""
    cdef int32_t lead = text[at[0]], code, more, low, high
    at[0] += 1
    if lead < 0x80:
        return lead
    if not 0xC2 <= lead <= 0xF4:
        return -1
    more = 1 + (lead >= 0xE0) + (lead >= 0xF0)
    code = lead & (0x3F >> more)
    # The second byte's range rules out overlong forms, surrogates and codes that are too large.
    low = 0xA0 if lead == 0xE0 else 0x90 if lead == 0xF0 else 0x80
    high = 0x9F if lead == 0xED else 0x8F if lead == 0xF4 else 0xBF
    while more:
        if at[0] == size or not low <= text[at[0]] <= high:
            return -1
        code = code << 6 | (text[at[0]] & 0x3F)
        at[0] += 1
        more, low, high = more - 1, 0x80, 0xBF
    return code


def decode(bint with_starts, input):
    """Row splits, code points (-1 where malformed) and, if asked for, their byte offsets."""
    # A copy, so that the strings that are read are those that were measured.
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT).flatten()
    cdef Py_ssize_t row, at, size, total = 0, made = 0, rows = cnp.PyArray_SIZE(strings)
    for row in range(rows):
        total += PyBytes_GET_SIZE(get(strings, row))
    cdef cnp.ndarray splits = new_vector(rows + 1, cnp.NPY_INT64)
    cdef cnp.ndarray codes = new_vector(total, cnp.NPY_INT32)
    cdef cnp.ndarray starts = new_vector(total if with_starts else 0, cnp.NPY_INT64)
    cdef int64_t *split = <int64_t *> cnp.PyArray_DATA(splits)
    cdef int32_t *code = <int32_t *> cnp.PyArray_DATA(codes)
    cdef int64_t *start = <int64_t *> cnp.PyArray_DATA(starts)
    split[0] = 0
    for row in range(rows):
        item = get(strings, row)
        at, size = 0, PyBytes_GET_SIZE(item)
        while at < size:
            if with_starts:
                start[made] = at
            code[made] = _next_code(text_of(item), size, &at)
            made += 1
        split[row + 1] = made
    if made == total:
        return splits, codes, starts
    return splits, codes[:made].copy(), starts[:made].copy()


def encode(input, row_splits):
    """One string for each row of code points. Negative ones are left out."""
    cdef cnp.ndarray codes = contiguous(input, cnp.NPY_INT32)
    cdef cnp.ndarray splits = checked_splits(row_splits, cnp.PyArray_SIZE(codes))
    cdef const int64_t *split = <int64_t *> cnp.PyArray_DATA(splits)
    cdef Py_ssize_t row, i, used, longest = 0, rows = cnp.PyArray_SIZE(splits) - 1
    cdef int32_t code, more
    for row in range(rows):
        longest = max(longest, split[row + 1] - split[row])
    cdef cnp.ndarray out = new_vector(rows, cnp.NPY_OBJECT)
    cdef cnp.ndarray scratch = new_vector(4 * longest, cnp.NPY_UINT8)
    cdef char *target = <char *> cnp.PyArray_DATA(scratch)
    for row in range(rows):
        used = 0
        for i in range(split[row], split[row + 1]):
            code = (<int32_t *> cnp.PyArray_DATA(codes))[i]
            if code < 0:
                continue
            more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000)
            target[used] = (0xFF80 >> more | code >> 6 * more) if more else code
            used += 1
            while more:
                more -= 1
                target[used] = 0x80 | (code >> 6 * more & 0x3F)
                used += 1
        put(out, row, PyBytes_FromStringAndSize(target, used))
    return out
