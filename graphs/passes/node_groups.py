"""Replaces groups of nodes with one node each, for the passes that make such groups."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..ir.dataflow import Dataflow, Subgraph
from ..ir.effects import ordering
from ..ir.node import Node, Ref
from ..ops.attr_specs import AttrSpec
from ..ops.attrs import AttrSlice
from ..ops.registry import find_op
from ..support.errors import RefusedError
from ..support.traversal import post_order
from ..types.dtypes import Array


class Group(NamedTuple):
    """Nodes that run as one step. They read `inputs` and `constants`, and others read `outputs`.

    `unshared` are the inputs that nothing else reads.
    """

    members: tuple[Node, ...]
    inputs: tuple[Ref, ...]
    constants: dict[Ref, Array]
    outputs: tuple[Ref, ...]
    unshared: frozenset[Ref]


class InternalAttr(AttrSpec):
    """An attr that only the optimiser can fill, so that no file can hold its node."""

    kind = "internal"

    def convert(self, value: Any) -> Any:
        raise RefusedError("only the optimiser makes such nodes")


def movable(source: Subgraph) -> list[Node]:
    """The nodes that no control edge or target holds in place."""
    nodes = source.graph.nodes.values()
    pinned = {*source.targets, *(name for node in nodes for name in node.controls)}
    return [node for node in nodes if not node.controls and node.name not in pinned]


def contract(
    source: Subgraph,
    op: str,
    groups: Iterable[Sequence[Node]],
    embeds: Callable[[Node], bool],
    more_attrs: Callable[[Group], Mapping[str, Any]] = lambda group: {},
) -> Subgraph:
    """Each group becomes an `op` with its last member's name. `embeds` picks its constants.

    No path may leave a group and come back to it.
    """
    nodes = source.graph.nodes
    readers = Counter([*source.fetches, *(ref for node in nodes.values() for ref in node.inputs)])
    made: dict[str, Node] = {}
    homes: dict[str, str] = {}
    moved: dict[Ref, Ref] = {}
    for members in groups:
        group = _group(nodes, members, readers, embeds)
        name = members[-1].name
        made[name] = _node(source.graph, name, op, {"group": group, **more_attrs(group)})
        homes.update({member.name: name for member in members})
        moved.update(zip(group.outputs, made[name].refs, strict=True))
    if not made:
        return source

    waits = ordering(nodes) | {name: node.sources for name, node in made.items()}
    graph = Dataflow()
    roots = [homes.get(name, name) for name in nodes]
    for name in post_order(roots, lambda name: [homes.get(other, other) for other in waits[name]]):
        node = made.get(name) or nodes[name]
        graph.nodes[name] = node._replace(inputs=tuple([moved.get(r, r) for r in node.inputs]))
    fetches = tuple([moved.get(ref, ref) for ref in source.fetches])
    return Subgraph(graph, source.feeds, fetches, source.targets).without_dead_nodes()


def _group(
    nodes: Mapping[str, Node],
    members: Sequence[Node],
    readers: Counter[Ref],
    embeds: Callable[[Node], bool],
) -> Group:
    names = {member.name for member in members}
    reads = Counter([ref for member in members for ref in member.inputs])
    outside = {ref: nodes[ref.node] for ref in reads if ref.node not in names}
    constants = {ref: node.attrs["value"] for ref, node in outside.items() if embeds(node)}
    inputs = tuple([ref for ref in outside if ref not in constants])
    outputs = tuple([ref for member in members for ref in member.refs if readers[ref] > reads[ref]])
    unshared = frozenset([ref for ref in inputs if readers[ref] == reads[ref]])
    return Group(tuple(members), inputs, constants, outputs, unshared)


def _node(graph: Dataflow, name: str, op: str, attrs: dict[str, Any]) -> Node:
    group = attrs["group"]
    outputs = tuple([graph.output(ref) for ref in group.outputs])
    attrs["Tin"] = tuple([graph.output(ref).dtype for ref in group.inputs])
    attrs["Tout"] = tuple([output.dtype for output in outputs])
    return Node(name, op, AttrSlice.adopt(attrs, name), group.inputs, (), outputs, find_op(op))


def members_of(node: Node) -> tuple[Node, ...]:
    """The nodes that a node stands for: itself, unless the optimiser made it of several."""
    group = node.attrs.find("group")
    return group.members if isinstance(group, Group) else (node,)


def is_constant(node: Node) -> bool:
    return node.op == "Const" and not node.controls
