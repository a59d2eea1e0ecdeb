"""Writes a node-link document as GraphML."""

from __future__ import annotations

import io
import math
from collections.abc import Collection
from typing import Any

from ..common.to_networkx import EDGE_KEYS
from ..node_link.document import add_edge
from .text import OURS, as_json, is_plain, label_of

# networkx's reader or writer gives these keys a meaning.
_RESERVED = {OURS, "id", "key", "node_default", "edge_default"}


def write_graphml(document: dict[str, Any]) -> bytes:
    """`document` is the parsed JSON of `write_node_link`, and is used up."""
    import networkx as nx

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    notes = document["graph"]
    head = notes.pop(OURS)
    graph.graph.update(_data(notes, head))
    copy = {"graph": head | {"notes": notes}} if notes or _has_content(head) else {}

    ids = _ids([node["id"] for node in document["nodes"]])
    for place, node in enumerate(document["nodes"]):
        name, attrs = node.pop("id"), node.pop("attrs")
        ours = {"name": name, "place": place} | ({} if place else copy)
        shown = {"label": label_of(name)}
        # The reader drops a label that only repeats the name, so the user's own goes as a note.
        data = _data(node, ours, ["label"] if node.get("label") == shown["label"] else [])
        graph.add_nodes_from([(ids[name], shown | data | {"attrs": as_json(attrs)})])

    for place, edge in enumerate(document["edges"]):
        source, target, key = edge.pop("source"), edge.pop("target"), edge.pop("key")
        ours = ({} if key == 0 else {"key": key}) | ({"place": place} if "control" in edge else {})
        ports = {name: edge.pop(name) for name in EDGE_KEYS if name in edge}
        # networkx writes the key as the id, which must be unique in the file.
        add_edge(graph, ids[source], ids[target], f"e{place}", ports | _data(edge, ours))

    file = io.BytesIO()
    nx.write_graphml_xml(graph, file)
    return file.getvalue()


def _has_content(head: dict[str, Any]) -> bool:
    return bool(head["functions"] or head.get("signatures"))


def _ids(names: list[str]) -> dict[str, str]:
    """Each node's id: its name, or if that is not plain text, one such as an editor would give."""
    taken = set(names)
    free = (f"n{number}" for number in range(2 * len(names)) if f"n{number}" not in taken)
    return {name: name if is_plain(name) else next(free) for name in names}


def _data(
    notes: dict[str, Any], ours: dict[str, Any], hidden: Collection[str] = ()
) -> dict[str, Any]:
    """An element's data: the notes that GraphML can hold, and the rest as JSON with `ours`."""
    plain = {
        key: value
        for key, value in notes.items()
        if is_plain(key) and key not in _RESERVED and key not in hidden and _is_plain_value(value)
    }
    if rest := {key: value for key, value in notes.items() if key not in plain}:
        ours = ours | {"notes": rest}
    return plain | ({OURS: as_json(ours)} if ours else {})


def _is_plain_value(value: object) -> bool:
    if isinstance(value, int):
        return -(2**63) <= value < 2**63
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, str) and is_plain(value)
