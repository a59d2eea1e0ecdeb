"""Lets a graph make the trip through networkx's own node-link reader and writer.

On the way out, `json.dump(nx.node_link_data(G), file)` writes what `hr.save` would. On the way in,
attrs may have the forms of a saved file, and the graph's data may list its functions.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ...ir.function import FunctionDef
from ...ir.node import Node, NodeDef
from ...ops.attrs import AttrSlice
from ...ops.registry import find_op, is_op
from ...support.errors import OpError
from ..common.attr_kinds import in_attr, refuse_python
from ..common.from_networkx import read_networkx
from ..common.library import Contents, collect_functions
from ..common.signatures import signatures_from_json
from ..common.to_networkx import Notes, write_networkx
from ..common.version import version_needed
from ..frames.convert import convert_graph
from .document import OURS, read_library
from .functions import function_to_json
from .values import attrs_to_json, value_from_json

if TYPE_CHECKING:
    import networkx as nx

_Names = Mapping[FunctionDef, str]


class _JsonDict(dict[str, Any]):
    """A dict of arrays, dtypes, shapes and functions, which the json module can write.

    That module has no hook on the object's side, but it reads a dict through `items()`. So it alone
    gets the converted values: others still get arrays, and no weight is made a list in advance.
    """

    __slots__ = ("to_json",)
    to_json: Callable[[dict[str, Any]], dict[str, Any]]

    def items(self) -> Any:
        frame = inspect.currentframe()
        if frame and frame.f_back and frame.f_back.f_globals.get("__name__") == "json.encoder":
            return self.to_json(dict(super().items())).items()
        return super().items()

    def copy(self) -> _JsonDict:
        return _json_dict(self, self.to_json)


def _json_dict(values: Any, to_json: Callable[[dict[str, Any]], dict[str, Any]]) -> _JsonDict:
    made = _JsonDict(values)
    made.to_json = to_json
    return made


def to_networkx(nodes: Sequence[Node], notes: Notes) -> nx.MultiDiGraph[str]:
    callers = [node for node in nodes if not node.definition or node.definition.calls_functions]
    names = collect_functions(callers, ())
    writers = {op: partial(_attrs_json, op, names) for op in {node.op for node in nodes}}
    graph = write_networkx(nodes, notes, lambda n: _json_dict(n.attrs.items(), writers[n.op]))
    if names:
        ours = {"format": version_needed(()), "functions": list(names)}
        graph.graph[OURS] = _json_dict(ours, partial(_library_json, names))
    return graph


def _attrs_json(op: str, names: _Names, attrs: dict[str, Any]) -> dict[str, Any]:
    refuse_python([NodeDef("", op)])
    return attrs_to_json(AttrSlice(attrs), names, find_op(op).attrs if is_op(op) else {})


def _library_json(names: _Names, ours: dict[str, Any]) -> dict[str, Any]:
    refuse_python([node for function in names for node in function.nodes])
    return ours | {"functions": [function_to_json(function, names) for function in names]}


def from_networkx(graph: Any) -> Contents:
    ours = getattr(graph, "graph", {}).get(OURS)
    is_ours = isinstance(ours, dict) and not ours.keys().isdisjoint(("format", "functions"))
    # Nodes that never became JSON still hold their functions.
    listed: Any = ours if is_ours and type(ours) is not _JsonDict else {}
    library = read_library(listed)
    library.all()
    nodes, notes = read_networkx(graph, partial(_decoded, library.find))
    if is_ours:
        del notes.graph[OURS]
    nodes = convert_graph(nodes, library)
    signatures = signatures_from_json(listed.get("signatures", {}))
    return Contents(nodes, library.built(), notes, signatures)


def _decoded(
    find: Callable[[str], FunctionDef | None], attrs: Mapping[str, Any]
) -> Mapping[str, Any]:
    """The attrs, with values such as `{"tensor": ...}` read. A note may be any other dict too."""
    changed = {}
    for name, value in attrs.items():
        if type(value) is dict or (type(value) is list and dict in map(type, value)):
            try:
                changed[name] = value_from_json(value, find)
            except OpError as error:
                if not str(name).startswith("_"):
                    raise in_attr(name, error) from None
    return {**attrs, **changed} if changed else attrs
