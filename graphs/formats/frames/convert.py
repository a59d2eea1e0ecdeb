"""Runs the passes on a graph or a function, if it has any node that they convert."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ...ir.dataflow import ENCLOSED, IN_BLOCKED_FRAME
from ...ir.function import FunctionDef
from ...ir.node import FRAME_OPS, NamedRef, NodeDef, Ref
from ...ops.registry import is_op
from ...ops.signature import Arg
from ...support.errors import InvalidArgumentError
from ..common.library import Library
from .conds import Unconvertible, convert_body, convert_conds
from .loops import convert_loops
from .tensor_arrays import TENSOR_ARRAY_OPS, convert_tensor_arrays
from .workspace import (
    AnyRef,
    Cause,
    Nodes,
    Workspace,
    new_node,
    readers_of,
    sources,
    topological_order,
)

_CONVERTED_OPS = frozenset({*FRAME_OPS, *TENSOR_ARRAY_OPS, "RefIdentity"})
# A function names each output. Any other name of these ops' outputs is that of their first.
_SECOND_OUTPUTS = ("output_true", "value_index", "flow", "lengths")


def convert_graph(nodes: list[NodeDef], library: Library) -> list[NodeDef]:
    """The nodes with functional control flow. `library` gains the functions that are made."""
    if not _needs_conversion(nodes) or (table := _table(nodes, ())) is None:
        return nodes
    space = Workspace(table, ())
    converted = convert_conds(space, *_without_loops(space, table))
    library.adopt(converted.values())
    return _noting_enclosed(table, converted)


def convert_function(function: FunctionDef, library: Library) -> FunctionDef:
    """As `convert_graph`. A function runs whole, so it is converted whole or not at all."""
    if not _needs_conversion(function.nodes) or function.attrs:
        return function
    space = Workspace([node.name for node in function.nodes], function.inputs)
    results = [
        new_node(space.fresh(arg.name or "output"), "Identity", ref, T=arg.dtype)
        for arg, ref in zip(function.outputs, function.returns, strict=True)
    ]
    done = new_node(space.fresh("control_returns"), "NoOp", after=function.control_returns)
    ends = [*results, done]
    table = _table([*function.nodes, *ends], function.inputs)
    if table is None:
        return function
    try:
        nodes, kept = _without_loops(space, table)
        for name in [*kept, *(name for name in nodes if name in space.faults)]:
            raise Unconvertible(nodes[name].problem or space.faults.get(name))
        if any(end.name not in nodes for end in ends):
            raise Unconvertible(f"function {function.name!r} returns a tensor from inside a loop")
        nodes = convert_body(space, nodes, [end.name for end in ends])
    except Unconvertible as error:
        problem = error.cause or IN_BLOCKED_FRAME
        marked = [
            n._replace(problem=problem) if n.op in _CONVERTED_OPS else n for n in function.nodes
        ]
        return replace(function, nodes=tuple(marked))
    library.adopt(nodes.values())
    returns = tuple([Ref(result.name) for result in results])
    return replace(
        function, nodes=tuple(nodes.values()), returns=returns, control_returns=(done.name,)
    )


def _needs_conversion(nodes: Sequence[NodeDef]) -> bool:
    return not all(map(is_op, _CONVERTED_OPS.intersection([node.op for node in nodes])))


def _table(nodes: Sequence[NodeDef], arguments: Sequence[Arg]) -> Nodes | None:
    """The nodes by name. None if they are no graph at all, which adding them will report."""
    ops = {node.name: node.op for node in nodes}
    names = {*ops, *(arg.name for arg in arguments)}
    if len(names) < len(nodes) + len(arguments):
        return None

    def numbered(ref: AnyRef) -> AnyRef:
        if isinstance(ref, NamedRef) and ops.get(ref.node) in _CONVERTED_OPS:
            return Ref(ref.node, ref.port + (ref.output in _SECOND_OUTPUTS))
        return ref

    table: Nodes = {}
    for node in nodes:
        if not names.issuperset(sources(node)):
            return None
        op = "Identity" if node.op == "RefIdentity" else node.op
        table[node.name] = node._replace(op=op, inputs=tuple(map(numbered, node.inputs)))
    try:
        topological_order(table)
    except InvalidArgumentError:
        return None
    return table


def _without_loops(space: Workspace, nodes: Nodes) -> tuple[Nodes, dict[str, Cause]]:
    nodes = convert_tensor_arrays(space, nodes)
    order = topological_order(nodes)
    for name in order:
        space.infer_dtypes(nodes[name])
    return convert_loops(space, nodes, order)


def _noting_enclosed(before: Nodes, after: Nodes) -> list[NodeDef]:
    """List the nodes that are gone on a neighbour, so that fetching one gets a clear error."""
    readers = readers_of(before)
    holders = {name: name for name in before if name in after}
    # The Merge or Exit that a node leads to is kept for as long as the node itself would be.
    for neighbours in (lambda name: sources(before[name]), readers.__getitem__):
        pending = list(holders)
        for name in pending:
            for other in neighbours(name):
                if other not in holders:
                    holders[other] = holders[name]
                    pending.append(other)
    enclosed: dict[str, list[str]] = defaultdict(list)
    for name, holder in holders.items():
        if name != holder:
            enclosed[holder].append(name)
    for holder, names in enclosed.items():
        node = after[holder]
        after[holder] = node._replace(attrs={**node.attrs, ENCLOSED: tuple(names)})
    return list(after.values())
