"""Reading and making string tensors, which are object arrays of bytes.

Another thread may assign to an input whenever a loop allocates or calls Python. So a loop keeps
the reference that `get` gives for as long as it reads the string, and never expects an element
to be the same when it is read again.
"""

cimport numpy as cnp
from cpython.bytes cimport PyBytes_AS_STRING
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF

from kernels.native.splits cimport check_splits

ctypedef const unsigned char *Text


cdef inline cnp.ndarray contiguous(object array, int kind):
    return cnp.PyArray_FROM_OTF(array, kind, cnp.NPY_ARRAY_IN_ARRAY)


cdef inline cnp.ndarray like(cnp.ndarray array, int kind):
    """A new array with the shape of `array`."""
    return cnp.PyArray_SimpleNew(cnp.PyArray_NDIM(array), cnp.PyArray_DIMS(array), kind)


cdef inline bytes get(cnp.ndarray strings, Py_ssize_t i):
    cdef PyObject *item = (<PyObject **> cnp.PyArray_DATA(strings))[i]
    if item == NULL or type(<object> item) is not bytes:
        raise ValueError(f"the element at position {i} is not a string")
    return <bytes> item


cdef inline void put(cnp.ndarray strings, Py_ssize_t i, object item) noexcept:
    """Set an element of a new array. It is still NULL, so there is nothing to release."""
    Py_INCREF(item)
    (<PyObject **> cnp.PyArray_DATA(strings))[i] = <PyObject *> item


cdef inline Text text_of(bytes item) noexcept:
    return <Text> PyBytes_AS_STRING(item)


cdef inline cnp.ndarray checked_splits(object splits, Py_ssize_t size):
    """A private int64 copy of row splits, which must rise from 0 to `size`."""
    cdef cnp.ndarray copy = contiguous(splits, cnp.NPY_INT64).flatten()
    check_splits("the vector of splits", copy, size)
    return copy
