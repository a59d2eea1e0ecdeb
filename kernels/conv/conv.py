"""Convolution of images.

A convolution is a matrix product with one row for each window. For a large filter the windows are
copied out, a bounded number at a time, and go to BLAS. For a small one that copy would cost more
than the product, so a native loop reads the windows in place.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, ListAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support._lru import memoize
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import FLOAT, Array, DType, float16, float32, int32
from ...graphs.types.shapes import Dim, Dims, TensorShape
from ..common.checks import contiguous
from ..common.float16 import compute_in_float32
from ..common.shape_cache import MAX_LAYOUTS
from ..common.shape_rules import merge_dims, with_rank
from ..math.matmul import matrix_product
from . import op
from ._windows import convolve_depthwise, convolve_direct, copy_patches
from .windows import DATA_FORMAT, EXPLICIT_PADDINGS, INTS, PADDING, Geometry, Shape, Window

Convolve: TypeAlias = Callable[[Array, Array, Geometry], Array]
# Checks the input's channels against the filter's shape, and gives the output's channels.
ChannelRule: TypeAlias = Callable[[Dim, Dims], Dim]

_SCRATCH_BYTES = 4 << 20
# The direct loop is for filters up to this size, which stay in the cache.
_DIRECT_FILTER_BYTES = 160 << 10
# With more filters and more multiplications than these, BLAS's threads are worth the copy.
_DIRECT_FILTERS, _DIRECT_WORK = 64, 1 << 23
_DILATIONS = ListAttr(IntAttr(), default=[1, 1, 1, 1])


def _convolve_im2col(dtype: DType, images: Array, filter: Array, geometry: Geometry) -> Array:
    matrix = filter.reshape(math.prod(filter.shape[:3]), filter.shape[3])
    out = np.empty((len(images), geometry[0][-1], geometry[1][-1], filter.shape[3]), images.dtype)
    if not out.size:
        return out
    images, rows = contiguous(images), out.reshape(-1, filter.shape[3])
    step = max(1, _SCRATCH_BYTES // (len(matrix) * images.itemsize))
    scratch = np.empty((min(step, len(rows)), len(matrix)), images.dtype)
    for first in range(0, len(rows), step):
        target = rows[first : first + step]
        patches = scratch[: len(target)]
        copy_patches(images, geometry, first, patches)
        if dtype.is_floating:
            np.matmul(patches, matrix, target)
        else:
            target[...] = matrix_product(dtype)(patches, matrix)
    return out


def _convolve_pointwise(dtype: DType, images: Array, filter: Array, geometry: Geometry) -> Array:
    product = matrix_product(dtype)(images.reshape(-1, images.shape[3]), filter[0, 0])
    return product.reshape(*images.shape[:3], filter.shape[3])


def _convolve_as_four(images: Array, filter: Array, geometry: Geometry) -> Array:
    """Pad two or three filters to four, which fill a SIMD vector and so take less time."""
    four = np.zeros((*filter.shape[:3], 4), filter.dtype)
    four[..., : filter.shape[3]] = filter
    return convolve_direct(images, four, geometry)[..., : filter.shape[3]].copy()


def _convolve_groups(convolve: Convolve, images: Array, filter: Array, geometry: Geometry) -> Array:
    groups = images.shape[3] // filter.shape[2]
    pairs = zip(np.split(images, groups, 3), np.split(filter, groups, 3), strict=True)
    return np.concatenate([convolve(part, weights, geometry) for part, weights in pairs], 3)


def _convolve_each_channel(images: Array, filter: Array, geometry: Geometry) -> Array:
    """A depthwise convolution. With a channel multiplier, each input channel is repeated first."""
    height, width, first, second = filter.shape
    if first * second != images.shape[3]:
        images = images.repeat(first * second // images.shape[3], 3)
    return convolve_depthwise(images, filter.reshape(height, width, first * second, 1), geometry)


def _choose_algorithm(dtype: DType, shape: Shape, filter: Shape, geometry: Geometry) -> Convolve:
    """The fastest way to convolve images and a filter of these shapes."""
    if shape[3] != filter[2]:
        if filter[2] == 1 and dtype.is_floating:
            return _convolve_each_channel
        one_group = (*filter[:3], filter[3] * filter[2] // shape[3])
        return partial(
            _convolve_groups, _choose_algorithm(dtype, (*shape[:3], filter[2]), one_group, geometry)
        )
    if geometry == ((1, 1, 1, 0, shape[1]), (1, 1, 1, 0, shape[2])):
        return partial(_convolve_pointwise, dtype)
    padded = math.prod(
        (out - 1) * stride + (taps - 1) * dilation + 1
        for taps, stride, dilation, _, out in geometry
    )
    work = shape[0] * geometry[0][-1] * geometry[1][-1] * math.prod(filter)
    small = math.prod(filter) * dtype.dtype.itemsize <= _DIRECT_FILTER_BYTES and (
        filter[3] <= _DIRECT_FILTERS or work <= _DIRECT_WORK
    )
    if dtype.is_floating and small and padded <= 4 * shape[1] * shape[2] + 1024:
        return _convolve_as_four if 1 < filter[3] < 4 else convolve_direct
    return partial(_convolve_im2col, dtype)


def _conv_channels(channels: Dim, filter: Dims) -> Dim:
    depth, filters = filter[2:]
    if channels == 0 or depth == 0 or (channels and depth and channels % depth):
        problem = f"are not a positive multiple of the depth of filter {list(filter)}"
        raise InvalidArgumentError(f"the input's {channels} channels {problem}")
    if channels and depth and filters and filters % (channels // depth):
        raise InvalidArgumentError(
            f"{filters} filters do not split into {channels // depth} groups"
        )
    return filters


def _depthwise_channels(channels: Dim, filter: Dims) -> Dim:
    channels = merge_dims("the channels of input and filter", channels, filter[2])
    return None if channels is None or filter[3] is None else channels * filter[3]


def _filter_dims(shape: TensorShape) -> Dims:
    dims = with_rank("filter", shape, 4)
    if 0 in dims[:2]:
        raise InvalidArgumentError(f"filter needs a height and a width, got shape {shape}")
    return dims


def _conv_shape(context: ShapeContext, channels: ChannelRule) -> Dims:
    window = Window(context.attrs)
    dims, filter = window.input_dims("input", context.shape(0)), _filter_dims(context.shape(1))
    return window.output_dims(dims, filter[:2], channels(dims[3], filter))


def _conv_kernel(
    attrs: AttrSlice, channels: ChannelRule, choose_algorithm: Callable[..., Convolve]
) -> Kernel:
    window, dtype = Window(attrs), attrs.get_type("T")

    @memoize(MAX_LAYOUTS)
    def plan(shape: Shape, filter: Shape) -> tuple[Convolve, Geometry]:
        channels(with_rank("input", TensorShape(shape), 4)[3], _filter_dims(TensorShape(filter)))
        geometry = window.geometry(shape, filter)
        return choose_algorithm(
            float32 if dtype is float16 else dtype, shape, filter, geometry
        ), geometry

    def kernel(images: Array, filter: Array) -> Array:
        convolve, geometry = plan(images.shape, filter.shape)
        return convolve(images, filter, geometry)

    return window.adapt_format("input", compute_in_float32(dtype, kernel, 2))


@op(
    "Conv2D(input: T, filter: T) -> output: T",
    attrs={
        "T": TypeAttr(FLOAT | {int32}),
        "strides": INTS,
        "use_cudnn_on_gpu": BoolAttr(True),
        "padding": PADDING,
        "explicit_paddings": EXPLICIT_PADDINGS,
        "data_format": DATA_FORMAT,
        "dilations": _DILATIONS,
    },
    shape=partial(_conv_shape, channels=_conv_channels),
    fresh=True,
)
def conv_2d(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Slide a `[height, width, depth, filters]` filter over a batch of images, without flipping it.

    Images with a multiple of `depth` channels are convolved in that many groups. SAME padding puts
    an odd pixel at the end.
    """
    return _conv_kernel(attrs, _conv_channels, _choose_algorithm)


@op(
    "DepthwiseConv2dNative(input: T, filter: T) -> output: T",
    attrs={
        "T": TypeAttr(FLOAT),
        "strides": INTS,
        "padding": PADDING,
        "explicit_paddings": EXPLICIT_PADDINGS,
        "data_format": DATA_FORMAT,
        "dilations": _DILATIONS,
    },
    shape=partial(_conv_shape, channels=_depthwise_channels),
    fresh=True,
)
def depthwise_conv_2d(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Convolve each channel by itself, with a `[height, width, channels, multiplier]` filter.

    Filter `m` of channel `c` gives output channel `c * multiplier + m`.
    """
    return _conv_kernel(attrs, _depthwise_channels, lambda *shapes: _convolve_each_channel)
