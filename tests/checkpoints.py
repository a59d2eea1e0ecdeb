"""Writes checkpoints as TensorFlow does."""

import struct

import cramjam
import numpy as np

from headrace.graphs.formats.checkpoint.index import slice_key
from headrace.graphs.support.checksum import masked_crc32c
from headrace.graphs.types.conversion import dtype_of


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number, value):
    if isinstance(value, bytes):
        return varint(number * 8 + 2) + varint(len(value)) + value
    return varint(number * 8) + varint(value)


def crc(data):
    return struct.pack("<I", masked_crc32c(data))


def description(dtype, shape):
    return field(1, dtype.code) + field(2, b"".join(field(2, field(1, size)) for size in shape))


def encoded(array):
    """A tensor's bytes, and their checksum."""
    if array.dtype != object:
        return array.tobytes(), crc(array.tobytes())
    sizes = [len(item) for item in array.flat]
    fixed = np.array(sizes, "<u4").tobytes()
    rest = crc(fixed) + b"".join(array.flat)
    return b"".join(map(varint, sizes)) + rest, crc(fixed + rest)


def block(pairs):
    data, last = b"", b""
    for key, value in pairs:
        shared = next((n for n in range(len(last)) if key[n : n + 1] != last[n : n + 1]), len(last))
        data += varint(shared) + varint(len(key) - shared) + varint(len(value))
        data += key[shared:] + value
        last = key
    return data + struct.pack("<II", 0, 1)


def table(entries, snappy=False, change=bytes):
    """A LevelDB table. `change` may damage each block before its checksum is taken."""
    data = bytearray()

    def put(pairs):
        body = bytes(cramjam.snappy.compress_raw(block(pairs))) if snappy else block(pairs)
        body = change(body)
        handle = varint(len(data)) + varint(len(body))
        data.extend(body + bytes([snappy]) + crc(body + bytes([snappy])))
        return handle

    pairs = sorted(entries.items())
    groups = [pairs[start : start + 4] for start in range(0, len(pairs), 4)]
    index = [(group[-1][0], put(group)) for group in groups]
    footer = put([]) + put(index)
    return bytes(data) + footer.ljust(40, b"\0") + struct.pack("<Q", 0xDB4775248B80FB57)


class Writer:
    """Tensors go to the shards in turn."""

    def __init__(self, prefix, shards=1):
        self.prefix = prefix
        self.shards = [bytearray() for _ in range(shards)]
        self.entries = {b"": field(1, shards)}

    def add(self, key, array):
        shard, (data, checksum) = len(self.entries) % len(self.shards), encoded(array)
        place = field(3, shard) + field(4, len(self.shards[shard])) + field(5, len(data))
        self.entries[key] = description(dtype_of(array), array.shape) + place + b"\x35" + checksum
        self.shards[shard] += data
        return self

    def add_slices(self, key, array, slices):
        """Each slice has a start and a length for each axis. A length of -1 is the whole axis."""
        listed = b""
        for extents in slices:
            part = array[tuple(slice(a, None if n < 0 else a + n) for a, n in extents)]
            self.add(slice_key(key, extents), part)
            axes = [b"" if n < 0 else field(1, a) + field(2, n) for a, n in extents]
            listed += field(7, b"".join(field(1, axis) for axis in axes))
        self.entries[key] = description(dtype_of(array), array.shape) + listed
        return self

    def shard_path(self, shard=0):
        return self.prefix.with_suffix(f".data-{shard:05}-of-{len(self.shards):05}")

    def write(self, **options):
        self.prefix.with_suffix(".index").write_bytes(table(self.entries, **options))
        for shard, data in enumerate(self.shards):
            self.shard_path(shard).write_bytes(data)
        return self.prefix
