"""Replaces a call with the nodes of its function, so that the other passes can see into it."""

from __future__ import annotations

from collections.abc import Sequence

from ..ir.instantiate import instantiate
from ..ir.node import Node, Origin, Ref
from ..ir.prune import prune
from ..support.errors import caller_note, function_note
from .rewriter import Rewriter

_CALLS = {"PartitionedCall", "StatefulPartitionedCall"}


def inline_call(rewriter: Rewriter, node: Node) -> Sequence[Ref] | None:
    if node.op not in _CALLS:
        return None
    function = node.attrs["f"]
    body = instantiate(function, [rewriter.graph.output(ref).shape for ref in node.inputs])
    if body.targets:
        return None
    call = node.place
    callers = (function_note(function.name), caller_note(call.node, call.op), *call.callers)

    def adapt(inner: Node) -> Node:
        name = rewriter.fresh_name(f"{node.name}/{inner.name}")
        return inner._replace(name=name, origin=Origin(inner.name, inner.op, callers))

    return rewriter.copy(prune(*body), node.inputs, adapt).fetches
