"""Reads GIF.

TensorFlow paints each frame over the one before, and ignores the disposal methods that Pillow's
plug-in obeys. So the frames are composed here, and Pillow's decoder expands their LZW.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from .codec import FormatError, check_size, run_decoder

_EXTENSION, _FRAME, _TRAILER, _GRAPHIC_CONTROL = 0x21, 0x2C, 0x3B, 0xF9
_HAS_PALETTE, _INTERLACED = 0x80, 0x40
# An LZW code takes more than a byte, and stands for no more pixels than this.
_MAX_PIXELS_PER_BYTE = 4096


class _Frame(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    flags: int
    palette: bytes
    transparent: int | None
    code_size: int
    blocks: bytes


def _palette(data: bytes, at: int, flags: int) -> bytes:
    return data[at : at + (6 << (flags & 7))] if flags & _HAS_PALETTE else b""


def _end_of_blocks(data: bytes, at: int) -> int:
    while data[at]:
        at += data[at] + 1
    return at + 1


def _frames(data: bytes) -> Iterator[_Frame]:
    shared = _palette(data, 13, data[10])
    at, transparent = 13 + len(shared), None
    while data[at] != _TRAILER:
        if data[at] == _EXTENSION:
            if data[at + 1] == _GRAPHIC_CONTROL and data[at + 3] & 1:
                transparent = data[at + 6]
            at = _end_of_blocks(data, at + 2)
        elif data[at] == _FRAME:
            left, top, width, height, flags = struct.unpack_from("<HHHHB", data, at + 1)
            own = _palette(data, at + 10, flags)
            start = at + 10 + len(own)
            at = _end_of_blocks(data, start + 1)
            pixels = data[start], data[start + 1 : at]
            yield _Frame(left, top, width, height, flags, own or shared, transparent, *pixels)
            transparent = None
        else:
            raise FormatError(f"the block at byte {at:,} is of an unknown kind")


def _paint(canvas: Array, frame: _Frame) -> None:
    decoder = "gif", frame.code_size, bool(frame.flags & _INTERLACED), -1
    area = canvas[frame.top : frame.top + frame.height, frame.left : frame.left + frame.width]
    indices = run_decoder("P", frame.height, frame.width, frame.blocks, *decoder)
    indices = indices[: area.shape[0], : area.shape[1], 0]
    colors = np.frombuffer(frame.palette, np.uint8).reshape(-1, 3)
    if indices.max(initial=0) >= len(colors):
        raise FormatError("a pixel is not in the palette")
    shown = True if frame.transparent is None else (indices != frame.transparent)[..., None]
    np.copyto(area, colors.take(indices, 0), where=shown)


def decode(data: bytes, channels: int, limit: int | None = None) -> Array:
    """The first `limit` frames, as [frames, height, width, 3]. The largest sets the size."""
    if channels not in (0, 3):
        raise InvalidArgumentError(f"a GIF cannot give channels={channels}")
    frames = list(_frames(data))
    if not frames:
        raise FormatError("it has no frame")
    if any(f.height * f.width > _MAX_PIXELS_PER_BYTE * len(f.blocks) for f in frames):
        raise FormatError("a frame is too short for its size")
    sides = max(f.height for f in frames), max(f.width for f in frames)
    frames = frames[:limit]
    check_size(len(frames), *sides, 3)
    out = np.zeros((len(frames), *sides, 3), np.uint8)
    for number, frame in enumerate(frames):
        if number:
            out[number] = out[number - 1]
        _paint(out[number], frame)
    return out
