"""Decodes a checkpoint's index: a LevelDB table whose values are small protobuf messages."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from ...support.checksum import masked_crc32c

# A start and a length for each axis. A length of WHOLE stands for all of the axis.
Extents: TypeAlias = tuple[tuple[int, int], ...]
WHOLE = -1

_FOOTER_BYTES, _TRAILER_BYTES = 48, 5
_MAGIC = (0xDB4775248B80FB57).to_bytes(8, "little")
_PLAIN, _SNAPPY = 0, 1
# Snappy gets at most 64 bytes out of 3, and every 16th key of a block is stored whole.
_MAX_EXPANSION = 32
_VARINT, _FIXED64, _BYTES, _FIXED32 = 0, 1, 2, 5


class CorruptError(Exception):
    """Bytes that break the format. The reader adds the file and the variable."""


class Header(NamedTuple):
    """A BundleHeaderProto."""

    shards: int
    big_endian: bool


class Entry(NamedTuple):
    """A BundleEntryProto. One that lists `slices` has no bytes of its own."""

    dtype_code: int
    shape: tuple[int, ...]
    shard: int
    offset: int
    size: int
    crc: int
    slices: list[Extents]


def read_table(data: bytes) -> dict[bytes, bytes]:
    """Every key of a LevelDB table, with its value."""
    if len(data) < _FOOTER_BYTES or not data.endswith(_MAGIC):
        raise CorruptError("it does not end as an index does")
    footer = data[-_FOOTER_BYTES:]
    index = _block(data, *_varints(footer, 0, 4)[0][2:])
    table: dict[bytes, bytes] = {}
    end = 0
    for _, handle in _pairs(index):
        offset, size = _varints(handle, 0, 2)[0]
        if offset < end:
            raise CorruptError(f"the block at byte {offset} overlaps another")
        end = offset + size + _TRAILER_BYTES
        table.update(_pairs(_block(data, offset, size)))
    return table


def _block(data: bytes, offset: int, size: int) -> bytes:
    end = offset + size
    if end + _TRAILER_BYTES > len(data) - _FOOTER_BYTES:
        raise CorruptError(f"the block at byte {offset} runs past the end")
    if masked_crc32c(data[offset : end + 1]) != int.from_bytes(data[end + 1 : end + 5], "little"):
        raise CorruptError(f"the block at byte {offset} has the wrong checksum")
    if data[end] == _PLAIN:
        return data[offset:end]
    if data[end] != _SNAPPY:
        raise CorruptError(f"the block at byte {offset} has the unknown type {data[end]}")
    return _decompressed(data[offset:end])


def _decompressed(block: bytes) -> bytes:
    import cramjam

    claimed = _varint(block, 0)[0]
    if claimed > _MAX_EXPANSION * len(block):
        raise CorruptError(f"a Snappy block of {len(block):,} bytes claims to hold {claimed:,}")
    try:
        return bytes(cramjam.snappy.decompress_raw(block))
    except cramjam.DecompressionError as error:
        raise CorruptError(f"a block cannot be decompressed ({error})") from None


def _pairs(block: bytes) -> Iterator[tuple[bytes, bytes]]:
    """A block's keys and values. Each key shares a prefix with the one before."""
    end = len(block) - 4 - 4 * int.from_bytes(block[-4:], "little")
    if end < 0:
        raise CorruptError("a block is shorter than its list of restarts")
    at, key, budget = 0, b"", _MAX_EXPANSION * len(block)
    while at < end:
        (shared, rest, size), start = _varints(block, at, 3)
        at = start + rest + size
        budget -= shared
        if shared > len(key) or at > end or budget < 0:
            raise CorruptError("an entry does not fit in its block")
        key = key[:shared] + block[start : start + rest]
        yield key, block[start + rest : at]


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number, and the position after it."""
    value = shift = 0
    for byte in data[at : at + 10]:
        value |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            return value, at + shift // 7
    raise CorruptError("a number has no end")


def _varints(data: bytes, at: int, count: int) -> tuple[list[int], int]:
    values = []
    for _ in range(count):
        value, at = _varint(data, at)
        values.append(value)
    return values, at


def _fields(data: bytes) -> tuple[dict[int, int], dict[int, list[bytes]]]:
    """A protobuf message's numbers, and its lists of nested messages, by field."""
    numbers: dict[int, int] = {}
    messages: dict[int, list[bytes]] = {}
    at = 0
    while at < len(data):
        tag, at = _varint(data, at)
        field, kind = divmod(tag, 8)
        if kind == _VARINT:
            numbers[field], at = _varint(data, at)
        elif kind == _BYTES:
            size, at = _varint(data, at)
            messages.setdefault(field, []).append(data[at : at + size])
            at += size
        elif kind in (_FIXED32, _FIXED64):
            size = 4 if kind == _FIXED32 else 8
            numbers[field] = int.from_bytes(data[at : at + size], "little")
            at += size
        else:
            raise CorruptError(f"a field has the unknown wire type {kind}")
    if at > len(data):
        raise CorruptError("a field runs past the end of its entry")
    return numbers, messages


def parse_header(data: bytes) -> Header:
    numbers = _fields(data)[0]
    return Header(numbers.get(1, 0), bool(numbers.get(2)))


def parse_entry(data: bytes) -> Entry:
    numbers, messages = _fields(data)
    dims = _numbers_of_each(b"".join(messages.get(2, ())), 2)
    shape = tuple([dim.get(1, 0) for dim in dims])
    slices = [
        tuple([(extent.get(1, 0), extent.get(2, WHOLE)) for extent in _numbers_of_each(one, 1)])
        for one in messages.get(7, ())
    ]
    code, shard, offset, size, crc = (numbers.get(field, 0) for field in (1, 3, 4, 5, 6))
    return Entry(code, shape, shard, offset, size, crc, slices)


def _numbers_of_each(message: bytes, field: int) -> list[dict[int, int]]:
    return [_fields(nested)[0] for nested in _fields(message)[1].get(field, ())]


def slice_key(name: bytes, extents: Extents) -> bytes:
    """The key of one slice of a variable, in TensorFlow's ordered code."""
    escaped = b"\0\xff".join(part.replace(b"\xff", b"\xff\0") for part in name.split(b"\0"))
    rank = bytes([1, len(extents)]) if extents else b"\0"
    numbers = [_ordered(number) for extent in extents for number in extent]
    return b"".join([b"\0", escaped, b"\0\1", rank, *numbers])


def _ordered(number: int) -> bytes:
    """A number of -1 or more. It starts with as many one bits as it has bytes."""
    if number == WHOLE:
        return b"\x7f"
    size = number.bit_length() // 7 + 1
    return (((1 << size) - 1) << 7 * size | number).to_bytes(size, "big")
