"""The gradient of a convolution's filter, which correlates the input with `out_backprop`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import FLOAT, Array
from ...graphs.types.shapes import Dims, TensorShape
from ..array.common import require_sizes
from ..common.checks import as_ints
from ..common.shape_rules import shape_from_input
from . import op
from .conv import (
    CONV_2D_ATTRS,
    CONV_3D_ATTRS,
    DEPTHWISE_ATTRS,
    ChannelRule,
    conv_channels,
    conv_dims,
    depthwise_channels,
)
from .windows import AxisGeometry, Geometry, Shape, Window


def _filter_dims(
    window: Window,
    channels: ChannelRule,
    images: TensorShape,
    filter: TensorShape,
    out: TensorShape,
) -> Dims:
    wanted = conv_dims(window, channels, window.input_dims("input", images), filter)
    if not out.is_compatible_with(wanted):
        raise InvalidArgumentError(
            f"out_backprop has shape {out}, but convolving the input gives {list(wanted)}"
        )
    return window.filter_dims(filter, window.rank)


def _shape(context: ShapeContext, axes: int, channels: ChannelRule, second: str) -> Dims:
    filter = context.shape(1) if second == "filter" else shape_from_input(context, 1, second)
    window = Window(context.attrs, axes)
    return _filter_dims(window, channels, context.shape(0), filter, context.shape(2))


def _overlap(tap: int, size: int, axis: AxisGeometry) -> tuple[slice, slice]:
    """The pixels that one tap reads along an axis, padding aside, and their outputs."""
    _, stride, dilation, before, outputs = axis
    offset = tap * dilation - before
    first = max(-(offset // stride), 0)
    end = max(min(-((offset - size) // stride), outputs), first)
    return slice(first * stride + offset, end * stride + offset, stride), slice(first, end)


def _correlate(images: Array, out: Array, filter: Shape, groups: int, geometry: Geometry) -> Array:
    """One product for each tap. The result's last axes are the groups, their inputs and outputs."""
    sizes = (groups, images.shape[-1] // groups, out.shape[-1] // groups)
    result = np.empty((*filter[:-2], *sizes), images.dtype)
    for taps in np.ndindex(filter[:-2]):
        read, fed = zip(*map(_overlap, taps, images.shape[1:-1], geometry), strict=True)
        x = images[:, *read].reshape(-1, groups, sizes[1]).transpose(1, 2, 0)
        y = out[:, *fed].reshape(-1, groups, sizes[2]).transpose(1, 0, 2)
        result[taps] = x @ y
    return result


def _kernel(attrs: AttrSlice, axes: int, channels: ChannelRule, second: str) -> Kernel:
    window, dtype = Window(attrs, axes), attrs.get_type("T").dtype
    order, wide = window.channels_last(tuple(range(window.rank))), np.promote_types(dtype, "f")

    def kernel(images: Array, like: Array, out: Array) -> Array:
        filter = like.shape if second == "filter" else tuple(as_ints(second, like))
        require_sizes(second, filter)
        _filter_dims(window, channels, *map(TensorShape, (images.shape, filter, out.shape)))
        if 0 in filter or not (images.size and out.size):
            return np.zeros(filter, dtype)
        images, out = (x.transpose(order).astype(wide, copy=False) for x in (images, out))
        depthwise = channels is depthwise_channels
        groups = filter[-2] if depthwise else images.shape[-1] // filter[-2]
        result = _correlate(images, out, filter, groups, window.geometry(images.shape, filter))
        result = result if depthwise else result.swapaxes(-3, -2)
        return result.reshape(filter).astype(dtype, copy=False)

    return kernel


def _declare(
    name: str,
    argument: str,
    attrs: Mapping[str, AttrSpec],
    axes: int = 2,
    channels: ChannelRule = conv_channels,
) -> None:
    """`argument` is the second: the result's sizes, or a `filter` that has the result's shape."""
    second, forward = argument.partition(":")[0], name.partition("Backprop")[0]

    @op(
        f"{name}(input: T, {argument}, out_backprop: T) -> output: T",
        attrs={**attrs, "T": TypeAttr(FLOAT)},
        shape=partial(_shape, axes=axes, channels=channels, second=second),
        fresh=True,
        doc=f"The gradient of the filter of {forward}. `{second}` gives the result's shape.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        return _kernel(attrs, axes, channels, second)


_SIZES = "filter_sizes: int32"
_declare("Conv2DBackpropFilter", _SIZES, CONV_2D_ATTRS)
_declare("Conv2DBackpropFilterV2", "filter: T", CONV_2D_ATTRS)
_declare("Conv3DBackpropFilterV2", _SIZES, CONV_3D_ATTRS, 3)
_declare("DepthwiseConv2dNativeBackpropFilter", _SIZES, DEPTHWISE_ATTRS, 2, depthwise_channels)
