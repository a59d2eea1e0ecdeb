"""Finds a variable, or a slice of one, among the files of a checkpoint."""

from __future__ import annotations

import math
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ...support.errors import DataLossError, InvalidArgumentError, NotFoundError, UnimplementedError
from ...support.files import file_error, file_errors
from ...support.messages import brief, suggestion
from ...types.conversion import freeze
from ...types.dtypes import Array, DType, from_code, string
from ...types.shapes import MAX_RANK
from ..common.detect import LFS_POINTER
from .index import (
    WHOLE,
    CorruptError,
    Entry,
    Extents,
    parse_entry,
    parse_header,
    read_table,
    slice_key,
)
from .tensors import read_into


class Checkpoint:
    """The files `PREFIX.index` and `PREFIX.data-*`. It keeps the index, and no file open."""

    def __init__(self, prefix: Path) -> None:
        self._prefix = prefix
        self._index = Path(f"{prefix}.index")
        self._shard_sizes: dict[int, int] = {}
        checked_size(self._index, "the checkpoint's index")
        with _blaming(self._index):
            self._table = read_table(self._index.read_bytes())
            if b"" not in self._table:
                raise CorruptError("it has no header")
            self._shards, big_endian = parse_header(self._table.pop(b""))
        if big_endian:
            raise UnimplementedError(f"{self._index} was written on a big-endian machine")

    def read(self, name: bytes, dtype: DType, shape_and_slice: bytes = b"") -> Array:
        """A variable as a frozen array, or the part that a text such as `4 6 0,2:-` asks for."""
        with _blaming(self._index, name):
            entry = self._entry(name, dtype)
            wanted = _requested(name, entry.shape, shape_and_slice)
            if entry.slices:
                return freeze(self._assemble(name, dtype, entry, wanted))
            value = self._stored(name, dtype, entry)
        if _sizes(wanted) != entry.shape:
            value = value[_region(wanted, [0] * len(wanted))].copy()
        return freeze(value)

    def _entry(self, name: bytes, dtype: DType) -> Entry:
        if name not in self._table:
            near = suggestion(_text(name), map(_text, self._table), cutoff=0.8)
            raise NotFoundError(f"{self._index} has no {_variable(name)}{near}")
        entry = parse_entry(self._table[name])
        try:
            stored = from_code(entry.dtype_code)
        except InvalidArgumentError as error:
            raise CorruptError(error.message) from None
        if stored is not dtype:
            message = f"{_variable(name)} is {stored}, but the graph asks for {dtype}"
            raise InvalidArgumentError(f"{self._index}: {message}")
        # NumPy limits the sizes of an empty array too.
        if len(entry.shape) > MAX_RANK or math.prod(filter(None, entry.shape)) >= 2**59:
            raise CorruptError(f"no array has the shape {brief(list(entry.shape))}")
        return entry

    def _shard_path(self, shard: int) -> str:
        return f"{self._prefix}.data-{shard:05}-of-{self._shards:05}"

    def _check_bounds(self, name: bytes, dtype: DType, entry: Entry) -> None:
        """Refuse an entry whose shape needs other bytes than the shard has for it."""
        count = math.prod(entry.shape)
        if entry.size < count + 4 if dtype is string else entry.size != count * dtype.itemsize:
            raise CorruptError(f"{entry.size:,} bytes do not fit the shape {list(entry.shape)}")
        if entry.shard >= self._shards:
            raise CorruptError(f"it is in shard {entry.shard} of {self._shards}")
        path = self._shard_path(entry.shard)
        if entry.shard not in self._shard_sizes:
            self._shard_sizes[entry.shard] = checked_size(path, f"the shard of {_variable(name)}")
        size, end = self._shard_sizes[entry.shard], entry.offset + entry.size
        if end > size:
            raise _data_loss(path, name, f"it ends at byte {end:,}, but the file has {size:,}")

    def _stored(self, name: bytes, dtype: DType, entry: Entry, out: Array | None = None) -> Array:
        """The tensor that an entry points to, in `out` if that is given."""
        self._check_bounds(name, dtype, entry)
        out = np.empty(entry.shape, dtype.dtype) if out is None else out
        path = self._shard_path(entry.shard)
        with _blaming(path, name), open(path, "rb", buffering=0) as file:
            read_into(out, file, entry)
        return out

    def _assemble(self, name: bytes, dtype: DType, entry: Entry, wanted: list[range]) -> Array:
        """Part of a partitioned variable, from the stored slices that it meets."""
        parts = []
        for extents in entry.slices:
            box = _box(extents, entry.shape)
            if box is None:
                raise CorruptError(f"a slice lies outside the shape {list(entry.shape)}")
            if all(common := _overlap(box, wanted)):
                parts.append((self._slice_entry(name, dtype, extents, box), box, common))
        _require_tiling([common for _, _, common in parts], wanted)
        if sum(part.size for part, _, _ in parts) > sum(self._shard_sizes.values()):
            raise CorruptError("its slices have more bytes than their shards")
        out = np.empty(_sizes(wanted), dtype.dtype)
        for part, box, common in parts:
            target = out[_region(common, [axis.start for axis in wanted])]
            if common == box and target.flags.c_contiguous:
                self._stored(name, dtype, part, target)
            else:
                region = _region(common, [axis.start for axis in box])
                target[...] = self._stored(name, dtype, part)[region]
        return out

    def _slice_entry(self, name: bytes, dtype: DType, extents: Extents, box: list[range]) -> Entry:
        part = parse_entry(self._table.get(slice_key(name, extents), b""))
        if (part.dtype_code, part.shape) != (dtype.code, _sizes(box)):
            raise CorruptError(f"the slice {list(extents)} has no entry of its dtype and shape")
        self._check_bounds(name, dtype, part)
        return part


def checked_size(path: str | Path, role: str) -> int:
    """The size of one of a model's files, which must be a plain file with its real content."""
    try:
        status = os.stat(path)
    except FileNotFoundError:
        raise NotFoundError(f"{path} is missing; it is {role}") from None
    except (OSError, ValueError) as error:
        raise file_error(path, error) from None
    if not stat.S_ISREG(status.st_mode):
        raise InvalidArgumentError(f"{path} is not a plain file")
    with file_errors(path), open(path, "rb") as file:
        if file.read(len(LFS_POINTER)) == LFS_POINTER:
            raise DataLossError(f"{path} is a Git LFS pointer, not {role}; run `git lfs pull`")
    return status.st_size


def _text(name: bytes) -> str:
    return name.decode(errors="replace")


def _variable(name: bytes) -> str:
    return f"variable {brief(_text(name))}"


def _data_loss(path: str | Path, name: bytes | None, fault: object) -> DataLossError:
    place = "" if name is None else f" at {_variable(name)}"
    return DataLossError(f"{path} is cut or corrupt{place}: {fault}")


@contextmanager
def _blaming(path: str | Path, name: bytes | None = None) -> Iterator[None]:
    try:
        yield
    except CorruptError as error:
        raise _data_loss(path, name, error) from None
    except OSError as error:
        raise file_error(path, error) from None


def _requested(name: bytes, shape: tuple[int, ...], text: bytes) -> list[range]:
    """The range on each axis that a text asks for: the shape, then `start,length` or `-`."""
    if not text:
        return [range(size) for size in shape]
    *sizes, axes = text.split(b" ")
    try:
        claimed = tuple(map(int, sizes))
        pairs = [(0, WHOLE) if axis == b"-" else axis.split(b",") for axis in axes.split(b":")]
        box = _box(tuple([(int(start), int(length)) for start, length in pairs]), claimed)
    except ValueError:
        box = None
    if box is None:
        raise InvalidArgumentError(f"{brief(text)} is not a shape and a slice of {_variable(name)}")
    if claimed != shape:
        message = f"has shape {list(shape)} in the checkpoint, but {list(claimed)} in the graph"
        raise InvalidArgumentError(f"{_variable(name)} {message}")
    return box


def _box(extents: Extents, shape: tuple[int, ...]) -> list[range] | None:
    """The range of a slice on each axis, or None if it does not lie within the shape."""
    if len(extents) != len(shape):
        return None
    box = []
    for (start, length), size in zip(extents, shape, strict=True):
        stop = start + (size if length == WHOLE else length)
        if not 0 <= start <= stop <= size:
            return None
        box.append(range(start, stop))
    return box


def _sizes(box: list[range]) -> tuple[int, ...]:
    return tuple(map(len, box))


def _overlap(first: list[range], second: list[range]) -> list[range]:
    pairs = zip(first, second, strict=True)
    return [range(max(a.start, b.start), min(a.stop, b.stop)) for a, b in pairs]


def _region(box: list[range], origin: list[int]) -> tuple[Any, ...]:
    """The index of a box in an array that starts at `origin`. It always gives a view."""
    pairs = zip(box, origin, strict=True)
    return (*[slice(axis.start - start, axis.stop - start) for axis, start in pairs], ...)


def _require_tiling(boxes: list[list[range]], whole: list[range]) -> None:
    """Refuse boxes within `whole` that do not hold each of its elements exactly once."""
    if sum(math.prod(_sizes(box)) for box in boxes) != math.prod(_sizes(whole)):
        raise CorruptError("its slices do not cover it")
    starts = np.array([[axis.start for axis in box] for box in boxes])
    stops = np.array([[axis.stop for axis in box] for box in boxes])
    for at in range(1, len(boxes)):
        if ((starts[:at] < stops[at]) & (starts[at] < stops[:at])).all(axis=1).any():
            raise CorruptError("its slices overlap")
