"""The ways to compute a convolution and its transpose, and the choice between them.

A convolution is a matrix product with one row for each window. For a large filter the windows are
copied out, a bounded number at a time, and go to BLAS. For a small one that copy would cost more
than the product, so a native loop reads the windows in place. The transpose runs the other way:
a product gives the rows, and each is added to its window.

Images have two or three spatial axes and their channels last. They are never float16.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

import numpy as np

from ...graphs.types.dtypes import Array, DType
from ..common.checks import contiguous
from ..math.matmul import matrix_product
from ._windows import add_depthwise, add_patches, convolve_depthwise, convolve_direct, copy_patches
from .windows import POINTWISE, Geometry, Shape, output_sides

Convolve: TypeAlias = Callable[[Array, Array, Geometry], Array]

_SCRATCH_BYTES = 4 << 20
# The direct loop is for filters up to this size, which stay in the cache.
_DIRECT_FILTER_BYTES = 160 << 10
# With more filters and more multiplications than these, BLAS's threads are worth the copy.
_DIRECT_FILTERS, _DIRECT_WORK = 64, 1 << 23


def _multiply_into(dtype: DType, left: Array, right: Array, out: Array) -> None:
    if dtype.is_floating:
        np.matmul(left, right, out)
    else:
        out[...] = matrix_product(dtype)(left, right)


def _blocks(rows: Array, width: int) -> Iterator[tuple[int, Array, Array]]:
    """Each block of rows, after the number of its first row, with scratch rows of this width."""
    # BLAS packs the filter again for each block, so scratch may grow to the size of the filter.
    step = max(_SCRATCH_BYTES // (width * rows.itemsize), rows.shape[1])
    scratch = np.empty((min(step, len(rows)), width), rows.dtype)
    for first in range(0, len(rows), step):
        block = rows[first : first + step]
        yield first, block, scratch[: len(block)]


def _convolve_im2col(dtype: DType, images: Array, filter: Array, geometry: Geometry) -> Array:
    out = np.empty((len(images), *output_sides(geometry), filter.shape[-1]), images.dtype)
    if out.size:
        images, matrix = contiguous(images), filter.reshape(-1, filter.shape[-1])
        for first, target, patches in _blocks(out.reshape(-1, out.shape[-1]), len(matrix)):
            copy_patches(images, geometry, first, patches)
            _multiply_into(dtype, patches, matrix, target)
    return out


def _convolve_pointwise(dtype: DType, images: Array, filter: Array, geometry: Geometry) -> Array:
    depth, filters = filter.shape[-2:]
    product = matrix_product(dtype)(images.reshape(-1, depth), filter.reshape(depth, filters))
    return product.reshape(*images.shape[:-1], filters)


def _convolve_as_four(images: Array, filter: Array, geometry: Geometry) -> Array:
    """Pad two or three filters to four, which fill a SIMD vector and so take less time."""
    four = np.zeros((*filter.shape[:-1], 4), filter.dtype)
    four[..., : filter.shape[-1]] = filter
    return convolve_direct(images, four, geometry)[..., : filter.shape[-1]].copy()


def _each_group(
    convolve: Convolve, groups: int, images: Array, filter: Array, geometry: Geometry
) -> Array:
    pairs = zip(np.split(images, groups, -1), np.split(filter, groups, -1), strict=True)
    return np.concatenate([convolve(part, weights, geometry) for part, weights in pairs], -1)


def convolve_each_channel(images: Array, filter: Array, geometry: Geometry) -> Array:
    """A depthwise convolution. With a channel multiplier, each input channel is repeated first."""
    height, width, first, second = filter.shape
    if first * second != images.shape[3]:
        images = images.repeat(first * second // images.shape[3], 3)
    return convolve_depthwise(images, filter.reshape(height, width, first * second, 1), geometry)


def choose_algorithm(dtype: DType, shape: Shape, filter: Shape, geometry: Geometry) -> Convolve:
    """The fastest way to convolve images and a filter of these shapes."""
    depth, filters = filter[-2:]
    if (groups := shape[-1] // depth) > 1:
        if depth == 1 and dtype.is_floating and len(geometry) == 2:
            return convolve_each_channel
        one_group = (*shape[:-1], depth), (*filter[:-1], filters // groups)
        return partial(_each_group, choose_algorithm(dtype, *one_group, geometry), groups)
    if geometry == tuple([(*POINTWISE, size) for size in shape[1:-1]]):
        return partial(_convolve_pointwise, dtype)
    padded = math.prod(
        (out - 1) * stride + (taps - 1) * dilation + 1
        for taps, stride, dilation, _, out in geometry
    )
    work = shape[0] * math.prod(output_sides(geometry)) * math.prod(filter)
    small = math.prod(filter) * dtype.dtype.itemsize <= _DIRECT_FILTER_BYTES and (
        filters <= _DIRECT_FILTERS or work <= _DIRECT_WORK
    )
    if dtype.is_floating and small and padded <= 4 * math.prod(shape[1:-1]) + 1024:
        return _convolve_as_four if 1 < filters < 4 else convolve_direct
    return partial(_convolve_im2col, dtype)


def _transpose_col2im(
    dtype: DType, shape: Shape, images: Array, filter: Array, geometry: Geometry
) -> Array:
    out = np.zeros(shape, images.dtype)
    matrix = filter.reshape(-1, filter.shape[-1]).T
    for first, source, patches in _blocks(images.reshape(-1, len(matrix)), matrix.shape[1]):
        _multiply_into(dtype, source, matrix, patches)
        add_patches(out, geometry, first, patches)
    return out


def transpose_each_channel(shape: Shape, images: Array, filter: Array, geometry: Geometry) -> Array:
    """The transpose of `convolve_each_channel`, with a result of this shape."""
    out, channels = np.zeros(shape, images.dtype), shape[-1]
    pixels = images.reshape(-1, channels, images.shape[-1] // channels)
    weights = filter.reshape(*filter.shape[:-2], *pixels.shape[1:])
    for copy in range(pixels.shape[2]):
        add_depthwise(out, weights[..., copy, None], geometry, pixels[..., copy])
    return out


def choose_transpose(dtype: DType, shape: Shape, filter: Shape, geometry: Geometry) -> Convolve:
    """The fastest way to a transposed convolution whose result has this shape. Nothing is empty."""
    depth, filters = filter[-2:]
    if (groups := shape[-1] // depth) > 1:
        if depth == 1 and dtype.is_floating:
            return partial(transpose_each_channel, shape)
        one_group = (*shape[:-1], depth), (*filter[:-1], filters // groups)
        return partial(_each_group, choose_transpose(dtype, *one_group, geometry), groups)
    return partial(_transpose_col2im, dtype, shape)
