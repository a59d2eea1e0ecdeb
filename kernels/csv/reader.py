"""Reads batches of rows from CSV files."""

from __future__ import annotations

import copy
import os
import re
import threading
import warnings
import weakref
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...graphs.columns.packed import REF, PackedStrings, stored_as, unpacked
from ...graphs.support.errors import FailedPreconditionError, InvalidArgumentError, OpError
from ...graphs.support.messages import listing
from ...graphs.types.dtypes import Array, DType, string
from ..common.sources import file_size, label
from ._csv import ColumnFlag, Fault, ParseError, Syntax
from .byte_window import MAX_CHUNK_BYTES, CsvInput, shared_pipe_error
from .dtype_inference import choose_decimal
from .file import CsvFile
from .messages import cell_advice, conversion_fault, quote_cell
from .options import Columns, CsvOptions

# This many cells are allocated up front. Beyond that, a batch grows as its rows arrive.
_PREALLOCATED_CELLS = 2**20
_TAIL_BYTES = 2**12
# A thread takes about a tenth as long to start as this many bytes take to read.
_BYTES_PER_THREAD = 2**17
_TOTAL_ROW = re.compile(rb'(?i)[\r\n][,;\t ]*"?((?:grand )?totals?):?"?[,;\t][^\r\n]*[\s,;]*\Z')


class _Group(NamedTuple):
    """The columns of one dtype, which share a 2-D array."""

    dtype: DType
    members: list[int]
    flags: Array
    defaults: Array


class _Cursor(NamedTuple):
    file: CsvFile
    syntax: Syntax
    decimal: str
    positions: list[int]
    sources: list[Array]


class CsvReader:
    """A cursor over the rows of some files. Threads may share it, and each gets whole batches.

    A batch is a list with a vector for each column, or with `stack` a list of one 2-D array.
    """

    def __init__(
        self,
        paths: Sequence[str],
        columns: Columns,
        options: CsvOptions,
        batch_size: int,
        stack: bool,
        threads: int,
    ) -> None:
        self._paths = paths
        self._columns = columns
        self._options = options
        self._batch_size = batch_size
        self._stack = stack
        self._threads = threads
        self._groups = [_group(columns, dtype) for dtype in columns.by_dtype]
        self._capacity = max(1, _PREALLOCATED_CELLS // len(columns.names))
        self._opened = 0
        self._finished_bytes = 0
        self._input: CsvInput | None = None
        self._cursor: _Cursor | None = None
        self._tail = b""
        self._failure: OpError | None = None
        self._lock = threading.Lock()
        # The line of this file's first skipped row of empty cells, until data follows it.
        self._skipped_line: int | None = None
        self._warned_of_skip = False
        _READERS.add(self)

    def read(self, packed: Collection[int] = ()) -> list[Any] | None:
        """The next batch, or None at the end. A failure repeats, so that no row is skipped.

        The strings at the positions `packed` of the batch are left so.
        """
        with self._lock:
            if self._failure is not None:
                raise copy.copy(self._failure)
            try:
                return self._read(packed)
            except BaseException as error:
                lost = FailedPreconditionError("an earlier read was interrupted within a batch")
                self._failure = copy.copy(error) if isinstance(error, OpError) else lost
                self._close_file()
                raise

    def close(self) -> None:
        self._failure = FailedPreconditionError("the CSV reader is closed")
        # A thread that is waiting on a pipe must not hold up the caller. It closes its own file.
        if self._lock.acquire(blocking=False):
            try:
                self._close_file()
            finally:
                self._lock.release()

    def after_fork(self) -> None:
        """In a child process, go on from the same row if that leaves the parent's rows alone."""
        source = self._input
        if source is not None and source.raw.size is None:
            self._failure = shared_pipe_error(source.path)
            # Closing it could wait for a thread that only the parent has.
            self._input = self._cursor = None
        elif self._lock.locked():
            self._failure = FailedPreconditionError(
                "the process was forked while another thread read a batch of CSV rows; "
                "open a new session or loop in the child"
            )
        self._lock = threading.Lock()

    @property
    def bytes_read(self) -> int:
        """How far the files have been read, in bytes as they are stored."""
        source = self._input
        return self._finished_bytes + (source.raw.offset if source else 0)

    def total_bytes(self) -> int | None:
        """What `bytes_read` will reach, or None if one of the files is a pipe."""
        sizes = [file_size(path) for path in self._paths]
        return None if None in sizes else sum(filter(None, sizes))

    def _read(self, packed: Collection[int]) -> list[Any] | None:
        blocks: list[Array] = []
        owners: list[object] = []
        row = capacity = 0
        while row < self._batch_size and (cursor := self._cursor or self._open_next()):
            if row == capacity:
                capacity = min(self._batch_size, max(self._capacity, 2 * capacity))
                self._capacity = max(self._capacity, capacity)
                blocks = self._allocate(capacity, blocks, row)
            row = self._fill(cursor, blocks, owners, row, capacity)
            if self._failure is not None:
                raise copy.copy(self._failure)
        if row == 0:
            return None
        if 2 * row < capacity:
            blocks = self._allocate(row, blocks, row)
        if self._stack:
            return [_finished(blocks[0][:row], owners, 0 in packed)]
        batch: list[Any] = [None] * len(self._columns.names)
        for group, block in zip(self._groups, blocks, strict=True):
            mixed = block.dtype == REF and any(member in packed for member in group.members)
            columns = _finished(block[:row].T, owners, mixed)
            for member, column in zip(group.members, columns, strict=True):
                batch[member] = unpacked(column) if mixed and member not in packed else column
        return batch

    def _allocate(self, capacity: int, old: list[Array], rows: int) -> list[Array]:
        """New blocks that start with the first `rows` of the old. Each result is contiguous."""
        blocks = [
            np.empty(
                (capacity, len(group.members)),
                stored_as(group.dtype.dtype),
                "C" if self._stack else "F",
            )
            for group in self._groups
        ]
        for block, previous in zip(blocks, old, strict=False):
            block[:rows] = previous[:rows]
        return blocks

    def _fill(
        self, cursor: _Cursor, blocks: list[Array], owners: list[object], row: int, capacity: int
    ) -> int:
        """Parse buffered rows into `blocks`, and buffer more if needed. Returns the next row."""
        source = cursor.file.input
        targets = tuple(
            (block, sources, group.flags, group.defaults)
            for block, sources, group in zip(blocks, cursor.sources, self._groups, strict=True)
        )
        wanted = min(len(source.data) - source.position, (capacity - row) * cursor.file.row_bytes)
        threads = min(self._threads, int(wanted // _BYTES_PER_THREAD))
        width, first = cursor.file.width, row
        try:
            source.position, row, skipped = cursor.syntax.read_lines(
                source.data,
                source.position,
                source.last,
                width,
                targets,
                owners,
                row,
                capacity,
                threads,
            )
        except ParseError as error:
            raise self._explain(cursor, error) from None
        if not self._warned_of_skip:
            self._warn_of_skip(source, skipped, first, row)
        if row < capacity and source.last:
            self._warn_of_total(source)
            self._close_file()
        elif row < capacity:
            passed = source.data[max(0, source.position - _TAIL_BYTES) : source.position]
            self._tail = (self._tail + passed)[-_TAIL_BYTES:]
            source.advance()
        return row

    def _open_next(self) -> _Cursor | None:
        if self._opened == len(self._paths):
            return None
        columns = self._columns
        self._input = CsvInput(self._paths[self._opened], self._options.encoding)
        self._opened += 1
        self._tail, self._skipped_line = b"", None
        file = CsvFile(self._input, self._options, tuple(dict.fromkeys(columns.names)))
        positions = file.find(columns.names)
        if columns.complete and len(file.names) > len(positions):
            extra = [file.names[i] for i in sorted(set(range(len(file.names))) - set(positions))]
            raise file.header_error(
                f"the first file has no column {listing(extra)}; choose the columns with columns="
            )
        numeric = [
            positions[member]
            for group in self._groups
            if group.dtype.kind in "iuf"
            for member in group.members
        ]
        decimal = choose_decimal(file, numeric, declared=True)
        every = np.array(positions, np.int64)
        sources = [every[group.members] for group in self._groups]
        self._capacity = max(
            self._capacity, int((self._input.raw.size or 0) / file.row_bytes * 1.1) + 2
        )
        batch_bytes = min(self._batch_size * file.row_bytes, MAX_CHUNK_BYTES)
        if self._threads > 1 and batch_bytes >= 2 * _BYTES_PER_THREAD:
            self._input.min_chunk = max(self._input.min_chunk, batch_bytes)
        self._cursor = _Cursor(file, file.syntax(decimal), decimal, positions, sources)
        return self._cursor

    def _close_file(self) -> None:
        source, self._input, self._cursor = self._input, None, None
        if source is not None:
            self._finished_bytes += source.raw.offset
            source.close()

    def _explain(self, cursor: _Cursor, error: ParseError) -> OpError:
        fault, offset, position, cell = error.args
        if fault < Fault.NO_VALUE:
            return cursor.file.record_error(error)
        place = cursor.file.input.place(offset, cursor.file.column(position))
        dtype = self._columns.dtypes[cursor.positions.index(position)]
        if fault == Fault.NO_VALUE:
            return InvalidArgumentError(
                f"{place}: the value is missing ({quote_cell(cell)}), and {dtype} has no NaN; "
                "give the column a value in defaults=, or a float dtype in columns="
            )
        advice = cell_advice(fault, cell, dtype, cursor.decimal, self._columns.inferred)
        return InvalidArgumentError(f"{place}: {conversion_fault(fault, cell, dtype)}; {advice}")

    def _warn_of_skip(
        self, source: CsvInput, skipped: tuple[int, int] | None, first: int, stop: int
    ) -> None:
        """Warn if the rows just read, `first` to `stop`, include one after a skipped row.

        Spreadsheets end a table with rows of empty cells, so those at the end get no warning.
        """
        if skipped and self._skipped_line is None:
            offset, first = skipped
            self._skipped_line = source.line_at(offset)
        if self._skipped_line is not None and stop > first:
            self._warned_of_skip = True
            warnings.warn(
                f"{label(source.path)}, line {self._skipped_line}: a row of empty cells is "
                "skipped, as are any later ones; set keep_empty_rows=True to read them as "
                "missing values",
                stacklevel=2,
            )

    def _warn_of_total(self, source: CsvInput) -> None:
        total = _TOTAL_ROW.search((self._tail + source.data[-_TAIL_BYTES:])[-_TAIL_BYTES:])
        if total and len(self._columns.by_dtype.keys() - {string}):
            line = source.line_at(len(source.data)) - len(total[0][1:].splitlines())
            line += not total[0].endswith((b"\r", b"\n"))
            warnings.warn(
                f"{label(source.path)}, line {line}: the last row is labelled "
                f"{quote_cell(total[1])}, and is read as data; remove it if it sums the rows above",
                stacklevel=2,
            )


_READERS: weakref.WeakSet[CsvReader] = weakref.WeakSet()


def _after_fork() -> None:
    for reader in _READERS:
        reader.after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def _finished(block: Array, owners: object, packed: bool) -> Any:
    if block.dtype != REF:
        return block
    strings = PackedStrings(block, owners)
    return strings if packed else unpacked(strings)


def _group(columns: Columns, dtype: DType) -> _Group:
    members = columns.by_dtype[dtype]
    given = [columns.defaults[member] for member in members]
    filler = np.nan if dtype.is_floating else 0
    defaults = np.array([filler if value is None else value for value in given], dtype.dtype)
    has_default = np.array([value is not None for value in given]) | dtype.is_floating
    flags = has_default * ColumnFlag.HAS_DEFAULT + columns.inferred * ColumnFlag.INFERRED
    return _Group(dtype, members, flags.astype(np.uint8), defaults)
