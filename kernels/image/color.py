"""Colour spaces, and adjustments of contrast, hue and saturation."""

from __future__ import annotations

from enum import IntEnum

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.types.dtypes import FLOAT, SIGNED, Array, float32, float64, uint8
from ...graphs.types.shapes import TensorShape
from ..common.checks import require_min_rank, require_rank
from ..common.float16 import compute_in_float32
from ..common.shape_rules import with_min_rank
from . import op
from ._pixels import recolor
from .common import HALF_OR_SINGLE, require_channels

# The native loop takes whole turns off a hue one at a time, as TensorFlow does.
_MAX_TURNS = 8


class Change(IntEnum):
    """As `ColorChange` in color.h."""

    TO_HSV = 0
    TO_RGB = 1
    HUE = 2
    SATURATION = 3


def _declare(name: str, change: Change, amount_name: str, doc: str) -> None:
    rank = 3 if amount_name else 1

    def shape(context: ShapeContext) -> TensorShape:
        if dims := with_min_rank("images", context.shape(0), rank):
            require_channels("images", dims[-1], (3,))
        return context.shape(0)

    def kernel(images: Array, amount: Array | None = None) -> Array:
        require_min_rank("images", images, rank)
        require_channels("images", images.shape[-1], (3,))
        value = 0.0
        if amount is not None:
            require_rank(amount_name, amount, 0)
            many_turns = change is Change.HUE and abs(amount) > _MAX_TURNS
            value = float(amount % 1 if many_turns else amount)
        out = np.empty(images.shape, images.dtype)
        recolor(images, change, value, out)
        return out

    @op(
        f"{name}(images: T{amount_name and f', {amount_name}: float32'}) -> output: T",
        attrs={"T": HALF_OR_SINGLE if amount_name else TypeAttr(FLOAT, default=float32)},
        shape=shape,
        fresh=True,
        doc=doc,
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        return compute_in_float32(attrs["T"], kernel)


_declare("RGBToHSV", Change.TO_HSV, "", "Hue, saturation and value from RGB, all in [0, 1].")
_declare("HSVToRGB", Change.TO_RGB, "", "RGB from hue, saturation and value, all in [0, 1].")
_declare("AdjustHue", Change.HUE, "delta", "Turn the hue of RGB images. A full turn is 1.")
_declare(
    "AdjustSaturation",
    Change.SATURATION,
    "scale",
    "Multiply the saturation of RGB images, up to 1.",
)


def _contrast_shape(context: ShapeContext) -> TensorShape:
    with_min_rank("images", context.shape(0), 3)
    return context.shape(0)


def _means(pixels: Array) -> Array:
    """Along axis 1. As in TensorFlow, one half is added to the other until one sum is left."""
    count = pixels.shape[1]
    size = (count + 1) // 2
    sums = pixels[:, :size].copy()
    sums[:, : count - size] += pixels[:, size:]
    while size > 1:
        size, end = (size + 1) // 2, size
        sums[:, : end - size] += sums[:, size:end]
    return sums[:, :1] * (1 / np.float32(count))


def _with_contrast(images: Array, factor: Array) -> Array:
    require_min_rank("images", images, 3)
    require_rank("contrast_factor", factor, 0)
    if not images.size:
        return images.copy()
    height, width, channels = images.shape[-3:]
    # NumPy is slow along an axis as short as the channels, so whole rows are the inner loop.
    rows = images.reshape(-1, height, width * channels)
    means = np.tile(_means(images.reshape(-1, height * width, channels)), width)
    out: Array = rows - means
    out *= factor
    out += means
    return out.reshape(images.shape)


@op(
    "AdjustContrastv2(images: T, contrast_factor: float32) -> output: T",
    attrs={"T": HALF_OR_SINGLE},
    shape=_contrast_shape,
    fresh=True,
)
def adjust_contrast_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`(x - mean) * contrast_factor + mean`, with a mean for each channel of each image."""
    return compute_in_float32(attrs["T"], _with_contrast)


@op(
    "AdjustContrast(images: T, contrast_factor: float32, min_value: float32, max_value: float32)"
    " -> output: float32",
    attrs={"T": TypeAttr(SIGNED | {uint8, float32, float64})},
    shape=_contrast_shape,
    fresh=True,
)
def adjust_contrast(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """AdjustContrastv2 in float32, clipped to [min_value, max_value]."""

    def kernel(images: Array, factor: Array, low: Array, high: Array) -> Array:
        require_rank("min_value", low, 0)
        require_rank("max_value", high, 0)
        out = _with_contrast(images.astype(np.float32, copy=False), factor)
        np.maximum(np.minimum(out, high, out=out), low, out=out)
        return out

    return kernel
