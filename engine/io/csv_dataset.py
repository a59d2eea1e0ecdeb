"""CSV files as a source of batches, for a loop or for a graph."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from types import MappingProxyType
from typing import Any

import numpy as np

from ...executors.config import Config, thread_count
from ...graphs.ops.registry import find_op
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.support.messages import brief, listing, suggestion
from ...graphs.types.conversion import to_array
from ...graphs.types.dtypes import DATA, DType, DTypeLike, as_dtype, float64, int64, string
from ...kernels.common.sources import label
from ...kernels.csv._csv import CellKind
from ...kernels.csv.dtype_inference import (
    BOOL_WITH_GAPS,
    MAX_WARNINGS,
    dtype_for,
    read_names,
    sample_columns,
)
from ...kernels.csv.options import (
    MAX_RECORD_BYTES,
    MISSING,
    Columns,
    CsvOptions,
    Default,
    match_names,
    require_count,
    require_texts,
)
from ...kernels.csv.read_op import source_attrs
from ...kernels.csv.reader import CsvReader
from ..building.builder import active_builder
from .paths import Path, expand_paths, several

_BATCH_ROWS = 8192
_BATCH_CELLS = 2**20


class CsvDataset:
    """The rows of CSV files, in batches.

    Iterate over it, or call `next()` while building a graph. A batch is a dict from column name to
    vector, or with `stack=True` one 2-D array. Only the last batch can be short.

    Args:
        paths: A path, a glob pattern, "-" for standard input, or several of these. Files may be
            compressed with gzip, bzip2 or xz.
        columns: A mapping from name to dtype, which also selects; one dtype for all columns; or
            None, or a list of the names to select, to infer the dtypes from the first rows.
        batch_size: Rows in a batch. By default 8,192, or fewer if they would pass 2**20 cells.
        stack: Give each batch as one array of shape [rows, columns].
        defaults: The value for missing cells: a mapping by column name, or one value for all the
            columns that can hold it. Without one, floats get NaN, text is kept, and others fail.
        missing: The texts that mean "no value", besides an empty cell.
        keep_empty_rows: Read a row of empty cells, such as `,,`, as missing values. By default it
            is skipped, with a warning if data follows it.
        header: Whether the first row names the columns. By default it does, but a row of numbers
            is refused.
        names: A name for every column of the files, in place of those in the header.
        skip_rows: The number of lines above the table.
        delimiter: By default a comma, semicolon, tab or bar, whichever each file uses.
        skip_spaces: Drop the spaces that start a cell. By default, if every delimiter has one.
        quoting: Whether double quotes enclose cells.
        decimal: "." or ",". By default, whichever each file uses.
        thousands: The mark between groups of digits.
        encoding: The files' encoding, from which text is turned into UTF-8. By default text cells
            are the bytes as found.
        max_record_bytes: The size at which a record is refused, which stops an unclosed quote.
        threads: How many may parse a large batch in a loop. By default one for each core. In a
            graph, `Config.threads` says.

    Example:
        >>> hr.CsvDataset("examples/film_ratings/ratings.csv", ["rating"]).columns["rating"]
        hr.float64
    """

    def __init__(
        self,
        paths: Path | Iterable[Path],
        columns: Mapping[str, DTypeLike] | DTypeLike | list[str] | tuple[str, ...] | None = None,
        *,
        batch_size: int | None = None,
        stack: bool = False,
        defaults: Mapping[str, Any] | float | str | bytes | None = None,
        missing: str | Iterable[str] = MISSING,
        keep_empty_rows: bool = False,
        header: bool | None = None,
        names: Iterable[str] | None = None,
        skip_rows: int | None = None,
        delimiter: str | None = None,
        skip_spaces: bool | None = None,
        quoting: bool = True,
        decimal: str | None = None,
        thousands: str | None = None,
        encoding: str | None = None,
        max_record_bytes: int = MAX_RECORD_BYTES,
        threads: int | None = None,
    ) -> None:
        if batch_size is not None:
            require_count("batch_size", batch_size, 1)
        self._threads = thread_count(Config(threads=threads))
        self._options = CsvOptions(
            header=header,
            names=() if names is None else several(names),
            skip_rows=skip_rows,
            delimiter=delimiter,
            skip_spaces=skip_spaces,
            quoting=quoting,
            decimal=decimal,
            thousands=thousands,
            missing=several(missing),
            keep_empty_rows=keep_empty_rows,
            encoding=encoding,
            max_record_bytes=max_record_bytes,
        )
        self._paths = expand_paths(paths)
        self._stack = bool(stack)
        self._columns = self._choose_columns(columns, defaults)
        usual = max(1, min(_BATCH_ROWS, _BATCH_CELLS // len(self._columns.names)))
        self._batch_size = int(batch_size or usual)

    @property
    def paths(self) -> tuple[str, ...]:
        """The files, in the order in which they are read, with patterns expanded."""
        return self._paths

    @property
    def columns(self) -> Mapping[str, DType]:
        """The name and dtype of each column that is read, in order."""
        return MappingProxyType(dict(zip(self._columns.names, self._columns.dtypes, strict=True)))

    def __iter__(self) -> Iterator[Any]:
        """Read the files from their start. The file is closed when the loop is left."""
        with closing(self.open_reader()) as reader:
            yield from map(self._arrange, iter(reader.read, None))

    def read(self) -> Any:
        """All the rows of all the files, arranged as one batch."""
        with closing(self.open_reader()) as reader:
            batches = list(iter(reader.read, None))
        empty = [np.empty(0, dtype.dtype) for dtype in self._columns.dtypes]
        none = [empty[0].reshape(0, len(empty))] if self._stack else empty
        return self._arrange(list(map(np.concatenate, zip(none, *batches, strict=True))))

    def next(self, *, name: str | None = None) -> Any:
        """Add a node that reads one batch in each run, and give its tensors, arranged as a batch.

        Each call makes a node with a cursor of its own, in each session.
        """
        builder = active_builder("CsvDataset.next()")
        attrs = source_attrs(
            self._paths, self._columns, self._options, self._batch_size, self._stack
        )
        return self._arrange(builder.call(find_op("ReadCSV"), [], attrs, name))

    def __repr__(self) -> str:
        return f"<CsvDataset of {listing(self._paths, 2)}: {listing(self._columns.names)}>"

    def open_reader(self) -> CsvReader:
        """A new reader at the start of the files, which reports progress. The caller closes it."""
        return CsvReader(
            self._paths, self._columns, self._options, self._batch_size, self._stack, self._threads
        )

    def _arrange(self, outputs: list[Any]) -> Any:
        return outputs[0] if self._stack else dict(zip(self._columns.names, outputs, strict=True))

    def _choose_columns(self, columns: Any, defaults: Any) -> Columns:
        listed = isinstance(columns, (list, tuple))
        if columns is None or listed:
            require_texts("columns", columns or ())
            names, kinds, gaps = sample_columns(self._paths, self._options, tuple(columns or ()))
            given = _defaults_by_position(defaults, names)
            dtypes = _infer(kinds, given, defaults, self._stack)
            for position in _booleans_left_as_text(kinds, dtypes, given, defaults)[:MAX_WARNINGS]:
                _warn_of_gap(gaps.get(position, label(self._paths[0])), names[position])
        else:
            if isinstance(columns, Mapping):
                names = tuple(columns)
                require_texts("columns", names)
                dtypes = tuple(map(_column_dtype, columns.values(), names))
            else:
                dtype = _column_dtype(columns, None)
                names = read_names(self._paths[0], self._options)
                dtypes = (dtype,) * len(names)
            given = _defaults_by_position(defaults, names)
        if not names or (listed and not columns):
            raise InvalidArgumentError("columns is empty; pass None to read all of them")
        if self._stack and len(set(dtypes)) > 1:
            other = next(i for i, dtype in enumerate(dtypes) if dtype is not dtypes[0])
            raise InvalidArgumentError(
                f"{label(self._paths[0])}: stack=True needs one dtype, but column "
                f"{brief(names[0])} is {dtypes[0]} and column {brief(names[other])} is "
                f"{dtypes[other]}; choose the columns and their dtype with columns="
            )
        values = _convert_defaults(names, dtypes, given, defaults)
        complete = not (listed or isinstance(columns, Mapping))
        return Columns(names, dtypes, values, complete, listed or columns is None)


def _column_dtype(value: Any, name: str | None) -> DType:
    try:
        dtype = as_dtype(value)
        if dtype not in DATA:
            raise InvalidArgumentError(f"a cell cannot be read as {dtype}")
    except OpError as error:
        whole = "columns must be a mapping from name to dtype, a dtype, a list of names or None"
        subject = whole if name is None else f"column {brief(name)}"
        raise type(error)(f"{subject}: {error.message}") from None
    return dtype


def _defaults_by_position(defaults: Any, names: tuple[str, ...]) -> dict[int, Any]:
    if not isinstance(defaults, Mapping):
        return {}
    require_texts("defaults", defaults)
    positions = match_names(defaults, names)
    for name, position in zip(defaults, positions, strict=True):
        if position < 0:
            raise InvalidArgumentError(
                f"defaults has {brief(name)}, which is not one of the columns "
                f"{listing(names)}{suggestion(name, names)}"
            )
    return dict(zip(positions, defaults.values(), strict=True))


def _infer(
    kinds: list[int], given: dict[int, Any], defaults: Any, stack: bool
) -> tuple[DType, ...]:
    """Choose each column's dtype from `kinds`, the kinds of cell that were seen in its first rows.

    `given` has the defaults of single columns by position, and `defaults` is the user's argument.
    """
    shared = None if isinstance(defaults, (Mapping, str, bytes)) else defaults
    usual = {kind: dtype_for(kind, shared) for kind in set(kinds)}
    dtypes = [usual[kind] for kind in kinds]
    for position, default in given.items():
        # A default of its own says that the column may have missing cells further on.
        dtypes[position] = dtype_for(
            kinds[position] | CellKind.KIND_MISSING * (default is not None), default
        )
    if stack and {int64, float64} & set(dtypes):
        # Integers and empty columns join the floats, unless that would round them.
        joins = [
            (dtype is int64 and not kind & CellKind.KIND_LONG) or kind == CellKind.KIND_MISSING
            for dtype, kind in zip(dtypes, kinds, strict=True)
        ]
        if any(dtype is not int64 for dtype in dtypes):
            dtypes = [float64 if join else d for d, join in zip(dtypes, joins, strict=True)]
    return tuple(dtypes)


def _booleans_left_as_text(
    kinds: list[int], dtypes: tuple[DType, ...], given: dict[int, Any], defaults: Any
) -> list[int]:
    """Their positions. A default that is text says that text is wanted."""
    return [
        position
        for position, kind in enumerate(kinds)
        if kind == BOOL_WITH_GAPS and dtypes[position] is string
        if not isinstance(given.get(position, defaults), (str, bytes))
    ]


def _warn_of_gap(place: str, name: str) -> None:
    warnings.warn(
        f"{place}, column {brief(name)}: the column is read as text, because a value is missing "
        f"and bool has no NaN; set defaults={{{brief(name)}: False}} to read booleans, or give "
        "the dtypes in columns=",
        stacklevel=4,
    )


def _convert_defaults(
    names: tuple[str, ...], dtypes: tuple[DType, ...], given: dict[int, Any], defaults: Any
) -> tuple[Default, ...]:
    """Each column's default in its dtype, or None. A shared one goes to every column it fits."""
    values: list[Default] = [None] * len(names)
    if defaults is not None and not isinstance(defaults, Mapping):
        fitting = {}
        for dtype in set(dtypes):
            with suppress(InvalidArgumentError):
                fitting[dtype] = _default(defaults, dtype, "")
        if not fitting:
            raise InvalidArgumentError(
                f"defaults={brief(defaults)} fits none of the columns; a mapping gives one each"
            )
        values = list(map(fitting.get, dtypes))
    for position, default in given.items():
        if default is not None:
            values[position] = _default(default, dtypes[position], names[position])
    return tuple(values)


def _default(value: Any, dtype: DType, name: str) -> Default:
    try:
        if dtype.kind == "b" and value in (0, 1):
            value = bool(value)
        elif dtype.is_integer and isinstance(value, float) and value.is_integer():
            value = int(value)
        array = to_array(value, dtype)
        if array.ndim:
            raise InvalidArgumentError(f"{brief(value)} is not a single value")
    except (OpError, ValueError) as error:
        raise InvalidArgumentError(f"the default of column {brief(name)}: {error}") from None
    item: Default = array.item()
    return item
