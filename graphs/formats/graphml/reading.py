"""Reads a graph from GraphML: ours, one that an editor has rewritten, or one written by hand."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ...ops.registry import find_op, is_op
from ...support.errors import InvalidArgumentError, OpError
from ...support.messages import brief
from ..common.library import Contents
from ..common.version import check_version
from ..node_link.document import add_edge, read_encoded
from ..node_link.functions import checked
from ..node_link.values import parse_json
from .text import OURS, label_of
from .xml_tree import parse_graphml

if TYPE_CHECKING:
    import networkx as nx

# The ids that editors put in place of a file's own: "n3", "n0::n3" in a group, or "3".
_EDITORS_ID = re.compile(r"n[0-9]+(::n[0-9]+)*|[0-9]+")
_NODE = {"name": str, "place": int, "notes": dict, "graph": dict}
_EDGE = {"key": object, "place": int, "notes": dict}


def read_graphml(data: bytes) -> Contents:
    return read_parsed(parse_graphml(data))


def is_parsed_graphml(source: Any) -> bool:
    """Whether a networkx graph is what `nx.read_graphml` makes of one of our files."""
    return isinstance(getattr(source, "graph", {}).get(OURS), str)


def read_parsed(source: nx.DiGraph[Any]) -> Contents:
    """The contents of a graph as networkx's reader gives it. The graph is not changed."""
    import networkx as nx

    notes = dict(source.graph)
    node_defaults, edge_defaults = notes.pop("node_default", {}), notes.pop("edge_default", {})
    head = _object(notes, OURS)
    # A newer file may have keys that are unknown here, so its version comes first.
    check_version(head.get("format", 1))
    nodes = {key: node_defaults | data for key, data in source.nodes.items()}
    ours = {key: _ours(data, _NODE, str(key)) for key, data in nodes.items()}
    head = head or next((about["graph"] for about in ours.values() if "graph" in about), {})
    notes |= checked({"notes": head.pop("notes", {})}, repr(OURS), _NODE)["notes"]

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.graph.update(notes)
    names = _names(ours)
    for key in sorted(nodes, key=lambda key: ours[key].get("place", math.inf)):
        try:
            graph.add_nodes_from([(names[key], _node(nodes[key], ours[key]))])
        except OpError as error:
            raise error.at(names[key], None) from None

    edges = []
    for start, end, given in source.edges(data=True):
        data = edge_defaults | given
        if not source.is_multigraph():
            # Where there are no parallel edges, networkx gives each edge's id as data.
            data.pop("id", None)
        about = _ours(data, _EDGE, names[end])
        edges.append((about, names[start], names[end], _edge(data) | about.get("notes", {})))
    for about, start, end, data in sorted(edges, key=lambda edge: edge[0].get("place", -1)):
        add_edge(graph, start, end, about.get("key", 0), data)
    return read_encoded(graph, head)


def _object(data: dict[str, Any], key: str) -> dict[str, Any]:
    """Take out the JSON object that is written under a key."""
    text = data.pop(key, "{}")
    try:
        value = parse_json(text) if isinstance(text, str) else text
    except InvalidArgumentError as error:
        raise InvalidArgumentError(f"{key!r} is {error.message}") from None
    if not isinstance(value, dict):
        raise InvalidArgumentError(f"{key!r} must be a JSON object, got {brief(text)}")
    return dict(value)


def _ours(data: dict[str, Any], kinds: Mapping[str, type], node: str) -> dict[str, Any]:
    try:
        return checked(_object(data, OURS), repr(OURS), kinds)
    except OpError as error:
        raise error.at(node, None) from None


def _names(ours: Mapping[Any, dict[str, Any]]) -> dict[Any, str]:
    """A node is named by its id, unless an editor made that up and its saved name is free."""
    names = {key: str(key) for key in ours}
    saved = {k: o["name"] for k, o in ours.items() if "name" in o and _EDITORS_ID.fullmatch(str(k))}
    taken = {name for key, name in names.items() if key not in saved}
    # Copies of a node have the same saved name. The first keeps it.
    copies = []
    for key, name in saved.items():
        if name in taken:
            copies.append(key)
        else:
            names[key] = name
            taken.add(name)
    for key in copies:
        while names[key] in taken:
            names[key] += "_"
        taken.add(names[key])
    return names


def _node(data: dict[str, Any], ours: dict[str, Any]) -> dict[str, Any]:
    attrs = _object(data, "attrs")
    if "name" in ours and data.get("label") == label_of(ours["name"]):
        del data["label"]
    # networkx cannot write a dict, so a graph that is made by hand has attrs as plain data.
    if isinstance(op := data.get("op"), str) and is_op(op) and "unsupported" not in data:
        for name, spec in find_op(op).attrs.items():
            if name in data and name not in attrs:
                attrs[name] = value = data.pop(name)
                if isinstance(value, str) and spec.kind != "string":
                    with suppress(InvalidArgumentError):
                        attrs[name] = parse_json(value)
    return {**data, **ours.get("notes", {}), "attrs": attrs}


def _edge(data: dict[str, Any]) -> dict[str, Any]:
    """An editor may have changed the type of a whole column, to text or to floats."""
    for key in ("src_output", "dst_input"):
        if found := re.fullmatch(r"([0-9]{1,9})(\.0)?", str(data.get(key))):
            data[key] = int(found[1])
    if isinstance(control := data.get("control"), str):
        data["control"] = {"true": True, "false": False}.get(control.lower(), control)
    return data
