"""The check that every string tensor passes on its way in."""

cimport numpy as cnp
from cpython.object cimport PyObject

cdef extern from "Python.h":
    bint PyBytes_CheckExact(PyObject *item)

cnp.import_array()


def all_bytes(cnp.ndarray array):
    """Whether every element of an object array is exactly a bytes object."""
    if cnp.PyArray_TYPE(array) != cnp.NPY_OBJECT:
        raise TypeError("expected an object array")
    if not cnp.PyArray_ISCARRAY_RO(array):
        array = array.copy()
    cdef PyObject **items = <PyObject **> cnp.PyArray_DATA(array)
    cdef Py_ssize_t i
    for i in range(cnp.PyArray_SIZE(array)):
        if items[i] == NULL or not PyBytes_CheckExact(items[i]):
            return False
    return True
