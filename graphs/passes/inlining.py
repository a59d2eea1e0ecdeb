"""Replaces a call with the nodes of its function, so that the other passes can see into it."""

from __future__ import annotations

from ..ir.function import effect_of, is_builtin
from ..ir.instantiate import instantiate
from ..ir.node import RETURNS, Node, Origin
from ..ir.prune import prune
from ..ops.traits import STATE, Effect
from ..rewriting.rewriter import Replacement, Rewriter, Rule
from ..support.errors import caller_note, function_note


def _inline(rewriter: Rewriter, call: Node) -> Replacement | None:
    # The session finds a node's own state by the calls that lead to it, so those must stay, unless
    # the node has one name in every plan, as in a function node. Variables and tables have names.
    effect, place = effect_of(call), call.place
    has_state = Effect.SOURCE in effect or (effect & STATE and not is_builtin(call))
    if has_state and not place.whole:
        return None
    function = call.attrs["f"]
    body = instantiate(function, [tensor.shape for tensor in rewriter.graph.inputs_of(call)])
    callers = (function_note(function.name), caller_note(place.node, place.op), *place.callers)
    # In profiles and pictures, the step that gives a function node's result has the node's name.
    computed = [ref.node for ref in body.fetches if ref not in body.feeds]
    result = computed[0] if place.whole and computed else None

    def adapt(inner: Node) -> Node:
        if inner.name == result:
            name = call.name
        else:
            # The suffix keeps the name apart from the user's nodes, which only some plans have.
            suffix = ":state" if has_state and effect_of(inner) & STATE else ""
            name = rewriter.fresh_name(f"{call.name}/{inner.name}{suffix}")
        controls = inner.controls
        if call.controls:
            controls = tuple(dict.fromkeys(controls + call.controls))
        if place.whole:
            origin = Origin(place.node, inner.op, place.callers, True)
        else:
            origin = Origin(inner.name, inner.op, callers, RETURNS in inner.attrs)
        op, attrs, inputs, _, outputs, definition, problem, _, unchecked, line = inner[1:]
        return Node(
            name, op, attrs, inputs, controls, outputs, definition, problem, origin, unchecked, line
        )

    if body.graph not in rewriter.memo:
        rewriter.memo[body.graph] = prune(*body)
    return rewriter.copy(rewriter.memo[body.graph], call.inputs, adapt)


INLINING = Rule("inlining", lambda op: op.control_flow == "call", _inline)
