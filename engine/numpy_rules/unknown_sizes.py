"""Makes sense of `x.reshape(x.shape[0], -1)` where that size is not known, and so is None.

A None does not say which size it was read from. But it can only be the batch size if the graph has
no other unknown size, which holds while every op passes that size on unchanged.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

from ...graphs.node import Node
from ...graphs.passes.recording import ELEMENTWISE_OPS
from ..builder import active_builder
from ..graph import Graph
from ..tensor import Tensor
from ..tracing.trace_graph import TraceGraph

# With the elementwise ops, those whose sizes are all sizes of their inputs, or fixed.
_KEEP_SIZES = {
    "Identity", "Snapshot", "MatMul", "BatchMatMulV2", "Einsum", "Squeeze", "Pack", "Unpack",
    "Gather", "Cumsum", "Cumprod", "BiasAdd", "Softmax", "LogSoftmax",
}  # fmt: skip
# So are these ops' sizes, if their last input, which names axes, is known.
_MOVE_AXES = {
    "Transpose", "ExpandDims", "GatherV2", "Sum", "Prod", "Mean", "Max", "Min", "Any", "All",
    "ArgMax", "ArgMin",
}  # fmt: skip
# These change other sizes than the first.
_KEEP_THE_BATCH = {"Conv2D", "DepthwiseConv2dNative", "MaxPool", "AvgPool"}


def without_none(x: Tensor, shape: Sequence[Any]) -> Sequence[Any]:
    """A new shape for `x` with -1 in place of its None, if that is sure to mean the same."""
    fixed = [size for size in shape if size is not None]
    if len(fixed) != len(shape) - 1 or not all(type(size) is int and size for size in fixed):
        return shape
    if -1 in fixed:
        each, given = _for_each(x.shape.dims), abs(math.prod(fixed))
        if not each or each % given or not _has_one_unknown_size(active_builder("reshape").graph):
            return shape
        shape = [each // given if size == -1 else size for size in shape]
    return [-1 if size is None else size for size in shape]


def _for_each(dims: Iterable[int | None] | None) -> int | None:
    """The product of the other sizes, if just one is not known."""
    sizes = list(dims or ())
    return math.prod(size for size in sizes if size is not None) if sizes.count(None) == 1 else None


def _has_one_unknown_size(graph: Graph) -> bool:
    # A function can read the shape of an outer tensor without capturing it.
    if isinstance(graph, TraceGraph) and graph.outer is not None:
        return False
    nodes = graph._flow.nodes.values()
    vague = [node for node in nodes if not all(o.shape.is_fully_defined() for o in node.outputs)]
    sources = [node for node in vague if not _keeps_sizes(graph, node)]
    shapes = [output.shape for node in sources for output in node.outputs]
    return len(shapes) == 1 and _for_each(shapes[0].dims) is not None


def _keeps_sizes(graph: Graph, node: Node) -> bool:
    if not node.inputs or any(output.shape.rank is None for output in node.outputs):
        return False
    if node.op in _KEEP_SIZES or node.op in ELEMENTWISE_OPS:
        return True
    if node.op in _MOVE_AXES:
        return graph._flow.output(node.inputs[-1]).value is not None
    before, after = graph._flow.output(node.inputs[0]).shape.dims, node.outputs[0].shape.dims
    if node.op == "Reshape":
        return bool(_for_each(before)) and _for_each(before) == _for_each(after)
    return node.op in _KEEP_THE_BATCH and None not in (after or ())[1:]
