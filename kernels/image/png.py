"""Reads and writes PNG.

Pillow's plug-in cuts 16-bit colour to 8 bits, cannot write it, and does not notice missing rows. So
the chunks are handled here, and Pillow's decoder undoes the row filters and the interlacing.
"""

from __future__ import annotations

import struct
import zlib
from collections import defaultdict

import numpy as np

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from .codec import FormatError, check_size, join_channels, run_decoder

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_HEADER = struct.Struct(">IIBBBBB")
_PALETTE = 3
# For each colour type: its channels, and its bit depths.
_COLOR_TYPES = {
    0: (1, (1, 2, 4, 8, 16)), 2: (3, (8, 16)), _PALETTE: (1, (1, 2, 4, 8)),
    4: (2, (8, 16)), 6: (4, (8, 16)),
}  # fmt: skip
# Pillow's mode for pixels of so many bytes.
_MODES = {1: "L", 2: "LA", 3: "RGB", 4: "RGBA"}
# The first row and column of each interlacing pass, and its steps down and across.
_ADAM7 = [
    (0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)
]  # fmt: skip
# The shares of red, green and blue in gray, out of 2**15.
_LUMA = np.array([9797, 19234, 3737], np.uint32)
_SRGB_GAMMA = 0.45455


def _chunks(data: bytes) -> dict[bytes, bytes]:
    """The contents of each kind of chunk, joined."""
    parts = defaultdict(list)
    view, at, kind = memoryview(data), len(SIGNATURE), b""
    while kind != b"IEND":
        length, kind = int.from_bytes(data[at : at + 4]), data[at + 4 : at + 8]
        end = at + 8 + length
        if end + 4 > len(data):
            raise FormatError("it is cut short")
        if zlib.crc32(view[at + 4 : end]) == int.from_bytes(data[end : end + 4]):
            parts[kind].append(view[at + 8 : end])
        # The decoder can do without a chunk whose name starts in lower case.
        elif not kind[:1].islower():
            raise FormatError(f"the chunk at byte {at:,} has a wrong checksum")
        at = end + 4
    return {kind: b"".join(pieces) for kind, pieces in parts.items()}


def _samples(
    data: bytes, height: int, width: int, channels: int, depth: int, interlaced: int
) -> Array:
    """The numbers that the file holds, as uint8 or uint16."""
    length = 0
    for top, left, down, across in _ADAM7 if interlaced else [(0, 0, 1, 1)]:
        if columns := len(range(left, width, across)):
            length += len(range(top, height, down)) * (1 + (columns * channels * depth + 7) // 8)
    rows = zlib.decompressobj().decompress(data, length)
    if len(rows) < length:
        raise FormatError(f"it has {len(rows):,} bytes of pixels where {length:,} are needed")
    stored = zlib.compress(rows, 0)

    def unfilter(mode: str, packing: str = "") -> Array:
        return run_decoder(mode, height, width, stored, "zip", packing or mode, interlaced)

    if depth < 8:
        return unfilter("P", f"P;{depth}")
    if depth == 8:
        return unfilter(_MODES[channels])
    if channels <= 2:
        return unfilter(_MODES[2 * channels]).view(">u2").astype(np.uint16)
    # Each packing keeps the byte that it takes for the high one.
    mode = _MODES[channels]
    samples: Array = unfilter(mode, f"{mode};16B") * np.uint16(256)
    samples += unfilter(mode, f"{mode};16L")
    return samples


def _gray(color: Array, chunks: dict[bytes, bytes]) -> Array:
    """As libpng does it: in linear light, if the file gives a gamma that is far from 1."""
    top = np.iinfo(color.dtype).max
    gamma = _SRGB_GAMMA if b"sRGB" in chunks else int.from_bytes(chunks.get(b"gAMA", b"")) / 1e5
    if not gamma or abs(gamma - 1) <= 0.05:
        gray = (color @ _LUMA + (2**14 if top > 255 else 0)) >> 15
    else:
        levels = np.arange(top + 1) / top
        linear, encoded = ((top * levels**g + 0.5).astype(np.uint32) for g in (1 / gamma, gamma))
        gray = encoded[(linear[color] @ _LUMA + 2**14) >> 15]
        red, green, blue = np.moveaxis(color, 2, 0)
        gray = np.where((red == green) & (red == blue), red, gray)
    result: Array = gray.astype(color.dtype)[..., None]
    return result


def _from_palette(indices: Array, chunks: dict[bytes, bytes], channels: int, opaque: int) -> Array:
    if not chunks.get(b"PLTE"):
        raise FormatError("it has no palette")
    colors = np.frombuffer(chunks[b"PLTE"], np.uint8).reshape(-1, 3)[:256]
    alphas = np.frombuffer(chunks.get(b"tRNS", b""), np.uint8)
    has_alpha = 0 < len(alphas) <= len(colors)
    table = np.zeros((256, 4), np.uint8)
    table[: len(colors), :3], table[:, 3] = colors, 255 if has_alpha else opaque
    if has_alpha:
        table[: len(alphas), 3] = alphas
    table = _gray(table[None, :, :3], chunks)[0] if channels == 1 else table
    return table[:, : channels or 3 + has_alpha].take(indices[..., 0], 0)


def decode(data: bytes, channels: int) -> Array:
    """uint8 pixels, or uint16 if the file has 16 bits."""
    chunks = _chunks(data)
    if len(chunks.get(b"IHDR", b"")) != _HEADER.size:
        raise FormatError("it has no header")
    width, height, depth, color_type, *methods, interlaced = _HEADER.unpack(chunks[b"IHDR"])
    own, depths = _COLOR_TYPES.get(color_type, (0, ()))
    if depth not in depths or any(methods) or interlaced > 1:
        raise FormatError("its header has an unknown colour type, depth or method")
    check_size(height, width, own)
    samples = _samples(chunks.get(b"IDAT", b""), height, width, own, depth, interlaced)
    # As in TensorFlow, added alpha is the largest sample, even where that is 1, 3 or 15.
    opaque = 2**depth - 1
    if color_type == _PALETTE:
        return _from_palette(samples, chunks, channels, opaque)
    channels = channels or own
    alpha: Array | int = samples[..., -1] if own % 2 == 0 else opaque
    if own % 2 and channels == 4 and len(chunks.get(b"tRNS", b"")) == 2 * own:
        clear = np.frombuffer(chunks[b"tRNS"], ">u2") & opaque
        alpha = (samples != clear).any(axis=2) * max(opaque, 255)
    if depth < 8:
        samples = samples * (255 // opaque)
    if channels == own:
        return samples
    color = samples[..., : own - 1 + own % 2]
    if channels == 1 and own >= 3:
        color = _gray(color, chunks)
    return join_channels(color, channels, alpha)


def _filtered_rows(rows: Array, step: int) -> bytes:
    """Each row less its best prediction, from the bytes `step` to the left or from those above."""
    padded = np.pad(rows, [(1, 0), (step, 0)]).astype(np.int16)
    left, up, corner = padded[1:, :-step], padded[:-1, step:], padded[:-1, :-step]
    to_left, to_up, to_corner = abs(up - corner), abs(left - corner), abs(left + up - 2 * corner)
    paeth = np.where(to_left <= np.minimum(to_up, to_corner), left, corner)
    paeth = np.where((to_up < to_left) & (to_up <= to_corner), up, paeth)
    predictions = [np.zeros_like(left), left, up, (left + up) >> 1, paeth]
    residuals = rows - np.array(predictions, np.uint8)
    best = abs(residuals.view(np.int8)).view(np.uint8).sum(2, np.uint32).argmin(0)
    return np.column_stack([best.astype(np.uint8), residuals[best, range(len(rows))]]).tobytes()


def encode(image: Array, compression: int) -> bytes:
    height, width, channels = image.shape
    if not image.size:
        raise InvalidArgumentError(f"a PNG cannot be empty, got shape {list(image.shape)}")
    rows = image.astype(image.dtype.newbyteorder(">"), "C").reshape(height, -1).view(np.uint8)
    deflater = zlib.compressobj(compression, memLevel=9, strategy=zlib.Z_FILTERED)
    pixels = deflater.compress(_filtered_rows(rows, channels * image.itemsize)) + deflater.flush()
    color_type = next(code for code, (count, _) in _COLOR_TYPES.items() if count == channels)
    header = _HEADER.pack(width, height, 8 * image.itemsize, color_type, 0, 0, 0)
    return SIGNATURE + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
        for chunk in (b"IHDR" + header, b"IDAT" + pixels, b"IEND")
    )
