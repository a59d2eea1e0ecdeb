"""Projective transforms, which Keras's layers for rotation, zoom and translation use."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import FLOAT, INDEX, Array, uint8
from ...graphs.types.shapes import Dims
from ..common.checks import require_rank
from ..common.shape_rules import with_rank
from . import op
from ._pixels import warp_images
from .common import as_size, size_dims

# In the order of `Border` in warp.h.
FILL_MODES = ["CONSTANT", "NEAREST", "REFLECT", "WRAP"]
_ATTRS = {
    "dtype": TypeAttr(FLOAT | INDEX | {uint8}),
    "interpolation": StringAttr(choices=["NEAREST", "BILINEAR"]),
    "fill_mode": StringAttr("CONSTANT", choices=FILL_MODES),
}
_INPUTS = "images: dtype, transforms: float32, output_shape: int32"
_ZERO = np.zeros((), np.float32)


def _shape(context: ShapeContext) -> Dims:
    batch, _, _, channels = with_rank("images", context.shape(0), 4)
    return (batch, *size_dims(context, 2, "output_shape"), channels)


@op(
    f"ImageProjectiveTransformV2({_INPUTS}) -> transformed_images: dtype",
    attrs=_ATTRS,
    shape=_shape,
    fresh=True,
    doc="ImageProjectiveTransformV3 with a `fill_value` of 0.",
)
@op(
    f"ImageProjectiveTransformV3({_INPUTS}, fill_value: float32) -> transformed_images: dtype",
    attrs=_ATTRS,
    shape=_shape,
    fresh=True,
)
def image_projective_transform(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Warp images by one transform for all of them, or one for each.

    With the transform [a, b, c, d, e, f, g, h] and k = g x + h y + 1, the output at (x, y) is the
    input at ((a x + b y + c) / k, (d x + e y + f) / k).
    """
    bilinear, border = attrs["interpolation"] == "BILINEAR", FILL_MODES.index(attrs["fill_mode"])
    dtype = attrs["dtype"].dtype
    working = np.float32 if bilinear else dtype

    def kernel(images: Array, transforms: Array, size: Array, fill_value: Array = _ZERO) -> Array:
        require_rank("images", images, 4)
        require_rank("fill_value", fill_value, 0)
        batch, _, _, channels = images.shape
        if transforms.shape not in ((1, 8), (batch, 8)):
            wanted = f"transforms must have shape [1, 8] or [{batch}, 8]"
            raise InvalidArgumentError(f"{wanted}, got {list(transforms.shape)}")
        out = np.empty((batch, *as_size("output_shape", size), channels), working)
        if out.size:
            fill = np.full(channels, fill_value.astype(dtype), working)
            warp_images(images.astype(working, copy=False), transforms, fill, border, bilinear, out)
        return out.astype(dtype, copy=False)

    return kernel
