"""Reading a string tensor of either form."""

cimport numpy as cnp
from cpython.object cimport PyObject

from graphs.support.buffers cimport new_array

cdef extern from "graphs/columns/string_tensor.h" namespace "hr" nogil:
    const Py_ssize_t TEXT_MARGIN

    cdef struct StringRef:
        const char *data
        Py_ssize_t size

    StringRef empty_ref()

    cdef cppclass Strings:
        const void *items
        Py_ssize_t count
        bint packed
        StringRef operator[](Py_ssize_t)
        bint failed()

cdef extern from "graphs/columns/string_maker.h" namespace "hr":
    cdef cppclass StringMaker:
        object make(const char *text, Py_ssize_t size)

cdef enum:
    # NumPy's number for the dtype whose elements hold a StringRef each.
    REF_TYPE = 15


cdef inline cnp.ndarray view_strings(object tensor, Strings *strings):
    """Point `strings` at a tensor. The caller keeps the result, which has the tensor's shape."""
    strings.packed = not cnp.PyArray_Check(tensor)
    cdef cnp.ndarray array = (
        cnp.PyArray_FROM_OTF(tensor.refs, REF_TYPE, cnp.NPY_ARRAY_IN_ARRAY)
        if strings.packed
        else cnp.PyArray_FROM_OTF(tensor, cnp.NPY_OBJECT, cnp.NPY_ARRAY_IN_ARRAY)
    )
    strings.items, strings.count = cnp.PyArray_DATA(array), cnp.PyArray_SIZE(array)
    return array


cdef inline int check_strings(Strings *strings) except -1:
    """After a loop, raise if it met an element that is not a string."""
    cdef Py_ssize_t i
    cdef PyObject *item
    for i in range(strings.count if strings.failed() else 0):
        item = (<PyObject **> strings.items)[i]
        if item == NULL or type(<object> item) is not bytes:
            raise ValueError(f"the element at position {i} is not a string")
    return 0


cdef inline cnp.ndarray new_refs(cnp.ndarray like):
    return new_array(cnp.PyArray_NDIM(like), cnp.PyArray_DIMS(like), REF_TYPE)


cdef inline StringRef *refs_in(cnp.ndarray array) noexcept:
    return <StringRef *> cnp.PyArray_DATA(array)
