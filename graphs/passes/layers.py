"""Makes one step of a product with constant weights, and of the elementwise work around it.

    Pad -> Conv2D -> Mul -> AddV2 -> AddV2 -> Relu6 -> Sigmoid -> Mul
    padding  product  scale  bias   residual  clamp    activation

Each part but the product may be missing. The scale, which is what a batch norm leaves, goes into
the weights when they are packed. The activation is any elementwise formula of one tensor, so it
covers swish and GELU however they are written. One reshape may stand anywhere after the product.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..ir.node import Node, Ref, is_constant
from ..ops.kernel_api import KernelEnv
from ..rewriting.node_groups import group_of, replace_groups
from ..rewriting.regions import is_plain, regions
from ..rewriting.working_graph import WorkingGraph, awaited_nodes
from ..types.dtypes import Array, float32, float64
from .fusion import Formula, FormulaTracer

LAYER = "_Layer"

_MAX_ACTIVATION = 32
_RESHAPES = ("Reshape", "Squeeze", "ExpandDims")
_ADDS = ("AddV2", "Add", "BiasAdd")


@dataclass
class Layer:
    """What a layer node computes.

    Attributes:
        product: The product's own node.
        source: The tensor that is multiplied, before any padding.
        weights: A filter, or a matrix with a row for each element of the axes `contracted`.
        contracted: The last sizes of the source, which a matrix product sums over. None for a
            convolution.
        columns: The sizes that take their place in the result.
        paddings: The zeros before and after each axis of the source.
        reshape: The node that gives the result its shape.
    """

    product: Node
    source: Ref
    weights: Array
    contracted: tuple[int, ...] | None
    columns: tuple[int, ...]
    paddings: list[int] | None = None
    scale: Array | None = None
    bias: Array | None = None
    residual: Ref | None = None
    low: float | None = None
    high: float | None = None
    activation: Formula | None = None
    reshape: Node | None = None
    members: list[Node] = field(default_factory=list, repr=False)


def _matrix(node: Node, weights: Array) -> Layer | None:
    attrs = node.attrs
    if weights.ndim != 2 or attrs.get("transpose_a") or attrs.get("adj_x"):
        return None
    matrix = weights.T if attrs.get("transpose_b") or attrs.get("adj_y") else weights
    # A few long columns are faster as dot products, which need no packing.
    if matrix.shape[1] < 4 and matrix.shape[0] >= 32:
        return None
    return Layer(node, node.inputs[0], matrix, matrix.shape[:1], matrix.shape[1:])


def _einsum(node: Node, weights: Array) -> Layer | None:
    """For an equation such as "abcd,cde->abe": the weights start with the source's last axes."""
    found = re.fullmatch(r"((?:\.\.\.)?\w*?)(\w+),\2(\w+)->\1\3", node.attrs["equation"])
    if not found or len(set(labels := "".join(found.groups()).lstrip("."))) != len(labels):
        return None
    contracted, columns = weights.shape[: len(found[2])], weights.shape[len(found[2]) :]
    if len(columns) != len(found[3]):
        return None
    return Layer(node, node.inputs[0], weights.reshape(-1, math.prod(columns)), contracted, columns)


def _convolution(node: Node, filter: Array) -> Layer | None:
    if node.attrs["data_format"].startswith("NC"):
        return None
    width = math.prod(filter.shape[-2 if node.op == "DepthwiseConv2dNative" else -1 :])
    return Layer(node, node.inputs[0], filter, None, (width,))


_PRODUCTS: dict[str, Callable[[Node, Array], Layer | None]] = {
    "MatMul": _matrix,
    "BatchMatMulV2": _matrix,
    "Einsum": _einsum,
    "Conv2D": _convolution,
    "Conv3D": _convolution,
    "DepthwiseConv2dNative": _convolution,
}


def group_layers(graph: WorkingGraph, env: KernelEnv) -> None:
    products = [node for node in graph.nodes.values() if node.op in _PRODUCTS]
    if not products:
        return
    finder, layers = _Finder(graph, env), {}
    for node in products:
        try:
            layer = finder.layer_at(node)
        except Exception as error:
            env.fall_back("layers", node.name, error)
            continue
        if layer is not None:
            layers[layer.members[-1].name] = layer
    groups = [layer.members for layer in layers.values()]
    replace_groups(
        graph, LAYER, groups, finder.constants, lambda g: {"layer": layers[g.members[-1].name]}
    )


class _Finder:
    """Grows a layer from its product, one reader at a time. A node joins one layer at most."""

    def __init__(self, graph: WorkingGraph, env: KernelEnv) -> None:
        self._graph, self._env = graph, env
        self._taken = awaited_nodes(graph, graph.targets)
        self.constants = {
            node.refs[0]: node.attrs["value"] for node in graph.nodes.values() if is_constant(node)
        }

    def layer_at(self, node: Node) -> Layer | None:
        if len(node.inputs) != 2 or node.unchecked or node.inputs[0] in self.constants:
            return None
        weights, rank = self.constants.get(node.inputs[1]), node.outputs[0].shape.rank
        if weights is None or not weights.size or node.attrs["T"] not in (float32, float64):
            return None
        # With every rank known, inference has made each check that the members' kernels would.
        if rank is None or self._graph.output(node.inputs[0]).shape.rank is None:
            return None
        if (layer := _PRODUCTS[node.op](node, weights)) is None:
            return None
        layer.members.append(node)
        if layer.contracted is None:
            self._take_padding(layer)
        for take in (self._take_affine, self._take_residual, self._take_clamp):
            while (reader := self._reader(layer)) and (
                self._take_reshape(layer, reader) or take(layer, reader)
            ):
                layer.members.append(reader)
        self._take_activation(layer)
        self._taken.update([member.name for member in layer.members])
        return layer

    def _reader(self, layer: Layer) -> Node | None:
        """The one reader of the layer's result so far, if it can join."""
        last = layer.members[-1]
        readers = self._graph.uses.get(last.refs[0], ())
        node = self._graph.nodes.get(readers[0]) if len(readers) == 1 else None
        if node is None or last.name in self._taken or not is_plain(node, self._taken):
            return None
        same = node.outputs[0].shape.dims == last.outputs[0].shape.dims
        return node if same or node.op in _RESHAPES else None

    def _other(self, layer: Layer, node: Node) -> Ref | None:
        """The operand of a binary node that is not the layer's result, unless order forbids."""
        if len(node.inputs) != 2 or node.attrs.get("data_format") == "NCHW":
            return None
        first, second = node.inputs
        if first == layer.members[-1].refs[0]:
            return second
        return first if node.op not in ("Sub", "BiasAdd") else None

    def _take_padding(self, layer: Layer) -> None:
        pad = self._graph.nodes[layer.source.node]
        if pad.op != "Pad" or layer.product.attrs["padding"] != "VALID":
            return
        pairs, alone = self.constants.get(pad.inputs[1]), len(self._graph.uses[layer.source]) == 1
        if pairs is None or not alone or not is_plain(pad, self._taken):
            return
        if not pairs[[0, -1]].any() and pairs.max() < 2**31 and pad.inputs[0] not in self.constants:
            layer.source, layer.paddings = pad.inputs[0], pairs.ravel().tolist()
            layer.members.insert(0, pad)

    def _take_reshape(self, layer: Layer, node: Node) -> bool:
        if node.op not in _RESHAPES or layer.reshape or layer.residual:
            return False
        if node.outputs[0].shape.rank is None:
            return False
        layer.reshape = node
        return True

    def _take_affine(self, layer: Layer, node: Node) -> bool:
        value = self.constants.get(self._other(layer, node))  # type: ignore[arg-type]
        if node.op not in (*_ADDS, "Sub", "Mul") or value is None:
            return False
        row = _as_row(value, node.outputs[0].shape.dims or (), math.prod(layer.columns))
        # Folding one number would change bits for no gain, as the activation can take it.
        if row is None or (value.size == 1 and (node.op == "Mul" or layer.bias is not None)):
            return False
        scale, bias = layer.scale, layer.bias
        if node.op == "Mul":
            scale, bias = (
                row if scale is None else scale * row,
                None if bias is None else bias * row,
            )
        else:
            row = -row if node.op == "Sub" else row
            bias = row if bias is None else bias + row
        limit = np.sqrt(np.finfo(layer.weights.dtype).max)
        if not all(part is None or (abs(part) < limit).all() for part in (scale, bias)):
            return False
        layer.scale, layer.bias = scale, bias
        return True

    def _take_residual(self, layer: Layer, node: Node) -> bool:
        other = self._other(layer, node)
        if node.op not in ("AddV2", "Add") or other is None or other in self.constants:
            return False
        if layer.residual or self._graph.output(other).shape.dims != node.outputs[0].shape.dims:
            return False
        layer.residual = other
        return True

    def _take_clamp(self, layer: Layer, node: Node) -> bool:
        bounds: Any = {"Relu": (0, None), "Relu6": (0, 6)}.get(node.op)
        value = self.constants.get(self._other(layer, node))  # type: ignore[arg-type]
        if node.op in ("Maximum", "Minimum") and value is not None and value.ndim == 0:
            bounds = (float(value), None) if node.op == "Maximum" else (None, float(value))
            bounds = None if np.isnan(value) else bounds
        # The lower bound is applied first.
        if bounds is None or layer.high is not None or None not in (layer.low, bounds[0]):
            return False
        layer.low, layer.high = bounds[0] if layer.low is None else layer.low, bounds[1]
        return True

    def _take_activation(self, layer: Layer) -> None:
        last = layer.members[-1]
        source, output = last.refs[0], last.outputs[0]
        tracer = FormulaTracer(self._graph, self._env)

        def accepts(node: Node) -> bool:
            scalars = all(self.constants[r].ndim == 0 for r in node.inputs if r in self.constants)
            elementwise = node.definition is not None and node.definition.elementwise
            return scalars and elementwise and tracer.trace(node)

        found = None
        readers = set(self._graph.uses.get(source, ()))
        for region in regions(self._graph, source, self._taken, accepts, _MAX_ACTIVATION):
            whole = readers.issubset([node.name for node in region])
            if whole and region[-1].outputs[0].dtype is output.dtype:
                found = region
        if found and last.name not in self._taken:
            layer.activation = tracer.formula(group_of(found, self._graph.uses, tracer.scalars))
            layer.members += found


def _as_row(value: Array, dims: tuple[int | None, ...], width: int) -> Array | None:
    """A constant that is broadcast to `dims`, as float64s for the product's `width` columns.

    None unless it is the same for each row of the product.
    """
    sizes = value.shape
    while sizes[:1] == (1,):
        sizes = sizes[1:]
    if width % max(value.size, 1) or not value.size or (sizes and dims[-len(sizes) :] != sizes):
        return None
    return np.tile(value.astype(np.float64).ravel(), width // value.size)
