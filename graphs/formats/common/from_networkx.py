"""Reads nodes out of a networkx graph, and works out the ports that its edges leave out."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...ir.node import NamedRef, NodeDef, Ref
from ...ops.registry import OpDef, find_op, is_op
from ...support._lru import memoize
from ...support.errors import InvalidArgumentError, OpError
from ...support.messages import brief, listing, suggestion
from .to_networkx import EDGE_KEYS, NODE_KEYS, Notes

# An incoming edge: its source's name and its data.
_Edge = tuple[str, Mapping[str, Any]]


def read_networkx(source: Any) -> tuple[list[NodeDef], Notes]:
    """The nodes of a DiGraph or MultiDiGraph, and the data in it that is not headrace's."""
    if not callable(getattr(source, "is_directed", None)) or not source.is_directed():
        message = f"expected a networkx DiGraph or MultiDiGraph, got a {type(source).__name__}"
        raise InvalidArgumentError(message)
    notes = Notes(dict(source.graph), {}, {})
    ops = {}
    for key, data in source.nodes.items():
        name = _name(key)
        try:
            if extra := _extra(data, NODE_KEYS):
                notes.nodes[name] = extra
            ops[name] = _op(data)
        except OpError as error:
            raise error.at(name, None) from None

    nodes = []
    for key, data in source.nodes.items():
        name = _name(key)
        edges = [(_name(start), edge) for start, _, edge in source.in_edges(key, data=True)]
        try:
            nodes.append(_node(name, data, edges, ops, notes))
        except OpError as error:
            raise error.at(name, data["op"]) from None
    return nodes, notes


def _name(key: object) -> str:
    if isinstance(key, str) or _is_number(key):
        return str(key)
    raise InvalidArgumentError(f"a node's name is a string or an integer, not {brief(key)}")


def _is_number(value: object) -> bool:
    return isinstance(value, (int, np.integer)) and not isinstance(value, bool)


def _extra(data: Mapping[str, Any], ours: tuple[str, ...]) -> dict[str, Any]:
    """The user's own data, such as colours. A key that is nearly one of ours is a typo."""
    extra = {key: value for key, value in data.items() if key not in ours}
    for key in extra:
        for meant in ours:
            if meant not in data and _is_typo(key, meant):
                raise InvalidArgumentError(f"unknown key {key!r} (did you mean {meant!r}?)")
    return extra


@memoize(256)
def _is_typo(key: object, meant: str) -> bool:
    return bool(suggestion(key, [meant], cutoff=0.85))


def _op(data: Mapping[str, Any]) -> OpDef | None:
    if "op" not in data:
        raise InvalidArgumentError("has no 'op'; an edge to a misspelt name adds such a node")
    if data.get("unsupported") and not is_op(str(data["op"])):
        return None
    return find_op(data["op"])


def _node(
    name: str,
    data: Mapping[str, Any],
    edges: list[_Edge],
    ops: Mapping[str, OpDef | None],
    notes: Notes,
) -> NodeDef:
    op, attrs = ops[name], data.get("attrs")
    if attrs is None:
        attrs = {}
    if not isinstance(attrs, Mapping):
        raise InvalidArgumentError(f"'attrs' must be a mapping, got {brief(attrs)}")
    if op and (stray := [key for key in data if key in op.attrs and key not in attrs]):
        raise InvalidArgumentError(f"put {listing(stray)} inside attrs={{...}}")
    controls = [(start, edge) for start, edge in edges if edge.get("control")]
    wires = [pair for pair in edges if not pair[1].get("control")]
    # A node that cannot run was never checked against its op's inputs, and is kept as it was.
    as_saved = data.get("unsupported") and all(_is_number(e.get("dst_input")) for _, e in wires)
    inputs = _in_port_order(wires, None if as_saved else op)
    ports: list[int | str] = [*range(len(inputs)), *(start for start, _ in controls)]
    for port, (start, edge) in zip(ports, inputs + controls, strict=True):
        if extra := _extra(edge, EDGE_KEYS):
            notes.edges[name, port] = extra
        if edge.get("control") and edge.get("dst_input") not in (None, -1):
            raise InvalidArgumentError(f"the control edge from {start!r} cannot have a dst_input")
    refs = tuple([_ref(start, edge.get("src_output"), ops[start]) for start, edge in inputs])
    after = tuple([start for start, _ in controls])
    return NodeDef(name, data["op"], attrs, refs, after, bool(data.get("unsupported")))


def _ref(source: str, port: Any, op: OpDef | None) -> Ref | NamedRef:
    if isinstance(port, str):
        return NamedRef(source, port)
    if port is None and op and op.outputs and not op.single_output:
        outputs = listing([arg.name for arg in op.outputs])
        message = f"the edge from {source!r} needs a src_output, as {op.name} gives {outputs}"
        raise InvalidArgumentError(message)
    if port is not None and (not _is_number(port) or port < 0):
        raise InvalidArgumentError(f"the edge from {source!r} has src_output={brief(port)}")
    return Ref(source, int(port or 0))


def _in_port_order(edges: list[_Edge], op: OpDef | None) -> list[_Edge]:
    # Without lists, each port has the name of an argument.
    fixed = op is not None and not any(arg.length_attr for arg in op.inputs)
    names = [arg.name for arg in op.inputs] if op and fixed else []
    count = len(names) if fixed else len(edges)

    def label(port: int) -> str:
        return f"input {port} ({names[port]!r})" if fixed else f"input {port}"

    by_port: dict[int, _Edge] = {}
    unassigned = []
    for start, edge in edges:
        port = edge.get("dst_input")
        if port is None:
            unassigned.append((start, edge))
            continue
        if isinstance(port, str) and port in names:
            port = names.index(port)
        if not _is_number(port) or port < 0 or (fixed and port >= count):
            takes = f"; the inputs are: {listing(names)}" if fixed else ""
            raise InvalidArgumentError(
                f"the edge from {start!r} has dst_input={brief(port)}{takes}"
            )
        if port in by_port:
            both = f"{by_port[port][0]!r} and {start!r}"
            raise InvalidArgumentError(f"{label(port)} is given twice, by {both}")
        by_port[int(port)] = start, edge

    free = [port for port in range(count) if port not in by_port]
    if len(unassigned) > len(free):
        sources = listing([start for start, _ in edges])
        raise InvalidArgumentError(
            f"has edges from {sources}, but its inputs are: {listing(names)}"
        )
    if len(unassigned) < len(free):
        hint = "; to use one source twice, build a MultiDiGraph" if edges else ""
        raise InvalidArgumentError(f"{label(free[len(unassigned)])} is missing{hint}")
    distinct = {(start, brief(edge.get("src_output"))) for start, edge in unassigned}
    if len(distinct) > 1 and not (op and op.commutative):
        sources = listing([start for start, _ in unassigned])
        raise InvalidArgumentError(
            f"order matters, so give a dst_input to the edges from {sources}"
        )
    by_port.update(zip(free, unassigned, strict=True))
    return [by_port[port] for port in range(count)]
