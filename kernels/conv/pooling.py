"""Pooling of images and volumes."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec, BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support._lru import memoize
from ...graphs.support.errors import InvalidArgumentError, RefusedError
from ...graphs.types.dtypes import FLOAT, INDEX, REAL, Array, float16, float32, int64
from ...graphs.types.shapes import Dims, TensorShape
from ..common.checks import as_ints, require_rank
from ..common.shape_cache import MAX_LAYOUTS
from ..common.shape_rules import with_rank
from . import op
from ._windows import pool_average, pool_max, pool_max_indexed
from .windows import (
    ANY_PADDING,
    FORMAT_2D,
    FORMAT_3D,
    INTS,
    POINTWISE,
    SAME_OR_VALID,
    Geometry,
    Shape,
    Window,
    output_sides,
)

Pool: TypeAlias = Callable[[Array, Geometry], Array]

_WINDOW: dict[str, AttrSpec] = {"ksize": INTS, "strides": INTS, "padding": SAME_OR_VALID}


def _window(attrs: AttrSlice, axes: int, crosses_channels: bool) -> tuple[Window, Shape]:
    window = Window(attrs, axes, crosses_channels=crosses_channels)
    ksize = window.sizes(attrs, "ksize", crosses_channels)
    given = f"ksize {list(attrs['ksize'])}"
    if any(max(pads) >= size for pads, size in zip(window.pads, ksize, strict=True)):
        pads = list(attrs["explicit_paddings"])
        raise InvalidArgumentError(f"explicit_paddings {pads} must be smaller than {given}")
    if ksize[-1] != window.strides[-1] or (ksize[-1] > 1 and max(ksize[:-1]) > 1):
        raise RefusedError(
            "a window across channels must equal its stride and cover one pixel, got "
            f"{given} and strides {list(attrs['strides'])}"
        )
    return window, ksize


def _channel_groups(channels: int, size: int) -> int:
    if channels % size:
        raise RefusedError(f"a window of {size} channels does not divide {channels} channels")
    return channels // size


def _pool_shape(
    context: ShapeContext, axes: int = 2, name: str = "input", crosses_channels: bool = False
) -> Dims:
    window, ksize = _window(context.attrs, axes, crosses_channels)
    dims = window.input_dims(name, context.shape(0))
    channels = None if dims[-1] is None else _channel_groups(dims[-1], ksize[-1])
    return window.output_dims(dims, ksize[1:], channels)


def _working_dtype(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The loops take float32, float64 and 64-bit integers. These hold the other dtypes exactly."""
    return dtype if dtype.itemsize == 8 else np.promote_types(dtype, np.float32)


def _pool_volumes(pool: Pool, volumes: Array, geometry: Geometry) -> Array:
    """A maximum or a mean over a box is separable: pool each plane, and then across the planes."""
    batch, depth, *plane = volumes.shape
    planes = pool(volumes.reshape(batch * depth, *plane), geometry[1:])
    if geometry[0] != (*POINTWISE, depth):
        stacks = planes.reshape(batch, depth, 1, math.prod(planes.shape[1:]))
        planes = pool(stacks, (geometry[0], (*POINTWISE, 1)))
    return planes.reshape(batch, *output_sides(geometry), plane[-1])


def _pool_kernel(
    attrs: AttrSlice, pool: Pool, axes: int = 2, name: str = "input", crosses_channels: bool = False
) -> Kernel:
    window, ksize = _window(attrs, axes, crosses_channels)
    dtype, across = attrs.get_type("T").dtype, ksize[-1]
    working = _working_dtype(dtype)
    if axes == 3:
        pool = partial(_pool_volumes, pool)

    @memoize(MAX_LAYOUTS)
    def geometry(shape: Shape) -> Geometry:
        with_rank(name, TensorShape(shape), window.rank)
        return window.geometry(shape, ksize[1:])

    def spatial(images: Array) -> Array:
        return pool(images, geometry(images.shape))

    def general(images: Array) -> Array:
        pooled = spatial(images.astype(working, copy=False))
        if across > 1:
            groups = _channel_groups(pooled.shape[-1], across)
            pooled = pooled.reshape(*pooled.shape[:-1], groups, across).max(-1)
        if working != dtype and dtype.kind != "f":
            # A window that has only padding gives -inf.
            pooled = np.maximum(pooled, np.iinfo(dtype).min)
        return pooled.astype(dtype, copy=False)

    return window.adapt_format(name, spatial if working == dtype and across == 1 else general)


@op(
    "MaxPool(input: T) -> output: T",
    attrs={
        "T": TypeAttr(REAL, default=float32),
        **_WINDOW,
        **ANY_PADDING,
        "data_format": FORMAT_2D,
    },
    shape=partial(_pool_shape, crosses_channels=True),
    fresh=True,
)
def max_pool(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The largest value in each window of a batch of images. Padding never wins."""
    return _pool_kernel(attrs, partial(pool_max, env.threads), crosses_channels=True)


@op(
    "AvgPool(value: T) -> output: T",
    attrs={**_WINDOW, "data_format": FORMAT_2D, "T": TypeAttr(FLOAT)},
    shape=partial(_pool_shape, name="value"),
    fresh=True,
)
def avg_pool(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The mean of each window of a batch of images. Padding is left out of the mean."""
    return _pool_kernel(attrs, partial(pool_average, env.threads), name="value")


@op(
    "MaxPool3D(input: T) -> output: T",
    attrs={**_WINDOW, "data_format": FORMAT_3D, "T": TypeAttr({float16, float32})},
    shape=partial(_pool_shape, axes=3),
    fresh=True,
)
def max_pool_3d(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As MaxPool, for a batch of volumes."""
    return _pool_kernel(attrs, partial(pool_max, env.threads), axes=3)


@op(
    "AvgPool3D(input: T) -> output: T",
    attrs={**_WINDOW, "data_format": FORMAT_3D, "T": TypeAttr(FLOAT)},
    shape=partial(_pool_shape, axes=3),
    fresh=True,
)
def avg_pool_3d(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As AvgPool, for a batch of volumes."""
    return _pool_kernel(attrs, partial(pool_average, env.threads), axes=3)


def _with_window(attrs: AttrSlice, ksize: Shape, strides: Shape) -> AttrSlice:
    return AttrSlice({**attrs, "ksize": ksize, "strides": strides})


def _max_pool_v2_shape(context: ShapeContext) -> Dims:
    dims = with_rank("input", context.shape(0), 4)
    with_rank("ksize", context.shape(1), 1)
    with_rank("strides", context.shape(2), 1)
    ksize, strides = context.value(1), context.value(2)
    if ksize is None or strides is None:
        return dims[0], None, None, None
    attrs = _with_window(context.attrs, tuple(ksize.tolist()), tuple(strides.tolist()))
    return _pool_shape(ShapeContext(attrs, context.inputs), crosses_channels=True)


@op(
    "MaxPoolV2(input: T, ksize: int32, strides: int32) -> output: T",
    attrs={
        "T": TypeAttr(REAL, default=float32),
        "padding": SAME_OR_VALID,
        "data_format": FORMAT_2D,
    },
    shape=_max_pool_v2_shape,
    fresh=True,
)
def max_pool_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As MaxPool, with the window's size and strides as inputs."""

    @memoize(MAX_LAYOUTS)
    def bind(ksize: Shape, strides: Shape) -> Kernel:
        return max_pool(_with_window(attrs, ksize, strides), env)

    def kernel(images: Array, ksize: Array, strides: Array) -> Any:
        return bind(tuple(as_ints("ksize", ksize)), tuple(as_ints("strides", strides)))(images)

    return kernel


@op(
    "MaxPoolWithArgmax(input: T) -> output: T, argmax: Targmax",
    attrs={
        "ksize": INTS,
        "strides": INTS,
        "Targmax": TypeAttr(INDEX, default=int64),
        "padding": SAME_OR_VALID,
        "include_batch_in_index": BoolAttr(False),
        "T": TypeAttr(REAL),
    },
    shape=lambda context: [_pool_shape(context)] * 2,
    fresh=True,
)
def max_pool_with_argmax(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """MaxPool, and the index of each winner in its flattened image, or in the flattened batch.

    Of equal values the first wins. A NaN wins only if it is the first value of its window.
    """
    window, ksize = _window(attrs, 2, crosses_channels=False)
    in_batch, index_type = attrs.get_bool("include_batch_in_index"), attrs.get_type("Targmax").dtype
    working, most = _working_dtype(attrs["T"].dtype), np.iinfo(index_type).max + 1

    def kernel(images: Array) -> tuple[Array, Array]:
        require_rank("input", images, 4)
        if math.prod(images.shape[0 if in_batch else 1 :]) > most:
            raise InvalidArgumentError(f"shape {list(images.shape)} is too large for {index_type}")
        geometry = window.geometry(images.shape, ksize[1:])
        values, indices = pool_max_indexed(images.astype(working, copy=False), geometry, in_batch)
        return values.astype(images.dtype, copy=False), indices.astype(index_type, copy=False)

    return kernel
