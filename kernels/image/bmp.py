"""Reads uncompressed BMP. As in TensorFlow, palettes and bit masks are ignored."""

from __future__ import annotations

import struct

import numpy as np

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from .codec import FormatError, check_size, join_channels

_HEADER = struct.Struct("<10xI4xii2xH")


def decode(data: bytes, channels: int) -> Array:
    if channels == 1:
        raise InvalidArgumentError("a BMP cannot give channels=1")
    start, width, height, bits = _HEADER.unpack_from(data)
    if bits not in (8, 24, 32):
        raise FormatError(f"it has {bits} bits to a pixel, and only 8, 24 and 32 are supported")
    rows, own = abs(height), bits // 8
    check_size(rows, width)
    stride = (width * own + 3) // 4 * 4
    if len(data) != start + rows * stride:
        raise FormatError(f"its header calls for {start + rows * stride:,} bytes")
    pixels = np.ndarray((rows, width, own), np.uint8, data, start, (stride, own, 1))
    # The rows run upwards, unless the height is negative, and the order is blue, green, red.
    pixels = pixels[::-1] if height > 0 else pixels
    return join_channels(pixels[..., 2::-1], channels or own, pixels[..., 3] if own == 4 else 255)
