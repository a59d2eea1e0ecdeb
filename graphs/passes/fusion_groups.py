"""Chooses which elementwise nodes to fuse together, in linear time and without making a cycle.

An edge can be fused if both ends are elementwise and have the same static shape, so that a small
result is not computed again for each element of a large one. A node's level is the most edges that
cannot be fused on any path from it to a fetch. A group is a connected set of one level: a path
that leaves it drops a level, and so can never come back.

    a -> b -> MatMul -> c -> d      a, b and c, d are two groups, even with an edge from b to d.
    2    2      1       0    0
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping

from ..ir.effects import effect_order
from ..ir.node import Node, Ref

# One step cannot be timed out or interrupted, so it must not grow without bound.
MAX_MEMBERS = 256
# The native loop keeps a set of inputs in one 64-bit word.
MAX_INPUTS = 64


def fusion_groups(
    nodes: dict[str, Node], fusable: Mapping[str, Node], scalars: Container[Ref]
) -> Iterator[list[Node]]:
    """Each group comes in the graph's order. `scalars` are constants, and count as no input."""
    levels = _levels(nodes, fusable)
    # A union-find, in which each node starts in the set of its first source of the same level.
    parents: dict[str, str] = {}

    def root(name: str) -> str:
        while (parent := parents[name]) != name:
            parents[name] = name = parents[parent]
        return name

    for name, node in fusable.items():
        own = name
        for source, _ in node.inputs:
            if levels[source] == levels[name]:
                if own is name:
                    own = root(source)
                else:
                    parents[root(source)] = own
        parents[name] = own

    connected: dict[str, list[Node]] = {}
    for name, node in fusable.items():
        connected.setdefault(root(name), []).append(node)
    for members in connected.values():
        if sum([len(node.inputs) for node in members]) <= MAX_INPUTS:
            yield members
        else:
            yield from _within_limits(members, scalars)


def _levels(nodes: dict[str, Node], fusable: Mapping[str, Node]) -> dict[str, int]:
    earlier_effects = effect_order(nodes)
    shapes = {name: node.outputs[0].shape.dims for name, node in fusable.items()}
    levels = dict.fromkeys(nodes, 0)
    for name, node in reversed(nodes.items()):
        level, joinable = levels[name], name in shapes
        for source, _ in node.inputs:
            joins = joinable and source in shapes and shapes[source] == shapes[name]
            least = level if joins else level + 1
            if levels[source] < least:
                levels[source] = least
        if node.controls or name in earlier_effects:
            for source in (*node.controls, *earlier_effects.get(name, ())):
                levels[source] = max(levels[source], level + 1)
    return levels


def _within_limits(members: list[Node], scalars: Container[Ref]) -> Iterator[list[Node]]:
    """Cutting an ordered list into runs cannot make a cycle."""
    run: dict[str, Node] = {}
    inputs: set[Ref] = set()
    for node in members:
        for ref in node.inputs:
            if ref.node not in run and ref not in scalars:
                inputs.add(ref)
        if len(run) == MAX_MEMBERS or len(inputs) > MAX_INPUTS:
            yield list(run.values())
            run, inputs = {}, {ref for ref in node.inputs if ref not in scalars}
        run[node.name] = node
    yield list(run.values())
