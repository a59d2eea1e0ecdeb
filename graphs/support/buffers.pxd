# Makes the arrays that native kernels return. buffers.h says what a large one gains.

cimport numpy as cnp

cdef extern from *:
    """
    static PyObject *hr_new_array(int rank, npy_intp *dims, int kind) {
        // Smaller arrays come from malloc's own free lists, and changing the allocator takes time.
        constexpr double MIN_ELEMENTS = 4096;
        double size = 1;
        for (int axis = 0; axis < rank; ++axis) size *= dims[axis];
        if (size < MIN_ELEMENTS) return PyArray_SimpleNew(rank, dims, kind);
        static PyObject *handler;
        if (!handler) {
            PyObject *module = PyImport_ImportModule("headrace.graphs.support._buffers");
            handler = module ? PyObject_GetAttrString(module, "HANDLER") : nullptr;
            Py_XDECREF(module);
        }
        PyObject *usual = handler ? PyDataMem_SetHandler(handler) : nullptr;
        if (!usual) return nullptr;
        PyObject *array = PyArray_SimpleNew(rank, dims, kind), *type, *error, *traceback;
        PyErr_Fetch(&type, &error, &traceback);
        PyObject *ours = PyDataMem_SetHandler(usual);
        if (ours) PyErr_Restore(type, error, traceback);
        else Py_CLEAR(array);
        Py_XDECREF(ours);
        Py_DECREF(usual);
        return array;
    }
    """
    # An array of numbers that are not set yet.
    cnp.ndarray new_array "(PyArrayObject *) hr_new_array"(int rank, cnp.npy_intp *dims, int kind)
