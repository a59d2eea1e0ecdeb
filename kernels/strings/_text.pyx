"""Loops over string tensors, which are object arrays of bytes. Each returns new arrays."""

cimport numpy as cnp
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memchr, memcmp, memcpy

cnp.import_array()

ctypedef const unsigned char *Text


cdef inline cnp.ndarray _array(object array, int kind):
    return cnp.PyArray_FROM_OTF(array, kind, cnp.NPY_ARRAY_IN_ARRAY)


cdef inline cnp.ndarray _like(cnp.ndarray array, int kind):
    """A new array with the shape of `array`."""
    return cnp.PyArray_SimpleNew(cnp.PyArray_NDIM(array), cnp.PyArray_DIMS(array), kind)


cdef inline bytes _get(cnp.ndarray strings, Py_ssize_t i):
    cdef PyObject *item = (<PyObject **> cnp.PyArray_DATA(strings))[i]
    if item == NULL or type(<object> item) is not bytes:
        raise ValueError(f"the element at position {i} is not a string")
    return <bytes> item


cdef inline void _put(cnp.ndarray strings, Py_ssize_t i, object item) noexcept:
    """Set an element of a new array. It is still NULL, so there is nothing to release."""
    Py_INCREF(item)
    (<PyObject **> cnp.PyArray_DATA(strings))[i] = <PyObject *> item


cdef inline Text _text(bytes item) noexcept:
    return <Text> PyBytes_AS_STRING(item)


cdef inline bytes _slice(bytes item, Py_ssize_t start, Py_ssize_t stop):
    if stop - start == PyBytes_GET_SIZE(item):
        return item
    return PyBytes_FromStringAndSize(PyBytes_AS_STRING(item) + start, stop - start)


cdef inline bint _is_space(unsigned char c) noexcept:
    return c == 32 or 9 <= c <= 13


cdef inline bint _is_continuation(unsigned char c) noexcept:
    """Whether a byte of UTF-8 belongs to the character before it."""
    return c & 0xC0 == 0x80


def map_strings(function, input):
    """`function(string)` for each string."""
    cdef cnp.ndarray strings = _array(input, cnp.NPY_OBJECT), out = _like(strings, cnp.NPY_OBJECT)
    cdef Py_ssize_t i
    for i in range(cnp.PyArray_SIZE(strings)):
        _put(out, i, function(_get(strings, i)))
    return out


def hash_strings(function, uint64_t buckets, input):
    """`function(string) % buckets` for each string."""
    cdef cnp.ndarray strings = _array(input, cnp.NPY_OBJECT), out = _like(strings, cnp.NPY_INT64)
    cdef int64_t *found = <int64_t *> cnp.PyArray_DATA(out)
    cdef Py_ssize_t i
    if buckets == 0:
        raise ValueError("there must be at least one bucket")
    for i in range(cnp.PyArray_SIZE(strings)):
        found[i] = <uint64_t> function(_get(strings, i)) % buckets
    return out


def flip_case(unsigned char first, input):
    """Change the case of the 26 ASCII letters that start at `first`."""
    cdef cnp.ndarray strings = _array(input, cnp.NPY_OBJECT), out = _like(strings, cnp.NPY_OBJECT)
    cdef Py_ssize_t i, j, size
    cdef Text text
    cdef char *target
    cdef unsigned char changes
    for i in range(cnp.PyArray_SIZE(strings)):
        item = _get(strings, i)
        text, size, changes = _text(item), PyBytes_GET_SIZE(item), 0
        for j in range(size):
            changes |= <unsigned char> (text[j] - first) < 26
        if not changes:
            _put(out, i, item)
            continue
        flipped = PyBytes_FromStringAndSize(NULL, size)
        target = PyBytes_AS_STRING(flipped)
        for j in range(size):
            target[j] = text[j] ^ (32 if <unsigned char> (text[j] - first) < 26 else 0)
        _put(out, i, flipped)
    return out


def strip(input):
    """Remove ASCII white space from both ends."""
    cdef cnp.ndarray strings = _array(input, cnp.NPY_OBJECT), out = _like(strings, cnp.NPY_OBJECT)
    cdef Py_ssize_t i, start, stop
    for i in range(cnp.PyArray_SIZE(strings)):
        item = _get(strings, i)
        start, stop = 0, PyBytes_GET_SIZE(item)
        while start < stop and _is_space(_text(item)[start]):
            start += 1
        while start < stop and _is_space(_text(item)[stop - 1]):
            stop -= 1
        _put(out, i, _slice(item, start, stop))
    return out


def lengths(bint characters, input):
    """The number of bytes, or of UTF-8 characters, in each string."""
    cdef cnp.ndarray strings = _array(input, cnp.NPY_OBJECT), out = _like(strings, cnp.NPY_INT32)
    cdef Py_ssize_t i, j, count
    for i in range(cnp.PyArray_SIZE(strings)):
        item = _get(strings, i)
        count = PyBytes_GET_SIZE(item)
        if characters:
            for j in range(PyBytes_GET_SIZE(item)):
                count -= _is_continuation(_text(item)[j])
        if count > 0x7FFFFFFF:
            raise ValueError(f"the length of string {i}, {count}, does not fit in int32")
        (<int32_t *> cnp.PyArray_DATA(out))[i] = count
    return out


def join(bytes separator not None, *inputs):
    """Join strings elementwise. The inputs have one shape, or are scalars."""
    cdef list parts = [_array(part, cnp.NPY_OBJECT) for part in inputs]
    cdef cnp.ndarray part, model = parts[0]
    for part in parts:
        if cnp.PyArray_NDIM(model) == 0:
            model = part
        elif cnp.PyArray_NDIM(part) and not cnp.PyArray_SAMESHAPE(part, model):
            shapes = f"{list((<object> model).shape)} and {list((<object> part).shape)}"
            raise ValueError(f"inputs must have one shape, or be scalars; got {shapes}")
    cdef cnp.ndarray out = _like(model, cnp.NPY_OBJECT)
    cdef Py_ssize_t i, k, size, count = len(parts), sep_size = len(separator)
    cdef char *target
    for i in range(cnp.PyArray_SIZE(out)):
        size = sep_size * (count - 1)
        for k in range(count):
            part = <cnp.ndarray> parts[k]
            size += PyBytes_GET_SIZE(_get(part, i if cnp.PyArray_NDIM(part) else 0))
        joined = PyBytes_FromStringAndSize(NULL, size)
        target = PyBytes_AS_STRING(joined)
        for k in range(count):
            if k:
                memcpy(target, _text(separator), sep_size)
                target += sep_size
            part = <cnp.ndarray> parts[k]
            item = _get(part, i if cnp.PyArray_NDIM(part) else 0)
            memcpy(target, _text(item), PyBytes_GET_SIZE(item))
            target += PyBytes_GET_SIZE(item)
        _put(out, i, joined)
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
    cdef cnp.ndarray strings = _array(input, cnp.NPY_OBJECT), out = _like(strings, cnp.NPY_OBJECT)
    cdef cnp.ndarray starts = _array(pos, cnp.NPY_INT64), counts = _array(length, cnp.NPY_INT64)
    cdef Py_ssize_t i, size, start, stop, given = cnp.PyArray_SIZE(starts)
    cdef int64_t first, count
    if given != cnp.PyArray_SIZE(counts) or given not in (1, cnp.PyArray_SIZE(strings)):
        raise ValueError("pos and len must hold one value, or one for each string")
    for i in range(cnp.PyArray_SIZE(strings)):
        item = _get(strings, i)
        size = PyBytes_GET_SIZE(item)
        first = (<int64_t *> cnp.PyArray_DATA(starts))[0 if given == 1 else i]
        count = (<int64_t *> cnp.PyArray_DATA(counts))[0 if given == 1 else i]
        start = _advance(_text(item), size, size if first < 0 else 0, first, characters)
        if start < 0:
            raise ValueError(f"pos {first} is out of range for string {i}, {item[:60]!r}")
        stop = -1 if count < 0 else _advance(_text(item), size, start, count, characters)
        _put(out, i, _slice(item, start, size if stop < 0 else stop))
    return out


cdef int _split_on_space(bytes item, int64_t splits, list pieces) except -1:
    cdef Text text = _text(item)
    cdef Py_ssize_t start, at = 0, size = PyBytes_GET_SIZE(item)
    while at < size and _is_space(text[at]):
        at += 1
    while at < size:
        start = at
        while at < size and not _is_space(text[at]):
            at += 1
        pieces.append(_slice(item, start, at))
        while at < size and _is_space(text[at]):
            at += 1
        splits -= 1
        if splits == 0:
            # TensorFlow keeps the rest even when it is empty.
            pieces.append(_slice(item, at, size))
            break
    return 0


cdef int _split_on(bytes item, bytes separator, int64_t splits, list pieces) except -1:
    cdef Text found, text = _text(item), wanted = _text(separator)
    cdef Py_ssize_t start = 0, at = 0, size = PyBytes_GET_SIZE(item), sep_size = len(separator)
    while splits and at + sep_size <= size:
        found = <Text> memchr(text + at, wanted[0], size - sep_size - at + 1)
        if found == NULL:
            break
        at = found - text
        if sep_size == 1 or memcmp(found, wanted, sep_size) == 0:
            pieces.append(_slice(item, start, at))
            start = at = at + sep_size
            splits -= 1
        else:
            at += 1
    pieces.append(_slice(item, start, size))
    return 0


def split(input, bytes separator not None, int64_t maxsplit):
    """The pieces of each string, as the indices, values and shape of a sparse matrix."""
    cdef cnp.ndarray strings = _array(input, cnp.NPY_OBJECT), ends = _like(strings, cnp.NPY_INT64)
    cdef int64_t *end = <int64_t *> cnp.PyArray_DATA(ends)
    cdef int64_t splits = max(maxsplit, -1)
    cdef Py_ssize_t row, i, start = 0, width = 0, rows = cnp.PyArray_SIZE(strings)
    cdef list pieces = []
    for row in range(rows):
        if len(separator) or splits == 0:
            _split_on(_get(strings, row), separator, splits, pieces)
        else:
            _split_on_space(_get(strings, row), splits, pieces)
        end[row] = len(pieces)
    cdef cnp.npy_intp[2] dims = [len(pieces), 2]
    cdef cnp.ndarray indices = cnp.PyArray_SimpleNew(2, dims, cnp.NPY_INT64)
    cdef cnp.ndarray values = cnp.PyArray_SimpleNew(1, dims, cnp.NPY_OBJECT)
    cdef cnp.ndarray shape = cnp.PyArray_SimpleNew(1, &dims[1], cnp.NPY_INT64)
    cdef int64_t *index = <int64_t *> cnp.PyArray_DATA(indices)
    for row in range(rows):
        for i in range(start, end[row]):
            index[2 * i], index[2 * i + 1] = row, i - start
            _put(values, i, pieces[i])
        width, start = max(width, end[row] - start), end[row]
    index = <int64_t *> cnp.PyArray_DATA(shape)
    index[0], index[1] = rows, width
    return indices, values, shape


def replace_class(bytes ascii not None, contains, bint runs, bytes rewrite not None, input):
    """Replace each character of a class, or each run of them.

    `ascii` has a flag for each ASCII character. `contains(character)` answers for the others.
    """
    cdef cnp.ndarray strings = _array(input, cnp.NPY_OBJECT), out = _like(strings, cnp.NPY_OBJECT)
    cdef Py_ssize_t i, at, size, step, used, rewrite_size = len(rewrite)
    cdef Text text, flags = _text(ascii)
    cdef bytearray scratch = bytearray()
    cdef char *target
    cdef bint inside, was_inside
    if len(ascii) != 128:
        raise ValueError("expected 128 flags")
    for i in range(cnp.PyArray_SIZE(strings)):
        item = _get(strings, i)
        text, size = _text(item), PyBytes_GET_SIZE(item)
        if len(scratch) < size * max(rewrite_size, 1):
            scratch = bytearray(size * max(rewrite_size, 1))
        target, at, used, was_inside = scratch, 0, 0, False
        while at < size:
            step = 1
            if text[at] < 128:
                inside = flags[text[at]]
            else:
                step = min(2 + (text[at] >= 0xE0) + (text[at] >= 0xF0), size - at)
                inside = not _is_continuation(text[at]) and contains(_slice(item, at, at + step))
            if not inside:
                target[used] = text[at]
                used, step = used + 1, 1
            elif not (runs and was_inside):
                memcpy(target + used, _text(rewrite), rewrite_size)
                used += rewrite_size
            at, was_inside = at + step, inside
        _put(out, i, PyBytes_FromStringAndSize(target, used))
    return out
