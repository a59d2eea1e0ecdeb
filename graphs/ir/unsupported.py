"""Says, in one error, all that headrace cannot run in a loaded graph, and what to do about it."""

from __future__ import annotations

from collections.abc import Iterable

from ..ops.attrs import FunctionRef, called_functions
from ..support.errors import UnimplementedError
from ..support.messages import listing
from .instantiate import instantiate
from .node import Node

_OLD_CONTROL_FLOW = {"Switch", "Merge", "Enter", "Exit", "NextIteration", "LoopCond"}
_CONTROL_FLOW_ADVICE = (
    "Switch/Merge control flow is not supported. Export the model from TensorFlow 2 with "
    "functional control flow: convert_variables_to_constants_v2(..., lower_control_flow=False)."
)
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
    return found


def refuse_unsupported(nodes: Iterable[Node]) -> None:
    by_fault: dict[tuple[str, str], list[str]] = {}
    for node in unsupported_nodes(nodes):
        by_fault.setdefault((node.op, node.problem or ""), []).append(node.name)
    if not by_fault:
        return
    lines = ["the fetches need ops that headrace cannot run:"]
    for (op, problem), names in sorted(by_fault.items()):
        lines.append(f"  {op}: {problem} (at {listing(names, 3)})")
    ops = {op for op, _ in by_fault}
    if any(op.removeprefix("Ref") in _OLD_CONTROL_FLOW for op in ops):
        lines.append(_CONTROL_FLOW_ADVICE)
    if any(op.startswith("Variable") for op in ops):
        lines.append(_VARIABLE_ADVICE)
    raise UnimplementedError("\n".join(lines))
