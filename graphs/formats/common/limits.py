"""The limits on a graph file. They keep a small file from costing much time or memory."""

from __future__ import annotations

from collections.abc import Iterable

from ...ir.function import FunctionDef
from ...ir.node import Node, NodeDef
from ...ops.attrs import FunctionRef, called_functions
from ...ops.registry import find_op, is_op
from ...support.errors import ResourceExhaustedError

# Protobuf's own limit, which its Python library does not enforce.
MAX_BINARY_BYTES = 2**31 - 1
MAX_TEXT_BYTES = 2**29
# What a file's constants may gain, in all, when short lists of values are filled out.
MAX_FILLED_BYTES = 2**31
MAX_NESTING = 40
# What a graph may gain, in all, if each call is replaced by the function's body.
MAX_CALLED_NODES = 1_000_000
MAX_LIST_OUTPUTS = 4_000_000


def past_limit(what: str, limit: int) -> ResourceExhaustedError:
    return ResourceExhaustedError(f"{what}; the limit is {limit:,}")


def check_file_size(size: int, limit: int) -> None:
    if size > limit:
        raise past_limit(f"the file has {size:,} bytes or more", limit)


def too_deep() -> ResourceExhaustedError:
    return past_limit("functions or values are nested too many levels deep", MAX_NESTING)


def check_expansion(nodes: Iterable[Node | NodeDef], functions: Iterable[FunctionDef]) -> None:
    """Refuse a graph that would grow too much on being checked. Callees must come first."""
    # For each function: how deep its calls go, and how many nodes and list outputs they come to.
    # The key is the id of its body, which the copy that is made for direct calls shares.
    measured: dict[int, tuple[int, int, int]] = {}

    def measure_call(call: FunctionRef) -> tuple[int, int, int]:
        depth, size, outputs = measured[id(call.definition.nodes)]
        # A function that is given another as an attr may call it from each of its nodes.
        for given in map(measure_call, called_functions(call.attrs)):
            depth, size, outputs = (
                depth + given[0],
                size * (1 + given[1]),
                outputs + size * given[2],
            )
        return depth, size, outputs

    def measure(body: Iterable[Node | NodeDef]) -> tuple[int, int, int]:
        depth = size = outputs = 0
        for node in body:
            outputs += _list_outputs(node)
            for call in called_functions(node.attrs):
                inner = measure_call(call)
                depth, size, outputs = max(depth, inner[0]), size + inner[1], outputs + inner[2]
        if depth > MAX_NESTING:
            raise too_deep()
        if size > MAX_CALLED_NODES:
            raise past_limit(f"function calls expand to {size:,} nodes", MAX_CALLED_NODES)
        if outputs > MAX_LIST_OUTPUTS:
            raise past_limit(f"lists of outputs come to {outputs:,} tensors", MAX_LIST_OUTPUTS)
        return depth, size, outputs

    for function in functions:
        depth, size, outputs = measure(function.nodes)
        measured[id(function.nodes)] = depth + 1, size + max(len(function.nodes), 1), outputs
    measure(nodes)


def _list_outputs(node: Node | NodeDef) -> int:
    total = 0
    for arg in find_op(node.op).outputs if is_op(node.op) else ():
        if arg.number_attr and isinstance(count := node.attrs.get(arg.number_attr), int):
            total += max(count, 0)
    return total
