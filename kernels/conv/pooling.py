"""Pooling of images."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from ...graphs.ops.attr_specs import StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support._lru import memoize
from ...graphs.support.errors import InvalidArgumentError, RefusedError
from ...graphs.types.dtypes import FLOAT, REAL, Array, float32
from ...graphs.types.shapes import Dims, TensorShape
from ..common.shape_cache import MAX_LAYOUTS
from ..common.shape_rules import with_rank
from . import op
from ._windows import pool_average, pool_max
from .windows import DATA_FORMAT, EXPLICIT_PADDINGS, INTS, PADDING, Geometry, Shape, Window


def _window(attrs: AttrSlice, crosses_channels: bool) -> tuple[Window, Shape]:
    window = Window(attrs, crosses_channels=crosses_channels)
    ksize = window.sizes(attrs, "ksize", crosses_channels)
    given = f"ksize {list(attrs['ksize'])}"
    if any(max(pads) >= size for pads, size in zip(window.pads, ksize, strict=True)):
        pads = list(attrs["explicit_paddings"])
        raise InvalidArgumentError(f"explicit_paddings {pads} must be smaller than {given}")
    if ksize[3] != window.strides[3] or (ksize[3] > 1 and ksize[1:3] != (1, 1)):
        raise RefusedError(
            "a window across channels must equal its stride and cover one pixel, got "
            f"{given} and strides {list(attrs['strides'])}"
        )
    return window, ksize


def _channel_groups(channels: int, size: int) -> int:
    if channels % size:
        raise RefusedError(f"a window of {size} channels does not divide {channels} channels")
    return channels // size


def _pool_shape(context: ShapeContext, name: str, crosses_channels: bool) -> Dims:
    window, ksize = _window(context.attrs, crosses_channels)
    dims = window.input_dims(name, context.shape(0))
    channels = None if dims[3] is None else _channel_groups(dims[3], ksize[3])
    return window.output_dims(dims, ksize[1:3], channels)


def _pool_kernel(
    attrs: AttrSlice, name: str, pool: Callable[[Array, Geometry], Array], crosses_channels: bool
) -> Kernel:
    window, ksize = _window(attrs, crosses_channels)
    dtype = attrs.get_type("T").dtype
    # The loops take float32, float64 and 64-bit integers. These hold the other dtypes exactly.
    working = dtype if dtype.itemsize == 8 else np.promote_types(dtype, np.float32)

    @memoize(MAX_LAYOUTS)
    def geometry(shape: Shape) -> Geometry:
        with_rank(name, TensorShape(shape), 4)
        return window.geometry(shape, ksize[1:3])

    def spatial(images: Array) -> Array:
        return pool(images, geometry(images.shape))

    def general(images: Array) -> Array:
        pooled = spatial(images.astype(working, copy=False))
        if ksize[3] > 1:
            groups = _channel_groups(pooled.shape[3], ksize[3])
            pooled = pooled.reshape(*pooled.shape[:3], groups, ksize[3]).max(4)
        if working != dtype and dtype.kind != "f":
            # A window that has only padding gives -inf.
            pooled = np.maximum(pooled, np.iinfo(dtype).min)
        return pooled.astype(dtype, copy=False)

    return window.adapt_format(name, spatial if working == dtype and ksize[3] == 1 else general)


@op(
    "MaxPool(input: T) -> output: T",
    attrs={
        "T": TypeAttr(REAL, default=float32),
        "ksize": INTS,
        "strides": INTS,
        "padding": PADDING,
        "explicit_paddings": EXPLICIT_PADDINGS,
        "data_format": DATA_FORMAT,
    },
    shape=partial(_pool_shape, name="input", crosses_channels=True),
    fresh=True,
)
def max_pool(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The largest value in each window of a batch of images. Padding never wins."""
    return _pool_kernel(attrs, "input", pool_max, crosses_channels=True)


@op(
    "AvgPool(value: T) -> output: T",
    attrs={
        "ksize": INTS,
        "strides": INTS,
        "padding": StringAttr(choices=["SAME", "VALID"]),
        "data_format": DATA_FORMAT,
        "T": TypeAttr(FLOAT),
    },
    shape=partial(_pool_shape, name="value", crosses_channels=False),
    fresh=True,
)
def avg_pool(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The mean of each window of a batch of images. Padding is left out of the mean."""
    return _pool_kernel(attrs, "value", pool_average, crosses_channels=False)
