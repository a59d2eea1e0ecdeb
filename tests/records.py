"""Writes tf.Examples and TFRecords byte by byte, and damages them."""

import os
import struct

import numpy as np

from headrace.graphs.support.checksum import masked_crc32c

MUTATIONS = int(os.environ.get("HEADRACE_MUTATIONS", "600"))


def varint(number):
    number %= 2**64
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number, data):
    return varint(number << 3 | 2) + varint(len(data)) + data


def feature(values, kind=None, packed=True):
    """A Feature of bytes, floats or ints. None gives one with no list."""
    if values is None:
        return b""
    kind = kind or type(values[0])
    if kind is bytes:
        return field(1, b"".join(field(1, value) for value in values))
    number, tag, encode = (
        (2, b"\x0d", struct.Struct("<f").pack) if kind is float else (3, b"\x08", varint)
    )
    items = list(map(encode, values))
    return field(number, field(1, b"".join(items)) if packed else b"".join(tag + i for i in items))


def entry(key, value):
    return field(1, field(1, key.encode()) + field(2, value))


def example(**features):
    return field(1, b"".join(entry(key, feature(values)) for key, values in features.items()))


def feature_lists(**lists):
    """What follows the context in a SequenceExample."""
    steps = {key: [field(1, feature(step)) for step in value] for key, value in lists.items()}
    return field(2, b"".join(entry(key, b"".join(value)) for key, value in steps.items()))


def header(length):
    size = struct.pack("<Q", length)
    return size + struct.pack("<I", masked_crc32c(size))


def framed(records):
    return b"".join(header(len(r)) + r + struct.pack("<I", masked_crc32c(r)) for r in records)


def mutated(data, random):
    """`data` after one to three changed, dropped, added or repeated runs of bytes."""
    data = bytearray(data)
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        at, size = random.randrange(len(data) + 1), random.choice([1, 1, 2, 9])
        changes = [
            (size, random.randbytes(size)),
            (1, bytes(byte ^ 1 << random.randrange(8) for byte in data[at : at + 1])),
            (size, b"\xff" * size),
            (size, b""),
            (0, data[at : at + size]),
            (len(data), b""),
        ]
        dropped, added = random.choices(changes, [3, 6, 1, 1, 1, 1])[0]
        data[at : at + dropped] = added
    return bytes(data)


DTYPES = {bytes: np.dtype(object), float: np.dtype("f4"), int: np.dtype("i8")}
