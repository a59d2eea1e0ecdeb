"""Reads batches of records from TFRecord files, for a loop or as a node."""

from __future__ import annotations

import copy
import os
import threading
import weakref
from collections.abc import Sequence

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, ListAttr, StringAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.ops.traits import Effect
from ...graphs.support.errors import FailedPreconditionError, OpError, OutOfRangeError
from ...graphs.support.messages import listing
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import TensorShape
from ..common.sources import file_size
from . import op
from .record_file import RecordFile

_READERS: weakref.WeakSet[RecordReader] = weakref.WeakSet()


class RecordReader:
    """A cursor over the records of some files. Threads may share it; each gets whole batches."""

    def __init__(self, paths: Sequence[str], batch_size: int) -> None:
        self._paths = paths
        self._batch_size = batch_size
        self._opened = self._finished_bytes = 0
        self._file: RecordFile | None = None
        self._failure: OpError | None = None
        self._lock = threading.Lock()
        _READERS.add(self)

    def read(self) -> Array | None:
        """The next batch, or None at the end. A failure repeats, so that no record is skipped."""
        with self._lock:
            records: list[bytes] = []
            try:
                while self._failure is None and (file := self._file or self._open_next()):
                    if file.read_into(records, self._batch_size):
                        break
                    self._close_file()
            except OpError as error:
                self._failure = error
            except BaseException:
                self._failure = FailedPreconditionError("an earlier read was interrupted")
                raise
            finally:
                if self._failure is not None:
                    self._close_file()
            if self._failure is not None:
                raise copy.copy(self._failure)
            return np.fromiter(records, object, len(records)) if records else None

    def close(self) -> None:
        self._failure = FailedPreconditionError("the TFRecord reader is closed")
        # A thread that is waiting on a pipe must not hold up the caller. It closes its own file.
        if self._lock.acquire(blocking=False):
            self._close_file()
            self._lock.release()

    @property
    def bytes_read(self) -> int:
        """How far the files have been read, in bytes as they are stored."""
        file = self._file
        return self._finished_bytes + (file.stored.offset if file else 0)

    def total_bytes(self) -> int | None:
        """What `bytes_read` will reach, or None if one of the files is a pipe."""
        sizes = list(map(file_size, self._paths))
        return None if None in sizes else sum(filter(None, sizes))

    def reset_after_fork(self) -> None:
        """The thread that held the lock is not in the child, and left its batch half read."""
        if self._lock.locked():
            self._lock = threading.Lock()
            self._failure = FailedPreconditionError(
                "the process forked while another thread was reading a batch; open the files again"
            )

    def _open_next(self) -> RecordFile | None:
        if self._opened < len(self._paths):
            self._file = RecordFile(self._paths[self._opened])
            self._opened += 1
        return self._file

    def _close_file(self) -> None:
        file, self._file = self._file, None
        if file is not None:
            self._finished_bytes += file.stored.offset
            file.stored.close()


def _reset_readers() -> None:
    for reader in _READERS:
        reader.reset_after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_reset_readers)


@op(
    "ReadTFRecord() -> records: string",
    attrs={"paths": ListAttr(StringAttr(), minimum=1), "batch_size": IntAttr(minimum=1)},
    shape=lambda context: TensorShape([None]),
    fresh=True,
    effect=Effect.SOURCE,
    reads_files=True,
)
def read_tfrecord(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The next batch of records from TFRecord files, or `OutOfRangeError` after the last.

    `TFRecordDataset.next()` adds this node. TensorFlow has no such op.
    """
    paths = attrs.get_list("paths")
    reader = env.resource(lambda: RecordReader(paths, attrs["batch_size"]))

    def kernel() -> Array:
        batch = reader.read()
        if batch is None:
            raise OutOfRangeError(f"there are no more records in {listing(paths, 2)}")
        return batch

    return kernel
