"""Feeds the records of TFRecord files to a string input, a batch at a time."""

from __future__ import annotations

import argparse

from headrace.cli._batches import Batch, BatchFeeds, Reader, batch_shape, batch_size
from headrace.cli._inputs_outputs import short_name
from headrace.cli._job import Job
from headrace.engine.io.tfrecord_dataset import TFRecordDataset
from headrace.graphs.support.errors import InvalidArgumentError
from headrace.graphs.support.messages import brief, listing
from headrace.graphs.types.dtypes import Array, string


class RecordFeeds(BatchFeeds):
    """The batches of `--tfrecord`."""

    def __init__(self, job: Job, args: argparse.Namespace) -> None:
        # An input that has a default takes the records only if no other can.
        required = [name for name, tensor in job.missing().items() if tensor.dtype is string]
        names = required or [name for name, tensor in job.unfed().items() if tensor.dtype is string]
        if not names:
            raise InvalidArgumentError(
                f"--tfrecord needs a string input, but the unfed ones are: {listing(job.unfed())}"
            )
        if len(names) > 1:
            raise InvalidArgumentError(
                f"--tfrecord could feed any of {listing(names, 50)}: give all but one with --feed"
            )
        name, tensor = names[0], job.inputs[names[0]]
        if others := job.missing([tensor]):
            raise InvalidArgumentError(
                f"--tfrecord feeds {brief(name)}, so give {listing(others, 50)} with --feed"
            )
        dims = tensor.shape.dims
        if dims is not None and (not dims or set(dims[1:]) - {1, None}):
            raise InvalidArgumentError(
                f"--tfrecord feeds a vector of records, but {brief(name)} has shape {tensor.shape}"
            )
        self._fixed, self._key = job.feeds, short_name(tensor.ref)
        self._shape = batch_shape(name, tensor)
        size = batch_size(args.batch_size, [self._shape])
        super().__init__(TFRecordDataset(args.tfrecord, **size))

    def _read(self, reader: Reader) -> tuple[Batch, dict[str, Array]] | None:
        if (records := reader.read()) is None:
            return None
        feed = {self._key: records.reshape(-1, *self._shape[1:])}
        return Batch(len(records), []), self._fixed | feed
