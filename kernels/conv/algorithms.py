"""The ways to compute a convolution and its transpose, and the choice between them.

A convolution is a matrix product with one row for each window. The loop for floats reads the
windows in place; those of integers are copied out, a bounded number at a time. The transpose runs
the other way: a product gives the rows, and each is added to its window.

Images have two or three spatial axes and their channels last. They are never float16.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

import numpy as np

from ...graphs.types.dtypes import Array, DType
from ..common.checks import contiguous
from ..math.matmul import matrix_product
from ..product._product import Layer, Weights
from ._windows import add_depthwise, add_patches, copy_patches
from .windows import Geometry, Shape, output_sides

Convolve: TypeAlias = Callable[[Array, Array, Geometry], Array]
Product: TypeAlias = Callable[..., Array]

_SCRATCH_BYTES = 4 << 20


def filter_layout(filter: Array, channels: int, each_channel: bool) -> tuple[Array, int, bool, int]:
    """The first arguments of `Weights`, and how often each input channel must be repeated."""
    if each_channel or filter.shape[-2] == 1 < channels:
        columns = filter.shape[-2] * filter.shape[-1]
        return filter.reshape(-1, columns), 1, True, columns // channels
    return filter, channels // filter.shape[-2], False, 1


def _blocks(rows: Array, width: int) -> Iterator[tuple[int, Array, Array]]:
    """Each block of rows, after the number of its first row, with scratch rows of this width."""
    # The filter is packed again for each block, so scratch may grow to the filter's size.
    step = max(_SCRATCH_BYTES // (width * rows.itemsize), rows.shape[1])
    scratch = np.empty((min(step, len(rows)), width), rows.dtype)
    for first in range(0, len(rows), step):
        block = rows[first : first + step]
        yield first, block, scratch[: len(block)]


def _empty_result(images: Array, geometry: Geometry, channels: int) -> Array:
    return np.empty((len(images), *output_sides(geometry), channels), images.dtype)


def _convolve_integers(product: Product, images: Array, filter: Array, geometry: Geometry) -> Array:
    out = _empty_result(images, geometry, filter.shape[-1])
    if out.size:
        images, matrix = contiguous(images), filter.reshape(-1, filter.shape[-1])
        for first, target, patches in _blocks(out.reshape(-1, out.shape[-1]), len(matrix)):
            copy_patches(images, geometry, first, patches)
            target[...] = product(patches, matrix)
    return out


def convolve_floats(
    each_channel: bool, threads: int, images: Array, filter: Array, geometry: Geometry
) -> Array:
    """With `each_channel`, a depthwise convolution."""
    if not filter.size:
        return _empty_result(images, geometry, 0)
    source, groups, depthwise, repeats = filter_layout(filter, images.shape[-1], each_channel)
    if repeats > 1:
        images = images.repeat(repeats, -1)
    out = Layer(Weights(source, groups, depthwise), threads).convolve(images, geometry)
    assert out is not None
    return out


def _each_group(
    convolve: Convolve, groups: int, images: Array, filter: Array, geometry: Geometry
) -> Array:
    pairs = zip(np.split(images, groups, -1), np.split(filter, groups, -1), strict=True)
    return np.concatenate([convolve(part, weights, geometry) for part, weights in pairs], -1)


def choose_algorithm(dtype: DType, threads: int, shape: Shape, filter: Shape) -> Convolve:
    """The way to convolve images and a filter of these shapes."""
    if dtype.is_floating:
        return partial(convolve_floats, False, threads)
    convolve = partial(_convolve_integers, matrix_product(dtype, threads))
    groups = shape[-1] // filter[-2]
    return partial(_each_group, convolve, groups) if groups > 1 else convolve


def _transpose_col2im(
    product: Product, shape: Shape, images: Array, filter: Array, geometry: Geometry
) -> Array:
    out = np.zeros(shape, images.dtype)
    matrix = filter.reshape(-1, filter.shape[-1]).T
    for first, source, patches in _blocks(images.reshape(-1, len(matrix)), matrix.shape[1]):
        floats = images.dtype.kind == "f"
        add_patches(out, geometry, first, product(source, matrix, *[patches] * floats))
    return out


def transpose_each_channel(shape: Shape, images: Array, filter: Array, geometry: Geometry) -> Array:
    """The transpose of a depthwise convolution, with a result of this shape."""
    out, channels = np.zeros(shape, images.dtype), shape[-1]
    pixels = images.reshape(-1, channels, images.shape[-1] // channels)
    weights = filter.reshape(*filter.shape[:-2], *pixels.shape[1:])
    for copy in range(pixels.shape[2]):
        add_depthwise(out, weights[..., copy, None], geometry, pixels[..., copy])
    return out


def choose_transpose(dtype: DType, threads: int, shape: Shape, filter: Shape) -> Convolve:
    """The fastest way to a transposed convolution whose result has this shape. Nothing is empty."""
    depth, filters = filter[-2:]
    if (groups := shape[-1] // depth) > 1:
        if depth == 1 and dtype.is_floating:
            return partial(transpose_each_channel, shape)
        one_group = (*shape[:-1], depth), (*filter[:-1], filters // groups)
        return partial(_each_group, choose_transpose(dtype, threads, *one_group), groups)
    return partial(_transpose_col2im, matrix_product(dtype, threads), shape)
