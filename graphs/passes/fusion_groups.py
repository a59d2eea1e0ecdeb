"""Chooses which elementwise nodes to fuse together, in linear time and without making a cycle.

An edge can be fused if both ends are elementwise and have the same static shape, so that a small
result is not computed again for each element of a large one. A node's level is the most edges that
cannot be fused on any path from it to a fetch. A group is a connected set of one level: a path
that leaves it drops a level, and so can never come back.

    a -> b -> MatMul -> c -> d      a, b and c, d are two groups, even with an edge from b to d.
    2    2      1       0    0
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from ..ir.effects import ordering
from ..ir.node import Node
from .node_groups import is_constant

# One step cannot be timed out or interrupted, so it must not grow without bound.
MAX_MEMBERS = 256
# The native loop keeps a set of inputs in one 64-bit word.
MAX_INPUTS = 64


def groups(nodes: dict[str, Node], fusable: Collection[str]) -> Iterator[list[Node]]:
    """Each group comes in the graph's order."""
    waits = ordering(nodes)

    def joins(source: str, reader: str) -> bool:
        both = source in fusable and reader in fusable
        return both and nodes[source].outputs[0].shape == nodes[reader].outputs[0].shape

    levels = dict.fromkeys(nodes, 0)
    for name in reversed(nodes):
        for source in waits[name]:
            levels[source] = max(levels[source], levels[name] + (not joins(source, name)))

    leaders = {name: name for name in fusable}

    def leader(name: str) -> str:
        while leaders[name] != name:
            leaders[name] = leaders[leaders[name]]
            name = leaders[name]
        return name

    for name in fusable:
        for source in waits[name]:
            if levels[source] == levels[name]:
                leaders[leader(name)] = leader(source)

    connected: dict[str, list[Node]] = {}
    for name in fusable:
        connected.setdefault(leader(name), []).append(nodes[name])
    for members in connected.values():
        yield from _within_limits(members, nodes)


def _within_limits(members: list[Node], nodes: Mapping[str, Node]) -> Iterator[list[Node]]:
    """Cutting an ordered list into runs cannot make a cycle."""
    run: dict[str, Node] = {}
    inputs: set[object] = set()
    for node in members:
        reads = {ref for ref in node.inputs if not is_scalar_constant(nodes[ref.node])}
        outside = {ref for ref in reads if ref.node not in run} - inputs
        if len(run) == MAX_MEMBERS or len(inputs) + len(outside) > MAX_INPUTS:
            yield list(run.values())
            run, inputs, outside = {}, set(), reads
        run[node.name] = node
        inputs |= outside
    yield list(run.values())


def is_scalar_constant(node: Node) -> bool:
    """These become part of a formula, and cost a run nothing."""
    return is_constant(node) and node.attrs["value"].ndim == 0
