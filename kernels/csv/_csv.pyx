# distutils: language = c++
"""Binds the CSV tokenizer and the number parser, which release the GIL for large inputs.

The native code borrows text only from `bytes` objects that an argument or a tuple holds, so another
thread or a finalizer cannot free it meanwhile. That is why strings and targets must be tuples.
"""

cimport numpy as cnp
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_GET_SIZE
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libcpp.memory cimport unique_ptr
from libcpp.string cimport string
from libcpp.string_view cimport string_view
from libcpp.vector cimport vector

from graphs.columns.string_tensor cimport REF_TYPE, StringRef
from kernels.native.parallel cimport import_pool

import numpy as np

cnp.import_array()
import_pool()

cdef extern from "kernels/csv/parallel.h" namespace "hr":
    cpdef enum Fault:
        NO_FAULT, INCOMPLETE, UNCLOSED_QUOTE, TEXT_AFTER_QUOTE, STRAY_CHARACTER, RECORD_TOO_LONG
        WRONG_COUNT, NO_VALUE, MALFORMED, OUT_OF_RANGE, INEXACT
    cpdef enum CellKind:
        KIND_MISSING, KIND_INTEGER, KIND_LONG, KIND_FLOAT, KIND_FRACTION, KIND_GROUPED
        KIND_CODE, KIND_BOOL, KIND_TEXT
    cpdef enum ColumnFlag:
        HAS_DEFAULT, INFERRED

    cppclass Dialect:
        char delimiter
        bint quoting, skip_spaces, keep_empty_rows
        size_t max_bytes
    cppclass NumberFormat:
        char decimal
        string thousands
        bint tensorflow
    cppclass Cell:
        void append_to(string &text) except +
    cppclass Record:
        vector[Cell] cells
        size_t count
        const char *next
        const char *where
        Record(Dialect, size_t keep) except +
        Fault split_line(const char *start, const char *end, bint last) except +
        bint is_blank()
    cppclass Block:
        char kind
        size_t item_size, columns
        const int64_t *sources
        const uint8_t *flags
        const char *defaults
        char *out
        ptrdiff_t row_stride, column_stride
        string text
        vector[ptrdiff_t] lengths
    struct Width:
        size_t least, used, most
    cppclass Failure:
        Fault fault
        const char *where
        size_t cell
        string text
    cppclass ColumnStats:
        int kinds
        size_t numbers, texts, first_text_size
        const char *first_text
        const char *first_missing
    cppclass SkippedRow:
        const char *where
        size_t row
    cppclass Parser:
        vector[Block] blocks
        Failure failure
        SkippedRow first_skipped
        Parser(Dialect, NumberFormat, vector[string], Width) except +
        size_t read_strings(const vector[string_view] &strings, bint partial) except +
        void column_stats(const char *p, const char *end, bint last, vector[ColumnStats] &) except +

    void read_in_parallel(
        Parser &parser, const char *&p, const char *end, bint last, size_t &row, size_t rows,
        size_t count,
    ) except +
    size_t count_line_ends(const char *p, size_t size, char before)
    size_t read_numbers[T](const vector[string_view] &strings, T *out) except +

ctypedef fused number:
    float
    double
    int32_t
    int64_t
    uint32_t
    uint64_t


class ParseError(Exception):
    """Its args: the Fault, the byte offset or string index, the cell's position and its text."""


cdef const char *_address(bytes data, Py_ssize_t offset) except NULL:
    if not 0 <= offset <= len(data):
        raise IndexError("the offset is outside the data")
    return PyBytes_AS_STRING(data) + offset


cdef vector[string_view] _views(tuple strings) except *:
    cdef vector[string_view] views
    views.reserve(len(strings))
    for item in strings:
        if not isinstance(item, bytes):
            raise TypeError("expected bytes")
        views.push_back(string_view(PyBytes_AS_STRING(item), PyBytes_GET_SIZE(item)))
    return views


def count_lines(bytes data not None, Py_ssize_t stop, bint after_cr):
    """The number of line ends in data[:stop]."""
    cdef size_t size = _address(data, stop) - _address(data, 0)
    return count_line_ends(data, size, b"\r" if after_cr else b" ")


def to_numbers(tuple strings not None, number[::1] out not None):
    """Convert as TensorFlow does, up to the first bad string. Return the number converted."""
    cdef vector[string_view] views = _views(strings)
    cdef size_t done = 0
    if out.shape[0] != len(strings):
        raise ValueError("the output has the wrong length")
    if views.size():
        done = read_numbers(views, &out[0])
    return done


cdef class Syntax:
    """How records and their cells are written. Immutable, so threads may share one."""

    cdef Dialect dialect
    cdef NumberFormat format
    cdef vector[string] markers

    def __init__(
        self, bytes delimiter not None, *, bint quoting=True, bint skip_spaces=False,
        size_t max_bytes=2**62, bytes decimal not None=b".", bytes thousands not None=b"",
        markers=(), bint tensorflow=False, bint keep_empty_rows=False,
    ):
        self.dialect.delimiter = <char> ord(delimiter)
        self.dialect.quoting = quoting
        self.dialect.skip_spaces = skip_spaces
        self.dialect.keep_empty_rows = keep_empty_rows
        self.dialect.max_bytes = max_bytes
        self.format.decimal = <char> ord(decimal)
        self.format.thousands = thousands
        self.format.tensorflow = tensorflow
        self.markers = markers

    def split(self, bytes data not None, Py_ssize_t start, bint last, size_t keep):
        """The next record that is not blank, as (start, end, cells), if the data holds it all."""
        cdef const char *base = data
        cdef const char *p = _address(data, start)
        cdef const char *end = base + len(data)
        cdef unique_ptr[Record] owner = unique_ptr[Record](new Record(self.dialect, keep + 1))
        cdef Record *record = owner.get()
        cdef string text
        while p < end:
            fault = record.split_line(p, end, last)
            if fault == INCOMPLETE:
                break
            if fault != NO_FAULT:
                raise ParseError(Fault(fault), record.where - base, record.count, b"")
            if record.is_blank():
                p = record.next
                continue
            if record.count > keep:
                raise ParseError(Fault(WRONG_COUNT), p - base, record.count, b"")
            cells = []
            for i in range(record.cells.size()):
                text.clear()
                record.cells[i].append_to(text)
                cells.append(<bytes> text)
            return p - base, record.next - base, cells
        return None

    def column_stats(self, bytes data not None, Py_ssize_t start, bint last, tuple width):
        """Classify the cells from `start` on. Returns a matrix with a row for each column.

        A row holds the column's CellKind flags, its counts of numbers and of texts, the start and
        end offsets of its first text, and the offset of its first missing cell.
        """
        cdef unique_ptr[Parser] parser = unique_ptr[Parser](self._parser(width))
        cdef const char *base = data
        cdef const char *p = _address(data, start)
        cdef const char *end = base + len(data)
        cdef vector[ColumnStats] columns
        columns.resize(width[1])
        parser.get().column_stats(p, end, last, columns)
        result = np.zeros((columns.size(), 6), np.int64)
        cdef int64_t[:, ::1] rows = result
        for i in range(columns.size()):
            rows[i, 0] = columns[i].kinds
            rows[i, 1] = columns[i].numbers
            rows[i, 2] = columns[i].texts
            if columns[i].texts:
                rows[i, 3] = columns[i].first_text - base
                rows[i, 4] = rows[i, 3] + columns[i].first_text_size
            if columns[i].first_missing:
                rows[i, 5] = columns[i].first_missing - base
        return result

    def read_lines(
        self, bytes data not None, Py_ssize_t start, bint last, tuple width, tuple targets,
        list owners not None, size_t row, size_t rows, size_t threads=1,
    ):
        """Fill the targets from `row` up to `rows`. Return the offset and the row reached.

        The third result is None, or the offset and the row at which it first skipped empty cells.
        """
        cdef unique_ptr[Parser] owner = unique_ptr[Parser](self._parser(width))
        cdef Parser *parser = owner.get()
        cdef const char *base = data
        cdef const char *p = _address(data, start)
        cdef const char *end = base + len(data)
        cdef size_t first = row
        _set_targets(parser, targets, rows)
        read_in_parallel(parser[0], p, end, last, row, rows, threads)
        if parser.failure.fault != NO_FAULT:
            raise _parse_error(parser, parser.failure.where - base)
        _pack_strings(parser, targets, owners, first, row)
        skipped = None
        if parser.first_skipped.where:
            skipped = parser.first_skipped.where - base, parser.first_skipped.row
        return p - base, row, skipped

    def read_strings(
        self, tuple strings not None, size_t count, bint partial, tuple targets,
        list owners not None,
    ):
        """Fill the targets from strings of `count` cells each, or at least that if `partial`."""
        cdef unique_ptr[Parser] owner = unique_ptr[Parser](self._parser((count, count, count)))
        cdef Parser *parser = owner.get()
        cdef vector[string_view] views = _views(strings)
        cdef size_t done
        _set_targets(parser, targets, views.size())
        done = parser.read_strings(views, partial)
        if parser.failure.fault != NO_FAULT:
            raise _parse_error(parser, done)
        _pack_strings(parser, targets, owners, 0, done)

    cdef Parser *_parser(self, tuple width) except NULL:
        least, used, most = width
        if most < 1:
            raise ValueError("a record has at least one cell")
        return new Parser(self.dialect, self.format, self.markers, Width(least, used, most))


cdef object _parse_error(Parser *parser, Py_ssize_t place):
    cdef Failure *failure = &parser.failure
    return ParseError(Fault(failure.fault), place, failure.cell, <bytes> failure.text)


cdef const void *_column_data(cnp.ndarray array, int type_number, size_t size) except? NULL:
    if not (
        cnp.PyArray_ISCARRAY_RO(array)
        and cnp.PyArray_EquivTypenums(cnp.PyArray_TYPE(array), type_number)
        and <size_t> cnp.PyArray_SIZE(array) == size
    ):
        raise ValueError("expected a plain vector with an entry for each column")
    return cnp.PyArray_DATA(array)


cdef int _set_targets(Parser *parser, tuple targets, size_t rows) except -1:
    """Point the parser at arrays. Each target is (out, sources, flags, defaults).

    For text, `out` gets the refs of packed strings, and `defaults` holds objects.
    """
    cdef bint is_text
    cdef cnp.ndarray out
    cdef Block *block
    parser.blocks.resize(len(targets))
    for i in range(len(targets)):
        out, sources, flags, defaults = <tuple?> targets[i]
        is_text = cnp.PyArray_TYPE(out) == REF_TYPE
        if not (
            (is_text or (out.dtype.kind in "biuf" and cnp.PyArray_ITEMSIZE(out) <= 8))
            and cnp.PyArray_ISBEHAVED(out)
            and out.ndim == 2
            and <size_t> out.shape[0] >= rows
        ):
            raise ValueError("expected a writable 2-D array with room for the rows")
        block = &parser.blocks[i]
        block.kind = <char> ord("O" if is_text else out.dtype.kind)
        block.item_size = cnp.PyArray_ITEMSIZE(out)
        block.columns = out.shape[1]
        block.sources = <const int64_t *> _column_data(sources, cnp.NPY_INT64, block.columns)
        block.flags = <const uint8_t *> _column_data(flags, cnp.NPY_UINT8, block.columns)
        block.defaults = <const char *> _column_data(
            defaults, cnp.NPY_OBJECT if is_text else cnp.PyArray_TYPE(out), block.columns
        )
        block.out = <char *> cnp.PyArray_DATA(out)
        block.row_stride = out.strides[0]
        block.column_stride = out.strides[1]
    return 0


cdef int _pack_strings(
    Parser *parser, tuple targets, list owners, size_t first, size_t stop
) except -1:
    """Write the refs of the text cells. What they point into joins `owners`."""
    cdef Block *block
    cdef bytes cells, default
    cdef const char *text
    cdef const ptrdiff_t *length
    cdef StringRef *out
    cdef size_t row, column
    for i in range(len(targets)):
        block = &parser.blocks[i]
        if block.kind != b"O":
            continue
        cells, defaults = <bytes> block.text, tuple(targets[i][3])
        owners.append((cells, defaults))
        text, length = cells, block.lengths.data()
        for row in range(first, stop):
            for column in range(block.columns):
                out = <StringRef *> (
                    block.out + row * block.row_stride + column * block.column_stride
                )
                if length[0] < 0:
                    default = <bytes?> defaults[column]
                    out[0] = StringRef(PyBytes_AS_STRING(default), PyBytes_GET_SIZE(default))
                else:
                    out[0] = StringRef(text, length[0])
                    text += length[0]
                length += 1
    return 0
