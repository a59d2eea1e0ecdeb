# distutils: language = c++
"""Loops over string tensors, which are object arrays of bytes. Each returns new arrays."""

cimport cython
cimport numpy as cnp
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from cpython.object cimport PyObject
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memchr, memcmp, memcpy, memset

from kernels.strings.tensors cimport (
    StringMaker, Text, borrow, contiguous, cut, get, like, new_vector, put, text_of
)

cnp.import_array()


cdef inline bint _is_space(unsigned char c) noexcept:
    return c == 32 or 9 <= c <= 13


cdef inline bint _is_continuation(unsigned char c) noexcept:
    """Whether a byte of UTF-8 belongs to the character before it."""
    return c & 0xC0 == 0x80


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


def matches(input, bytes wanted not None, bint equal):
    """Whether each string is `wanted`, or if not `equal`, whether it is another."""
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT), out = like(strings, cnp.NPY_BOOL)
    cdef cnp.npy_bool *flags = <cnp.npy_bool *> cnp.PyArray_DATA(out)
    cdef Py_ssize_t i, size = PyBytes_GET_SIZE(wanted)
    cdef Text text = text_of(wanted)
    cdef PyObject *item
    for i in range(cnp.PyArray_SIZE(strings)):
        item = borrow(strings, i)
        flags[i] = equal == (
            PyBytes_GET_SIZE(<object> item) == size
            and (size == 0 or memcmp(text_of(<bytes> item), text, size) == 0)
        )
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


def flip_case(unsigned char first, input):
    """Change the case of the 26 ASCII letters that start at `first`."""
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT)
    cdef cnp.ndarray out = like(strings, cnp.NPY_OBJECT)
    cdef Py_ssize_t i, j, size
    cdef Text text
    cdef char *target
    cdef unsigned char changes
    for i in range(cnp.PyArray_SIZE(strings)):
        item = get(strings, i)
        text, size, changes = text_of(item), PyBytes_GET_SIZE(item), 0
        for j in range(size):
            changes |= <unsigned char> (text[j] - first) < 26
        if not changes:
            put(out, i, item)
            continue
        flipped = PyBytes_FromStringAndSize(NULL, size)
        target = PyBytes_AS_STRING(flipped)
        for j in range(size):
            target[j] = text[j] ^ (32 if <unsigned char> (text[j] - first) < 26 else 0)
        put(out, i, flipped)
    return out


def strip(input):
    """Remove ASCII white space from both ends."""
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT)
    cdef cnp.ndarray out = like(strings, cnp.NPY_OBJECT)
    cdef Py_ssize_t i, start, stop
    for i in range(cnp.PyArray_SIZE(strings)):
        item = get(strings, i)
        start, stop = 0, PyBytes_GET_SIZE(item)
        while start < stop and _is_space(text_of(item)[start]):
            start += 1
        while start < stop and _is_space(text_of(item)[stop - 1]):
            stop -= 1
        put(out, i, cut(item, start, stop))
    return out


def lengths(bint characters, input):
    """The number of bytes, or of UTF-8 characters, in each string."""
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT), out = like(strings, cnp.NPY_INT32)
    cdef Py_ssize_t i, j, count
    for i in range(cnp.PyArray_SIZE(strings)):
        item = get(strings, i)
        count = PyBytes_GET_SIZE(item)
        if characters:
            for j in range(PyBytes_GET_SIZE(item)):
                count -= _is_continuation(text_of(item)[j])
        if count > 0x7FFFFFFF:
            raise ValueError(f"the length of string {i}, {count}, does not fit in int32")
        (<int32_t *> cnp.PyArray_DATA(out))[i] = count
    return out


cdef Py_ssize_t _advance(
    Text text, Py_ssize_t size, Py_ssize_t at, int64_t count, bint characters
) noexcept:
    """The offset `count` units after `at`, or before it if negative; -1 if there is none."""
    if not characters:
        return at + count if -at <= count <= size - at else -1
    while count > 0 and at < size:
        at, count = at + 1, count - 1
        while at < size and _is_continuation(text[at]):
            at += 1
    while count < 0 and at > 0:
        at, count = at - 1, count + 1
        while at > 0 and _is_continuation(text[at]):
            at -= 1
    return -1 if count else at


def substrings(input, pos, length, bint characters):
    """Cut each string. `pos` and `length` hold one value, or one for each string."""
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT)
    cdef cnp.ndarray out = like(strings, cnp.NPY_OBJECT)
    cdef cnp.ndarray starts = contiguous(pos, cnp.NPY_INT64)
    cdef cnp.ndarray counts = contiguous(length, cnp.NPY_INT64)
    cdef Py_ssize_t i, size, start, stop, given = cnp.PyArray_SIZE(starts)
    cdef int64_t first, count
    if given != cnp.PyArray_SIZE(counts) or given not in (1, cnp.PyArray_SIZE(strings)):
        raise ValueError("pos and len must hold one value, or one for each string")
    for i in range(cnp.PyArray_SIZE(strings)):
        item = get(strings, i)
        size = PyBytes_GET_SIZE(item)
        first = (<int64_t *> cnp.PyArray_DATA(starts))[0 if given == 1 else i]
        count = (<int64_t *> cnp.PyArray_DATA(counts))[0 if given == 1 else i]
        start = _advance(text_of(item), size, size if first < 0 else 0, first, characters)
        if start < 0:
            raise ValueError(f"pos {first} is out of range for string {i}, {item[:60]!r}")
        stop = -1 if count < 0 else _advance(text_of(item), size, start, count, characters)
        put(out, i, cut(item, start, size if stop < 0 else stop))
    return out


@cython.final
cdef class _Pieces:
    """Collects the pieces that strings are split into."""

    cdef list items
    cdef StringMaker maker

    def __cinit__(self):
        self.items = []

    cdef inline int add(self, bytes item, Py_ssize_t start, Py_ssize_t stop) except -1:
        if stop - start == PyBytes_GET_SIZE(item):
            self.items.append(item)
        else:
            self.items.append(self.maker.make(PyBytes_AS_STRING(item) + start, stop - start))
        return 0


cdef int _split_on_space(bytes item, int64_t splits, _Pieces pieces) except -1:
    cdef Text text = text_of(item)
    cdef Py_ssize_t start, at = 0, size = PyBytes_GET_SIZE(item)
    while at < size and _is_space(text[at]):
        at += 1
    while at < size:
        start = at
        while at < size and not _is_space(text[at]):
            at += 1
        pieces.add(item, start, at)
        while at < size and _is_space(text[at]):
            at += 1
        splits -= 1
        if splits == 0:
            # TensorFlow keeps the rest even when it is empty.
            pieces.add(item, at, size)
            break
    return 0


cdef int _split_on(bytes item, bytes separator, int64_t splits, _Pieces pieces) except -1:
    cdef Text found, text = text_of(item), wanted = text_of(separator)
    cdef Py_ssize_t start = 0, at = 0, size = PyBytes_GET_SIZE(item), sep_size = len(separator)
    while splits and at + sep_size <= size:
        found = <Text> memchr(text + at, wanted[0], size - sep_size - at + 1)
        if found == NULL:
            break
        at = found - text
        if sep_size == 1 or memcmp(found, wanted, sep_size) == 0:
            pieces.add(item, start, at)
            start = at = at + sep_size
            splits -= 1
        else:
            at += 1
    pieces.add(item, start, size)
    return 0


def split(input, bytes separator not None, int64_t maxsplit):
    """The pieces of each string, as the indices, values and shape of a sparse matrix."""
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT)
    cdef cnp.ndarray ends = like(strings, cnp.NPY_INT64)
    cdef int64_t *end = <int64_t *> cnp.PyArray_DATA(ends)
    cdef int64_t splits = max(maxsplit, -1)
    cdef Py_ssize_t row, rows = cnp.PyArray_SIZE(strings)
    cdef _Pieces pieces = _Pieces()
    for row in range(rows):
        if len(separator) or splits == 0:
            _split_on(get(strings, row), separator, splits, pieces)
        else:
            _split_on_space(get(strings, row), splits, pieces)
        end[row] = len(pieces.items)
    return _sparse_rows(pieces.items, end, rows)


def split_on_any(input, bytes delimiters not None, bint skip_empty):
    """As `split`, cutting at each byte of `delimiters`. If there are none, each byte is a piece."""
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT)
    cdef cnp.ndarray ends = like(strings, cnp.NPY_INT64)
    cdef int64_t *end = <int64_t *> cnp.PyArray_DATA(ends)
    cdef Py_ssize_t row, at, start, size, rows = cnp.PyArray_SIZE(strings)
    cdef unsigned char[256] is_delimiter
    cdef Text text
    cdef _Pieces pieces = _Pieces()
    memset(is_delimiter, 0, 256)
    for at in range(len(delimiters)):
        is_delimiter[text_of(delimiters)[at]] = True
    for row in range(rows):
        item = get(strings, row)
        text, start, size = text_of(item), 0, PyBytes_GET_SIZE(item)
        if not len(delimiters):
            for at in range(size):
                pieces.add(item, at, at + 1)
        elif size:
            for at in range(size + 1):
                if at == size or is_delimiter[text[at]]:
                    if at > start or not skip_empty:
                        pieces.add(item, start, at)
                    start = at + 1
        end[row] = len(pieces.items)
    return _sparse_rows(pieces.items, end, rows)


cdef tuple _sparse_rows(list pieces, const int64_t *end, Py_ssize_t rows):
    """The sparse matrix in which each row has the pieces up to its `end`."""
    cdef Py_ssize_t row, i, start = 0, width = 0
    cdef cnp.npy_intp[2] dims = [len(pieces), 2]
    cdef cnp.ndarray indices = cnp.PyArray_SimpleNew(2, dims, cnp.NPY_INT64)
    cdef cnp.ndarray values = new_vector(len(pieces), cnp.NPY_OBJECT)
    cdef cnp.ndarray shape = new_vector(2, cnp.NPY_INT64)
    cdef int64_t *index = <int64_t *> cnp.PyArray_DATA(indices)
    for row in range(rows):
        for i in range(start, end[row]):
            index[2 * i], index[2 * i + 1] = row, i - start
            put(values, i, pieces[i])
        width, start = max(width, end[row] - start), end[row]
    index = <int64_t *> cnp.PyArray_DATA(shape)
    index[0], index[1] = rows, width
    return indices, values, shape


def replace_class(bytes ascii not None, contains, bint runs, bytes rewrite not None, input):
    """Replace each character of a class, or each run of them.

    `ascii` has a flag for each ASCII character. `contains(character)` answers for the others,
    and is None if the class has none of them.
    """
    cdef cnp.ndarray strings = contiguous(input, cnp.NPY_OBJECT)
    cdef cnp.ndarray out = like(strings, cnp.NPY_OBJECT)
    cdef Py_ssize_t i, at, size, step, used, rewrite_size = len(rewrite)
    cdef Text text, flags = text_of(ascii)
    cdef bytearray scratch = bytearray()
    cdef char *target
    cdef bint inside, was_inside
    if len(ascii) != 128:
        raise ValueError("expected 128 flags")
    # Whether each byte becomes at most one byte, whatever surrounds it.
    cdef bint by_table = contains is None and rewrite_size <= (0 if runs else 1)
    cdef unsigned char[256] replaced, kept
    cdef unsigned char byte
    for i in range(256 if by_table else 0):
        inside = i < 128 and flags[i]
        replaced[i] = text_of(rewrite)[0] if inside else i
        kept[i] = rewrite_size if inside else 1
    for i in range(cnp.PyArray_SIZE(strings)):
        item = get(strings, i)
        text, size = text_of(item), PyBytes_GET_SIZE(item)
        at = 0
        while at < size and (not flags[text[at]] if text[at] < 128 else contains is None):
            at += 1
        if at == size:
            put(out, i, item)
            continue
        if len(scratch) < size * max(rewrite_size, 1):
            scratch = bytearray(size * max(rewrite_size, 1))
        target, used, was_inside = scratch, at, False
        memcpy(target, text, at)
        while by_table and at < size:
            # No branch, because punctuation comes where none could predict it.
            byte = text[at]
            target[used] = replaced[byte]
            used += kept[byte]
            at += 1
        while at < size:
            step = 1
            if text[at] < 128:
                inside = flags[text[at]]
            elif contains is None:
                inside = False
            else:
                step = min(2 + (text[at] >= 0xE0) + (text[at] >= 0xF0), size - at)
                inside = not _is_continuation(text[at]) and contains(cut(item, at, at + step))
            if not inside:
                target[used] = text[at]
                used, step = used + 1, 1
            elif not (runs and was_inside):
                memcpy(target + used, text_of(rewrite), rewrite_size)
                used += rewrite_size
            at, was_inside = at + step, inside
        put(out, i, PyBytes_FromStringAndSize(target, used))
    return out
