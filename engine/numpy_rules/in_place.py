"""Changing a tensor: what `x += y`, `x[i] = y` and `out=x` share.

A node cannot change, so a trace points the handle at a new node, and every name sees that. A change
to a slice is made to its base too. Any other tensor that may share the memory under NumPy is
marked, and reading it is an error.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...graphs.ir.node import Node, Ref
from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import COMPLEX
from ..building.builder import active_builder
from ..building.graph import Graph
from ..building.tensor import MAKE_A_TENSOR, Tensor
from .operands import as_array, cast, dims_of, dtype_of, is_scalar, node, operand, shape_vector


def overwrite(x: Tensor, y: Any, result: Tensor, symbol: str) -> Tensor:
    """Finish `x += y`, given `result = x + y`, and return the tensor for the name `x`."""
    if not np.can_cast(dtype_of(result), dtype_of(x), "same_kind"):
        raise InvalidArgumentError(
            f"{symbol}= cannot write {result.dtype} to {x.dtype}: write `x = x {symbol} y`"
        )
    _require_own(x, f"{symbol}=", f"write `x = x {symbol} y`, or `x = x.copy()` first")
    result = _fitted(cast(result, dtype_of(x)), x, y, symbol)
    if not x.graph.is_tracing():
        _mark_overwritten(x)
        return as_array(result)
    replace(x, result)
    return x


def target(x: Any, what: str) -> Tensor:
    """`x`, checked to be a tensor that the operation `what` may change."""
    if not isinstance(x, Tensor):
        raise UnimplementedError(f"{what} cannot write a tensor to {brief(x)}: {MAKE_A_TENSOR}")
    x.graph.check_in_scope(x)
    if not active_builder(what).graph.is_tracing():
        raise UnimplementedError(
            f"{what} works only in a traced function, as tensor {x.name!r} of a plain graph cannot "
            "change: make a new one with np.where, np.concatenate or hr.ops.TensorScatterUpdate"
        )
    if is_scalar(x):
        raise UnimplementedError(
            f"{what} cannot change {x.name!r}, which is of rank 0 and like a NumPy scalar: "
            "give its name the new value"
        )
    _require_own(x, what, "write `x = x.copy()` first, and return the copy")
    x.graph.check_readable(x)
    return x


def replace(x: Tensor, new: Tensor) -> None:
    """Change a `target` to `new`, which has its dtype and shape, and shares no one's memory."""
    graph, views = x.graph, []
    while (link := graph.facts.slices.get(x)) is not None:
        views.append((x, link))
        x, new = link.base, link.apply(link.base, new)
    _mark_overwritten(x)
    graph.rebind(x, as_array(new))
    for view, link in reversed(views):
        graph.rebind(view, as_array(link.apply(link.base)))


def _require_own(x: Tensor, what: str, advice: str) -> None:
    """Refuse to change memory that belongs to a caller, or that stands for several elements."""
    graph = x.graph
    with graph.lock:
        owners = {ref: graph.flow.nodes[ref.node].op for ref in _owners(graph, x.ref)}
    if "Placeholder" in owners.values() or graph is not active_builder(what).graph:
        raise UnimplementedError(
            f"{what} would change {x.name!r}, which is an input or a loop variable, may be a view "
            f"of one, or is from outside this function, branch or loop: {advice}"
        )
    if any(op == "BroadcastTo" and ref in graph.facts.views for ref, op in owners.items()):
        raise UnimplementedError(f"{what} would change {x.name!r}, a broadcast view: {advice}")


def _mark_overwritten(x: Tensor) -> None:
    graph = x.graph
    with graph.lock:
        graph.facts.overwritten.update(_views(graph, _owners(graph, x.ref)))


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
    """The inputs with which an output may share memory. An element is a copy."""
    nodes, arrays = graph.flow.nodes, graph.facts.arrays
    source = nodes[ref.node]
    if source.definition is None or source.definition.control_flow == "call":
        return []
    dtype, shape, _ = source.outputs[ref.port]
    # An Identity is how `copied` copies strings.
    copies = source.definition.fresh or (source.op == "Identity" and dtype.kind == "O")
    if (copies and ref not in graph.facts.views) or (shape.rank == 0 and ref not in arrays):
        return []
    # The bounds of a slice are not viewed, and are used again when the slice is changed.
    data = source.inputs[:1] if source.op == "StridedSlice" else source.inputs
    if source.op == "IdentityN":
        data = data[ref.port : ref.port + 1]
    inputs = [(item, nodes[item.node].outputs[item.port]) for item in data]
    # A part of a complex array is the one view that has another dtype.
    shared = {dtype, *COMPLEX} if source.op in ("Real", "Imag") else {dtype}
    return [
        item
        for item, output in inputs
        if output.dtype in shared and (output.shape.rank != 0 or item in arrays)
    ]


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
