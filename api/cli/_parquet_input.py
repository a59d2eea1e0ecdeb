"""Feeds the columns of Parquet files to a job's inputs, a batch at a time."""

from __future__ import annotations

import argparse
import glob
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from headrace.cli._batches import Batch, BatchFeeds, Reader, batch_shape, batch_size
from headrace.cli._columns import as_rows, column_inputs, column_names, renamed_inputs
from headrace.cli._inputs_outputs import short_name
from headrace.cli._job import Job
from headrace.engine.io.paths import expand_paths
from headrace.engine.running.model import fit_input
from headrace.graphs.columns.tables import as_frame
from headrace.graphs.support.errors import DataLossError, InvalidArgumentError, OpError
from headrace.graphs.support.extras import import_extra
from headrace.graphs.support.messages import brief, listing, suggestion
from headrace.graphs.types.conversion import to_array
from headrace.graphs.types.dtypes import Array, string
from headrace.graphs.types.shapes import TensorSpec
from headrace.kernels.common.sources import STDIN
from headrace.kernels.csv.options import match_names

_BATCH_ROWS = 8192
# Without a buffer, pyarrow reads all of a row group's column at once.
_BUFFER_BYTES = 2**20


@contextmanager
def _opened(path: str) -> Iterator[Any]:
    """A `ParquetFile`. Any error inside the block names it."""
    parquet, pyarrow = (
        import_extra(m, "parquet", "--parquet") for m in ("pyarrow.parquet", "pyarrow")
    )
    try:
        with parquet.ParquetFile(path, buffer_size=_BUFFER_BYTES, pre_buffer=False) as file:
            yield file
    except OpError as error:
        raise type(error)(f"{path}: {error.message}") from None
    except (OSError, pyarrow.ArrowException) as error:
        raise DataLossError(f"{path}: {error}") from None


def _found(names: Sequence[str], header: list[str]) -> list[str]:
    """The file's own spelling of each name."""
    positions = match_names(names, header)
    for name, position in zip(names, positions, strict=True):
        if position < 0:
            fault = "no column" if position == -1 else "several columns named"
            raise InvalidArgumentError(
                f"it has {fault} {brief(name)}{suggestion(name, header)}; --column maps inputs to "
                f"its columns: {listing(header, 50)}"
            )
    return [header[position] for position in positions]


class ParquetFeeds(BatchFeeds):
    """The batches of `--parquet`. The `kept` columns are Arrow arrays, or else `as_text`."""

    def __init__(
        self, job: Job, args: argparse.Namespace, kept: Sequence[str], as_text: bool
    ) -> None:
        if STDIN in args.parquet:
            raise InvalidArgumentError("--parquet cannot read standard input: give it a file")
        self.paths = expand_paths(
            f"{glob.escape(path)}/**/*.parquet" if os.path.isdir(path) else path
            for path in args.parquet
        )
        with _opened(self.paths[0]) as file:
            schema = file.schema_arrow
            types = [schema.field(name).type for name in _found(kept, schema.names)]
        renamed = renamed_inputs(job, args.column or ())
        self._inputs = inputs = column_inputs(job, renamed, lambda: schema.names)
        # A column of lists can fill a matrix by itself.
        self._sources = {name: [renamed.get(name, name)] for name in inputs}
        spread = {
            name: batch_shape(name, tensor)
            for name, tensor in inputs.items()
            if match_names(self._sources[name], schema.names) == [-1]
        }
        if len(spread) < len(inputs):
            # Only a model's one input may take all the columns.
            renamed = {name: name for name in spread} | renamed
        self._sources |= column_names(spread, renamed, kept, self.paths[0], lambda: schema.names)
        sizes = [((tensor.shape.dims or (None,))[0] or -1,) for tensor in inputs.values()]
        self._batch_size = batch_size(args.batch_size, sizes).get("batch_size", _BATCH_ROWS)
        self._fixed, self._kept, self._as_text = job.feeds, kept, as_text
        super().__init__(self)
        self.kept_types = dict(zip(kept, types, strict=True))

    def open_reader(self) -> _FileCursor:
        return _FileCursor(self.paths, self._batches)

    def _read(self, reader: Reader) -> tuple[Batch, dict[str, Array]] | None:
        found: tuple[Batch, dict[str, Array]] | None = reader.read()
        return found

    def _batches(self, path: str) -> Iterator[tuple[float, Any]]:
        """Each batch and its feeds, after the share of the file that is then read."""
        wanted = [*dict.fromkeys([*self._kept, *(n for s in self._sources.values() for n in s)])]
        with _opened(path) as file:
            own = dict(zip(wanted, _found(wanted, file.schema_arrow.names), strict=True))
            done = 0
            for batch in file.iter_batches(self._batch_size, columns=[*{*own.values()}]):
                frame = as_frame(batch)
                assert frame is not None
                feeds = {}
                for name, tensor in self._inputs.items():
                    columns = [replace(frame[own[n]], first_row=done) for n in self._sources[name]]
                    feeds[short_name(tensor.ref)] = self._feed(name, columns)
                kept = [self._kept_column(name, batch[own[name]]) for name in self._kept]
                done += len(batch)
                yield done / file.metadata.num_rows, (Batch(len(batch), kept), self._fixed | feeds)

    def _feed(self, name: str, columns: list[Any]) -> Any:
        tensor = self._inputs[name]
        values = [to_array(column, tensor.dtype, packed=True) for column in columns]
        vectors = all(value.ndim == 1 for value in values)
        try:
            value = as_rows(values, batch_shape(name, tensor)) if vectors else values[0]
            return fit_input(value, TensorSpec(tensor.shape, tensor.dtype))
        except ValueError as error:
            message = f"column {brief(columns[0].name)} does not fit the input {brief(name)}"
            raise InvalidArgumentError(f"{message} of shape {tensor.shape}: {error}") from None

    def _kept_column(self, name: str, column: Any) -> Any:
        if not self._as_text:
            return column
        try:
            text = column if "binary" in str(column.type) else column.cast("large_string")
        except (NotImplementedError, ValueError):
            message = f"--keep {name}: a CSV file cannot hold {column.type}; write .parquet"
            raise InvalidArgumentError(message) from None
        return to_array(text.cast("large_binary").fill_null(b""), string)


class _FileCursor:
    """Goes through the batches of each file in turn, and counts the bytes behind them."""

    def __init__(self, paths: Sequence[str], batches: Any) -> None:
        self._sizes = list(map(os.path.getsize, paths))
        self._batches = self._all(paths, batches)
        self.bytes_read = 0

    def _all(self, paths: Sequence[str], batches: Any) -> Any:
        for path, size in zip(paths, self._sizes, strict=True):
            before = self.bytes_read
            for share, batch in batches(path):
                self.bytes_read = before + int(share * size)
                yield batch

    def total_bytes(self) -> int:
        return sum(self._sizes)

    def read(self) -> Any:
        return next(self._batches, None)

    def close(self) -> None:
        self._batches.close()
