"""Checks a GraphML file, and hands it to networkx's reader in a form that loses nothing there.

That reader merges nodes or edges that have one id, invents the nodes that an edge names, and
skips nested graphs.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from ...support.errors import AlreadyExistsError, InvalidArgumentError, NotFoundError
from ...support.messages import brief, counted, suggestion

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    import networkx as nx

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
# For each type but "string": a function that raises ValueError for text that is not of it.
_PARSERS: dict[str, Any] = {
    "boolean": ("true", "false", "0", "1").index, "int": int, "integer": int, "long": int,
    "float": float, "double": float,
}  # fmt: skip


def parse_graphml(data: bytes) -> nx.DiGraph[str]:
    from xml.etree.ElementTree import tostring

    import networkx as nx

    root = _parse_xml(data)
    graphs = root.findall("graph")
    if len(graphs) != 1:
        raise InvalidArgumentError(f"the file has {counted(len(graphs), 'graph')}, and needs one")
    _flatten(graphs[0])
    _check_data(root)
    root.set("xmlns", _NAMESPACE)
    try:
        graph = nx.parse_graphml(tostring(root, "unicode"), force_multigraph=True)
    except (nx.NetworkXError, KeyError, TypeError, ValueError, SyntaxError) as error:
        raise InvalidArgumentError(f"not valid GraphML: {error}") from None
    return cast("nx.DiGraph[str]", graph)


def _parse_xml(data: bytes) -> Element:
    """The tree, with GraphML's own namespace left out of its tags. Entities are refused."""
    from xml.etree.ElementTree import TreeBuilder
    from xml.parsers import expat

    def tag(name: str) -> str:
        return "{" + name if "}" in (name := name.removeprefix(_NAMESPACE + "}")) else name

    def start(name: str, attributes: dict[str, str]) -> None:
        builder.start(tag(name), {key: v for key, v in attributes.items() if "}" not in key})

    def doctype(name: str, system: object, public: object, has_declarations: bool) -> None:
        if has_declarations:
            refuse_entities()

    def refuse_entities(*_: object) -> None:
        raise InvalidArgumentError(
            f"line {parser.CurrentLineNumber}: XML's entities and declarations are not read, as "
            "they can name other files; write their text in place"
        )

    builder, parser = TreeBuilder(), expat.ParserCreate(namespace_separator="}")
    parser.buffer_text = True
    parser.StartElementHandler, parser.CharacterDataHandler = start, builder.data
    parser.EndElementHandler = lambda name: builder.end(tag(name))
    parser.StartDoctypeDeclHandler, parser.SkippedEntityHandler = doctype, refuse_entities
    try:
        parser.Parse(data, True)
    except InvalidArgumentError:
        raise
    # The last two are for an encoding that expat lacks.
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise InvalidArgumentError(f"not valid XML: {error}") from None
    root = builder.close()
    if root.tag != "graphml":
        raise InvalidArgumentError(f"this is XML, but not GraphML: its root is {brief(root.tag)}")
    return root


def _flatten(graph: Element) -> None:
    """Bring every node and edge to the top, without an editor's groups, and check their ids."""
    if graph.find(".//hyperedge") is not None:
        raise InvalidArgumentError("the graph has a hyperedge, which has no meaning here")
    nodes: dict[str, Element] = {}
    for node in graph.iter("node"):
        name = _required(node, "id")
        if node.find("graph") is None and nodes.setdefault(name, node) is not node:
            raise AlreadyExistsError("two nodes have this id", node=name)
        node.attrib = {"id": name}
    edges = list(graph.iter("edge"))
    default = "true" if graph.get("edgedefault") == "directed" else "false"
    for number, edge in enumerate(edges):
        source, target = _required(edge, "source"), _required(edge, "target")
        about = f"the edge {brief(source)} -> {brief(target)}"
        for end in (source, target):
            if end not in nodes:
                raise NotFoundError(f"{about} names no node {brief(end)}{suggestion(end, nodes)}")
        if edge.get("directed", default) not in ("true", "1"):
            raise InvalidArgumentError(f"{about} is not directed, so it has no meaning")
        edge.attrib = {"id": f"e{number}", "source": source, "target": target}
    for element in (*nodes.values(), *edges):
        # Without an editor's ports, which only say where a line is drawn.
        element[:] = element.findall("data")
    graph[:] = [*graph.findall("data"), *nodes.values(), *edges]
    graph.attrib = {"edgedefault": "directed"}


def _required(element: Element, name: str) -> str:
    if (value := element.get(name)) is None:
        raise InvalidArgumentError(f"a <{element.tag}> has no {name!r}: {brief(element.attrib)}")
    return value


def _check_data(root: Element) -> None:
    """Check each value against its key, to name the one at fault, and drop the empty ones."""
    keys: dict[str, Element] = {}
    for key in root.findall("key"):
        if keys.setdefault(name := _required(key, "id"), key) is not key:
            raise AlreadyExistsError(f"two keys have the id {brief(name)}")
        key.attrib.setdefault("attr.name", name)
        if key.get("attr.type") not in _PARSERS:
            # Also for a type that networkx lacks, such as Gephi's lists.
            key.set("attr.type", "string")
        key[:] = [value for value in key.findall("default") if _has_value(value, key, None)]
    [graph] = root.findall("graph")
    for element in (graph, *graph.findall("node"), *graph.findall("edge")):
        node = element.get("target") or element.get("id")
        for value in element.findall("data"):
            if (name := _required(value, "key")) not in keys:
                raise NotFoundError(f"no <key> has the id {brief(name)}", node=node)
            if not _has_value(value, keys[name], node):
                value.tag = "empty"


def _has_value(value: Element, key: Element, node: str | None) -> bool:
    """False if it is empty. One that does not have its key's type is refused."""
    text, kind = (value.text or "").strip(), key.attrib["attr.type"]
    if len(value) or not text:
        # Only yEd's drawing of a node or an edge has elements inside it.
        return bool(len(value)) and "yfiles.type" in key.attrib
    if kind != "string":
        value.text = text
        try:
            _PARSERS[kind](text.lower())
        except ValueError:
            message = f"{brief(key.get('attr.name'))} is declared as {kind}, but is {brief(text)}"
            raise InvalidArgumentError(message, node=node) from None
    return True
