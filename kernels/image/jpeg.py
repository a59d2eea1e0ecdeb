"""Reads and writes JPEG.

TensorFlow's default is libjpeg's fast DCT with smooth ("fancy") upsampling of the chroma. Pillow
has only the accurate DCT with smooth chroma, and a draft mode: the fast DCT with blocky chroma. So
the default is decoded as a draft, in YCbCr, and chroma.h does the rest.
"""

from __future__ import annotations

import io
import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...graphs.ops.attrs import AttrSlice
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ..common.checks import as_ints, contiguous
from ._pixels import ycc_to_rgb
from .codec import FormatError, check_size, join_channels, pillow, run_decoder

# The markers that have contents.
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd9\xff]")
_START_OF_SCAN = 0xDA
# The frames that use the DCT. libjpeg would not shrink a lossless one to fit `ratio`.
_FRAMES = {0xC0, 0xC1, 0xC2, 0xC9, 0xCA}
_MODES = {1: "L", 3: "RGBX", 4: "CMYK"}
_END_OF_IMAGE = b"\xff\xd9"
_MAX_SIDE = 65_500
# The flattest image still takes a bit for each block of 8 by 8.
_MAX_PIXELS_PER_BYTE = 512
# Where the JFIF header has its unit of density.
_UNIT_OFFSET = 13


class Options(NamedTuple):
    ratio: int = 1
    fancy_upscaling: bool = True
    try_recover_truncated: bool = False
    dct_method: str = ""


class Header(NamedTuple):
    """`sampling` has the factors of each channel, down and across.

    `is_ycc` is whether three channels are YCbCr, and `adobe` whether four are inverted CMYK.
    """

    height: int
    width: int
    sampling: list[tuple[int, int]]
    is_ycc: bool
    adobe: bool


def _segments(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each marker before the first scan, with its contents. As in libjpeg, junk is skipped."""
    at = 2
    while found := _MARKER.search(data, at):
        code, at = found[0][1], found.end()
        if code == _START_OF_SCAN:
            return
        end = at + max(int.from_bytes(data[at : at + 2]), 2)
        yield code, data[at + 2 : end]
        at = end
    raise FormatError("it is cut short")


def read_header(data: bytes) -> Header:
    frames, jfif, transform = [], False, None
    for code, contents in _segments(data):
        if code in _FRAMES:
            frames.append(contents)
        elif code == 0xE0 and contents.startswith(b"JFIF\0"):
            jfif = True
        elif code == 0xEE and contents.startswith(b"Adobe") and len(contents) >= 12:
            transform = contents[11]
    if len(frames) != 1:
        raise FormatError("it does not have exactly one sequential or progressive frame")
    bits, height, width, channels = struct.unpack_from(">BHHB", frames[0])
    names, sampling = frames[0][6::3], [(both & 15, both >> 4) for both in frames[0][7::3]]
    if bits != 8 or channels not in _MODES:
        raise FormatError(f"{channels} channels of {bits} bits are not supported")
    if len(sampling) != channels or any(0 in factors for factors in sampling):
        raise FormatError("its sampling factors are wrong")
    is_ycc = jfif or (names != b"RGB" if transform is None else transform != 0)
    return Header(height, width, sampling, is_ycc, transform is not None)


def _chroma_block(header: Header, ratio: int) -> tuple[int, int] | None:
    """The pixels, down and across, that libjpeg smooths one chroma sample over.

    It is (1, 1) if nothing is smoothed, and None for the rare layouts that chroma.h cannot do.
    """
    (down, across), *others = header.sampling
    if ratio == 8 or all(other == (down, across) for other in others):
        return 1, 1
    if not header.is_ycc or len(others) != 2 or others[0] != others[1]:
        return None
    down, across = down // others[0][0], across // others[0][1]
    width = -(-header.width // ratio)
    # In a reduced image, libjpeg first makes the chroma finer through a larger inverse DCT.
    while ratio > 1 and down % 2 == across % 2 == 0:
        down, across, ratio = down // 2, across // 2, ratio // 2
    if 0 in (down, across):
        return None
    return (1, 1) if max(down, across) > 2 or (across == 2 and width <= 4) else (down, across)


def _from_cmyk(inks: Array, inverted: bool) -> Array:
    light = (inks if inverted else ~inks).astype(np.uint16)
    return (light[..., :3] * light[..., 3:] // 255).astype(np.uint8)


def _crop_slices(window: Array, height: int, width: int) -> tuple[slice, slice]:
    values = as_ints("crop_window", window)
    if len(values) == 4:
        top, left, rows, columns = values
        if 0 <= top < top + rows <= height and 0 <= left < left + columns <= width:
            return slice(top, top + rows), slice(left, left + columns)
    wanted = f"[top, left, height, width] within the image's {[height, width]}"
    raise InvalidArgumentError(f"crop_window must be {wanted}, got {values[:8]}")


def decode(data: bytes, channels: int, options: Options, window: Array | None = None) -> Array:
    header = read_header(data)
    own = len(header.sampling)
    channels = channels or min(own, 3)
    if channels == 4 or (channels, own) == (1, 4):
        raise InvalidArgumentError(f"a JPEG of {own} channels cannot give channels={channels}")
    height, width = -(-header.height // options.ratio), -(-header.width // options.ratio)
    check_size(height, width, own)
    whole = slice(0, height), slice(0, width)
    rows, columns = whole if window is None else _crop_slices(window, height, width)
    if options.try_recover_truncated:
        data += _END_OF_IMAGE
    elif header.height * header.width > _MAX_PIXELS_PER_BYTE * max(len(data), 2**15):
        raise FormatError(f"it is too short for {header.height:,} x {header.width:,} pixels")
    mode = _MODES[1 if channels == 1 else own]
    block = (1, 1) if mode == "L" else _chroma_block(header, options.ratio)
    accurate = options.dct_method == "INTEGER_ACCURATE"
    if not options.fancy_upscaling and block != (1, 1):
        # Blocky chroma comes only with the fast DCT.
        block, accurate = (1, 1), False

    def run(mode: str, draft: bool, stored_as: str = "") -> Array:
        return run_decoder(mode, height, width, data, "jpeg", mode, stored_as, options.ratio, draft)

    if block is None or block == (1, 1) or accurate:
        pixels = run(mode, draft=block is not None and not accurate)[rows, columns]
        if mode == "CMYK":
            return _from_cmyk(pixels, inverted=header.adobe)
        return join_channels(pixels[..., :3], channels)
    # libjpeg crops the columns first, from the start of a unit of blocks, and then smooths them.
    extra = columns.start % (8 * header.sampling[0][1] // options.ratio)
    # Told that the file holds RGB, it leaves the YCbCr as it is.
    ycc = run("RGBX", draft=True, stored_as="RGB")[:, columns.start - extra : columns.stop]
    out = np.empty((*ycc.shape[:2], 3), np.uint8)
    ycc_to_rgb(contiguous(ycc), *block, out)
    return out[rows, extra:]


def encode(image: Array, quality: int, attrs: AttrSlice) -> bytes:
    """`attrs` are those of EncodeJpeg."""
    height, width, channels = image.shape
    if not (0 < height <= _MAX_SIDE and 0 < width <= _MAX_SIDE):
        message = f"a JPEG's sides must be in [1, {_MAX_SIDE}], got {height} and {width}"
        raise InvalidArgumentError(message)
    picture = pillow().frombytes("L" if channels == 1 else "RGB", (width, height), image.tobytes())
    density = attrs["x_density"], attrs["y_density"]
    options = {
        "quality": quality,
        "subsampling": "4:2:0" if attrs["chroma_downsampling"] and channels == 3 else "4:4:4",
        "dpi": density,
        "xmp": attrs.get_bytes("xmp_metadata"),
    }
    passes = {"progressive": attrs["progressive"], "optimize": attrs["optimize_size"]}
    try:
        picture.save(file := io.BytesIO(), "JPEG", **options, **passes)
    except OSError:
        # Pillow's buffer for a second pass is too small for noise. One pass gives the same pixels.
        picture.save(file := io.BytesIO(), "JPEG", **options)
    if attrs["density_unit"] == "cm" and min(density) > 0:
        file.seek(_UNIT_OFFSET)
        file.write(b"\2")
    return file.getvalue()
