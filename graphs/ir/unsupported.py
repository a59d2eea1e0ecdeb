"""Says, in one error, all that headrace cannot run in a loaded graph, and what to do about it."""

from __future__ import annotations

from collections.abc import Iterable

from ..ops.attrs import FunctionRef, called_functions
from ..support.errors import UnimplementedError
from ..support.messages import listing
from .dataflow import IN_BLOCKED_FRAME, UNTYPED
from .instantiate import instantiate
from .node import Node

_VARIABLE_ADVICE = (
    "A GraphDef does not hold its variables' values. Load the model's SavedModel folder instead."
)


def unsupported_nodes(nodes: Iterable[Node]) -> list[Node]:
    """Those that cannot run, among `nodes` and in the functions that they call."""
    found = []
    pending = list(nodes)
    seen: set[FunctionRef] = set()
    for node in pending:
        if node.definition is None:
            found.append(node)
        elif not node.definition.calls_functions:
            continue
        for function in called_functions(node.attrs):
            if function not in seen:
                seen.add(function)
                pending += instantiate(function).graph.nodes.values()
    # The nodes that another one blocks would only hide it.
    return [node for node in found if node.problem not in (IN_BLOCKED_FRAME, UNTYPED)] or found


def refuse_unsupported(nodes: Iterable[Node]) -> None:
    by_fault: dict[tuple[str, str], list[str]] = {}
    for node in unsupported_nodes(nodes):
        by_fault.setdefault((node.op, node.problem or ""), []).append(node.name)
    if not by_fault:
        return
    lines = ["the fetches need ops that headrace cannot run:"]
    for (op, problem), names in sorted(by_fault.items()):
        lines.append(f"  {op}: {problem} (at {listing(names, 3)})")
    if any(op.startswith("Variable") for op, _ in by_fault):
        lines.append(_VARIABLE_ADVICE)
    raise UnimplementedError("\n".join(lines))
