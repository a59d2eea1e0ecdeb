# Releases the GIL around a loop that is long enough. gil.h has the rule and the unit of `work`.

from cpython.pystate cimport PyThreadState

cdef extern from "kernels/native/gil.h" namespace "hr":
    PyThreadState *release_gil(Py_ssize_t work)
    void restore_gil(PyThreadState *state)
