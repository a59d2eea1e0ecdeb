"""What the sources of batches share: the shapes that rows can fill, and the progress bar."""

from __future__ import annotations

import math
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple, Protocol

from headrace.engine.building.tensor import Tensor
from headrace.graphs.support.errors import InvalidArgumentError
from headrace.graphs.types.dtypes import Array
from headrace.kernels.csv.options import MAX_COLUMNS


class Reader(Protocol):
    @property
    def bytes_read(self) -> int: ...
    def total_bytes(self) -> int | None: ...
    def read(self, *options: Any) -> Any: ...
    def close(self) -> None: ...


class Dataset(Protocol):
    @property
    def paths(self) -> tuple[str, ...]: ...
    def open_reader(self) -> Any: ...


class Batch(NamedTuple):
    """What the output needs to know of a batch that has been read."""

    rows: int
    kept: list[Any]


class BatchFeeds:
    """The batches of some files, each as the feeds of one run.

    `pending` queues those that have been read, for the caller to take as their results arrive.
    """

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.pending: deque[Batch] = deque()
        # The Arrow type of each kept column that is not text.
        self.kept_types: dict[str, Any] = {}

    @contextmanager
    def open(self, *, progress: bool) -> Iterator[Iterator[dict[str, Array]]]:
        with closing(self.dataset.open_reader()) as reader, _progress(reader, progress) as update:

            def batches() -> Iterator[dict[str, Array]]:
                while (found := self._read(reader)) is not None:
                    update()
                    self.pending.append(found[0])
                    yield found[1]

            yield batches()

    def _read(self, reader: Reader) -> tuple[Batch, dict[str, Array]] | None:
        """The next batch and its feeds, or None at the end."""
        raise NotImplementedError


def batch_shape(name: str, tensor: Tensor) -> tuple[int, ...]:
    """The shape that an input's rows take, with -1 for any number of them."""
    dtype, shape = tensor.dtype, tensor.shape
    dims = (None,) if shape.dims is None else shape.dims
    row = [1 if size is None else size for size in dims[1:]]
    if not dims or not 0 < math.prod(row) <= MAX_COLUMNS or math.prod(row[1:]) != 1:
        raise InvalidArgumentError(
            f"columns cannot fill this {dtype} input of shape {shape}: give it a value with --feed",
            node=name,
        )
    return (-1 if dims[0] is None else dims[0], *row)


def batch_size(given: int | None, shapes: Iterable[tuple[int, ...]]) -> dict[str, int]:
    """The keyword for a dataset: `--batch-size`, or else a fixed first dimension, or none."""
    size = given or min({shape[0] for shape in shapes} - {-1}, default=None)
    return {} if size is None else {"batch_size": size}


@contextmanager
def _progress(reader: Reader, wanted: bool) -> Iterator[Callable[[], None]]:
    if not (wanted and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    columns = *Progress.get_default_columns(), DownloadColumn()
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task("reading", total=reader.total_bytes())
        yield lambda: bar.update(task, completed=reader.bytes_read)
