# What the native loops on dense arrays share.

cimport numpy as cnp
from cpython.pystate cimport PyThreadState


cdef extern from "Python.h":
    PyThreadState *PyEval_SaveThread()
    void PyEval_RestoreThread(PyThreadState *state)


cdef inline cnp.ndarray packed(cnp.ndarray array):
    """The array in C order, aligned and in native byte order."""
    if cnp.PyArray_ISCARRAY_RO(array):
        return array
    return array.astype(array.dtype.newbyteorder("="), order="C")


cdef inline bint is_single(cnp.ndarray array) except -1:
    """True for float32, and False for float64."""
    if cnp.PyArray_TYPE(array) not in (cnp.NPY_FLOAT32, cnp.NPY_FLOAT64):
        raise TypeError(f"expected float32 or float64, got {array.dtype}")
    return cnp.PyArray_TYPE(array) == cnp.NPY_FLOAT32


cdef inline PyThreadState *release_gil(Py_ssize_t work) noexcept:
    """Let other threads run, unless the loop is over sooner than a hand-off would be."""
    return PyEval_SaveThread() if work > 16384 else NULL


cdef inline void restore_gil(PyThreadState *state) noexcept:
    if state != NULL:
        PyEval_RestoreThread(state)
