# distutils: language = c++
"""Holds the one allocator of buffers.h. Kernels use it through `new_array` in buffers.pxd."""

cimport numpy as cnp
from cpython.object cimport PyObject
from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New
from libcpp.vector cimport vector

from graphs.support.buffers cimport new_array

cdef extern from "numpy/arrayobject.h":
    ctypedef struct PyDataMem_Handler:
        pass

    PyObject *PyDataMem_DefaultHandler

cdef extern from "graphs/support/buffers.h":
    PyDataMem_Handler *new_handler "hr::Buffers::handler"(PyDataMem_Handler *numpy) except +

cnp.import_array()

cdef void *numpy = PyCapsule_GetPointer(<object> PyDataMem_DefaultHandler, "mem_handler")
HANDLER = PyCapsule_New(new_handler(<PyDataMem_Handler *> numpy), "mem_handler", NULL)


def empty(tuple shape not None, cnp.dtype dtype not None):
    """`np.empty` for numbers, in memory that is reused from run to run."""
    cdef vector[cnp.npy_intp] dims = shape
    return new_array(dims.size(), dims.data(), dtype.num)
