# distutils: language = c++
# distutils: extra_compile_args = -fno-strict-aliasing
"""Binds a formula to NumPy's inner loops, and fits each call's arrays to the native loop."""

import numpy as np

cimport numpy as cnp
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector
from numpy cimport npy_intp

from graphs.support.buffers cimport new_array
from kernels.native.parallel cimport import_pool
from kernels.native.row_kernel cimport RowKernel, offer

cnp.import_array()
import_pool()


cdef extern from "kernels/fused/blocks.h" namespace "hr":
    enum:
        MAX_RANK
        MAX_INPUTS
        MAX_OUTPUTS
        MAX_ITEMSIZE
    enum Layout:
        SCALAR, DENSE, GATHERED
    ctypedef void *Loop
    Loop find_select(npy_intp itemsize)
    Loop find_cast(int source, int target)
    Loop find_extreme(bint larger, int type)

    cpdef enum Opcode:
        LOAD, ADD, MULTIPLY, SUBTRACT, SUBTRACT_FROM, DIVIDE, DIVIDE_INTO, MAXIMUM, MAXIMUM_FROM
        MINIMUM, MINIMUM_FROM, STORE, NEGATE, ABSOLUTE, SQUARE, SQUARE_ROOT

    cdef struct Link:
        Opcode opcode
        int value

    cppclass Instruction:
        vector[Link] links
        int itemsize
        int count
        int values[4]
        Loop loop
        void *data

    cppclass Value:
        npy_intp itemsize
        int buffer
        char *scalar

    cppclass Program:
        vector[Value] values
        vector[Instruction] instructions
        vector[int] results
        int inputs, outputs, buffers
        npy_intp cost

    cppclass Input:
        Layout layout
        char *data
        npy_intp period
        npy_intp strides[MAX_RANK]

    cppclass Call:
        int rank
        npy_intp shape[MAX_RANK]
        npy_intp size
        Input inputs[MAX_INPUTS]
        char **outputs

    void find_runs(const Call &call, Input &input, npy_intp itemsize)
    void run_program(const Program &program, const Call &call, int threads) except +
    void run_scalars(const Program &program, char *registers)
    RowKernel row_kernel_for(const Program *program)


cdef extern from "kernels/fused/reduce.h" namespace "hr":
    cpdef enum Reducer:
        SUM, MEAN, MAX, MIN

    cppclass Reduction:
        Reducer reducer
        int type
        Py_ssize_t outer, n, inner
        char *out

    void reduce_program(const Program &, const Call &, const Reduction &, int threads) except +


# No array has more elements. A reduction needs no array, but would run for hours.
cdef double MAX_SIZE = 2.0 ** 40


# Declared here, as NumPy 2.5 leaves out `types`, and Cython would then index the Python attribute.
cdef extern from "numpy/ufuncobject.h":
    ctypedef struct UFunc "PyUFuncObject":
        int nargs, ntypes
        const char *types
        Loop *functions
        void **data


cdef bint has_integers(tuple arrays):
    """Whether any holds an integer, which could be a zero divisor although the result is empty."""
    for array in arrays:
        if cnp.PyArray_ISINTEGER(<cnp.ndarray> array) and cnp.PyArray_SIZE(<cnp.ndarray> array):
            return True
    return False


cdef class _Bound:
    """A program, and NumPy's number for the dtype of each of its values."""

    cdef Program program
    cdef vector[int] types

    cdef add_value(self, cnp.dtype dtype, int buffer):
        cdef Value value
        value.itemsize, value.buffer = dtype.itemsize, buffer
        value.scalar = NULL
        self.program.values.push_back(value)
        self.types.push_back(dtype.num)

    cdef add_instruction(self, function, list values):
        cdef Instruction instruction
        cdef UFunc *ufunc
        cdef int count = len(values), loop, k
        if count > 4:
            raise ValueError(f"{function} has too many operands")
        instruction.count = count
        instruction.loop = NULL
        instruction.data = NULL
        for k in range(count):
            instruction.values[k] = values[k]
        cdef int kind = self.types.at(values[count - 1])
        if function == "select":
            instruction.loop = find_select(self.program.values.at(values[3]).itemsize)
        elif function == "cast":
            instruction.loop = find_cast(self.types.at(values[0]), self.types.at(values[1]))
        elif function in (np.maximum, np.minimum) and kind in (cnp.NPY_INT32, cnp.NPY_INT64):
            instruction.loop = find_extreme(function is np.maximum, kind)
        else:
            ufunc = <UFunc *> <void *> <cnp.ufunc?> function
            for loop in range(ufunc.ntypes):
                k = 0
                while ufunc.nargs == count and k < count:
                    if ufunc.types[loop * count + k] != self.types.at(instruction.values[k]):
                        break
                    k += 1
                if k == count:
                    instruction.loop = <Loop> ufunc.functions[loop]
                    instruction.data = ufunc.data[loop] if ufunc.data != NULL else NULL
                    break
        if instruction.loop == NULL:
            raise NotImplementedError(f"{function} has no loop for these dtypes")
        self.program.instructions.push_back(instruction)
        self.program.cost += 4


cdef class ScalarLoop(_Bound):
    """A formula of any length, on single numbers. Its instructions are as for FusedLoop."""

    def __init__(self, dtypes, instructions):
        for dtype in dtypes:
            self.add_value(dtype, 0)
        for function, values in instructions:
            self.add_instruction(function, values)

    def run(self, unsigned char[:, ::1] registers not None):
        """Each value is at the start of its row."""
        cdef Py_ssize_t count = self.program.values.size()
        if registers.shape[0] != count or registers.shape[1] != MAX_ITEMSIZE:
            raise ValueError(f"expected {MAX_ITEMSIZE} bytes for each value")
        run_scalars(self.program, <char *> &registers[0, 0])


cdef class FusedLoop(_Bound):
    """One formula, ready to run. `fallback(*inputs)` takes the calls that the loop cannot.

    Values are numbered: `inputs` inputs, then the scalars, then the instructions' results. Each
    has a dtype and a buffer. `needs` has, for each result, the bit set of the inputs that it
    depends on, and `donors` the bit set of the inputs that it may overwrite. An instruction is a
    function and its values, with the result last; or None and the links of a chain.

    `reduction` is None, or says how the last result is reduced: a Reducer, the result's rank, the
    range of axes, and whether they are kept.
    """

    cdef RowKernel kernel
    cdef vector[uint64_t] needs, donors
    cdef int threads
    cdef Reducer reducer
    cdef int rank, first_axis, end_axis
    cdef bint reduces, keep_dims
    cdef object fallback, scalars

    def __init__(
        self, int inputs, dtypes, buffers, scalars, instructions, results, needs, donors,
        int threads, fallback, reduction=None,
    ):
        if inputs > MAX_INPUTS or not 0 < len(results) <= MAX_OUTPUTS:
            raise ValueError("the formula has too many inputs or results")
        for dtype, buffer in zip(dtypes, buffers, strict=True):
            self.add_value(dtype, buffer)
        self.scalars = [scalar.copy() for scalar in scalars]
        for number, scalar in enumerate(self.scalars, inputs):
            self.program.values.at(number).scalar = cnp.PyArray_BYTES(scalar)
        self.program.cost = 2
        for function, values in instructions:
            if function is None:
                self.add_chain(values)
            else:
                self.add_instruction(function, values)
        self.reduces = reduction is not None
        if self.reduces:
            self.reducer, self.rank, self.first_axis, self.end_axis, self.keep_dims = reduction
        self.program.inputs, self.program.outputs = inputs, len(results) - self.reduces
        self.program.results, self.program.buffers = results, max(buffers) + 1
        self.needs, self.donors = needs, donors
        self.threads, self.fallback = threads, fallback

    def row_kernel(self):
        """The formula for other native code, which must give it operands of the right dtypes."""
        self.kernel = row_kernel_for(&self.program)
        return offer(&self.kernel)

    cdef add_chain(self, list links):
        cdef Instruction chain
        chain.loop = NULL
        for opcode, number in links:
            chain.itemsize = self.program.values.at(number).itemsize
            chain.links.push_back(Link(opcode, number))
        self.program.instructions.push_back(chain)
        self.program.cost += len(links) // 2

    def __call__(self, *arrays):
        cdef Call call
        cdef char *outputs[MAX_OUTPUTS]
        cdef uint64_t spans[MAX_RANK + 1]
        if not self.broadcast(arrays, &call) or (self.reduces and call.rank != self.rank):
            return self.fallback(*arrays)
        if call.size == 0 and (self.reduces or has_integers(arrays)):
            return self.fallback(*arrays)
        cdef uint64_t reusable = self.set_layouts(arrays, &call, spans)

        # Every result gets the shape of the whole call, so one that is smaller cannot be made here.
        cdef Py_ssize_t count = self.program.results.size(), k
        cdef int axis, i
        for k in range(count):
            for axis in range(call.rank + 1):
                if not spans[axis] & self.needs[k]:
                    return self.fallback(*arrays)

        cdef tuple results = PyTuple_New(count)
        cdef uint64_t free
        for k in range(self.program.outputs):
            free = reusable & self.donors[k]
            if free:
                i = 0
                while not free >> i & 1:
                    i += 1
                reusable ^= <uint64_t> 1 << i
                array = arrays[i]
            else:
                array = new_array(call.rank, call.shape, self.types[self.program.results[k]])
            outputs[k] = cnp.PyArray_BYTES(<cnp.ndarray> array)
            Py_INCREF(array)
            PyTuple_SET_ITEM(results, k, array)
        call.outputs = outputs
        if self.reduces:
            array = self.reduce(&call)
            Py_INCREF(array)
            PyTuple_SET_ITEM(results, count - 1, array)
        elif call.size:
            run_program(self.program, call, self.threads)
        return results

    cdef reduce(self, Call *call):
        """Run the formula, and return the reduction of its last result."""
        cdef Reduction reduction
        cdef npy_intp shape[MAX_RANK]
        cdef int axis, rank = 0
        reduction.outer = reduction.n = reduction.inner = 1
        for axis in range(call.rank):
            shape[rank] = call.shape[axis]
            if axis < self.first_axis:
                reduction.outer *= call.shape[axis]
            elif axis >= self.end_axis:
                reduction.inner *= call.shape[axis]
            else:
                reduction.n *= call.shape[axis]
                shape[rank] = 1
                rank -= not self.keep_dims
            rank += 1
        reduction.reducer, reduction.type = self.reducer, self.types[self.program.results.back()]
        cdef cnp.ndarray array = new_array(rank, shape, reduction.type)
        reduction.out = cnp.PyArray_BYTES(array)
        reduce_program(self.program, call[0], reduction, self.threads)
        return array

    cdef bint broadcast(self, tuple arrays, Call *call):
        """Set the call's shape. False if the arrays are not ones that the loop can take."""
        cdef int i, axis, rank
        cdef npy_intp size
        cdef npy_intp *target
        if len(arrays) != self.program.inputs:
            return False
        call.rank = 0
        for i in range(self.program.inputs):
            if not cnp.PyArray_CheckExact(arrays[i]):
                return False
            array = <cnp.ndarray> arrays[i]
            if cnp.PyArray_TYPE(array) != self.types[i] or not cnp.PyArray_ISBEHAVED_RO(array):
                return False
            call.rank = max(call.rank, cnp.PyArray_NDIM(array))
        if call.rank > MAX_RANK:
            return False
        for axis in range(call.rank):
            call.shape[axis] = 1
        for i in range(self.program.inputs):
            array = <cnp.ndarray> arrays[i]
            rank = cnp.PyArray_NDIM(array)
            target = &call.shape[call.rank - rank]
            for axis in range(rank):
                size = cnp.PyArray_DIM(array, axis)
                if size == 1:
                    continue
                if target[axis] != 1 and target[axis] != size:
                    return False
                target[axis] = size
        cdef double total = 1
        for axis in range(call.rank):
            total *= call.shape[axis]
        if total > MAX_SIZE:
            return False
        call.size = <npy_intp> total
        return True

    cdef uint64_t set_layouts(self, tuple arrays, Call *call, uint64_t *spans) noexcept:
        """Set each input's layout. Returns the bit set of the inputs that could hold a result.

        `spans[axis]` becomes the bit set of the inputs that have the call's size on that axis, and
        `spans[rank]` that of the inputs that have the call's rank.
        """
        cdef uint64_t reusable = 0, bit
        cdef int i, axis, skipped
        cdef npy_intp size, span
        cdef Input *operand
        for axis in range(call.rank + 1):
            spans[axis] = 0
        for i in range(self.program.inputs):
            array, operand, bit = <cnp.ndarray> arrays[i], &call.inputs[i], <uint64_t> 1 << i
            skipped = call.rank - cnp.PyArray_NDIM(array)
            operand.data, operand.period, span = cnp.PyArray_BYTES(array), 1, 1
            for axis in range(call.rank - 1, -1, -1):
                size = cnp.PyArray_DIM(array, axis - skipped) if axis >= skipped else 1
                span *= call.shape[axis]
                operand.strides[axis] = 0
                if size == call.shape[axis]:
                    spans[axis] |= bit
                if size > 1:
                    operand.strides[axis] = cnp.PyArray_STRIDE(array, axis - skipped)
                    operand.period = span
            if not skipped:
                spans[call.rank] |= bit
            if call.size == 0:
                continue
            if cnp.PyArray_SIZE(array) == call.size and cnp.PyArray_IS_C_CONTIGUOUS(array):
                operand.layout = DENSE
                if not skipped and cnp.PyArray_ISWRITEABLE(array):
                    reusable |= bit
            else:
                operand.layout = SCALAR if operand.period == 1 else GATHERED
                find_runs(call[0], operand[0], self.program.values[i].itemsize)
        return reusable
