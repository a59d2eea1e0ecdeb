"""Cuts a graph down to what some fetches need, with a Placeholder for each tensor that is fed."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ..ops.attrs import AttrSlice
from ..ops.inference import infer
from ..ops.kernel_api import Output
from ..ops.registry import find_op
from ..ops.signature import flat_dtypes
from ..support.errors import InvalidArgumentError, OpError
from ..types.dtypes import unknown
from .dataflow import Dataflow, Subgraph
from .node import Node, Ref
from .unsupported import refuse_unsupported


def prune(
    graph: Dataflow, feeds: Sequence[Ref], fetches: Sequence[Ref], targets: Sequence[str] = ()
) -> Subgraph:
    """The needed nodes, in a new table. Raises if one cannot run, or is an unfed Placeholder."""
    # A user's node cannot be named like a tensor, so these names are free.
    placeholders: dict[Ref, Ref] = {}
    for ref in feeds:
        if ref in placeholders:
            raise InvalidArgumentError(f"tensor {str(ref)!r} is fed twice")
        placeholders[ref] = ref if graph.node(ref.node).op == "Placeholder" else Ref(str(ref))
    replaced = {
        name
        for name in {ref.node for ref in feeds}
        if all(ref in placeholders for ref in graph.nodes[name].refs)
    }
    targets = [name for name in targets if name not in replaced]

    needed = _needed(graph, placeholders, replaced, fetches, targets)
    refuse_unsupported(needed)
    _refuse_unfed(needed)

    pruned = Dataflow()
    for ref, fed in placeholders.items():
        pruned.nodes[fed.node] = placeholder(fed.node, _fed_as(graph, ref, needed))
    moved = {ref for ref, fed in placeholders.items() if fed is not ref}
    # Shapes that were inferred from a fed tensor's own value no longer hold.
    stale = {new.node for ref, new in placeholders.items() if graph.output(ref).known is not None}
    for node in needed:
        if node.controls or (moved and not moved.isdisjoint(node.inputs)):
            node = node.rewired(
                tuple([placeholders.get(ref, ref) for ref in node.inputs]),
                tuple([name for name in node.controls if name not in replaced]),
            )
        if stale and any(ref.node in stale for ref in node.inputs):
            node = reinferred(pruned, node)
            stale.add(node.name)
        pruned.nodes[node.name] = node
    fetches = [placeholders.get(ref, ref) for ref in fetches]
    return Subgraph(pruned, tuple(placeholders.values()), tuple(fetches), tuple(targets))


def placeholder(name: str, output: Output) -> Node:
    dtype, shape, _ = output
    attrs = AttrSlice({"dtype": dtype, "shape": shape}, name)
    return Node(name, "Placeholder", attrs, (), (), (Output(dtype, shape),), find_op("Placeholder"))


def reinferred(graph: Dataflow, node: Node) -> Node:
    """The node, with its outputs inferred from its inputs as they are in `graph`."""
    assert node.definition is not None
    try:
        outputs = infer(node.definition, node.attrs, [graph.output(ref) for ref in node.inputs])
    except OpError as error:
        raise error.at(node.name, node.op) from None
    return node._replace(outputs=outputs)


def _needed(
    graph: Dataflow,
    fed: dict[Ref, Ref],
    replaced: set[str],
    fetches: Iterable[Ref],
    targets: Iterable[str],
) -> list[Node]:
    """The ancestors of the fetches and targets, in the graph's order, which orders effects.

    Unsupported nodes may form a cycle, so this is not `post_order`.
    """
    stack = [ref.node for ref in fetches if ref not in fed] + list(targets)
    nodes, seen = graph.nodes, set()
    while stack:
        name = stack.pop()
        if name not in seen:
            seen.add(name)
            node = nodes.get(name) or graph.node(name)
            for ref in node.inputs:
                if ref not in fed:
                    stack.append(ref.node)
            if node.controls:
                stack += [source for source in node.controls if source not in replaced]
    # Another thread may be adding nodes, so take the values in one step.
    return [node for node in list(graph.nodes.values()) if node.name in seen]


def _fed_as(graph: Dataflow, ref: Ref, needed: list[Node]) -> Output:
    """A fed tensor's spec. If its node cannot run, the dtype is the one that a reader expects."""
    output = graph.output(ref)
    if output.dtype is unknown:
        for node in needed:
            if node.definition and ref in node.inputs:
                expected = flat_dtypes(node.definition.inputs, node.attrs)
                return output._replace(dtype=expected[node.inputs.index(ref)])
    return output


def _refuse_unfed(needed: list[Node]) -> None:
    unfed = [node for node in needed if node.op == "Placeholder"]
    if unfed:
        wants = [
            f"{n.name!r} ({n.outputs[0].dtype}, shape {n.outputs[0].shape})" for n in unfed[:20]
        ]
        more = f" and {len(unfed) - 20:,} more" if len(unfed) > 20 else ""
        message = f"a value must be fed for {', '.join(wants)}{more}"
        raise InvalidArgumentError(message, node=unfed[0].name, op="Placeholder")


class Reach(NamedTuple):
    """The nodes that a run computes, and the tensors that it reads, fed ones among them."""

    nodes: list[Node]
    tensors: set[Ref]


def reach(graph: Dataflow, fetches: Iterable[Ref | str], fed: Collection[Ref]) -> Reach:
    pending = [end if isinstance(end, Ref) else Ref(end) for end in fetches]
    nodes = graph.nodes
    names, tensors = set(), set()
    while pending:
        ref = pending.pop()
        tensors.add(ref)
        if ref not in fed and ref.node not in names:
            names.add(ref.node)
            pending += [*nodes[ref.node].inputs, *map(Ref, nodes[ref.node].controls)]
    return Reach([node for node in nodes.values() if node.name in names], tensors)
