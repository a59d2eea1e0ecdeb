# distutils: language = c++
"""Loops that join strings. Each result is put together in a buffer that grows as it needs to."""

cimport cython
cimport numpy as cnp
from cpython.bytes cimport PyBytes_GET_SIZE
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport int64_t
from libc.string cimport memcpy, memset
from libcpp.vector cimport vector

from graphs.columns.string_tensor cimport TEXT_MARGIN, StringMaker
from kernels.native.arrays cimport new_vector
from kernels.strings.tensors cimport checked_splits, contiguous, get, like, put, text_of

cnp.import_array()


@cython.final
cdef class _Joiner:
    """Collects pieces with a separator after each; `take` drops the last one."""

    cdef bytes separator
    cdef StringMaker maker
    # The text starts at `buffer`, which leaves the maker's margin at the start of `memory`.
    cdef char *memory
    cdef char *buffer
    cdef Py_ssize_t used, capacity

    def __cinit__(self, bytes separator not None):
        self.separator = separator
        self.reserve(64)

    def __dealloc__(self):
        PyMem_Free(self.memory)

    cdef int reserve(self, Py_ssize_t capacity) except -1:
        cdef char *grown = <char *> PyMem_Realloc(self.memory, TEXT_MARGIN + capacity)
        if grown == NULL:
            raise MemoryError()
        memset(grown, 0, TEXT_MARGIN)
        self.memory, self.buffer, self.capacity = grown, grown + TEXT_MARGIN, capacity
        return 0

    cdef inline int add(self, bytes piece) except -1:
        cdef Py_ssize_t size = PyBytes_GET_SIZE(piece), gap = PyBytes_GET_SIZE(self.separator)
        cdef Py_ssize_t needed = self.used + size + gap
        if needed > self.capacity:
            self.reserve(2 * needed)
        memcpy(self.buffer + self.used, text_of(piece), size)
        if gap == 1:
            self.buffer[needed - 1] = text_of(self.separator)[0]
        elif gap:
            memcpy(self.buffer + needed - gap, text_of(self.separator), gap)
        self.used = needed
        return 0

    cdef inline object part(self, Py_ssize_t start, Py_ssize_t stop):
        """The pieces that were added while `used` went from `start` to `stop`."""
        cdef Py_ssize_t size = max(stop - start - PyBytes_GET_SIZE(self.separator), 0)
        return self.maker.make(self.buffer + start, size)

    cdef inline object take(self):
        cdef Py_ssize_t stop = self.used
        self.used = 0
        return self.part(0, stop)


def join(bytes separator not None, *inputs):
    """Join strings elementwise. The inputs have one shape, or are scalars."""
    cdef list parts = [contiguous(part, cnp.NPY_OBJECT) for part in inputs]
    cdef cnp.ndarray part, model = parts[0]
    cdef vector[Py_ssize_t] steps
    for part in parts:
        if cnp.PyArray_NDIM(model) == 0:
            model = part
        elif cnp.PyArray_NDIM(part) and not cnp.PyArray_SAMESHAPE(part, model):
            shapes = f"{list((<object> model).shape)} and {list((<object> part).shape)}"
            raise ValueError(f"inputs must have one shape, or be scalars; got {shapes}")
        steps.push_back(cnp.PyArray_NDIM(part) != 0)
    cdef cnp.ndarray out = like(model, cnp.NPY_OBJECT)
    cdef _Joiner joiner = _Joiner(separator)
    cdef Py_ssize_t i, k
    for i in range(cnp.PyArray_SIZE(out)):
        for k in range(len(parts)):
            joiner.add(get(<cnp.ndarray> parts[k], i * steps[k]))
        put(out, i, joiner.take())
    return out


def join_rows(bytes separator not None, bint trim, input, row_splits):
    """One string for each row of a ragged matrix. `trim` drops a row's leading empty strings."""
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT)
    cdef cnp.ndarray splits = checked_splits(row_splits, cnp.PyArray_SIZE(strings))
    cdef const int64_t *split = <int64_t *> cnp.PyArray_DATA(splits)
    cdef Py_ssize_t row, i, rows = cnp.PyArray_SIZE(splits) - 1
    cdef cnp.ndarray out = new_vector(rows, cnp.NPY_OBJECT)
    cdef _Joiner joiner = _Joiner(separator)
    for row in range(rows):
        for i in range(split[row], split[row + 1]):
            item = get(strings, i)
            if joiner.used or PyBytes_GET_SIZE(item) or not trim:
                joiner.add(item)
        put(out, row, joiner.take())
    return out


cdef inline int64_t _count(int64_t length, int64_t width, int64_t pad) noexcept:
    return max(length + 2 * pad - width + 1, 0)


def ngrams(
    bytes separator not None,
    bytes left not None,
    bytes right not None,
    vector[int64_t] widths,
    vector[int64_t] pads,
    int64_t short_pad,
    input,
    row_splits,
):
    """The n-grams of each row of a ragged matrix, and their int64 row splits.

    `pads` has the padding on each side for each of `widths`. Unless `short_pad` is negative, a
    row that has words but no n-gram is joined whole, with that much padding.
    """
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT)
    cdef cnp.ndarray splits = checked_splits(row_splits, cnp.PyArray_SIZE(strings))
    cdef cnp.ndarray out_splits = like(splits, cnp.NPY_INT64)
    cdef const int64_t *split = <int64_t *> cnp.PyArray_DATA(splits)
    cdef int64_t *out_split = <int64_t *> cnp.PyArray_DATA(out_splits)
    cdef int64_t row, start, stop, first, count, made = 0, rows = cnp.PyArray_SIZE(splits) - 1
    cdef size_t k
    if widths.size() != pads.size():
        raise ValueError("expected a padding for each width")
    for k in range(widths.size()):
        if not 0 <= pads[k] < widths[k]:
            raise ValueError("a padding must be less than its width, and not negative")
    out_split[0] = 0
    for row in range(rows):
        start, stop, count = split[row], split[row + 1], 0
        for k in range(widths.size()):
            count += _count(stop - start, widths[k], pads[k])
        out_split[row + 1] = out_split[row] + max(count, short_pad >= 0 and stop > start)
    cdef cnp.ndarray out = new_vector(out_split[rows], cnp.NPY_OBJECT)
    cdef _Joiner joiner = _Joiner(separator)
    cdef int64_t i, pad = max(short_pad, 0)
    cdef bint joins = short_pad >= 0
    for k in range(widths.size()):
        pad, joins = max(pad, pads[k]), joins or widths[k] > 1
    # Each row is joined once, with its padding, and its n-grams are cut from that text.
    cdef vector[Py_ssize_t] offsets
    for row in range(rows):
        if out_split[row] == out_split[row + 1]:
            continue
        start, stop, joiner.used = split[row], split[row + 1], 0
        offsets.assign(1, 0)
        for i in range(start - pad, stop + pad if joins else start - pad):
            joiner.add(left if i < start else right if i >= stop else get(strings, i))
            offsets.push_back(joiner.used)
        for k in range(widths.size()):
            first = pad - pads[k]
            for i in range(_count(stop - start, widths[k], pads[k])):
                if widths[k] == 1:
                    put(out, made, get(strings, start + i))
                else:
                    put(out, made, joiner.part(offsets[first + i], offsets[first + i + widths[k]]))
                made += 1
        if made < out_split[row + 1]:
            first, count = pad - short_pad, stop - start + 2 * short_pad
            put(out, made, joiner.part(offsets[first], offsets[first + count]))
            made += 1
    return out, out_splits
