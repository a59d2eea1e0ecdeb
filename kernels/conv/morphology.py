"""Greyscale dilation. TensorFlow builds erosion from it, by negating and reversing."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.types.dtypes import REAL, Array
from ...graphs.types.shapes import Dims, TensorShape
from ..common.shape_rules import merge_dims
from . import op
from .windows import INTS, SAME_OR_VALID, AxisGeometry, Window, output_sides


def _output_dims(window: Window, images: TensorShape, filter: TensorShape) -> Dims:
    dims, taps = window.input_dims("input", images), window.filter_dims(filter, 3)
    channels = merge_dims("the channels of input and filter", dims[3], taps[2])
    return window.output_dims(dims, taps, channels)


def _shape(context: ShapeContext) -> Dims:
    return _output_dims(Window(context.attrs, 2), *context.shapes)


def _tap_slices(axis: AxisGeometry, size: int) -> Iterator[tuple[int, slice, slice]]:
    """Each tap that meets the image, with the outputs for which it does and the pixels it meets."""
    taps, stride, dilation, before, out = axis
    for tap in range(taps):
        offset = tap * dilation - before
        first, end = max(-(offset // stride), 0), min(-((offset - size) // stride), out)
        if first < end:
            pixels = slice(offset + first * stride, offset + (end - 1) * stride + 1, stride)
            yield tap, slice(first, end), pixels


@op(
    "Dilation2D(input: T, filter: T) -> output: T",
    attrs={"T": TypeAttr(REAL), "strides": INTS, "rates": INTS, "padding": SAME_OR_VALID},
    shape=_shape,
    fresh=True,
)
def dilation_2d(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The largest sum of a pixel and its weight in each window, for each channel by itself.

    The filter is `[height, width, channels]`, and `rates` are its dilations. Padding and NaN never
    win, and no result is below the dtype's lowest finite number.
    """
    window, dtype = Window(attrs, 2), attrs.get_type("T")
    lowest = np.finfo(dtype.dtype).min if dtype.is_floating else np.iinfo(dtype.dtype).min

    def kernel(images: Array, filter: Array) -> Array:
        _output_dims(window, TensorShape(images.shape), TensorShape(filter.shape))
        geometry = window.geometry(images.shape, filter.shape)
        out = np.full((len(images), *output_sides(geometry), filter.shape[2]), lowest, images.dtype)
        taps = itertools.product(*map(_tap_slices, geometry, images.shape[1:3])) if out.size else ()
        for (i, rows, top), (j, columns, left) in taps:
            best = out[:, rows, columns]
            # A whole row of weights keeps NumPy's inner loop long when there are few channels.
            weights = np.tile(filter[i, j], (best.shape[2], 1))
            np.fmax(best, images[:, top, left] + weights, out=best)
        return out

    return kernel
