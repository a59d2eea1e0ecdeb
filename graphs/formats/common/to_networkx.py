"""Writes a graph out as a networkx MultiDiGraph."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from ...ir.node import Node

if TYPE_CHECKING:
    import networkx as nx

NODE_KEYS = ("op", "attrs", "unsupported")
EDGE_KEYS = ("src_output", "dst_input", "control")


class Notes(NamedTuple):
    """The user's own data on a networkx graph, kept only to be given back.

    An edge is keyed by its target and its port there, or for a control edge its source.
    `keys` has the keys that the edges of a MultiDiGraph had.
    """

    graph: dict[str, Any]
    nodes: dict[str, dict[str, Any]]
    edges: dict[tuple[str, int | str], dict[str, Any]]
    # Only the reader of networkx graphs adds to it, and that has a dict of its own.
    keys: dict[tuple[str, int | str], Hashable] = {}  # noqa: RUF012


def write_networkx(
    nodes: Iterable[Node],
    notes: Notes,
    attrs_of: Callable[[Node], dict[str, Any]] = lambda node: dict(node.attrs.items()),
) -> nx.MultiDiGraph[str]:
    import networkx as nx

    result: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    result.graph.update(notes.graph)
    edges: list[Any] = []
    for node in nodes:
        data = {**notes.nodes.get(node.name, {}), "op": node.op, "attrs": attrs_of(node)}
        if node.problem:
            data["unsupported"] = node.problem
        result.add_nodes_from([(node.name, data)])
        for port, ref in enumerate(node.inputs):
            extra = notes.edges.get((node.name, port), {})
            data = {**extra, "src_output": ref.port, "dst_input": port}
            edges.append((ref.node, node.name, notes.keys.get((node.name, port)), data))
        for source in node.controls:
            extra = notes.edges.get((node.name, source), {})
            data = {**extra, "control": True}
            edges.append((source, node.name, notes.keys.get((node.name, source)), data))
    if notes.keys:
        # A key that networkx chooses must not be one that a later edge has.
        edges.sort(key=lambda edge: edge[2] is None)
    result.add_edges_from(edges)
    return result
