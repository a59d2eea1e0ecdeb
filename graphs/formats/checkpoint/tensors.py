"""Reads the bytes of one stored tensor into an array, and checks them against their CRC."""

from __future__ import annotations

import sys
from io import FileIO

import numpy as np

from ...support.checksum import masked
from ...types.dtypes import Array
from .index import CorruptError, Entry

# Small enough to be still in the cache when its CRC is taken.
_CHUNK_BYTES = 1 << 19
_MAX_LENGTH_BYTES = 5


def read_into(out: Array, file: FileIO, entry: Entry) -> None:
    """Fill a contiguous array, whose size has been checked against the entry and the file."""
    file.seek(entry.offset)
    flat = out.reshape(-1)
    if out.dtype.hasobject:
        _read_strings(flat, file, entry)
        return
    _require_crc(_fill(flat.view(np.uint8), file), entry.crc)
    if sys.byteorder == "big":
        flat.byteswap(inplace=True)


def _fill(raw: Array, file: FileIO) -> int:
    """Read bytes into all of `raw`, and give their CRC."""
    import google_crc32c

    crc = done = 0
    while done < len(raw):
        count = file.readinto(raw[done : done + _CHUNK_BYTES].data)
        if not count:
            raise CorruptError("the file ends early")
        crc = google_crc32c.extend(crc, raw[done : done + count])
        done += count
    return crc


def _require_crc(crc: int, stored: int) -> None:
    if masked(crc) != stored:
        raise CorruptError("the checksum is wrong")


def _read_strings(out: Array, file: FileIO, entry: Entry) -> None:
    """The layout is a varint length for each string, the CRC of the lengths, and the text."""
    import google_crc32c

    raw = np.empty(entry.size, np.uint8)
    _fill(raw, file)
    lengths, start = _lengths(raw, len(out))
    if start + 4 + sum(lengths.tolist()) != entry.size:
        raise CorruptError("the lengths of the strings do not add up to their size")
    crc = google_crc32c.value(lengths.astype("<u4").tobytes())
    _require_crc(crc, int.from_bytes(raw[start : start + 4].tobytes(), "little"))
    _require_crc(google_crc32c.extend(crc, raw[start:]), entry.crc)
    text, ends = raw[start + 4 :].tobytes(), lengths.cumsum()
    pieces = map(text.__getitem__, map(slice, (ends - lengths).data, ends.data))
    out[:] = np.fromiter(pieces, object, len(out))


def _lengths(raw: Array, count: int) -> tuple[Array, int]:
    """The first `count` varints, and the position after them."""
    if not count or raw[:count].max() < 0x80:
        return raw[:count].astype(np.int64), count
    lasts = np.flatnonzero(raw[: count * _MAX_LENGTH_BYTES] < 0x80)[:count]
    sizes = np.diff(lasts, prepend=-1)
    if len(lasts) < count or sizes.max() > _MAX_LENGTH_BYTES:
        raise CorruptError("the length of a string has no end")
    # The last byte of a varint is its most significant.
    lengths = raw[lasts].astype(np.int64)
    for back in range(1, sizes.max()):
        longer = sizes > back
        lengths[longer] = lengths[longer] << 7 | raw[lasts[longer] - back] & 0x7F
    return lengths, int(lasts[-1]) + 1
