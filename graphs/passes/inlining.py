"""Replaces a call with the nodes of its function, so that the other passes can see into it."""

from __future__ import annotations

from ..ir.function import effect_of, is_builtin
from ..ir.instantiate import instantiate
from ..ir.node import Node, Origin
from ..ir.prune import prune
from ..ops.traits import STATE, Effect
from ..support.errors import caller_note, function_note
from .rewriter import Replacement, Rewriter, Rule


def _inline(rewriter: Rewriter, call: Node) -> Replacement | None:
    # The session finds a node's own state by the calls that lead to it, so those must stay.
    # Variables and tables are found by name.
    effect = effect_of(call)
    if Effect.SOURCE in effect or (effect & STATE and not is_builtin(call)):
        return None
    function = call.attrs["f"]
    body = instantiate(function, [tensor.shape for tensor in rewriter.graph.inputs_of(call)])
    place = call.place
    callers = (function_note(function.name), caller_note(place.node, place.op), *place.callers)

    def adapt(inner: Node) -> Node:
        name = rewriter.fresh_name(f"{call.name}/{inner.name}")
        controls = inner.controls
        if call.controls:
            controls = tuple(dict.fromkeys(controls + call.controls))
        origin = Origin(inner.name, inner.op, callers)
        op, attrs, inputs, _, outputs, definition, problem, _, unchecked = inner[1:]
        return Node(
            name, op, attrs, inputs, controls, outputs, definition, problem, origin, unchecked
        )

    if body.graph not in rewriter.memo:
        rewriter.memo[body.graph] = prune(*body)
    return rewriter.copy(rewriter.memo[body.graph], call.inputs, adapt)


INLINING = Rule("inlining", lambda op: op.control_flow == "call", _inline)
