"""Replaces groups of nodes with one node each, for the passes that make such groups."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ..ir.effects import schedule
from ..ir.node import Group, Node, Ref
from ..ops.attr_specs import AttrSpec
from ..ops.attrs import AttrSlice
from ..ops.registry import OpDef, find_op
from ..support.errors import RefusedError
from ..types.dtypes import Array
from .working_graph import FETCHED, WorkingGraph


class InternalAttr(AttrSpec):
    """An attr that only the optimiser can fill, so that no file can hold its node."""

    kind = "internal"

    def convert(self, value: Any) -> Any:
        raise RefusedError("only the optimiser makes such nodes")


def replace_groups(
    graph: WorkingGraph,
    op: str,
    groups: Iterable[Sequence[Node]],
    embedded: Mapping[Ref, Array],
    more_attrs: Callable[[Group], dict[str, Any]] = lambda group: {},
) -> None:
    """Make each group an `op` with its last member's name, which holds its `embedded` inputs.

    No path may leave a group and come back to it, and no member may be a target or the source of
    a control edge.
    """
    nodes, uses, definition = graph.nodes, graph.uses, find_op(op)
    made: list[Node] = []
    moved: dict[Ref, Ref] = {}
    for members in groups:
        group = _group(members, uses, embedded)
        node = _group_node(nodes, definition, group, more_attrs(group))
        made.append(node)
        if len(group.outputs) > 1 or group.outputs[0].node != node.name:
            moved.update(zip(group.outputs, node.refs, strict=True))

    for node in made:
        for member in node.attrs["group"].members[:-1]:
            del nodes[member.name]
        nodes[node.name] = node
    if moved:
        readers = {reader for ref in moved for reader in uses[ref]} - {FETCHED}
        for name in (readers & nodes.keys()).union([node.name for node in made]):
            node = nodes[name]
            nodes[name] = node.rewired(
                tuple(map(moved.get, node.inputs, node.inputs)), node.controls
            )
        graph.fetches = tuple(map(moved.get, graph.fetches, graph.fetches))
        # A reader of an early member may now stand before the group.
        graph.nodes = {name: nodes[name] for name in schedule(nodes, nodes)}
    graph.remove_dead_nodes()


def _group(
    members: Sequence[Node], uses: Mapping[Ref, list[str]], embedded: Mapping[Ref, Array]
) -> Group:
    names = {member.name for member in members}
    all_inside = names.issuperset
    inputs: dict[Ref, None] = {}
    constants, outputs = {}, []
    for member in members:
        for ref in member.inputs:
            if ref in embedded:
                constants[ref] = embedded[ref]
            elif ref.node not in names:
                inputs[ref] = None
        for ref in member.refs:
            if not all_inside(uses.get(ref, ())):
                outputs.append(ref)
    return Group(tuple(members), tuple(inputs), constants, tuple(outputs))


def _group_node(nodes: Mapping[str, Node], op: OpDef, group: Group, attrs: dict[str, Any]) -> Node:
    name = group.members[-1].name
    outputs = tuple([nodes[node].outputs[port] for node, port in group.outputs])
    controls = tuple({source: None for member in group.members for source in member.controls})
    attrs["group"] = group
    attrs["Tin"] = tuple([nodes[node].outputs[port].dtype for node, port in group.inputs])
    attrs["Tout"] = tuple([output.dtype for output in outputs])
    return Node(name, op.name, AttrSlice.adopt(attrs, name), group.inputs, controls, outputs, op)
