"""Opens one CSV file and works out its layout from its first records.

What the options leave open is detected where the file allows only one reading. Otherwise the error
names the option to set.
"""

from __future__ import annotations

import codecs
import re
from collections.abc import Sequence

from ...graphs.support.errors import InvalidArgumentError, OpError, ResourceExhaustedError
from ...graphs.support.messages import brief, counted, listing, suggestion
from ..common.sources import label
from ._csv import Fault, ParseError, Syntax
from .byte_window import CsvInput
from .header_detection import Row, header_below, is_data, is_padded, is_split_decimal, regularity
from .messages import SPLIT_FAULTS
from .options import (
    MAX_COLUMNS,
    MAX_RECORD_BYTES,
    CsvOptions,
    is_unicode,
    match_names,
    normalize_name,
)

PROBE_RECORDS = 30
_PROBE_BYTES = 2**16
_CHUNK_ROWS = 4
_DELIMITERS = ",;\t|"
# Excel's way to name the delimiter. A spreadsheet that saves the line again pads it with cells.
_SEP_LINE = re.compile(rb'(?i)"?sep=(\\t|[^"\r\n]|[^"\r\n\w]{2,4}?)"?(?:[,;\t]*| *)[\r\n]')


class CsvFile:
    """An open file whose input is positioned at its first row of data.

    `wanted` are the names that the caller needs, which show where the header is.
    """

    def __init__(self, source: CsvInput, options: CsvOptions, wanted: Sequence[str] = ()) -> None:
        self.input = source
        self.options = options
        self.names: list[str] = []
        self.width = (1, 1, 1)
        self.row_bytes = 1
        self.skip_spaces = bool(options.skip_spaces)
        self._wanted = wanted if options.header is not False and not options.names else ()
        self._header_start = 0
        candidates = self._skip_preamble()
        self.delimiter, rows, first = self._find_table(candidates)
        if options.skip_spaces is None and is_padded(rows[first:], source.data, self.delimiter):
            self.skip_spaces = True
        self._read_header(rows[first:], wanted)
        # The record that a chunk cuts short is split twice, so a chunk should hold several.
        source.min_chunk = min(_CHUNK_ROWS * self.row_bytes, options.max_record_bytes)

    def syntax(self, decimal: str = ".") -> Syntax:
        return Syntax(
            self.delimiter.encode(),
            quoting=self.options.quoting,
            skip_spaces=self.skip_spaces,
            max_bytes=self.options.max_record_bytes,
            keep_empty_rows=self.options.keep_empty_rows,
            decimal=decimal.encode(),
            thousands=(self.options.thousands or "").encode(),
            markers=[marker.strip().encode() for marker in self.options.missing],
        )

    def column(self, position: int) -> str:
        known = position < len(self.names)
        return f"column {brief(self.names[position]) if known else position + 1}"

    def find(self, wanted: Sequence[str]) -> list[int]:
        """The position of each wanted column in this file's records."""
        found = match_names(wanted, self.names)
        if min(found, default=0) >= 0:
            return found
        absent = [name for name, position in zip(wanted, found, strict=True) if position < 0]
        key = normalize_name(absent[0])
        copies = [name for name in self.names if normalize_name(re.sub(r"#\d+$", "", name)) == key]
        if len(copies) > 1:
            raise self.header_error(
                f"more than one column is named {brief(absent[0])}; in columns=, ask for one of "
                f"{listing(copies)}, or rename them all with names="
            )
        advice = suggestion(absent[0], self.names)
        if not is_unicode("".join(self.names)):
            advice = "; the header is not UTF-8, so set encoding=, such as encoding='cp1252'"
        elif not advice:
            advice = "; if that is not the header, set skip_rows=, delimiter= or header=False"
        raise self.header_error(
            f"there is no column {listing(absent)} among {listing(self.names)}{advice}"
        )

    def header_error(self, message: str) -> InvalidArgumentError:
        return InvalidArgumentError(f"{self.input.place(self._header_start)}: {message}")

    def record_error(self, error: ParseError) -> OpError:
        """The error for a record that cannot be split into this file's columns."""
        fault, offset, cell, _ = error.args
        if fault == Fault.WRONG_COUNT:
            return self._count_error(offset, cell)
        place = self.input.place(offset, self.column(cell))
        if fault == Fault.RECORD_TOO_LONG:
            quoted = self.options.quoting and self.input.data.startswith(b'"', offset)
            return ResourceExhaustedError(
                f"{place}: the record is longer than max_record_bytes="
                f"{self.options.max_record_bytes:_}"
                + ("; the quote that opens here may never be closed" if quoted else "")
            )
        return InvalidArgumentError(
            f"{place}: {SPLIT_FAULTS[fault]} (set quoting=False if quotes are ordinary text)"
        )

    def _count_error(self, offset: int, count: int) -> OpError:
        if not self.names:
            message = f"{count:,} columns are more than the limit of {MAX_COLUMNS:,}"
            return ResourceExhaustedError(f"{self.input.place(offset)}: {message}")
        expected = len(self.names)
        if count < expected:
            detail = f"it ends before {self.column(count)}"
        elif (expected, count, self.delimiter) == (1, 2, ","):
            detail = "set decimal=',' if the comma is a decimal mark, or put the cell in quotes"
        else:
            detail = (
                f"it goes on after {self.column(expected - 1)}. A cell that holds "
                f"{self.delimiter!r} must be in quotes; set skip_spaces=True if spaces come before "
                "the quotes, skip_rows= if there is a title, or delimiter= if that is wrong"
            )
        return InvalidArgumentError(
            f"{self.input.place(offset)}: the row has {counted(count, 'cell')}, "
            f"but the file has {counted(expected, 'column')}: {detail}"
        )

    def _skip_preamble(self) -> str:
        """Skip what comes before the table. Returns the delimiters that the file might use."""
        source, options = self.input, self.options
        source.require(16)
        if source.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise self.header_error("this is a workbook or a zip archive; save it as CSV")
        if source.data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise self.header_error("the file is in UTF-16; set encoding='utf-16'")
        if source.data.startswith(codecs.BOM_UTF8):
            source.position = len(codecs.BOM_UTF8)
        declared = _SEP_LINE.match(source.data, source.position)
        mark = declared[1].replace(rb"\t", b"\t").decode(errors="replace") if declared else ""
        if len(mark) > 1 or not mark.isascii():
            if not (options.delimiter or options.skip_rows):
                raise self.header_error(
                    f"the file names {mark!r} as its delimiter, but only one ASCII character can "
                    "be that; save it with another, or set delimiter= if the line is wrong"
                )
            mark = ""
        source.skip_lines(options.skip_rows or bool(declared))
        return options.delimiter or mark or _DELIMITERS

    def _probe(self, delimiter: str) -> tuple[list[Row], ParseError | None]:
        """Split the first records by `delimiter`. Returns them, and any error that stopped it."""
        source, limit = self.input, self.options.max_record_bytes
        syntax = Syntax(
            delimiter.encode(),
            quoting=self.options.quoting,
            skip_spaces=self.skip_spaces,
            max_bytes=limit,
        )
        rows: list[Row] = []
        start = source.position
        while len(rows) < PROBE_RECORDS:
            try:
                found = syntax.split(source.data, start, source.last, MAX_COLUMNS)
            except ParseError as error:
                return rows, error
            if found is None:
                if source.last or len(source.data) - start > limit + MAX_RECORD_BYTES:
                    break
                source.extend()
                continue
            rows.append(Row(*found))
            start = rows[-1].end
            settled = len(rows) > 1 and len(rows[-1].cells) == len(rows[-2].cells)
            if settled and start - source.position > _PROBE_BYTES:
                break
        return rows, None

    def _find_table(self, candidates: str) -> tuple[str, list[Row], int]:
        """The delimiter, the first records under it, and which of them starts the table."""
        usual = next((d for d in candidates if d != self.options.decimal), candidates[0])
        probes = {usual: self._probe(usual)}
        for delimiter in candidates:
            if delimiter not in probes and delimiter.encode() in self.input.data:
                probes[delimiter] = self._probe(delimiter)
        ranked = sorted(probes, key=lambda d: regularity(probes[d][0]), reverse=True)
        for delimiter in ranked if self._wanted else ():
            rows = probes[delimiter][0]
            first = self._find_header(rows)
            if first is not None:
                delimiter = delimiter if len(rows[first].cells) > 1 else usual
                return delimiter, probes[delimiter][0], first
        best = ranked[0]
        rows, error = probes[best]
        if error and not rows:
            self.delimiter = best
            raise self.record_error(error)
        # One cell on top is a title, unless the options say that it heads a single column.
        alone = bool(rows) and len(rows[0].cells) == 1
        if alone and (self.options.skip_rows is not None or best == self.options.decimal):
            return usual, probes[usual][0], 0
        regular = [d for d in ranked if regularity(probes[d][0]) == (1, True)]
        if len(regular) > 1 and best != self.options.decimal != regular[1]:
            self._header_start = rows[0].start
            raise self.header_error(
                f"the cells could be separated by {best!r} or by {regular[1]!r}; set delimiter="
            )
        return best, rows, 0

    def _find_header(self, rows: list[Row]) -> int | None:
        """The index of the first record with the wanted names, if all above it fill fewer cells."""
        for index, row in enumerate(rows if self.options.skip_rows is None else rows[:1]):
            if len(row.cells) < len(self._wanted):
                continue
            if -1 not in match_names(self._wanted, row.names):
                return index if all(r.filled < row.filled for r in rows[:index]) else None
        return None

    def _read_header(self, rows: list[Row], wanted: Sequence[str]) -> None:
        options = self.options
        has_header = options.header is not False
        if not rows:
            if has_header or not (options.names or wanted):
                raise InvalidArgumentError(f"{label(self.input.path)} has no header and no rows")
            self.names = list(options.names or wanted)
            self.width = (len(self.names),) * 3
            return
        self._header_start = rows[0].start
        # With no header, the rows of empty cells that the probe passed are part of the table.
        if has_header:
            self.input.position = rows[0].start
        if self.skip_spaces and not options.skip_spaces:
            # Only now do quotes that follow a space count as quotes.
            rows, error = self._probe(self.delimiter)
            if error and not rows:
                raise self.record_error(error)
        head, body = rows[0], rows[1:]
        if has_header:
            self.input.position = head.end
        data_bytes, data_rows = rows[-1].end - self.input.position, len(rows) - has_header
        self.row_bytes = max(len(head.cells), data_bytes // max(1, data_rows))
        given = options.names or (() if has_header else wanted)
        used = len(head.cells)
        if has_header:
            used = max(1, *(row.used for row in rows if len(row.cells) == len(head.cells)))
        if given and not head.used <= len(given) <= len(head.cells):
            raise self.header_error(
                f"the row has {counted(len(head.cells), 'cell')}, but there are "
                f"{counted(len(given), 'name')}; pass names= with a name for every column"
            )
        if given or not has_header:
            self.names = list(given) or [f"column_{i + 1}" for i in range(used)]
        else:
            self._check_header(head, body, wanted)
            self.names = head.names[:used]
        used, most = len(self.names), len(head.cells)
        # Some programs end each row, but not the header, with a delimiter.
        if body and all(len(row.cells) == most + 1 and row.used <= most for row in body):
            most += 1
        self.width = (used, used, most)

    def _check_header(self, head: Row, body: list[Row], wanted: Sequence[str]) -> None:
        """Refuse to take names from a record that looks like something else."""
        if wanted and -1 not in match_names(wanted, head.names):
            return
        if b"\0" in head.cells[0]:
            raise self.header_error("the header holds NUL bytes; set encoding= if it is text")
        one_name = len(head.cells) == 1 and self.delimiter == ","
        if one_name and any(map(is_split_decimal, body[:1])) and self.options.skip_rows is None:
            raise self.header_error(
                "one name is above two numbers; set decimal=',' if they are one number, "
                "or skip_rows=1 and header=False if this is a title"
            )
        if self.options.skip_rows is None and (real := header_below(head, body)):
            line = self.input.line_at(real.start)
            raise self.header_error(
                f"this looks like a title, with the header on line {line}; "
                f"set skip_rows={line - 1} if so, or else skip_rows=0"
            )
        if self.options.header is None and is_data(head):
            raise self.header_error(
                "the first row holds only numbers; set header=False if it is data, "
                "or header=True if it names the columns"
            )
