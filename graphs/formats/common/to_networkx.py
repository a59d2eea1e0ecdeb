"""Writes a graph out as a networkx MultiDiGraph."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from ...ir.node import Node

if TYPE_CHECKING:
    import networkx as nx

NODE_KEYS = ("op", "attrs", "unsupported")
EDGE_KEYS = ("src_output", "dst_input", "control")


class Notes(NamedTuple):
    """The user's own data on a networkx graph, kept only to be given back.

    An edge is keyed by its target and its port there, or for a control edge its source.
    """

    graph: dict[str, Any]
    nodes: dict[str, dict[str, Any]]
    edges: dict[tuple[str, int | str], dict[str, Any]]


def write_networkx(nodes: Iterable[Node], notes: Notes) -> nx.MultiDiGraph[str]:
    import networkx as nx

    result: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    result.graph.update(notes.graph)
    edges = []
    for node in nodes:
        data = {**notes.nodes.get(node.name, {}), "op": node.op, "attrs": dict(node.attrs.items())}
        if node.problem:
            data["unsupported"] = node.problem
        result.add_nodes_from([(node.name, data)])
        for port, ref in enumerate(node.inputs):
            extra = notes.edges.get((node.name, port), {})
            edges.append(
                (ref.node, node.name, {**extra, "src_output": ref.port, "dst_input": port})
            )
        for source in node.controls:
            extra = notes.edges.get((node.name, source), {})
            edges.append((source, node.name, {**extra, "control": True}))
    result.add_edges_from(edges)
    return result
