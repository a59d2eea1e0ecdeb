"""Convolution of images and volumes."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from ...graphs.ops.attr_specs import AttrSpec, BoolAttr, IntAttr, ListAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support._lru import memoize
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import FLOAT, Array, DType, float16, float32, int32
from ...graphs.types.shapes import Dim, Dims, TensorShape, check_rank
from ..array.common import total
from ..array.pad import known_pairs, mirror_pad
from ..common.checks import require_rank
from ..common.float16 import compute_in_float32
from ..common.shape_cache import MAX_LAYOUTS
from ..common.shape_rules import merge_dims, with_rank
from . import op
from .algorithms import Convolve, choose_algorithm, convolve_floats
from .windows import ANY_PADDING, FORMAT_2D, FORMAT_3D, INTS, SAME_OR_VALID, Geometry, Shape, Window

# Checks the input's channels against the filter's shape, and gives the output's channels.
ChannelRule: TypeAlias = Callable[[Dim, Dims], Dim]
# Picks an algorithm from the dtype, the threads, and the shapes of the images and the filter.
Chooser: TypeAlias = Callable[[DType, int, Shape, Shape], Convolve]

# Each op shares these with its transpose.
_LAYOUT_2D: dict[str, AttrSpec] = {
    **ANY_PADDING,
    "data_format": FORMAT_2D,
    "dilations": ListAttr(IntAttr(), default=[1] * 4),
}
CONV_2D_ATTRS: dict[str, AttrSpec] = {
    "T": TypeAttr(FLOAT | {int32}),
    "strides": INTS,
    "use_cudnn_on_gpu": BoolAttr(True),
    **_LAYOUT_2D,
}
DEPTHWISE_ATTRS: dict[str, AttrSpec] = {"T": TypeAttr(FLOAT), "strides": INTS, **_LAYOUT_2D}
CONV_3D_ATTRS: dict[str, AttrSpec] = {
    "T": TypeAttr(FLOAT),
    "strides": INTS,
    "padding": SAME_OR_VALID,
    "data_format": FORMAT_3D,
    "dilations": ListAttr(IntAttr(), default=[1] * 5),
}


def conv_channels(channels: Dim, filter: Dims) -> Dim:
    depth, filters = filter[-2:]
    if channels == 0 or depth == 0 or (channels and depth and channels % depth):
        problem = f"are not a positive multiple of the depth of filter {list(filter)}"
        raise InvalidArgumentError(f"the input's {channels} channels {problem}")
    if channels and depth and filters and filters % (channels // depth):
        raise InvalidArgumentError(
            f"{filters} filters do not split into {channels // depth} groups"
        )
    return filters


def depthwise_channels(channels: Dim, filter: Dims) -> Dim:
    channels = merge_dims("the channels of input and filter", channels, filter[2])
    return None if channels is None or filter[3] is None else channels * filter[3]


def conv_dims(window: Window, channels: ChannelRule, dims: Dims, filter: TensorShape) -> Dims:
    """The result's shape in the node's data format, for an input of `dims` with channels last."""
    taps = window.filter_dims(filter, window.rank)
    return window.output_dims(dims, taps, channels(dims[-1], taps))


def _conv_shape(context: ShapeContext, axes: int, channels: ChannelRule = conv_channels) -> Dims:
    window = Window(context.attrs, axes)
    dims = window.input_dims("input", context.shape(0))
    return conv_dims(window, channels, dims, context.shape(1))


def _conv_kernel(
    window: Window,
    dtype: DType,
    threads: int,
    channels: ChannelRule = conv_channels,
    choose: Chooser = choose_algorithm,
) -> Kernel:
    @memoize(MAX_LAYOUTS)
    def plan(shape: Shape, filter: Shape) -> tuple[Convolve, Geometry]:
        dims = with_rank("input", TensorShape(shape), window.rank)
        channels(dims[-1], window.filter_dims(TensorShape(filter), window.rank))
        geometry = window.geometry(shape, filter)
        return choose(float32 if dtype is float16 else dtype, threads, shape, filter), geometry

    def kernel(images: Array, filter: Array) -> Array:
        convolve, geometry = plan(images.shape, filter.shape)
        return convolve(images, filter, geometry)

    return window.adapt_format("input", compute_in_float32(dtype, kernel, 2))


@op(
    "Conv2D(input: T, filter: T) -> output: T",
    attrs=CONV_2D_ATTRS,
    shape=partial(_conv_shape, axes=2),
    fresh=True,
)
def conv_2d(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Slide a `[height, width, depth, filters]` filter over a batch of images, without flipping it.

    Images with a multiple of `depth` channels are convolved in that many groups. SAME padding puts
    an odd pixel at the end.
    """
    return _conv_kernel(Window(attrs, 2), attrs["T"], env.threads)


@op(
    "Conv3D(input: T, filter: T) -> output: T",
    attrs=CONV_3D_ATTRS,
    shape=partial(_conv_shape, axes=3),
    fresh=True,
)
def conv_3d(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As Conv2D, for volumes and a `[depth, height, width, channels, filters]` filter."""
    return _conv_kernel(Window(attrs, 3), attrs["T"], env.threads)


@op(
    "DepthwiseConv2dNative(input: T, filter: T) -> output: T",
    attrs=DEPTHWISE_ATTRS,
    shape=partial(_conv_shape, axes=2, channels=depthwise_channels),
    fresh=True,
)
def depthwise_conv_2d(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Convolve each channel by itself, with a `[height, width, channels, multiplier]` filter.

    Filter `m` of channel `c` gives output channel `c * multiplier + m`.
    """
    window, dtype = Window(attrs, 2), attrs["T"]
    convolve = partial(convolve_floats, True, env.threads)
    return _conv_kernel(window, dtype, env.threads, depthwise_channels, lambda *shapes: convolve)


def _generic_window(attrs: AttrSlice) -> Window:
    """The window of a Conv node. Its strides say how many spatial axes it has."""
    rank = len(attrs["strides"])
    if rank not in (4, 5):
        raise InvalidArgumentError(f"strides needs 4 or 5 values, got {list(attrs['strides'])}")
    check_rank(attrs["batch_dims"] + rank - 1)
    dilations = attrs["dilations"] or [1] * rank
    return Window(AttrSlice({**attrs, "dilations": dilations}), rank - 2)


def _grouped_channels(groups: int, channels: Dim, filter: Dims) -> Dim:
    depth = filter[-2]
    what = f"the input's channels and {groups} groups of the filter's depth"
    return conv_channels(merge_dims(what, channels, depth and depth * groups), filter)


def _generic_shape(context: ShapeContext) -> Dims:
    window, batch = _generic_window(context.attrs), context.attrs["batch_dims"]
    dims = with_rank("input", context.shape(0), batch + window.rank - 1)
    channels = partial(_grouped_channels, context.attrs["groups"])
    one = conv_dims(window, channels, window.channels_last((1, *dims[batch:])), context.shape(1))
    return dims[:batch] + one[1:]


@op(
    "Conv(input: T, filter: T) -> output: T",
    attrs={
        "T": TypeAttr(FLOAT | {int32}),
        "strides": INTS,
        **ANY_PADDING,
        "data_format": StringAttr("CHANNELS_LAST", choices=["CHANNELS_FIRST", "CHANNELS_LAST"]),
        "dilations": ListAttr(IntAttr(), default=[]),
        "batch_dims": IntAttr(1, minimum=0),
        "groups": IntAttr(1, minimum=1),
    },
    shape=_generic_shape,
    fresh=True,
)
def conv(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Conv2D or Conv3D, for an input with `batch_dims` batch axes and `groups` groups of channels.

    `strides`, `dilations` and `explicit_paddings` count the batch as one axis.
    """
    window, batch = _generic_window(attrs), attrs.get_int("batch_dims")
    convolve = _conv_kernel(
        window, attrs["T"], env.threads, partial(_grouped_channels, attrs["groups"])
    )

    def kernel(images: Array, filter: Array) -> Array:
        require_rank("input", images, batch + window.rank - 1)
        outer, inner = images.shape[:batch], images.shape[batch:]
        out: Array = convolve(images.reshape(math.prod(outer), *inner), filter)
        return out.reshape(outer + out.shape[1:])

    return kernel


PADDED_CONV_ATTRS: dict[str, AttrSpec] = {
    "T": TypeAttr(FLOAT),
    "mode": StringAttr(choices=["REFLECT", "SYMMETRIC"]),
    "strides": INTS,
    "padding": SAME_OR_VALID,
}


def padded_conv_dims(context: ShapeContext, dims: Dims) -> Dims:
    """The result's shape for images of `dims`. The last inputs are the paddings and the filter."""
    pairs = known_pairs(context, len(context.shapes) - 2, "paddings")
    padded: Dims = (None,) * 4
    if pairs is not None:
        merge_dims("the rank of input and the rows of paddings", 4, len(pairs))
        padded = tuple([total((size, *pair)) for size, pair in zip(dims, pairs, strict=True)])
    return conv_dims(Window(context.attrs, 2), conv_channels, padded, context.shape(-1))


@op(
    "FusedPadConv2D(input: T, paddings: int32, filter: T) -> output: T",
    attrs=PADDED_CONV_ATTRS,
    shape=lambda context: padded_conv_dims(context, with_rank("input", context.shape(0), 4)),
    fresh=True,
)
def fused_pad_conv_2d(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """MirrorPad, and then Conv2D."""
    pad, convolve = mirror_pad(attrs, env), conv_2d(attrs, env)
    return lambda images, paddings, filter: convolve(pad(images, paddings), filter)
