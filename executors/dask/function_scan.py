"""What nodes run inside the functions that they call: state, and users' ops."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from ...graphs.ir.function import FunctionDef
from ...graphs.ir.node import Node
from ...graphs.ops.attrs import called_functions
from ...graphs.ops.registry import OpDef, find_op, is_op
from ...graphs.support.traversal import post_order


def holding_state(nodes: Collection[Node]) -> set[str]:
    """The nodes that must not run twice, or away from the session."""
    held: set[FunctionDef] = set()

    def holds(op: OpDef | None, attrs: Mapping[str, Any]) -> bool:
        # Assert is stateful only so that it keeps its place: repeating it does no harm.
        harmless = op and op.builtin and (op.calls_functions or op.name == "Assert")
        return bool(op and op.stateful and not harmless) or not held.isdisjoint(_callees(attrs))

    for function in _functions(nodes):
        if any(holds(find_op(n.op) if is_op(n.op) else None, n.attrs) for n in function.nodes):
            held.add(function)
    return {node.name for node in nodes if holds(node.definition, node.attrs)}


def user_ops(nodes: Collection[Node]) -> dict[str, OpDef]:
    """The declarations that a worker needs to look up, as a body has only its ops' names."""
    names = {node.op for function in _functions(nodes) for node in function.nodes}
    return {op.name: op for op in map(find_op, filter(is_op, names)) if not op.builtin}


def _functions(nodes: Collection[Node]) -> list[FunctionDef]:
    """Each comes after those that it calls."""
    return post_order(
        [function for node in nodes for function in _callees(node.attrs)],
        lambda caller: [function for node in caller.nodes for function in _callees(node.attrs)],
    )


def _callees(attrs: Mapping[str, Any]) -> Iterator[FunctionDef]:
    for function in called_functions(attrs):
        yield function.definition
        yield from _callees(function.attrs)
