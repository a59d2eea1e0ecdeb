"""Chooses dtypes and the decimal mark from the start of the data, without changing a value."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from contextlib import closing

import numpy as np

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array, DType, bool_, float64, int64, string
from ._csv import CellKind
from .byte_window import CsvInput
from .file import CsvFile
from .messages import marks_advice, quote_cell
from .options import CsvOptions, is_unicode

SAMPLE_BYTES = 2**20
_SAMPLE_ROWS = 8
_SAMPLE_FILES = 32
MAX_WARNINGS = 5

# The fields of a row of Syntax.column_stats.
_KINDS, _NUMBERS, _TEXTS, _TEXT_START, _TEXT_END, _FIRST_MISSING = range(6)
_NOT_NUMBER = CellKind.KIND_TEXT | CellKind.KIND_BOOL | CellKind.KIND_CODE
BOOL_WITH_GAPS = CellKind.KIND_BOOL | CellKind.KIND_MISSING
_HAS_MARK = CellKind.KIND_FRACTION | CellKind.KIND_GROUPED


def read_names(path: str, options: CsvOptions) -> tuple[str, ...]:
    """The names of all the columns of a file."""
    with closing(CsvInput(path, options.encoding, preview=True)) as source:
        return _names(CsvFile(source, options))


def sample_columns(
    paths: Sequence[str], options: CsvOptions, names: tuple[str, ...]
) -> tuple[tuple[str, ...], list[int], dict[int, str]]:
    """Sample the first rows of the files, for the columns `names`, or for all if it is empty.

    Returns the columns' names and, for each, the `CellKind` flags of the cells that it holds. Last
    comes the place of the first missing cell in a few of the columns that hold booleans.
    """
    kinds: Array = np.zeros((), np.int64)
    seen = 0
    gaps: dict[int, str] = {}
    for path in paths[:_SAMPLE_FILES]:
        with closing(CsvInput(path, options.encoding, preview=True)) as source:
            file = CsvFile(source, options, names)
            names = names or _names(file)
            positions = file.find(names)
            decimal = choose_decimal(file, positions, declared=False)
            stats = _column_stats(file, decimal)
            _warn_of_text(file, stats, decimal, positions)
            kinds = kinds | stats[positions, _KINDS]
            for index in np.flatnonzero(kinds == BOOL_WITH_GAPS)[:MAX_WARNINGS].tolist():
                if stats[positions[index], _KINDS] & CellKind.KIND_MISSING:
                    offset = int(stats[positions[index], _FIRST_MISSING])
                    gaps.setdefault(index, source.place(offset))
            seen += len(source.data)
        if seen >= SAMPLE_BYTES:
            break
    return names, kinds.tolist(), gaps


def dtype_for(kinds: int, default: object) -> DType:
    """The dtype that exactly holds cells of these kinds, and `default` for missing ones."""
    has_missing = kinds & CellKind.KIND_MISSING and not isinstance(
        default, (int, np.integer, np.bool_)
    )
    present = kinds & ~CellKind.KIND_MISSING
    if present == CellKind.KIND_BOOL and not has_missing:
        return bool_
    if not present:
        return string if default is None or isinstance(default, (str, bytes)) else float64
    if present & _NOT_NUMBER:
        return string
    if has_missing or present & CellKind.KIND_FLOAT:
        return string if present & CellKind.KIND_LONG else float64
    return int64


def choose_decimal(file: CsvFile, positions: Sequence[int], *, declared: bool) -> str:
    """The decimal mark of some columns. With `declared`, they are known to hold numbers."""
    options = file.options
    if options.decimal or options.thousands in (".", ","):
        return options.decimal or ("," if options.thousands == "." else ".")
    if file.delimiter == "," or not positions:
        return "."
    by_point, by_comma = (_column_stats(file, mark)[positions] for mark in ".,")
    points, commas = _marks(by_point), _marks(by_comma)
    # Locales that write decimal commas separate cells with semicolons.
    european = file.delimiter == ";"
    if commas.any():
        if (commas & CellKind.KIND_FRACTION).any() and not points.any() and (declared or european):
            return ","
        marks, other = commas, by_point
    elif european and points.any() and not (points & CellKind.KIND_FRACTION).any():
        marks, other = points, by_comma
    else:
        return "."
    index = int(np.flatnonzero(marks)[0])
    place, cell = _first_text(file, other[index], positions[index])
    raise InvalidArgumentError(
        f"{place}: {quote_cell(cell)} can be read in more than one way; set decimal=',' or "
        "decimal='.' to say which is the decimal mark, and thousands= if digits are in groups"
    )


def _names(file: CsvFile) -> tuple[str, ...]:
    if not is_unicode("".join(file.names)):
        raise file.header_error("the header is not UTF-8; set encoding=, such as encoding='cp1252'")
    return tuple(file.names)


def _column_stats(file: CsvFile, decimal: str) -> Array:
    source = file.input
    source.require(max(SAMPLE_BYTES, min(_SAMPLE_ROWS * file.row_bytes, 16 * SAMPLE_BYTES)))
    return file.syntax(decimal).column_stats(source.data, source.position, source.last, file.width)


def _marks(stats: Array) -> Array:
    """How each column of numbers uses the decimal mark."""
    kinds = stats[:, _KINDS]
    return np.where(kinds & _NOT_NUMBER, 0, kinds & _HAS_MARK)


def _first_text(file: CsvFile, column: Array, position: int) -> tuple[str, bytes]:
    start, end = int(column[_TEXT_START]), int(column[_TEXT_END])
    return file.input.place(start, file.column(position)), file.input.data[start:end]


def _warn_of_text(file: CsvFile, stats: Array, decimal: str, positions: list[int]) -> None:
    """Warn of each column that is inferred as text, but seems meant to hold numbers."""
    left = MAX_WARNINGS
    for position in np.array(positions)[stats[positions, _TEXTS] > 0].tolist():
        column = stats[position]
        advice = marks_advice(file.input.data[column[_TEXT_START] : column[_TEXT_END]], decimal)
        if column[_KINDS] & CellKind.KIND_CODE or not (advice or column[_NUMBERS] > column[_TEXTS]):
            continue
        place, cell = _first_text(file, column, position)
        if not advice:
            advice = "list it in missing= if it stands for no value"
            first_line = file.input.line_at(file.input.position + 1)
            if column[_TEXTS] == 1 and file.input.line_at(column[_TEXT_START]) == first_line:
                advice = f"set skip_rows={first_line - 1} if this row is the header, {advice}"
        warnings.warn(
            f"{place}: the column is read as text, because {quote_cell(cell)} is not a number; "
            f"{advice}, or give the dtypes in columns=",
            stacklevel=5,
        )
        if not (left := left - 1):
            return
