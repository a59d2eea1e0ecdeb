"""Outlines of bounding boxes, drawn on images."""

from __future__ import annotations

from itertools import cycle

import numpy as np

from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import Dims, TensorShape
from ..common.shape_rules import merge_dims, with_rank
from . import op
from .common import HALF_OR_SINGLE, box_dims, require_channels

# TensorFlow's colours, as RGBA.
_PALETTE = np.array([
    [1, 1, 0, 1], [0, 0, 1, 1], [1, 0, 0, 1], [0, 1, 0, 1], [0.5, 0, 0.5, 1],
    [0.5, 0.5, 0, 1], [0.5, 0, 0, 1], [0, 0, 0.5, 1], [0, 1, 1, 1], [1, 0, 1, 1],
])  # fmt: skip
_WHITE = np.ones((1, 1))
_NO_COLORS = np.empty((0, 4), np.float32)


def _shape(images: TensorShape, boxes: TensorShape) -> Dims:
    batch, height, width, channels = with_rank("images", images, 4)
    require_channels("images", channels, (1, 3, 4))
    batch = merge_dims("the batch sizes of images and boxes", batch, box_dims(boxes, 3)[0])
    return batch, height, width, channels


def _draw(image: Array, edges: list[list[int]], colors: Array) -> None:
    height, width, _ = image.shape
    for (top, left, bottom, right), color in zip(edges, cycle(colors)):
        if max(top, 0) > min(bottom, height - 1) or max(left, 0) > min(right, width - 1):
            continue
        for row in (top, bottom):
            if 0 <= row < height:
                image[row, max(left, 0) : right + 1] = color
        for column in (left, right):
            if 0 <= column < width:
                image[max(top, 0) : bottom + 1, column] = color


@op(
    "DrawBoundingBoxes(images: T, boxes: float32) -> output: T",
    attrs={"T": HALF_OR_SINGLE},
    shape=lambda context: _shape(*context.shapes),
    fresh=True,
    doc="DrawBoundingBoxesV2 with the default colours.",
)
@op(
    "DrawBoundingBoxesV2(images: T, boxes: float32, colors: float32) -> output: T",
    attrs={"T": HALF_OR_SINGLE},
    shape=lambda context: _shape(*context.shapes[:2]),
    fresh=True,
)
def draw_bounding_boxes(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Outline each image's boxes, which are [top, left, bottom, right] on a scale of 0 to 1.

    The boxes take the rows of `colors` in turn. If it has none, ten default colours serve.
    """

    def kernel(images: Array, boxes: Array, colors: Array = _NO_COLORS) -> Array:
        _shape(TensorShape(images.shape), TensorShape(boxes.shape))
        _, height, width, channels = images.shape
        if colors.ndim != 2 or colors.shape[1] < channels:
            wanted = f"colors must be a matrix of {channels} or more columns"
            raise InvalidArgumentError(f"{wanted}, got shape {list(colors.shape)}")
        if not colors.size:
            colors = _WHITE if channels == 1 else _PALETTE
        colors, out = colors[:, :channels].astype(images.dtype), images.copy()
        if out.size:
            edges = (boxes * (np.array([height, width] * 2, np.float32) - 1)).astype(np.int64)
            for image, its_edges in zip(out, edges.tolist(), strict=True):
                _draw(image, its_edges, colors)
        return out

    return kernel
