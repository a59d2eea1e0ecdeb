"""Graphs to and from networkx's node-link JSON.

The format's version, the signatures and the functions are graph data, under the key "headrace".
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ...ir.function import FunctionDef
from ...ir.node import Node
from ...support.errors import AlreadyExistsError, InvalidArgumentError, NotFoundError, OpError
from ...support.messages import brief, suggestion
from ..common.from_networkx import read_networkx
from ..common.library import Contents, Library, collect_functions
from ..common.signatures import SignatureDef, signatures_from_json, signatures_to_json
from ..common.to_networkx import Notes, write_networkx
from ..common.version import check_version, version_needed
from ..frames.convert import convert_function, convert_graph
from .functions import checked, function_from_json, function_name, function_to_json
from .values import attrs_from_json, attrs_to_json, parse_json

if TYPE_CHECKING:
    import networkx as nx

OURS = "headrace"
_NOT_SAVED = "its networkx data cannot be saved as JSON"
_DOCUMENT = {
    "directed": bool, "multigraph": bool, "graph": dict, "nodes": list, "edges": list,
    "links": list,
}  # fmt: skip


def read_node_link(data: bytes) -> Contents:
    import networkx as nx

    document = parse_json(data)
    if not isinstance(document, dict) or "nodes" not in document:
        raise InvalidArgumentError("this is JSON, but not a node-link graph: it has no 'nodes'")
    about = document.get("graph")
    ours = about.pop(OURS, {}) if isinstance(about, dict) else {}
    _check_head(ours)
    checked(document, "the file", _DOCUMENT)
    if not document.get("directed", True):
        raise InvalidArgumentError("the graph is not directed, so its edges have no meaning")
    if "edges" in document and "links" in document:
        raise InvalidArgumentError("the file has both 'edges' and 'links': keep one")

    # nx.node_link_graph would merge repeated nodes and edges, and invent missing nodes.
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.graph.update(about or {})
    for node in document["nodes"]:
        name = _take_name(node, "a node", "id")
        if name in graph:
            raise AlreadyExistsError("two nodes have this name", node=name)
        graph.add_nodes_from([(name, node)])
    for edge in document.get("edges") or document.get("links", ()):
        source, target = (_take_name(edge, "an edge", key) for key in ("source", "target"))
        for end in (source, target):
            if end not in graph:
                message = f"the edge {brief(source)} -> {brief(target)} names no node {brief(end)}"
                raise NotFoundError(message + suggestion(end, graph))
        add_edge(graph, source, target, edge.pop("key", None), edge)
    return read_encoded(graph, ours)


def add_edge(
    graph: nx.MultiDiGraph[str], source: str, target: str, key: Any, data: dict[str, Any]
) -> None:
    """Add an edge, with the key that a file gives it if that is usable and free."""
    if not isinstance(data.get("control", False), (bool, int)):
        raise InvalidArgumentError("an edge's 'control' must be true or false", node=target)
    if type(key) not in (str, int) or graph.has_edge(source, target, key):
        key = graph.new_edge_key(source, target)
    graph.add_edge(source, target, key)
    graph[source][target][key].update(data)


def read_encoded(graph: nx.MultiDiGraph[str], ours: Any) -> Contents:
    """The contents of a graph whose attrs are JSON values. They are decoded in place.

    `ours` is the object that has the format's version, the signatures and the functions.
    """
    library = read_library(ours)
    library.all()
    for name, node in graph.nodes.items():
        try:
            if not isinstance(node.get("op"), str):
                raise InvalidArgumentError("needs an 'op', which is a string")
            if node.get("attrs") is not None:
                node["attrs"] = attrs_from_json(node["attrs"], library.find)
        except OpError as error:
            raise error.at(name, None) from None
    nodes, notes = read_networkx(graph)
    nodes = convert_graph(nodes, library)
    return Contents(nodes, library.built(), notes, signatures_from_json(ours.get("signatures", {})))


def _check_head(ours: Any) -> None:
    # A newer file may have keys that are unknown here, so its version comes first.
    if isinstance(ours, dict):
        check_version(ours.get("format", 1))
    checked(ours, repr(OURS), {"format": int, "functions": list, "signatures": dict})


def read_library(ours: Any) -> Library:
    _check_head(ours)
    sources: dict[str, Any] = {}
    for function in ours.get("functions", ()):
        if sources.setdefault(function_name(function), function) is not function:
            raise AlreadyExistsError(f"two functions are named {function['name']!r}")
    library: Library = Library(
        sources, lambda data: convert_function(function_from_json(data, library.find), library)
    )
    return library


def _take_name(entry: Any, what: str, key: str) -> str:
    if not isinstance(entry, dict) or type(entry.get(key)) not in (str, int):
        message = f"{what} must be an object whose {key!r} is a string or an integer"
        raise InvalidArgumentError(f"{message}, got {brief(entry)}")
    return str(entry.pop(key))


def write_node_link(
    nodes: list[Node],
    kept: Iterable[FunctionDef],
    notes: Notes,
    signatures: Mapping[str, SignatureDef],
) -> bytes:
    """The graph as JSON, with a line for each node, edge and function."""
    names = collect_functions(nodes, kept)
    graph = write_networkx(nodes, notes)
    _check_notes(notes)
    node_lines, edge_lines = [], []
    for node in nodes:
        try:
            specs = node.definition.attrs if node.definition else {}
            data = {**graph.nodes[node.name], "attrs": attrs_to_json(node.attrs, names, specs)}
            node_lines.append(_line({"id": node.name}, data))
            for source, target, key, edge in graph.in_edges(node.name, keys=True, data=True):
                key = key if type(key) is int else str(key)
                edge_lines.append(_line({"source": source, "target": target, "key": key}, edge))
        except OpError as error:
            raise error.at(node.name, node.op) from None
    functions = _block([_line(function_to_json(function, names), {}) for function in names])
    rest = _line({OURS: 0}, notes.graph).removeprefix(f'{{"{OURS}": 0')
    head: dict[str, Any] = {"format": version_needed(signatures)}
    if signatures:
        head["signatures"] = signatures_to_json(signatures)
    return (
        '{\n "directed": true,\n "multigraph": true,\n'
        f' "graph": {{"{OURS}": {_line(head, {})[:-1]}, "functions": {functions}}}{rest},\n'
        f' "nodes": {_block(node_lines)},\n "edges": {_block(edge_lines)}\n}}\n'
    ).encode()


def _check_notes(notes: Notes) -> None:
    """Refuse the user's data if it would not load again. JSON's keys are text, so 1 is "1"."""
    on_edges = [(target, data) for (target, _), data in notes.edges.items()]
    for node, data in [(None, notes.graph), *notes.nodes.items(), *on_edges]:
        try:
            parse_json(_line({}, data))
        except InvalidArgumentError as error:
            message = error.message.replace("not valid JSON", _NOT_SAVED, 1)
            raise InvalidArgumentError(message, node=node) from None


def _block(lines: list[str]) -> str:
    return "[\n  " + ",\n  ".join(lines) + "\n ]" if lines else "[]"


def _line(ours: dict[str, Any], data: dict[str, Any]) -> str:
    """An object of the format's keys and then `data`, which may have the user's own."""
    for key in ours.keys() & data.keys():
        raise InvalidArgumentError(f"the key {key!r} is the format's own: rename yours")
    try:
        return json.dumps(ours | data, ensure_ascii=False, default=_plain)
    except (TypeError, ValueError) as error:
        raise InvalidArgumentError(f"{_NOT_SAVED}: {error}") from None


def _plain(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    raise TypeError(f"JSON cannot represent {brief(value)}")
