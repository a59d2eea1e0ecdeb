"""Transposed convolution, which TensorFlow names as the gradient of a convolution's input."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support._lru import memoize
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array, float16, float32
from ...graphs.types.shapes import Dims, TensorShape
from ..array.common import require_sizes
from ..common.checks import as_ints
from ..common.float16 import compute_in_float32
from ..common.shape_cache import MAX_LAYOUTS
from ..common.shape_rules import shape_from_input
from ..common.type_attrs import INDEX_32
from . import op
from .algorithms import Convolve, choose_transpose, transpose_each_channel
from .conv import (
    CONV_2D_ATTRS,
    CONV_3D_ATTRS,
    DEPTHWISE_ATTRS,
    ChannelRule,
    Chooser,
    conv_channels,
    conv_dims,
    depthwise_channels,
)
from .windows import Geometry, Shape, Window


def _result_dims(
    window: Window,
    channels: ChannelRule,
    first: str,
    sizes: TensorShape,
    filter: TensorShape,
    images: TensorShape,
) -> Dims:
    """The result's shape, channels last. Convolving that shape must give the one of `images`.

    `sizes` is what the first input, which is named `first`, says of the result.
    """
    batch = window.input_dims("out_backprop", images)[0]
    if first == "input" or sizes.dims is None or len(sizes) == window.rank:
        dims = window.input_dims(first, sizes)
    elif len(sizes) == 2 and window.rank == 4:
        dims = (batch, *sizes, window.filter_dims(filter, 4)[2])
    else:
        counts = "2 or 4" if window.rank == 4 else window.rank
        raise InvalidArgumentError(f"input_sizes needs {counts} values, got {sizes}")
    wanted = conv_dims(window, channels, dims, filter)
    if not images.is_compatible_with(wanted):
        raise InvalidArgumentError(
            f"out_backprop has shape {images}, but convolving an input of shape "
            f"{list(window.in_format(dims))} gives {list(wanted)}"
        )
    return (batch if dims[0] is None else dims[0], *dims[1:])


def _shape(context: ShapeContext, axes: int, channels: ChannelRule, first: str) -> Dims:
    window = Window(context.attrs, axes)
    sizes = context.shape(0) if first == "input" else shape_from_input(context, 0, first)
    return window.in_format(_result_dims(window, channels, first, sizes, *context.shapes[1:]))


def _kernel(
    attrs: AttrSlice, threads: int, axes: int, channels: ChannelRule, first: str, choose: Chooser
) -> Kernel:
    window, dtype = Window(attrs, axes), attrs.get_type("T")

    @memoize(MAX_LAYOUTS)
    def plan(sizes: Shape, filter: Shape, images: Shape) -> tuple[Convolve, Geometry]:
        require_sizes(first, sizes)
        dims = _result_dims(window, channels, first, *map(TensorShape, (sizes, filter, images)))
        shape = tuple([size or 0 for size in dims])
        if 0 in shape or 0 in images:
            return lambda x, weights, _: np.zeros(shape, x.dtype), ()
        geometry = window.geometry(shape, filter)
        return choose(float32 if dtype is float16 else dtype, threads, shape, filter), geometry

    def apply(images: Array, filter: Array, convolve: Convolve, geometry: Geometry) -> Array:
        return convolve(images, filter, geometry)

    adapted = window.adapt_format("out_backprop", compute_in_float32(dtype, apply, 2))

    def kernel(like: Array, filter: Array, images: Array) -> Array:
        sizes = like.shape if first == "input" else tuple(as_ints(first, like))
        return adapted(images, filter, *plan(sizes, filter.shape, images.shape))

    return kernel


def _declare(
    name: str,
    argument: str,
    attrs: Mapping[str, AttrSpec],
    doc: str,
    *,
    axes: int = 2,
    channels: ChannelRule = conv_channels,
    choose: Chooser = choose_transpose,
) -> None:
    """`argument` is the first: the result's sizes, or an `input` that has the result's shape."""
    first = argument.partition(":")[0]

    @op(
        f"{name}({argument}, filter: T, out_backprop: T) -> output: T",
        attrs=attrs,
        shape=partial(_shape, axes=axes, channels=channels, first=first),
        fresh=True,
        doc=doc,
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        return _kernel(attrs, env.threads, axes, channels, first, choose)


_declare(
    "Conv2DBackpropInput",
    "input_sizes: int32",
    CONV_2D_ATTRS,
    """The transpose of Conv2D: each pixel of `out_backprop` adds the filter, scaled, to its window.

    `input_sizes` is the result's shape, or only its height and width. Conv2D, with the same filter
    and attrs, must take that shape to the shape of `out_backprop`.
    """,
)
_declare(
    "Conv2DBackpropInputV2",
    "input: T",
    CONV_2D_ATTRS,
    "As Conv2DBackpropInput, with a result of the shape of `input`.",
)
_declare(
    "DepthwiseConv2dNativeBackpropInput",
    "input_sizes: int32",
    DEPTHWISE_ATTRS,
    "The transpose of DepthwiseConv2dNative, with a result of the shape `input_sizes`.",
    channels=depthwise_channels,
    choose=lambda dtype, threads, shape, filter: partial(transpose_each_channel, shape),
)
_declare(
    "Conv3DBackpropInputV2",
    "input_sizes: Tshape",
    {**CONV_3D_ATTRS, "Tshape": INDEX_32},
    "The transpose of Conv3D, with a result of the shape `input_sizes`.",
    axes=3,
)
_declare(
    "Conv3DBackpropInput",
    "input: T",
    {name: spec for name, spec in CONV_3D_ATTRS.items() if name != "data_format"},
    "An old form of Conv3DBackpropInputV2, with a result of the shape of `input`.",
    axes=3,
)
