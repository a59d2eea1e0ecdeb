"""Feeds the columns of CSV files to a job's inputs, a batch at a time."""

from __future__ import annotations

import argparse
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from headrace.cli._batches import Batch, BatchFeeds, Reader, batch_shape, batch_size
from headrace.cli._columns import as_rows, column_inputs, column_names, renamed_inputs
from headrace.cli._inputs_outputs import short_name
from headrace.cli._job import Job
from headrace.cli._options import positive
from headrace.cli._terminal import warn
from headrace.engine.io.csv_dataset import CsvDataset
from headrace.graphs.support.errors import InvalidArgumentError, OpError
from headrace.graphs.support.messages import listing
from headrace.graphs.types.dtypes import Array, DType, string
from headrace.kernels.csv.options import Columns, match_names

_SWITCHES = {
    "header": "whether the first row names the columns",
    "quoting": "whether double quotes enclose cells",
    "skip_spaces": "whether to drop the spaces that start a cell",
    "keep_empty_rows": "whether a row of empty cells is read as missing values, or skipped",
}
_VALUES: dict[str, tuple[str, Callable[[str], Any], str]] = {
    "batch_size": ("N", positive, "the rows, or the records of --tfrecord, in a batch"),
    "names": ("A,B,...", lambda text: text.split(","), "a name for every column"),
    "skip_rows": ("N", int, "the lines above the table"),
    "delimiter": ("CHAR", lambda text: text.replace(r"\t", "\t"), r"between cells; \t is a tab"),
    "decimal": ("CHAR", str, "the decimal mark"),
    "thousands": ("CHAR", str, "the mark between groups of digits"),
    "encoding": ("NAME", str, "the files' encoding, such as cp1252 or utf-16"),
    "max_record_bytes": ("N", positive, "the size at which a row is refused"),
}
_READER_OPTIONS = (*_SWITCHES, *_VALUES, "missing")
_ALSO_FOR = {"batch_size": ("tfrecord", "parquet"), "column": ("parquet",), "keep": ("parquet",)}
_KEYWORD = re.compile(rf"(?<= )({'|'.join(_READER_OPTIONS)})=(True|False|(?=[\w']))?")
# The reader's advice on dtypes does not apply here, where the placeholders set them.
_ADVICE = {
    "; if that is not the header": "; --column maps inputs to columns. If that is not the header",
    "a value in defaults=, or a float dtype in columns=": "a value with --default NAME=VALUE",
    ", or read it as hr.string": ", or change the placeholder's dtype",
    "the column a wider dtype in columns=": "the placeholder a wider dtype",
    "the column a float dtype in columns=": "the placeholder a float dtype",
}


def add_csv(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading CSV")
    group.add_argument(
        "--csv",
        action="extend",
        nargs="+",
        metavar="FILE",
        help="files whose columns feed the inputs of the same names; - is standard input",
    )
    group.add_argument(
        "--column",
        action="append",
        metavar="INPUT=NAME",
        help="feed an input from the column of another name; may be repeated",
    )
    group.add_argument(
        "--keep",
        action="append",
        metavar="NAME",
        help="copy a column to the output, first, unchanged; may be repeated",
    )
    for name, (metavar, kind, about) in _VALUES.items():
        group.add_argument(_flag(name), metavar=metavar, type=kind, help=about)
    for name, about in _SWITCHES.items():
        group.add_argument(_flag(name), action=argparse.BooleanOptionalAction, help=about)
    group.add_argument(
        "--missing", action="append", metavar="TEXT", help="a cell that means no value"
    )
    group.add_argument(
        "--default", action="append", metavar="NAME=VALUE", help="fills a column's missing cells"
    )


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def refuse_reader_options(args: argparse.Namespace) -> None:
    """For a run that reads no CSV."""
    for name in (*_READER_OPTIONS, "default", "column", "keep"):
        sources = ["csv", *_ALSO_FOR.get(name, ())]
        if getattr(args, name) is not None and not any(getattr(args, flag) for flag in sources):
            raise InvalidArgumentError(f"{_flag(name)} needs {' or '.join(map(_flag, sources))}")


def _naming_flags(message: str) -> str:
    """Reword a message of the reader, so that `skip_rows=` reads `--skip-rows`, and so on."""

    def flag(match: re.Match[str]) -> str:
        name = f"no_{match[1]}" if match[2] == "False" else match[1]
        return _flag(name) + (" " if match[2] == "" else "")

    message = _KEYWORD.sub(flag, message)
    for old, new in _ADVICE.items():
        message = message.replace(old, new)
    return message


@contextmanager
def _errors_naming_flags() -> Iterator[None]:
    try:
        yield
    except OpError as error:
        raise type(error)(_naming_flags(error.message)) from None


@contextmanager
def warnings_naming_flags() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: warn(_naming_flags(str(message)))
        yield


class _Selections(CsvDataset):
    """Reads several selections of columns in one pass, so a column can be read in several ways.

    `columns` and `defaults` are lists, with a mapping for each selection.
    """

    def _choose_columns(self, columns: Any, defaults: Any) -> Columns:
        parts = list(map(super()._choose_columns, columns, defaults))
        return Columns(
            tuple(name for part in parts for name in part.names),
            tuple(dtype for part in parts for dtype in part.dtypes),
            tuple(value for part in parts for value in part.defaults),
        )


class CsvFeeds(BatchFeeds):
    """The batches of `--csv`. `kept` names the columns to copy to the output."""

    def __init__(
        self, job: Job, args: argparse.Namespace, kept: Sequence[str], threads: int | None
    ) -> None:
        given = {name: getattr(args, name) for name in _READER_OPTIONS}
        options = {name: value for name, value in given.items() if value is not None}
        # Most graphs need no look at the header, and none needs two.
        read_header = cache(partial(_header, args.csv, options))
        renamed = renamed_inputs(job, args.column or ())
        inputs = column_inputs(job, renamed, read_header)
        shapes = {name: batch_shape(name, tensor) for name, tensor in inputs.items()}
        sources = column_names(shapes, renamed, kept, args.csv[0], read_header)
        selections = _selections(
            [(c, inputs[name].dtype) for name in inputs for c in sources[name]]
        )
        typed = [item for selection in selections for item in selection.items()]
        position = {item: at for at, item in enumerate(typed)}
        self._fixed, self._first_kept = job.feeds, len(typed)
        self._inputs = {
            short_name(t.ref): ([position[c, t.dtype] for c in sources[name]], shapes[name])
            for name, t in inputs.items()
        }
        defaults = _defaults(args.default or (), selections)
        if kept:
            selections.append(dict.fromkeys(kept, string))
            defaults.append({})
        if args.header is False and len(selections) > 1:
            # The file has each column once, however often it is read.
            options.setdefault("names", list({name: 0 for each in selections for name in each}))
        options |= batch_size(args.batch_size, shapes.values())
        options |= {"columns": selections, "defaults": defaults}
        with _errors_naming_flags():
            super().__init__(_Selections(args.csv, threads=threads, **options))

    def _read(self, reader: Reader) -> tuple[Batch, dict[str, Array]] | None:
        with _errors_naming_flags():
            if (columns := reader.read(range(self._first_kept))) is None:
                return None
        return Batch(len(columns[0]), columns[self._first_kept :]), self._fixed | {
            key: as_rows([columns[at] for at in positions], shape)
            for key, (positions, shape) in self._inputs.items()
        }


def _selections(wanted: list[tuple[str, DType]]) -> list[dict[str, DType]]:
    """One mapping from column to dtype, and more if inputs of several dtypes share a column."""
    selections: list[dict[str, DType]] = [{}]
    for name, dtype in wanted:
        if not any(each.setdefault(name, dtype) is dtype for each in selections):
            selections.append({name: dtype})
    return selections


def _defaults(options: Sequence[str], selections: list[dict[str, DType]]) -> list[dict[str, Any]]:
    """The values of `--default`, for each selection. The first selection has every column."""
    columns = list(selections[0])
    defaults: list[dict[str, Any]] = [{} for _ in selections]
    for option in options:
        name, equals, _ = option.partition("=")
        [position] = match_names([name], columns)
        if not equals or position < 0:
            raise InvalidArgumentError(
                f"--default takes NAME=VALUE for a column that is read, not {option!r}; "
                f"those that feed inputs are: {listing(columns)}"
            )
        for selection, values in zip(selections, defaults, strict=True):
            if (column := columns[position]) in selection:
                values[column] = _default(option, selection[column])
    return defaults


def _default(option: str, dtype: DType) -> Any:
    text = option.partition("=")[2]
    if dtype is string:
        return text
    try:
        if dtype.kind == "b":
            return bool(("false", "true", "0", "1").index(text.strip().lower()) % 2)
        return float(text) if dtype.is_floating else int(text)
    except ValueError:
        raise InvalidArgumentError(f"--default {option}: the column is {dtype}") from None


def _header(paths: list[str], options: dict[str, Any]) -> list[str]:
    with _errors_naming_flags():
        return list(CsvDataset(paths, string, **options).columns)
