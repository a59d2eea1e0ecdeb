"""Local response normalisation, whose window slides along the channels."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import FloatAttr, IntAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.types.dtypes import Array, float16, float32
from ..common.checks import require_rank
from ..common.float16 import compute_in_float32
from ..common.shape_rules import with_rank
from . import op

# The temporaries of a block of this many elements stay in the cache.
_BLOCK = 1 << 15


def _window_sums(rows: Array, radius: int) -> Array:
    """Each element's sum of squares within `radius`. Gaps of zeros let all rows slide as one."""
    count, channels = rows.shape
    size = count * (channels + radius)
    squares = np.zeros(size + 2 * radius, rows.dtype)
    np.square(rows, out=squares[radius : radius + size].reshape(count, -1)[:, :channels])
    sums = squares[:size].copy()
    for shift in range(1, 2 * radius + 1):
        sums += squares[shift : shift + size]
    return sums.reshape(count, -1)[:, :channels]


@op(
    "LRN(input: T) -> output: T",
    attrs={
        "depth_radius": IntAttr(5, minimum=0),
        "bias": FloatAttr(1.0),
        "alpha": FloatAttr(1.0),
        "beta": FloatAttr(0.5),
        "T": TypeAttr({float16, float32}, default=float32),
    },
    shape=lambda context: with_rank("input", context.shape(0), 4),
    fresh=True,
)
def lrn(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`input / (bias + alpha * s) ** beta`, for a batch of images with their channels last.

    `s` is the sum of the squares of the pixel's channels that are within `depth_radius`.
    """
    radius = attrs.get_int("depth_radius")
    bias, alpha, beta = map(attrs.get_float, ("bias", "alpha", "beta"))

    def kernel(images: Array) -> Array:
        require_rank("input", images, 4)
        out, channels = np.empty(images.shape, images.dtype), images.shape[3]
        if not out.size:
            return out
        rows, results = images.reshape(-1, channels), out.reshape(-1, channels)
        step = max(1, _BLOCK // channels)
        for first in range(0, len(rows), step):
            block = rows[first : first + step]
            scale = _window_sums(block, min(radius, channels - 1)) * alpha
            scale += bias
            if beta in (0.5, 1):
                scale **= beta
            elif beta == 0.75:
                # AlexNet's, and so that of most models.
                np.sqrt(scale, out=scale)
                scale *= np.sqrt(scale)
            else:
                # On most processors NumPy vectorises these two, but not a power.
                np.exp(beta * np.log(scale), out=scale)
            np.divide(block, scale, out=results[first : first + step])
        return out

    return compute_in_float32(attrs["T"], kernel)
