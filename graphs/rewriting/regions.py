"""Finds the nodes that compute one tensor from another, with nothing between them read outside."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator

from ..ir.node import Node, Ref, is_constant
from ..rewriting.working_graph import WorkingGraph


def regions(
    graph: WorkingGraph,
    source: Ref,
    awaited: Container[str],
    accepts: Callable[[Node], bool],
    limit: int,
) -> Iterator[list[Node]]:
    """Each set of nodes that read only `source`, constants and each other, from the smallest up.

    Only the last node's result is read from outside. `accepts` sees each node after those that it
    reads, and at most `limit` are taken.
    """
    nodes, uses = graph.nodes, graph.uses
    members: dict[str, Node] = {}
    reached = [source]
    for ref in reached:
        for name in uses.get(ref, ()):
            node = nodes.get(name)
            if node is None or name in members or not is_plain(node, awaited):
                continue
            inside = [
                r == source or r.node in members or is_constant(nodes[r.node]) for r in node.inputs
            ]
            if not (all(inside) and accepts(node)):
                continue
            members[name] = node
            reached.append(node.refs[0])
            if all(reader in members for r in reached[1:-1] for reader in uses.get(r, ("",))):
                yield list(members.values())
            if len(members) == limit:
                return


def is_plain(node: Node, awaited: Container[str]) -> bool:
    """Whether a node may vanish into a group: it has one output, and no order to keep."""
    return len(node.outputs) == 1 and not (node.controls or node.unchecked or node.name in awaited)
