# distutils: language = c++
"""Binds row_loop.h: a row program, with a native kernel for each of its calls."""

cimport cython
cimport numpy as cnp
from libcpp.vector cimport vector

from kernels.native.parallel cimport import_pool
from kernels.native.row_kernel cimport RowKernel, row_kernel_of

cdef extern from "kernels/layers/row_loop.h" namespace "hr":
    enum Storage:
        IN_ARRAY

    cdef struct RowBuffer:
        Storage storage
        Py_ssize_t width, itemsize
        char *data
        Py_ssize_t step, down

    cdef struct RowOperand:
        Py_ssize_t buffer, offset, along

    cppclass RowCall:
        const RowKernel *kernel
        vector[RowOperand] inputs, outputs
        Py_ssize_t width

    cppclass RowProgram:
        vector[RowCall] loads, ahead, steps
        Py_ssize_t cost

    void run_row_program(
        const RowProgram &, const vector[RowBuffer] &, Py_ssize_t, Py_ssize_t, int threads
    ) except +

cnp.import_array()
import_pool()


@cython.final
cdef class RowLoop:
    """`native(work)` gives the owner of the row kernel for a call's work."""

    cdef RowProgram program
    cdef vector[RowBuffer] buffers
    cdef list owners
    cdef int threads

    def __init__(self, program, native, Py_ssize_t cost, int threads):
        self.owners, self.threads, self.program.cost = [], threads, cost
        for storage, dtype, width in program.buffers:
            self.buffers.push_back(RowBuffer(storage, width, dtype.itemsize, NULL, 0, 0))
        self.program.loads = self._calls(program.loads, native)
        self.program.ahead = self._calls(program.ahead, native)
        self.program.steps = self._calls(program.steps, native)

    cdef vector[RowCall] _calls(self, calls, native) except *:
        cdef vector[RowCall] bound
        cdef RowCall call
        for work, inputs, outputs in calls:
            call.kernel = NULL
            call.width = outputs[0].width
            if work is not None:
                owner = native(work)
                self.owners.append(owner)
                call.kernel = row_kernel_of(owner)
            call.inputs = self._operands(inputs, call.width)
            call.outputs = self._operands(outputs, call.width)
            bound.push_back(call)
        return bound

    cdef vector[RowOperand] _operands(self, operands, Py_ssize_t result_width) except *:
        cdef vector[RowOperand] bound
        cdef RowBuffer buffer
        for number, start, width in operands:
            buffer = self.buffers.at(number)
            if not 0 <= start < start + width <= buffer.width:
                raise ValueError(f"buffer {number} has no {width} columns from {start} on")
            along = 0 if width == 1 < result_width else buffer.itemsize
            bound.push_back(RowOperand(number, start * buffer.itemsize, along))
        return bound

    def run(self, dict arrays not None, Py_ssize_t steps, Py_ssize_t rows):
        """`arrays` has a [steps, rows, width] array, with contiguous rows, for each such buffer.

        The first two axes may be missing or of size 1, and are then broadcast.
        """
        cdef vector[RowBuffer] buffers = self.buffers
        cdef RowBuffer *buffer
        cdef cnp.ndarray array
        cdef size_t number
        if min(steps, rows) < 1:
            raise ValueError("expected at least one step and one row")
        for number in range(buffers.size()):
            buffer = &buffers[number]
            if buffer.storage != IN_ARRAY:
                continue
            array = <cnp.ndarray?> arrays[number]
            if not cnp.PyArray_ISBEHAVED_RO(array) or array.itemsize != buffer.itemsize:
                raise ValueError(f"the array for buffer {number} is unaligned or of another dtype")
            if buffer.width > 1 and _stride(array, 1, buffer.width) != buffer.itemsize:
                raise ValueError(f"the rows for buffer {number} are not contiguous")
            _stride(array, 1, buffer.width)
            buffer.data = array.data
            buffer.step, buffer.down = _stride(array, 3, steps), _stride(array, 2, rows)
        run_row_program(self.program, buffers, steps, rows, self.threads)


cdef Py_ssize_t _stride(cnp.ndarray array, int back, Py_ssize_t size) except? -1:
    """The stride of the axis `back` from the end, when it is broadcast to `size`."""
    if back > array.ndim or array.shape[array.ndim - back] == 1:
        return 0
    if array.shape[array.ndim - back] != size:
        raise ValueError(f"expected an axis of size {size}, got {array.shape[array.ndim - back]}")
    return array.strides[array.ndim - back]
