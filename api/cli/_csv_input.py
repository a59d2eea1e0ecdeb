"""Feeds the columns of CSV files to a graph's placeholders, a batch at a time."""

from __future__ import annotations

import argparse
import math
import re
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache, partial
from typing import Any

import numpy as np

from headrace.cli._inputs_outputs import needed_inputs
from headrace.cli._options import Job, positive
from headrace.cli._terminal import warn
from headrace.engine.io.csv_dataset import CsvDataset
from headrace.graphs.ir.node import Node
from headrace.graphs.support.errors import InvalidArgumentError, OpError
from headrace.graphs.types.dtypes import Array, string
from headrace.kernels.csv.options import MAX_COLUMNS, match_names
from headrace.kernels.csv.reader import CsvReader

_SWITCHES = {
    "header": "whether the first row names the columns",
    "quoting": "whether double quotes enclose cells",
    "skip_spaces": "whether to drop the spaces that start a cell",
    "keep_empty_rows": "whether a row of empty cells is read as missing values, or skipped",
}
_VALUES: dict[str, tuple[str, Callable[[str], Any], str]] = {
    "batch_size": ("N", positive, "the rows in a batch"),
    "names": ("A,B,...", lambda text: text.split(","), "a name for every column"),
    "skip_rows": ("N", int, "the lines above the table"),
    "delimiter": ("CHAR", lambda text: text.replace(r"\t", "\t"), r"between cells; \t is a tab"),
    "decimal": ("CHAR", str, "the decimal mark"),
    "thousands": ("CHAR", str, "the mark between groups of digits"),
    "encoding": ("NAME", str, "the files' encoding, such as cp1252 or utf-16"),
    "max_record_bytes": ("N", positive, "the size at which a row is refused"),
}
_READER_OPTIONS = (*_SWITCHES, *_VALUES, "missing")
_KEYWORD = re.compile(rf"(?<= )({'|'.join(_READER_OPTIONS)})=(True|False|(?=[\w']))?")
# The reader's advice on dtypes does not apply here, where the placeholders set them.
_ADVICE = {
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
        help="files whose columns feed the placeholders of the same names; - is standard input",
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
    for name in (*_READER_OPTIONS, "default"):
        if getattr(args, name) is not None:
            raise InvalidArgumentError(f"{_flag(name)} needs --csv")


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


class CsvFeeds:
    """The batches of `--csv`, each as the feeds of one run.

    `batch_rows` queues the number of rows of each batch that has been read.
    """

    def __init__(self, job: Job, args: argparse.Namespace, threads: int | None) -> None:
        given = {name: getattr(args, name) for name in _READER_OPTIONS}
        options = {name: value for name, value in given.items() if value is not None}
        self._fixed = job.feeds
        self.batch_rows: deque[int] = deque()
        # Most graphs need no look at the header, and none needs two.
        read_header = cache(partial(_header, args.csv, options))
        inputs = _column_inputs(job, read_header)
        self._shapes = {node.name: _batch_shape(node) for node in inputs}
        self._sources = _column_names(self._shapes, args.csv[0], read_header)
        if fixed := {shape[0] for shape in self._shapes.values()} - {-1}:
            options.setdefault("batch_size", min(fixed))
        self._columns = columns = {
            name: node.outputs[0].dtype for node in inputs for name in self._sources[node.name]
        }
        defaults = dict(map(self._default, args.default or ()))
        with _errors_naming_flags():
            self._dataset = CsvDataset(
                args.csv, columns, defaults=defaults, threads=threads, **options
            )
        self.paths = self._dataset.paths

    def _default(self, option: str) -> tuple[str, Any]:
        name, equals, text = option.partition("=")
        [position] = match_names([name], list(self._columns))
        if not equals or position < 0:
            message = f"--default takes NAME=VALUE for a column that is read, not {option!r}"
            raise InvalidArgumentError(message)
        dtype = list(self._columns.values())[position]
        if dtype is string:
            return name, text
        try:
            if dtype.kind == "b":
                return name, bool(("false", "true", "0", "1").index(text.strip().lower()) % 2)
            return name, float(text) if dtype.is_floating else int(text)
        except ValueError:
            raise InvalidArgumentError(f"--default {option}: the column is {dtype}") from None

    @contextmanager
    def open(self, *, progress: bool) -> Iterator[Iterator[dict[str, Array]]]:
        with closing(self._dataset.open_reader()) as reader, _progress(reader, progress) as update:
            yield self._batches(reader, update)

    def _batches(self, reader: CsvReader, update: Callable[[], None]) -> Iterator[dict[str, Array]]:
        with _errors_naming_flags():
            for columns in iter(reader.read, None):
                update()
                self.batch_rows.append(len(columns[0]))
                found = dict(zip(self._columns, columns, strict=True))
                yield self._fixed | {
                    name: _as_rows([found[column] for column in self._sources[name]], shape)
                    for name, shape in self._shapes.items()
                }


def _as_rows(columns: list[Array], shape: tuple[int, ...]) -> Array:
    """The columns side by side, with the row shape of an input. A single one is not copied."""
    table = columns[0] if len(columns) == 1 else np.stack(columns, 1)
    return table.reshape(-1, *shape[1:])


def _header(paths: list[str], options: dict[str, Any]) -> list[str]:
    with _errors_naming_flags():
        return list(CsvDataset(paths, string, **options).columns)


def _column_names(
    shapes: dict[str, tuple[int, ...]], path: str, read_header: Callable[[], list[str]]
) -> dict[str, list[str]]:
    """The columns that fill each input: `x` for a vector, and `x[0]`, `x[1]`... for a matrix.

    If a matrix is the only input and the file lacks those names, it takes all the file's columns.
    """
    names = {}
    for name, shape in shapes.items():
        width = math.prod(shape[1:])
        names[name] = [name] if width == 1 else [f"{name}[{n}]" for n in range(width)]
        if width > 1 and len(shapes) == 1:
            header = read_header()
            if -1 in match_names(names[name], header):
                if len(header) != width:
                    raise InvalidArgumentError(
                        f"it takes {width:,} columns, but {path} has {len(header):,}: keep "
                        f"just those, or name them {names[name][0]}, {names[name][1]} and so on",
                        node=name,
                    )
                names[name] = header
    return names


def _column_inputs(job: Job, read_header: Callable[[], list[str]]) -> list[Node]:
    """The inputs that columns feed. One that has a default is fed only if it has a column."""
    optional = [
        node.name
        for node in needed_inputs(job.graph, job.fetches, job.feeds)
        if node.op != "Placeholder"
    ]
    if optional:
        positions = match_names(optional, read_header())
        optional = [name for name, at in zip(optional, positions, strict=True) if at != -1]
    needed = needed_inputs(job.graph, job.fetches, [*job.feeds, *optional])
    names = {node.name for node in needed if node.op == "Placeholder"}.union(optional)
    if not names:
        raise InvalidArgumentError("the fetches need no placeholder for --csv to feed")
    return [node for node in job.graph.nodes.values() if node.name in names]


def _batch_shape(node: Node) -> tuple[int, ...]:
    """The shape that an input's columns take, with -1 for any number of rows."""
    dtype, shape, _ = node.outputs[0]
    dims = (None,) if shape.dims is None else shape.dims
    row = [1 if size is None else size for size in dims[1:]]
    if not dims or not 0 < math.prod(row) <= MAX_COLUMNS or math.prod(row[1:]) != 1:
        raise InvalidArgumentError(
            f"columns cannot fill this {dtype} input of shape {shape}: give it a value with --feed",
            node=node.name,
        )
    return (-1 if dims[0] is None else dims[0], *row)


@contextmanager
def _progress(reader: CsvReader, wanted: bool) -> Iterator[Callable[[], None]]:
    if not (wanted and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    columns = *Progress.get_default_columns(), DownloadColumn()
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task("reading", total=reader.total_bytes())
        yield lambda: bar.update(task, completed=reader.bytes_read)
