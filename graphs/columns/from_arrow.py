"""Reads the arrays that nanoarrow takes from any library's Arrow PyCapsule interface.

Numbers in one chunk, and the bytes of strings, are read where they lie.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..support._buffers import empty
from ..support.errors import InvalidArgumentError, UnimplementedError
from ._strings import refs_from_offsets, refs_from_views
from .column import Column, Frame, mask_or_none, spread
from .packed import REF, PackedStrings

STRUCT = "+s"
_UNITS = {"s": "s", "m": "ms", "u": "us", "n": "ns"}
# By Arrow's format string. A time of day is the time since midnight.
DTYPES = {
    **{code: f"i{2**n}" for n, code in enumerate("csil")},
    **{code: f"u{2**n}" for n, code in enumerate("CSIL")},
    **{code: f"f{2**n}" for n, code in enumerate("efg", 1)},
    "tdD": "M8[D]",
    "tdm": "M8[ms]",
    **{f"{kind}{code}": f"m8[{unit}]" for code, unit in _UNITS.items() for kind in ("tt", "tD")},
    **{f"ts{code}": f"M8[{unit}]" for code, unit in _UNITS.items()},
}
_IN_32_BITS = ("tdD", "tts", "ttm")
_TEXT, _BINARY = ("u", "U", "vu"), ("z", "Z", "vz", "w")


class Chunk(NamedTuple):
    """The elements of a nanoarrow `CArray` from `start` on, counted from its buffers' start."""

    array: Any
    start: int
    length: int

    @classmethod
    def whole(cls, array: Any) -> Chunk:
        return cls(array, array.offset, array.length)

    def child(self, number: int, first: int, length: int) -> Chunk:
        child = self.array.child(number)
        if not 0 <= first <= first + length <= child.length:
            raise ValueError("a child array is cut short")
        return Chunk(child, child.offset + first, length)

    def buffer(self, number: int) -> NDArray[np.uint8]:
        return np.frombuffer(self.array.view().buffer(number), np.uint8)

    def items(self, dtype: Any, width: int = 1, more: int = 0) -> NDArray[Any]:
        """Its part of the buffer of values or offsets, which has `width` items for each element."""
        size = np.dtype(dtype).itemsize * width
        return np.frombuffer(self.buffer(1), dtype, (self.length + more) * width, self.start * size)

    def bits(self, number: int) -> NDArray[np.bool_]:
        skipped = self.start % 8
        part = self.buffer(number)[self.start // 8 :]
        flags = np.unpackbits(part, count=skipped + self.length, bitorder="little")
        return flags[skipped:].view(bool)

    def valid(self) -> NDArray[np.bool_] | None:
        return self.bits(0) if self.array.null_count and self.array.buffers[0] else None


def read_frame(schema: Any, chunks: Sequence[Chunk]) -> Frame:
    """The fields of a struct."""
    fields = list(schema.children)

    def read(number: int) -> Column:
        children = [chunk.child(number, chunk.start, chunk.length) for chunk in chunks]
        return _with_null_rows(read_column(fields[number], children), _valid(chunks))

    names, rows = [field.name for field in fields], sum(chunk.length for chunk in chunks)
    return Frame(names, rows, read, lambda: repr(schema))


def read_column(schema: Any, chunks: Sequence[Chunk]) -> Column:
    try:
        return _read(schema, [chunk for chunk in chunks if chunk.length])
    except (ValueError, RuntimeError) as error:
        if isinstance(error, (InvalidArgumentError, UnimplementedError)):
            raise
        raise InvalidArgumentError(f"the Arrow array is not valid: {error}") from None


def _read(schema: Any, chunks: list[Chunk]) -> Column:
    # After a colon come a time zone, which does not change the instant, or a width.
    code, _, detail = schema.format.partition(":")
    if code == "n":
        rows = sum(chunk.length for chunk in chunks)
        return Column(np.zeros(rows), mask_or_none(np.zeros(rows, bool)))
    if schema.dictionary is not None:
        return _dictionary(schema, chunks)
    if code in ("+w", "+l", "+L"):
        return _lists(schema, chunks, code, detail)
    if code in _TEXT + _BINARY:
        strings = _strings(chunks, code, detail)
        return Column(strings, _valid(chunks), text="str" if code in _TEXT else "bytes")
    if code == "b":
        return Column(_joined([chunk.bits(1) for chunk in chunks], bool), _valid(chunks))
    if code not in DTYPES:
        import nanoarrow

        kind = nanoarrow.Schema(schema).type.name.lower()
        raise UnimplementedError(f"Arrow's type {kind} is not supported: cast it to another")
    stored = np.int32 if code in _IN_32_BITS else DTYPES[code]
    values = _joined([chunk.items(stored) for chunk in chunks], stored)
    return Column(values.astype(DTYPES[code], copy=False), _valid(chunks))


def _joined(parts: list[NDArray[Any]], dtype: Any) -> NDArray[Any]:
    return parts[0] if len(parts) == 1 else np.concatenate([np.empty(0, dtype), *parts])


def _valid(chunks: Sequence[Chunk]) -> NDArray[np.bool_] | None:
    masks = [chunk.valid() for chunk in chunks]
    if all(mask is None for mask in masks):
        return None
    pairs = zip(chunks, masks, strict=True)
    return mask_or_none(
        _joined([np.ones(c.length, bool) if m is None else m for c, m in pairs], bool)
    )


def _with_null_rows(column: Column, rows: NDArray[np.bool_] | None) -> Column:
    if rows is None:
        return column
    column = column.decoded()
    valid = spread(rows, column.values.shape)
    return replace(column, valid=valid if column.valid is None else valid & column.valid)


def _strings(chunks: list[Chunk], code: str, width: str) -> PackedStrings:
    refs = empty((sum(chunk.length for chunk in chunks),), REF)
    owners: list[object] = [*chunks]
    done = 0
    for chunk in chunks:
        part, done = refs[done : done + chunk.length], done + chunk.length
        if code == "w":
            offsets = np.arange(chunk.start, chunk.start + chunk.length + 1) * int(width)
            refs_from_offsets(offsets, chunk.buffer(1), part, owners)
        elif code[0] == "v":
            # The last buffer has the sizes of the others.
            buffers = list(map(chunk.buffer, range(2, chunk.array.n_buffers - 1)))
            views, valid = chunk.items(np.int32, 4).reshape(-1, 4), chunk.valid()
            flags = None if valid is None else valid.view(np.uint8)
            refs_from_views(views, buffers, flags, part, owners)
        else:
            offsets = chunk.items(np.int32 if code.islower() else np.int64, more=1)
            refs_from_offsets(offsets, chunk.buffer(2), part, owners)
    return PackedStrings(refs, owners)


def _dictionary(schema: Any, chunks: list[Chunk]) -> Column:
    """Each chunk may have a dictionary of its own. They are joined, and so may repeat entries."""
    dictionaries: list[Chunk] = []
    parts, size, last = [], 0, None
    for chunk in chunks:
        own = Chunk.whole(chunk.array.dictionary)
        if last != (last := (own.array.buffers, own.start, own.length)) or own.array.n_children:
            dictionaries.append(own)
            size += own.length
        codes, valid, first = chunk.items(DTYPES[schema.format]), chunk.valid(), size - own.length
        if len(chunks) > 1 or valid is not None:
            codes = np.add(
                codes, first, dtype=np.int32 if size < 2**31 else np.int64, casting="unsafe"
            )
        parts.append(codes if valid is None else np.where(valid, codes, -1))
    return Column(_joined(parts, np.int32), entries=read_column(schema.dictionary, dictionaries))


def _lists(schema: Any, chunks: list[Chunk], code: str, size: str) -> Column:
    """Lists of one length are the rows of a matrix."""
    valid, rows = _valid(chunks), sum(chunk.length for chunk in chunks)
    if code == "+w":
        bounds = [np.arange(c.start, c.start + c.length + 1) * int(size) for c in chunks]
    else:
        bounds = [c.items(np.int32 if code == "+l" else np.int64, more=1) for c in chunks]
    pairs = zip(chunks, bounds, strict=True)
    children = [chunk.child(0, int(at[0]), int(at[-1] - at[0])) for chunk, at in pairs]
    items = read_column(schema.child(0), children).decoded()
    lengths = _joined([np.diff(at) for at in bounds], np.int64)
    known = lengths if valid is None else lengths[valid]
    width = int(size or (known[0] if known.size else 0))
    if (known != width).any():
        row = np.argmax((lengths != width) & (True if valid is None else valid))
        message = f"row {row:,} is a list of {lengths[row]:,}, but the first is one of {width:,}"
        raise InvalidArgumentError(message)
    if (lengths != width).any():
        # A null list need not have the room of a row.
        places = (lengths.cumsum() - lengths)[:, None] + np.arange(width)
        items = items.take(np.where((lengths == width)[:, None], places, -1).ravel())
    shape = (rows, width, *items.values.shape[1:])
    inner = None if items.valid is None else items.valid.reshape(shape)
    return _with_null_rows(replace(items, values=items.values.reshape(shape), valid=inner), valid)
