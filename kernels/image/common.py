"""The checks and rules that the image ops share. An image is [height, width, channels]."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.kernel_api import ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import REAL, Array, float16, float32, uint32, uint64
from ...graphs.types.shapes import Dim, Dims, TensorShape
from ..common.checks import as_ints, require_rank
from ..common.shape_rules import merge_dims, shape_from_input, with_rank

ANY_PIXEL = TypeAttr(REAL - {uint32, uint64})
HALF_OR_SINGLE = TypeAttr({float16, float32}, default=float32)


def size_dims(context: ShapeContext, index: int, name: str) -> Dims:
    """The height and width that an input holds, as far as they are known."""
    (count,) = with_rank(name, context.shape(index), 1)
    merge_dims(f"the length of {name} and 2", count, 2)
    return shape_from_input(context, index, name).dims or (None, None)


def as_size(name: str, size: Array) -> tuple[int, int]:
    values = as_ints(name, size)
    if len(values) != 2 or min(values) <= 0:
        message = f"{name} must be a positive height and width, got {values[:8]}"
        raise InvalidArgumentError(message)
    return values[0], values[1]


def require_pixels(name: str, images: Array, axes: int = 3) -> None:
    """A batch may be empty, but the next `axes` axes may not."""
    require_rank(name, images, 4)
    if 0 in images.shape[1 : 1 + axes]:
        message = f"{name} cannot be empty, got shape {list(images.shape)}"
        raise InvalidArgumentError(message)


def box_dims(shape: TensorShape, rank: int) -> Dims:
    """The leading sizes of `boxes`, whose last axis is [top, left, bottom, right]."""
    *leading, corners = with_rank("boxes", shape, rank)
    if corners not in (4, None):
        raise InvalidArgumentError(f"boxes must have 4 coordinates each, got shape {shape}")
    return tuple(leading)


def require_channels(name: str, channels: Dim, allowed: tuple[int, ...]) -> None:
    if channels is not None and channels not in allowed:
        choices = " or ".join(map(str, allowed))
        raise InvalidArgumentError(f"{name} must have {choices} channels, got {channels}")


def round_half_up(positions: Array) -> Array:
    """The nearest index to each float32. In float64, adding a half is exact."""
    indices: Array = (positions.astype(np.float64) + 0.5).astype(np.intp)
    return indices
