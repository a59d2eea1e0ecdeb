"""The kernel of a product with constant weights, and of what `passes/layers.py` joined to it."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from ...graphs.ir.node import Group, Ref
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.passes.layers import LAYER, Layer
from ...graphs.rewriting.node_groups import InternalAttr
from ...graphs.support._lru import memoize
from ...graphs.support.errors import OpError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import TensorShape
from ..common.shape_cache import MAX_LAYOUTS
from ..conv.algorithms import filter_layout
from ..conv.conv import conv_channels, conv_dims, depthwise_channels
from ..conv.windows import Shape, Window
from ..fused.elementwise_loop import native_loop
from ..fused.node_groups import ARGUMENTS, ATTRS, one_by_one
from ..product import _product
from . import op

# Takes the source and perhaps a residual. Gives None if they do not fit.
Apply: TypeAlias = Callable[..., Array | None]

# Weights are packed once, for all the plans that use them in one way. Each keeps its source alive,
# so an address in a key is never that of other weights.
_PACKED: WeakValueDictionary[Hashable, _product.Weights] = WeakValueDictionary()


def native_layer(
    layer: Layer,
    threads: int,
    source: Array | None = None,
    groups: int = 1,
    depthwise: bool = False,
) -> _product.Layer:
    """`source`, `groups` and `depthwise` say how a filter is read."""
    source = layer.weights if source is None else source
    scale, bias = (None if v is None else v.astype(source.dtype) for v in (layer.scale, layer.bias))
    place = source.__array_interface__["data"][0], source.dtype, source.shape, source.strides
    key = place, groups, depthwise, None if scale is None else scale.tobytes()
    weights = _PACKED.get(key)
    if weights is None:
        weights = _PACKED[key] = _product.Weights(source, groups, depthwise, True, scale)
    activation = layer.activation and native_loop(layer.activation)
    return _product.Layer(weights, threads, bias, layer.low, layer.high, activation)


def _matrix_product(layer: Layer, threads: int) -> Apply:
    multiply, contracted, columns = (
        native_layer(layer, threads).multiply,
        layer.contracted,
        layer.columns,
    )
    assert contracted is not None
    if len(contracted) == len(columns) == 1:
        return multiply
    axes, depth = len(contracted), math.prod(contracted)

    def by_several_axes(x: Array, residual: Array | None = None) -> Array | None:
        batch = x.shape[:-axes]
        y = multiply(x.reshape(*batch, depth), residual) if x.shape[-axes:] == contracted else None
        return None if y is None else y.reshape(batch + columns)

    return by_several_axes


def _convolution(layer: Layer, threads: int, static: TensorShape) -> Apply:
    attrs, filter = layer.product.attrs, layer.weights
    if layer.paddings:
        attrs = AttrSlice({**attrs, "padding": "EXPLICIT", "explicit_paddings": layer.paddings})
    window, each_channel = (
        Window(attrs, filter.ndim - 2),
        layer.product.op == "DepthwiseConv2dNative",
    )

    @memoize(MAX_LAYOUTS)
    def for_channels(channels: int) -> tuple[_product.Layer, int]:
        *layout, repeats = filter_layout(filter, channels, each_channel)
        return native_layer(layer, threads, *layout), repeats  # type: ignore[arg-type]

    @memoize(MAX_LAYOUTS)
    def plan(shape: Shape) -> Any:
        try:
            rule = depthwise_channels if each_channel else conv_channels
            conv_dims(
                window, rule, window.input_dims("", TensorShape(shape)), TensorShape(filter.shape)
            )
        except OpError:
            return lambda *arrays: None, (), 1
        native, repeats = for_channels(shape[-1])
        return native.convolve, window.geometry(shape, filter.shape), repeats

    def convolve(images: Array, residual: Array | None = None) -> Any:
        run, geometry, repeats = plan(images.shape)
        return run(images if repeats == 1 else images.repeat(repeats, -1), geometry, residual)

    if static.dims and static.dims[-1]:
        for_channels(static.dims[-1])
    return convolve


def _reader(group: Group, ref: Ref) -> Callable[[tuple[Array, ...]], Array]:
    if ref in group.constants:
        return partial(lambda value, inputs: value, group.constants[ref])
    position = group.inputs.index(ref)
    return lambda inputs: inputs[position]


@op(LAYER + ARGUMENTS, attrs={**ATTRS, "layer": InternalAttr()}, fresh=True)
def product_layer(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A product with its padding, bias, residual and activation, as one native call."""
    layer: Layer = attrs["layer"]
    group: Group = attrs["group"]
    fallback, source = one_by_one(group, env), group.inputs.index(layer.source)
    if layer.contracted is None:
        apply = _convolution(layer, env.threads, env.shape(source))
    else:
        apply = _matrix_product(layer, env.threads)
    if not layer.reshape and not layer.residual:
        return lambda x: fallback(x) if (y := apply(x)) is None else (y,)

    residual = None if layer.residual is None else group.inputs.index(layer.residual)
    reshape, arguments = None, []
    if layer.reshape and layer.reshape.definition:
        reshape = layer.reshape.definition.factory(layer.reshape.attrs, env.with_static_inputs(()))
        arguments = [_reader(group, ref) for ref in layer.reshape.inputs[1:]]

    def kernel(*inputs: Array) -> Any:
        added = None if residual is None else inputs[residual]
        y = apply(inputs[source], added)
        if y is not None and reshape:
            try:
                y = reshape(y, *[read(inputs) for read in arguments])
            except (OpError, ValueError):
                y = None
        if y is None or (added is not None and added.shape != y.shape):
            return fallback(*inputs)
        return (y,)

    return kernel
