# distutils: language = c++
"""Lays out the columns that examples.h parses as dense, sparse and ragged tensors."""

cimport cython
cimport numpy as cnp
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_GET_SIZE
from cpython.object cimport PyObject
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint32_t
from libc.string cimport memcpy
from libcpp.string cimport string
from libcpp.vector cimport vector

from graphs.columns.string_tensor cimport REF_TYPE, StringRef
from kernels.native.arrays cimport MAX_RANK, new_vector
from kernels.native.parallel cimport import_pool

from ...graphs.columns.packed import PackedStrings, packed

cnp.import_array()
import_pool()

cdef extern from "kernels/example/examples.h" namespace "hr":
    cpdef enum Kind:
        BYTES, FLOATS, INTS

    cpdef enum Layout:
        FIXED, PADDED, SPARSE, RAGGED

    cpdef enum Fault:
        NO_FAULT, BAD_EXAMPLE, BAD_FEATURE, WRONG_KIND, WRONG_COUNT, MISSING, BAD_DEFAULT

    cdef struct Span:
        const char *at
        const char *end

    cdef struct Wanted:
        Kind kind
        Layout layout
        bint is_list
        Py_ssize_t stride

    cdef cppclass Column:
        bint required
        vector[Span] strings
        vector[uint32_t] floats
        vector[int64_t] ints, row_ends, list_ends
        Py_ssize_t size()

    cdef cppclass Failure:
        Fault fault
        Py_ssize_t example, feature, step, found

    cdef cppclass ExampleParser:
        vector[Wanted] wanted
        bint sequences
        void add(string, Kind, Layout, bint, Py_ssize_t) except +
        Failure parse(vector[Span] &, bint, vector[Column] &, int threads) except +


class ParseError(Exception):
    """The arguments are a Fault, the example, the feature, the step and what was found."""


cdef inline int _type_number(Kind kind) noexcept:
    return REF_TYPE if kind == BYTES else cnp.NPY_FLOAT32 if kind == FLOATS else cnp.NPY_INT64


cdef inline Span _span(PyObject *item) noexcept:
    cdef Span span
    span.at = PyBytes_AS_STRING(<object> item)
    span.end = span.at + PyBytes_GET_SIZE(<object> item)
    return span


cdef inline int64_t _start(vector[int64_t] &ends, Py_ssize_t row) noexcept:
    return ends[row - 1] if row else 0


cdef int64_t _longest(vector[int64_t] &ends) noexcept:
    cdef int64_t longest = 0
    cdef size_t row
    for row in range(ends.size()):
        longest = max(longest, ends[row] - _start(ends, row))
    return longest


cdef struct Writer:
    # Appends to a new array.
    Kind kind
    Column *column
    char *to


cdef inline void _begin(Writer *writer, Kind kind, Column *column, cnp.ndarray out) noexcept:
    writer.kind, writer.column, writer.to = kind, column, cnp.PyArray_BYTES(out)


cdef inline void _write_ref(Writer *writer, StringRef ref) noexcept:
    (<StringRef *> writer.to)[0] = ref
    writer.to += sizeof(StringRef)


cdef inline void _write_numbers(Writer *writer, const void *source, Py_ssize_t count) noexcept:
    cdef Py_ssize_t size = count * (4 if writer.kind == FLOATS else 8)
    memcpy(writer.to, source, size)
    writer.to += size


cdef int _write_values(Writer *writer, Py_ssize_t start, Py_ssize_t stop) except -1:
    cdef Py_ssize_t i
    cdef Span text
    if start == stop:
        return 0
    if writer.kind == FLOATS:
        _write_numbers(writer, &writer.column.floats[start], stop - start)
    elif writer.kind == INTS:
        _write_numbers(writer, &writer.column.ints[start], stop - start)
    else:
        for i in range(start, stop):
            text = writer.column.strings[i]
            _write_ref(writer, StringRef(text.at, text.end - text.at))
    return 0


cdef int _write_default(Writer *writer, cnp.ndarray default, Py_ssize_t count) except -1:
    """`count` values: all of the default's, or its only one again and again."""
    cdef Py_ssize_t i, step = cnp.PyArray_SIZE(default) > 1
    cdef void *source = cnp.PyArray_DATA(default)
    if writer.kind == BYTES:
        for i in range(count):
            _write_ref(writer, (<StringRef *> source)[i * step])
    elif step:
        _write_numbers(writer, source, count)
    elif writer.kind == FLOATS:
        for i in range(count):
            (<uint32_t *> writer.to)[i] = (<uint32_t *> source)[0]
        writer.to += 4 * count
    else:
        for i in range(count):
            (<int64_t *> writer.to)[i] = (<int64_t *> source)[0]
        writer.to += 8 * count
    return 0


cdef cnp.ndarray _values(Kind kind, Column *column):
    cdef cnp.ndarray out = new_vector(column.size(), _type_number(kind))
    cdef Writer writer
    _begin(&writer, kind, column, out)
    _write_values(&writer, 0, column.size())
    return out


cdef cnp.ndarray _splits(vector[int64_t] &ends, bint narrow):
    cdef cnp.ndarray out = new_vector(ends.size() + 1, cnp.NPY_INT32 if narrow else cnp.NPY_INT64)
    cdef size_t row
    if narrow and _start(ends, ends.size()) > INT32_MAX:
        raise ValueError("a ragged feature has too many values for row splits of int32")
    for row in range(ends.size() + 1):
        if narrow:
            (<int32_t *> cnp.PyArray_DATA(out))[row] = <int32_t> _start(ends, row)
        else:
            (<int64_t *> cnp.PyArray_DATA(out))[row] = _start(ends, row)
    return out


cdef cnp.ndarray _lengths(vector[int64_t] &ends, bint batched):
    cdef cnp.npy_intp row, count = ends.size()
    cdef cnp.ndarray out = cnp.PyArray_SimpleNew(batched, &count, cnp.NPY_INT64)
    for row in range(count):
        (<int64_t *> cnp.PyArray_DATA(out))[row] = ends[row] - _start(ends, row)
    return out


cdef cnp.ndarray _sparse_indices(Column *column, bint is_list, bint batched):
    cdef cnp.npy_intp[2] dims = [column.size(), batched + is_list + 1]
    cdef cnp.ndarray out = cnp.PyArray_SimpleNew(2, dims, cnp.NPY_INT64)
    cdef int64_t *to = <int64_t *> cnp.PyArray_DATA(out)
    cdef int64_t row, i, example = 0, step = 0
    for row in range(<int64_t> column.row_ends.size()):
        if is_list:
            while column.list_ends[example] <= row:
                example += 1
            step = row - _start(column.list_ends, example)
        else:
            example = row
        for i in range(column.row_ends[row] - _start(column.row_ends, row)):
            # An index that the tensor lacks is overwritten by the next.
            to[0] = example
            to[batched] = step
            to[batched + is_list] = i
            to += batched + is_list + 1
    return out


cdef cnp.ndarray _sparse_shape(Column *column, bint is_list, bint batched, Py_ssize_t count):
    cdef cnp.ndarray out = new_vector(batched + is_list + 1, cnp.NPY_INT64)
    cdef int64_t *to = <int64_t *> cnp.PyArray_DATA(out)
    to[0] = count
    to[batched] = _longest(column.list_ends)
    to[batched + is_list] = _longest(column.row_ends)
    return out


@cython.final
cdef class _Target:
    """What laying out one feature needs besides its `Wanted`."""

    cdef vector[cnp.npy_intp] dims
    cdef vector[Py_ssize_t] outputs
    cdef Py_ssize_t default_index
    cdef bint required, narrow
    cdef cnp.ndarray padding

    cdef bint fits(self, cnp.ndarray default, Layout layout) noexcept:
        cdef size_t axis
        if layout == PADDED:
            return cnp.PyArray_SIZE(default) == 1
        if cnp.PyArray_SIZE(default) == 0:
            return True
        if <size_t> cnp.PyArray_NDIM(default) != self.dims.size():
            return False
        for axis in range(self.dims.size()):
            if cnp.PyArray_DIM(default, axis) != self.dims[axis]:
                return False
        return True


cdef cnp.ndarray _dense(
    Wanted *wanted, _Target target, Column *column, cnp.ndarray default, bint batched,
    Py_ssize_t count,
):
    cdef cnp.npy_intp[MAX_RANK] dims
    cdef Py_ssize_t example, start = 0, stop, rank = batched, width = wanted.stride
    cdef cnp.npy_intp size
    cdef Writer writer
    dims[0] = count
    if wanted.is_list or wanted.layout == PADDED:
        if wanted.is_list:
            dims[rank] = _longest(column.list_ends)
        else:
            dims[rank] = _longest(column.row_ends) // max(width, 1)
        width *= dims[rank]
        rank += 1
    for size in target.dims:
        dims[rank] = size
        rank += 1
    cdef cnp.ndarray out = cnp.PyArray_SimpleNew(rank, dims, _type_number(wanted.kind))
    _begin(&writer, wanted.kind, column, out)
    if column.size() == cnp.PyArray_SIZE(out):
        _write_values(&writer, 0, column.size())
        return out
    for example in range(count):
        if wanted.is_list:
            stop = column.list_ends[example] * wanted.stride
        else:
            stop = column.row_ends[example]
        _write_values(&writer, start, stop)
        if stop - start < width:
            _write_default(&writer, default, width - (stop - start))
        start = stop
    return out


@cython.final
cdef class Parser:
    """Parses the given `features.Feature`s. Threads may share it."""

    cdef ExampleParser parser
    cdef list targets
    cdef Py_ssize_t output_count
    cdef readonly tuple features

    def __cinit__(self, features, bint sequences):
        cdef _Target target
        self.parser.sequences = sequences
        self.features, self.targets = tuple(features), []
        for feature in self.features:
            if len(feature.dims) > MAX_RANK - 2:
                raise ValueError(f"a feature cannot have {len(feature.dims)} dimensions")
            target = _Target()
            target.dims, target.outputs = feature.dims, feature.outputs
            target.default_index, target.required = feature.default, feature.required
            target.narrow, target.padding = feature.narrow_splits, feature.padding
            self.targets.append(target)
            self.output_count += len(feature.outputs)
            self.parser.add(
                feature.key, feature.kind, feature.layout, feature.is_list, feature.stride
            )

    def parse(self, cnp.ndarray serialized not None, tuple defaults not None, int threads):
        """The outputs for a vector of examples, or without the batch axis for a scalar.

        Strings are packed, in the examples' own memory.
        """
        cdef bint batched = cnp.PyArray_NDIM(serialized) > 0
        cdef vector[Span] examples
        cdef vector[Column] columns
        cdef Py_ssize_t f, count
        cdef _Target target
        cdef Wanted *wanted
        cdef Column *column
        cdef cnp.ndarray default
        # The list keeps the examples alive, whatever another thread assigns to the array.
        cdef list held = serialized.tolist() if batched else [serialized.item()]
        cdef list fillers = [], outputs = [None] * self.output_count

        count = len(held)
        examples.reserve(count)
        for item in held:
            if not isinstance(item, bytes):
                raise ValueError(f"example {examples.size()} is not a string")
            examples.push_back(_span(<PyObject *> item))

        columns.resize(len(self.targets))
        for f in range(len(self.targets)):
            target, wanted = <_Target> self.targets[f], &self.parser.wanted[f]
            default, columns[f].required = target.padding, target.required
            if target.default_index >= 0:
                default = cnp.PyArray_FROM_OTF(
                    defaults[target.default_index],
                    cnp.NPY_OBJECT if wanted.kind == BYTES else _type_number(wanted.kind),
                    cnp.NPY_ARRAY_IN_ARRAY,
                )
                if not target.fits(default, wanted.layout):
                    raise ParseError(BAD_DEFAULT, 0, f, 0, list((<object> default).shape))
                columns[f].required = cnp.PyArray_SIZE(default) == 0
            if wanted.kind == BYTES and default is not None:
                held.append(packed(default))
                default = held[len(held) - 1].refs
            fillers.append(default)

        cdef Failure failure = self.parser.parse(examples, batched, columns, threads)
        if failure.fault != NO_FAULT:
            raise ParseError(
                failure.fault, failure.example, failure.feature, failure.step, failure.found
            )

        for f in range(len(self.targets)):
            target, wanted, column = <_Target> self.targets[f], &self.parser.wanted[f], &columns[f]
            if wanted.layout == SPARSE:
                outputs[target.outputs[0]] = _sparse_indices(column, wanted.is_list, batched)
                outputs[target.outputs[1]] = _values(wanted.kind, column)
                outputs[target.outputs[2]] = _sparse_shape(column, wanted.is_list, batched, count)
            elif wanted.layout == RAGGED:
                outputs[target.outputs[0]] = _values(wanted.kind, column)
                splits = _splits(column.row_ends, target.narrow)
                # TensorFlow gives no row splits for a scalar Example.
                has_splits = batched or self.parser.sequences
                outputs[target.outputs.back()] = splits if has_splits else splits[:0]
                if wanted.is_list:
                    outputs[target.outputs[1]] = _splits(column.list_ends, target.narrow)
            else:
                default = <cnp.ndarray> fillers[f]
                outputs[target.outputs[0]] = _dense(wanted, target, column, default, batched, count)
                if target.outputs.size() > 1:
                    outputs[target.outputs[1]] = _lengths(column.list_ends, batched)
            if wanted.kind == BYTES:
                port = target.outputs[wanted.layout == SPARSE]
                outputs[port] = PackedStrings(outputs[port], held)
        return outputs
