"""`x += y` and its like.

A tensor cannot change, so the name gets a new one. That is right unless the old tensor, or a view
that shares its memory under NumPy, is read again. So those are marked, and reading one is an error.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...graphs.ir.node import Node, Ref
from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...graphs.types.dtypes import COMPLEX
from ..building.builder import active_builder
from ..building.graph import Graph
from ..building.tensor import Tensor
from .operands import cast, dims_of, dtype_of, node, operand, shape_vector


def overwrite(x: Tensor, y: Any, result: Tensor, symbol: str) -> Tensor:
    """Finish `x += y`, given `result = x + y`, and return the tensor that replaces `x`.

    The result gets the dtype and shape of `x`. `x` and its views are marked as overwritten.
    """
    if not np.can_cast(dtype_of(result), dtype_of(x), "same_kind"):
        raise InvalidArgumentError(
            f"{symbol}= cannot write {result.dtype} to {x.dtype}: write `x = x {symbol} y`"
        )
    graph = x.graph
    with graph.lock:
        nodes = graph.flow.nodes
        owners = _owners(graph, x.ref)
        borrowed = any(nodes[ref.node].op == "Placeholder" for ref in owners)
        if borrowed or graph is not active_builder(f"{symbol}=").graph:
            raise UnimplementedError(
                f"{symbol}= would change {x.name!r}, which is an input, a view of one or a tensor "
                f"from outside this function: write `x = x {symbol} y`, or copy it first"
            )
        result = _fitted(cast(result, dtype_of(x)), x, y, symbol)
        graph.facts.overwritten.update(_views(graph, owners))
    return result


def _fitted(result: Tensor, x: Tensor, y: Any, symbol: str) -> Tensor:
    """`result`, checked to have the shape of `x`: `y` may not broadcast `x` to a larger one."""
    if not result.shape.is_compatible_with(x.shape):
        raise InvalidArgumentError(f"{symbol}= cannot write shape {result.shape} to {x.shape}")
    if result.shape.rank is not None:
        pairs = zip(reversed(dims_of(x)), reversed(dims_of(operand(y))), strict=False)
        if not any(mine in (1, None) and theirs != 1 for mine, theirs in pairs):
            return result
    # This fails if the result is larger.
    return node("BroadcastTo", result, shape_vector(x))


def _viewed(graph: Graph, ref: Ref) -> list[Ref]:
    """The inputs with which an output may share memory. A scalar is always a copy."""
    nodes = graph.flow.nodes
    source = nodes[ref.node]
    if source.definition is None or source.definition.control_flow == "call":
        return []
    dtype, shape, _ = source.outputs[ref.port]
    fresh = source.definition.fresh and ref not in graph.facts.views
    if fresh or shape.rank == 0:
        return []
    inputs = [(item, nodes[item.node].outputs[item.port]) for item in source.inputs]
    # A part of a complex array is the one view that has another dtype.
    shared = {dtype, *COMPLEX} if source.op in ("Real", "Imag") else {dtype}
    return [item for item, output in inputs if output.dtype in shared and output.shape.rank != 0]


def _owners(graph: Graph, ref: Ref) -> set[Ref]:
    """A tensor, and all that it may be a view of."""
    found, pending = {ref}, [ref]
    while pending:
        new = set(_viewed(graph, pending.pop())) - found
        found |= new
        pending += new
    return found


def _views(graph: Graph, owners: set[Ref]) -> set[Ref]:
    """Some tensors, and all that may be a view of them."""
    found = set(owners)
    for later in reversed(list(_back_to(graph.flow.nodes, {ref.node for ref in owners}))):
        found.update([ref for ref in later.refs if not found.isdisjoint(_viewed(graph, ref))])
    return found


def _back_to(nodes: dict[str, Node], names: set[str]) -> Iterator[Node]:
    """The nodes from the newest back to the earliest of `names`, which this empties."""
    for name in reversed(nodes):
        yield nodes[name]
        names.discard(name)
        if not names:
            return
