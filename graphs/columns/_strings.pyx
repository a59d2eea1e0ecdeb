# distutils: language = c++
"""Checks string tensors, and converts between bytes objects, Arrow's buffers and packed strings."""

import numpy as np

cimport numpy as cnp
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t
from libcpp.vector cimport vector

from graphs.columns.string_tensor cimport (
    REF_TYPE, TEXT_MARGIN, StringMaker, StringRef, Strings, check_strings, empty_ref, new_refs,
    refs_in, view_strings,
)

cnp.import_array()

ctypedef fused offset:
    int32_t
    int64_t

cdef enum:
    # An Arrow view holds a string of up to this many bytes itself.
    MAX_INLINE = 12


cdef bint _all_of(cnp.ndarray array, type kind) except -1:
    if cnp.PyArray_TYPE(array) != cnp.NPY_OBJECT:
        raise TypeError("expected an object array")
    if not cnp.PyArray_ISCARRAY_RO(array):
        array = array.copy()
    cdef PyObject **items = <PyObject **> cnp.PyArray_DATA(array)
    cdef Py_ssize_t i
    for i in range(cnp.PyArray_SIZE(array)):
        if items[i] == NULL or items[i].ob_type != <PyTypeObject *> kind:
            return False
    return True


def all_bytes(cnp.ndarray array not None):
    """Whether every element of an object array is exactly a bytes object."""
    return _all_of(array, bytes)


def all_str(cnp.ndarray array not None):
    return _all_of(array, str)


def refs_to_objects(cnp.ndarray objects not None):
    """The refs for an array of bytes objects that no one else can assign to."""
    cdef Strings strings
    cdef cnp.ndarray held = view_strings(objects, &strings), refs = new_refs(held)
    cdef StringRef *out = refs_in(refs)
    cdef Py_ssize_t i
    for i in range(strings.count):
        out[i] = strings[i]
    check_strings(&strings)
    return refs


cdef inline cnp.ndarray _new_objects(cnp.ndarray like):
    return cnp.PyArray_SimpleNew(cnp.PyArray_NDIM(like), cnp.PyArray_DIMS(like), cnp.NPY_OBJECT)


cdef inline void _put(cnp.ndarray objects, Py_ssize_t i, object item) noexcept:
    Py_INCREF(item)
    (<PyObject **> cnp.PyArray_DATA(objects))[i] = <PyObject *> item


def to_bytes(packed, cnp.ndarray originals):
    """A string that is still the whole of its original, if there are any, is that object."""
    cdef Strings strings
    cdef cnp.ndarray held = view_strings(packed, &strings), out = _new_objects(held)
    cdef StringMaker maker
    cdef StringRef ref
    cdef Py_ssize_t i
    cdef PyObject **known = NULL
    if originals is not None and cnp.PyArray_SIZE(originals) == strings.count:
        known = <PyObject **> cnp.PyArray_DATA(originals)
    for i in range(strings.count):
        ref = strings[i]
        if (
            known != NULL
            and ref.data == PyBytes_AS_STRING(<object> known[i])
            and ref.size == PyBytes_GET_SIZE(<object> known[i])
        ):
            _put(out, i, <object> known[i])
        else:
            _put(out, i, maker.make(ref.data, ref.size))
    return out


def to_str(tensor, str errors not None):
    """Decode either form as UTF-8. A UnicodeDecodeError gets the string's `position`."""
    if cnp.PyArray_Check(tensor):
        # An error handler may run Python, so the strings must be owned.
        tensor = tensor.copy()
    cdef Strings strings
    cdef cnp.ndarray held = view_strings(tensor, &strings), out = _new_objects(held)
    cdef bytes handler = errors.encode()
    cdef StringRef ref
    cdef Py_ssize_t i = 0
    try:
        for i in range(strings.count):
            ref = strings[i]
            _put(out, i, PyUnicode_DecodeUTF8(<char *> ref.data, ref.size, handler))
    except UnicodeDecodeError as error:
        error.position = i
        raise
    check_strings(&strings)
    return out


def to_fixed_width(packed):
    """As NumPy's text of fixed width, or None if one is not ASCII, or ends in a NUL."""
    cdef Strings strings
    cdef cnp.ndarray held = view_strings(packed, &strings)
    cdef Py_ssize_t i, j, width = 1
    cdef StringRef ref
    cdef uint8_t seen = 0
    for i in range(strings.count):
        width = max(width, strings[i].size)
    cdef cnp.ndarray out = np.zeros(np.shape(held), f"U{width}")
    cdef uint32_t *codes = <uint32_t *> out.data
    for i in range(strings.count):
        ref = strings[i]
        if ref.size and not ref.data[ref.size - 1]:
            return None
        for j in range(ref.size):
            codes[i * width + j] = <uint8_t> ref.data[j]
            seen |= ref.data[j]
    return out if seen < 128 else None


cdef int _with_margin(StringRef *ref, list owners) except -1:
    """For a string at the very start of its buffer."""
    copy = PyBytes_FromStringAndSize(ref.data, ref.size)
    owners.append(copy)
    ref.data = PyBytes_AS_STRING(copy)
    return 0


def refs_from_offsets(
    const offset[::1] offsets not None, const uint8_t[::1] data not None,
    cnp.ndarray refs not None, list owners not None,
):
    """Fill `refs` from an Arrow array of strings. The copies that it makes join `owners`."""
    cdef Py_ssize_t i, start, stop, count = _checked_size(refs), size = data.shape[0]
    if offsets.shape[0] != count + 1:
        raise ValueError("its offsets are cut short")
    cdef const char *base = <const char *> &data[0] if size else NULL
    cdef StringRef *out = refs_in(refs)
    for i in range(count):
        start, stop = offsets[i], offsets[i + 1]
        if not 0 <= start <= stop <= size:
            raise ValueError(f"string {i} lies outside its buffer")
        out[i] = StringRef(base + start, stop - start)
        if start < TEXT_MARGIN:
            if start == stop:
                out[i] = empty_ref()
            else:
                _with_margin(&out[i], owners)


def refs_from_views(
    const int32_t[:, ::1] views not None, list buffers not None, const uint8_t[::1] valid,
    cnp.ndarray refs not None, list owners not None,
):
    """As `refs_from_offsets`, for string views. That of a null may hold anything."""
    cdef Py_ssize_t i, size, start, count = _checked_size(refs)
    cdef bint masked = valid is not None
    if views.shape[0] != count or views.shape[1] != 4 or (masked and len(valid) != count):
        raise ValueError("its views are cut short")
    cdef vector[StringRef] parts
    cdef const uint8_t[::1] part
    for part in buffers:
        parts.push_back(empty_ref())
        if part.shape[0]:
            parts[parts.size() - 1] = StringRef(<const char *> &part[0], part.shape[0])
    cdef StringRef *out = refs_in(refs)
    cdef size_t number
    for i in range(count):
        size = views[i, 0]
        if masked and not valid[i]:
            out[i] = empty_ref()
            continue
        if 0 <= size <= MAX_INLINE:
            out[i], start = StringRef(<const char *> &views[i, 1], size), 16 * i
        else:
            number, start = views[i, 2], views[i, 3]
            if number >= parts.size() or not 0 <= start <= start + size <= parts[number].size:
                raise ValueError(f"string {i} lies outside its buffer")
            out[i] = StringRef(parts[number].data + start, size)
        if start < TEXT_MARGIN:
            _with_margin(&out[i], owners)


cdef Py_ssize_t _checked_size(cnp.ndarray refs) except -1:
    if cnp.PyArray_TYPE(refs) != REF_TYPE or not cnp.PyArray_ISCARRAY(refs):
        raise TypeError("expected a contiguous, writable array of refs")
    return cnp.PyArray_SIZE(refs)
