"""What the readers of image files share: Pillow's decoders, and the limit on an image's size.

A decoder is always called by name. `PIL.Image.open` never is, so no file can select a plug-in.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.extras import import_extra
from ...graphs.types.dtypes import Array

# TensorFlow's limit, in pixels times channels times frames.
MAX_VALUES = 2**29


class FormatError(ValueError):
    """A file breaks its format's rules. The op adds the name of the format."""


def pillow() -> Any:
    return import_extra("PIL.Image", "image")


def check_size(*shape: int) -> None:
    """Refuse the shape that a header claims, before any memory is taken for it."""
    if not 0 < math.prod(shape) < MAX_VALUES:
        sizes = " x ".join(f"{size:,}" for size in shape)
        message = f"an image must have from 1 to {MAX_VALUES - 1:,} values, but this has {sizes}"
        raise InvalidArgumentError(message)


def run_decoder(mode: str, height: int, width: int, data: bytes, *decoder: object) -> Array:
    """Bytes of [height, width, channels]. `decoder` is its name and its arguments."""
    out = np.zeros((height, width, len(mode)), np.uint8)
    image = pillow().frombuffer(mode, (width, height), out, "raw", mode, 0, 1)
    try:
        image.frombytes(data, *decoder)
    except ValueError as error:
        raise FormatError(f"its pixels are cut short or damaged ({error})") from None
    # Pillow marks an image as read-only if it is a view of `out`. Most modes allow that.
    return out if image.readonly else np.array(image).reshape(out.shape)


def join_channels(color: Array, channels: int, alpha: Array | int = 255) -> Array:
    """Gray or RGB pixels as 1 to 4 channels. An even number ends with alpha."""
    if color.shape[2] == channels and color.flags.c_contiguous:
        return color
    out = np.empty((*color.shape[:2], channels), color.dtype)
    # One channel at a time gives NumPy long inner loops.
    for channel in range(channels - 1 + channels % 2):
        out[..., channel] = color[..., channel % color.shape[2]]
    if channels % 2 == 0:
        out[..., -1] = alpha
    return out
