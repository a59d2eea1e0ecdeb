"""Drops the nodes that give back their input."""

from __future__ import annotations

from collections.abc import Sequence

from ..ir.node import Node, Ref
from .rewriter import Rewriter

_ALWAYS = {"Identity", "IdentityN", "StopGradient", "PreventGradient", "Snapshot"}
# These check a shape, which inference may have proved.
_SHAPE_CHECKS = {"PlaceholderWithDefault", "EnsureShape"}
# These change nothing if they change no size.
_RESHAPES = {"Reshape", "BroadcastTo", "Squeeze", "Tile"}


def drop_identity(rewriter: Rewriter, node: Node) -> Sequence[Ref] | None:
    if node.op in _ALWAYS or (node.op == "Cast" and node.attrs["SrcT"] is node.attrs["DstT"]):
        return node.inputs
    if node.op in _SHAPE_CHECKS:
        proved = rewriter.graph.output(node.inputs[0]).shape.is_subtype_of(node.attrs["shape"])
        return node.inputs if proved else None
    if node.op == "Transpose":
        data, perm = map(rewriter.graph.output, node.inputs)
        unmoved = perm.value is not None and perm.value.tolist() == [*range(perm.value.size)]
        return node.inputs[:1] if unmoved and perm.shape == [data.shape.rank] else None
    if node.op in _RESHAPES:
        data, *rest = map(rewriter.graph.output, node.inputs)
        same = data.shape.is_fully_defined() and data.shape == node.outputs[0].shape
        return node.inputs[:1] if same and all(other.value is not None for other in rest) else None
    return None
