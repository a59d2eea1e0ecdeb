"""TFRecord files as a source of batches, for a loop or for a graph."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import closing

from ...graphs.ops.registry import find_op
from ...graphs.support.messages import listing
from ...graphs.types.dtypes import Array
from ...kernels.csv.options import require_count
from ...kernels.example.record_reader import RecordReader
from ..building.builder import active_builder
from ..building.tensor import Tensor
from .paths import Path, expand_paths


class TFRecordDataset:
    """The records of TFRecord files, in batches.

    Iterate over it, or call `next()` while building a graph. A batch is a vector of `bytes`, and
    only the last can be short. A damaged record raises `DataLossError` when its batch is reached.

    Args:
        paths: A path, a glob pattern, "-" for standard input, or several of these. Files may be
            compressed with gzip or zlib, whatever their names.
        batch_size: Records in a batch.
    """

    def __init__(self, paths: Path | Iterable[Path], *, batch_size: int = 1024) -> None:
        require_count("batch_size", batch_size, 1)
        self._paths = expand_paths(paths)
        self._batch_size = int(batch_size)

    @property
    def paths(self) -> tuple[str, ...]:
        """The files, in the order in which they are read, with patterns expanded."""
        return self._paths

    def __iter__(self) -> Iterator[Array]:
        """Read the files from their start. The file is closed when the loop is left."""
        with closing(self.open_reader()) as reader:
            while (batch := reader.read()) is not None:
                yield batch

    def next(self, *, name: str | None = None) -> Tensor:
        """Add a node that reads one batch in each run, and give its tensor.

        Each call makes a node with a cursor of its own, in each session.
        """
        builder = active_builder("TFRecordDataset.next()")
        attrs = {"paths": self._paths, "batch_size": self._batch_size}
        records: Tensor = builder.call(find_op("ReadTFRecord"), [], attrs, name)
        return records

    def __repr__(self) -> str:
        return f"<TFRecordDataset of {listing(self._paths, 2)}>"

    def open_reader(self) -> RecordReader:
        """A new reader at the start of the files, which reports progress. The caller closes it."""
        return RecordReader(self._paths, self._batch_size)
