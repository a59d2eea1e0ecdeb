"""Writes batches of results as the rows of a CSV file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import BinaryIO

from headrace.cli._results import checked_rows
from headrace.graphs.types.dtypes import Array
from headrace.graphs.types.shapes import TensorSpec

# A spreadsheet would run such a cell. A signed number is harmless, and stays as it is.
_FORMULA = re.compile(rb"(?![+-][0-9]*\.?[0-9]+\Z)(?:[\t\r]|\s*[=+\-@])")
_PLAIN_NAME = re.compile(rb"\w[\w./:\[\]-]*")


def write_csv(
    file: BinaryIO, specs: Mapping[str, TensorSpec], batches: Iterable[Sequence[Array]]
) -> None:
    """A vector is a column, and a matrix `m` the columns `m[0]`, `m[1]` and so on.

    `specs` has the fetches' names, and gives the header if there are no rows to give it.
    """
    started = False
    for results in checked_rows(list(specs), batches):
        if not started:
            file.write(_header({name: value.shape[1:] for name, value in results.items()}))
            started = True
        file.write(_rows(results.values()))
    if not started:
        known = {name: (spec.shape.dims or ())[1:] for name, spec in specs.items()}
        file.write(_header({name: [n for n in dims if n] for name, dims in known.items()}))


def _header(widths: Mapping[str, Sequence[int]]) -> bytes:
    names = [
        (name + "".join(f"[{i}]" for i in index)).encode(errors="backslashreplace")
        for name, dims in widths.items()
        for index in product(*map(range, dims))
    ]
    return b",".join([n if _PLAIN_NAME.fullmatch(n) else _text(n) for n in names]) + b"\n"


def _rows(batch: Iterable[Array]) -> bytes:
    columns: list[list[bytes]] = []
    for value in filter(lambda value: value.size, batch):
        table = value.reshape(len(value), -1).T
        if value.dtype == object:
            columns += [list(map(_text, column)) for column in table.tolist()]
        else:
            columns += table.astype(bytes).tolist()
    return b"".join([b",".join(row) + b"\n" for row in zip(*columns, strict=True)])


def _text(cell: bytes) -> bytes:
    """Quote a cell and defuse a formula. Unquoted, one could start after a semicolon inside it."""
    return (b"\"'" if _FORMULA.match(cell) else b'"') + cell.replace(b'"', b'""') + b'"'
