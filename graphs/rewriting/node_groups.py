"""Replaces groups of nodes with one node each, for the passes that make such groups."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ..ir.effects import schedule
from ..ir.node import Group, Node, Ref
from ..ops.attr_specs import AttrSpec
from ..ops.attrs import AttrSlice
from ..ops.registry import OpDef, find_op
from ..rewriting.working_graph import WorkingGraph, awaited_nodes
from ..support.errors import RefusedError
from ..types.dtypes import Array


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

    No path may leave a group and come back to it, and no control edge may lie within one.
    """
    nodes, uses, definition = graph.nodes, graph.uses, find_op(op)
    made: list[Node] = []
    moved: dict[Ref, Ref] = {}
    for members in groups:
        group = group_of(members, uses, embedded)
        node = _group_node(nodes, definition, group, more_attrs(group))
        made.append(node)
        if len(group.outputs) > 1 or group.outputs[0].node != node.name:
            moved.update(zip(group.outputs, node.refs, strict=True))

    awaited = awaited_nodes(graph, graph.targets)
    renamed: dict[str, str] = {}
    for node in made:
        for member in node.attrs["group"].members[:-1]:
            del nodes[member.name]
            if member.name in awaited:
                renamed[member.name] = node.name
        nodes[node.name] = node
    if moved or renamed:
        _reconnect(graph, moved, renamed)
    graph.remove_dead_nodes()


def _reconnect(graph: WorkingGraph, moved: dict[Ref, Ref], renamed: dict[str, str]) -> None:
    """Point what read or waited for a member at its group."""
    nodes = graph.nodes

    def controls(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(renamed.get, names, names)))

    for name, node in nodes.items():
        if node.controls or not moved.keys().isdisjoint(node.inputs):
            inputs = tuple(map(moved.get, node.inputs, node.inputs))
            nodes[name] = node.rewired(inputs, controls(node.controls))
    graph.fetches = tuple(map(moved.get, graph.fetches, graph.fetches))
    graph.targets = controls(graph.targets)
    # A reader of an early member may now stand before the group.
    graph.nodes = {name: nodes[name] for name in schedule(nodes, nodes)}


def group_of(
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
            if ref not in uses or not all_inside(uses[ref]):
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
