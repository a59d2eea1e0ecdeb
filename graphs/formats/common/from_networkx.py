"""Reads nodes out of a networkx graph, and works out the ports that its edges leave out.

Some nodes can be finished only once their sources' outputs are known: those of Python functions,
those with inline constants, and those that read an output by its name. Each has the attr `PENDING`,
and `engine/building/assembly.py` does the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...ir.node import NamedRef, NodeDef, Ref
from ...ops.registry import OpDef, find_op, is_op
from ...support._lru import memoize
from ...support.errors import InvalidArgumentError, OpError
from ...support.messages import brief, listing, suggestion
from .to_networkx import EDGE_KEYS, NODE_KEYS, Notes

PENDING = "_pending"
_FUNCTION_KEYS = ("op", "attrs", "outputs")


class Edge(NamedTuple):
    """An incoming edge. `key` is None if it is the one that networkx would choose."""

    source: str
    key: Hashable
    data: Mapping[str, Any]

    def note(self, notes: Notes, target: str, port: int | str) -> None:
        """Keep the edge's key, and the user's own data."""
        if self.data and (extra := _extra(self.data, EDGE_KEYS)):
            notes.edges[target, port] = extra
        if self.key is not None:
            notes.keys[target, port] = self.key


class PendingOp(NamedTuple):
    """An op's node. `counts` has the number of tensors of each input, constant or not."""

    constants: Mapping[str, Any]
    counts: Sequence[int]


class PendingFunction(NamedTuple):
    """The node of a callable or a dataset. It has an input for each of `edges`."""

    function: Any
    attrs: Mapping[str, Any]
    outputs: Any
    edges: Sequence[Edge]


class AllOutputs(NamedRef):
    """What an edge with no `src_output` reads, from a node that may have several outputs."""

    __slots__ = ()


def read_networkx(
    source: Any, decode: Callable[[Mapping[str, Any]], Mapping[str, Any]] | None = None
) -> tuple[list[NodeDef], Notes]:
    """The nodes of a DiGraph or MultiDiGraph, and the data in it that is not headrace's.

    `decode` is applied to the attrs of each op.
    """
    if not callable(getattr(source, "is_directed", None)) or not source.is_directed():
        message = f"expected a networkx DiGraph or MultiDiGraph, got a {type(source).__name__}"
        raise InvalidArgumentError(message)
    notes = Notes(dict(source.graph), {}, {}, {})
    names = {key: key if type(key) is str else node_name(key) for key in source}
    ops, several = {}, set()
    for key, data in source.nodes.items():
        name = names[key]
        try:
            is_function = _is_function(data)
            if extra := _extra(data, _FUNCTION_KEYS if is_function else NODE_KEYS):
                notes.nodes[name] = extra
            op = ops[name] = None if is_function else _op(data)
        except OpError as error:
            raise error.at(name, None) from None
        if is_function or (op and op.outputs and not op.single_output):
            several.add(name)

    nodes = []
    for key, data in source.nodes.items():
        name, op = names[key], ops[names[key]]
        try:
            attrs = _attrs(data)
            edges = _incoming(source, key, names)
            if op is None and _is_function(data):
                nodes.append(_function_node(name, data, attrs, edges, notes))
            else:
                attrs = decode(attrs) if decode else attrs
                nodes.append(_op_node(name, op, data, attrs, edges, several, notes))
        except OpError as error:
            raise error.at(name, _op_name(op, data)) from None
    return nodes, notes


def node_name(key: object) -> str:
    """The name of the node that has this key in networkx: the key as `str` prints it."""
    if not is_node_key(key):
        message = f"a node's key is a string, an integer or a tuple of those, not {brief(key)}"
        raise InvalidArgumentError(message)
    return str(_plain(key) if isinstance(key, tuple) else key)


def is_node_key(key: object) -> bool:
    if isinstance(key, tuple):
        return all(map(is_node_key, key))
    return isinstance(key, str) or is_number(key)


def _plain(key: Any) -> Any:
    """NumPy's scalars and named tuples print otherwise than the plain values that they equal."""
    if isinstance(key, tuple):
        return tuple(map(_plain, key))
    return str(key) if isinstance(key, str) else int(key)


def is_number(value: object) -> bool:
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


def _is_function(data: Mapping[str, Any]) -> bool:
    """Whether the node's op is Python's. A function of `hr.ops` just stands for its op."""
    op = data.get("op", "")
    return not isinstance(op, str) and (_op_of(op) is None or data.get("outputs") is not None)


def _op_of(function: Any) -> OpDef | None:
    # A wrapper may have copied the function's attributes.
    op = getattr(function, "op_def", None)
    return op if isinstance(op, OpDef) and not hasattr(function, "__wrapped__") else None


def _op(data: Mapping[str, Any]) -> OpDef | None:
    if "op" not in data:
        raise InvalidArgumentError("has no 'op'; an edge to a misspelt name adds such a node")
    if not isinstance(data["op"], str):
        return _op_of(data["op"])
    if data.get("unsupported") and not is_op(data["op"]):
        return None
    return find_op(data["op"])


def _op_name(op: OpDef | None, data: Mapping[str, Any]) -> str | None:
    return op.name if op else data["op"] if isinstance(data["op"], str) else None


def _attrs(data: Mapping[str, Any]) -> Mapping[str, Any]:
    attrs = data.get("attrs")
    if attrs is not None and not isinstance(attrs, Mapping):
        raise InvalidArgumentError(f"'attrs' must be a mapping, got {brief(attrs)}")
    return attrs or {}


def _incoming(graph: Any, target: Hashable, names: Mapping[Hashable, str]) -> list[Edge]:
    sources = graph.pred[target].items()
    if not graph.is_multigraph():
        return [Edge(names[start], None, data) for start, data in sources]
    return [
        Edge(names[start], None if key == 0 and len(parallel) == 1 else key, data)
        for start, parallel in sources
        for key, data in parallel.items()
    ]


def _controls(name: str, edges: list[Edge], notes: Notes) -> tuple[list[Edge], tuple[str, ...]]:
    """The edges that carry tensors, and the sources of the others."""
    wires, sources = [], []
    for edge in edges:
        if not edge.data.get("control"):
            wires.append(edge)
        elif edge.data.get("dst_input") not in (None, -1):
            message = f"the control edge from {edge.source!r} cannot have a dst_input"
            raise InvalidArgumentError(message)
        else:
            edge.note(notes, name, edge.source)
            sources.append(edge.source)
    return wires, tuple(sources)


def _function_node(
    name: str, data: Mapping[str, Any], attrs: Mapping[str, Any], edges: list[Edge], notes: Notes
) -> NodeDef:
    wires, controls = _controls(name, edges, notes)
    pending = PendingFunction(data["op"], attrs, data.get("outputs"), wires)
    refs = tuple([_ref(edge, several=True) for edge in wires])
    return NodeDef(name, "", {PENDING: pending}, refs, controls)


def _op_node(
    name: str,
    op: OpDef | None,
    data: Mapping[str, Any],
    attrs: Mapping[str, Any],
    edges: list[Edge],
    several: set[str],
    notes: Notes,
) -> NodeDef:
    if op and (stray := [key for key in data if key in op.attrs and key not in attrs]):
        raise InvalidArgumentError(f"put {listing(stray)} inside attrs={{...}}")
    wires, controls = _controls(name, edges, notes)
    lenient, as_function = bool(data.get("unsupported")), not isinstance(data["op"], str)
    if op and as_function:
        own = {keyword: attr for attr, keyword in op.keywords.items()}
        attrs = {own.get(key, key): value for key, value in attrs.items() if value is not None}

    pending = None
    # A node that cannot run was never checked against its op's inputs, and is kept as it was.
    if op is None or (lenient and all(is_number(e.data.get("dst_input")) for e in wires)):
        by_port = _by_port(wires, [""] * len(wires), None, by_name=False)
    else:
        inputs, has_lists = _inputs(op)
        if inputs.keys().isdisjoint(attrs):
            ports = [""] * len(wires) if has_lists else list(inputs)
            by_port = _by_port(wires, ports, op, as_function)
        else:
            constants = {key: attrs[key] for key in inputs if key in attrs}
            pending = PendingOp(constants, _counts(op, attrs, constants, len(wires)))
            ports = [key for key, n in zip(inputs, pending.counts, strict=True) for _ in range(n)]
            by_port = _by_port(wires, ports, op, as_function, constants)
            attrs = {key: value for key, value in attrs.items() if key not in constants}
    refs = []
    for port, edge in sorted(by_port.items()):
        edge.note(notes, name, port)
        refs.append(ref := _ref(edge, edge.source in several))
        if type(ref) is not Ref and pending is None:
            pending = PendingOp({}, ())
    if pending is not None:
        attrs = {**attrs, PENDING: pending}
    return NodeDef(name, op.name if op else data["op"], attrs, tuple(refs), controls, lenient)


def _ref(edge: Edge, several: bool) -> Ref | NamedRef:
    port = edge.data.get("src_output")
    if isinstance(port, str):
        return NamedRef(edge.source, port)
    if port is None:
        return AllOutputs(edge.source, "") if several else Ref(edge.source)
    if not is_number(port) or port < 0:
        raise InvalidArgumentError(f"the edge from {edge.source!r} has src_output={brief(port)}")
    return Ref(edge.source, int(port))


@memoize(1024)
def _inputs(op: OpDef) -> tuple[dict[str, None], bool]:
    """The names of the op's inputs, and whether any is a list."""
    return {arg.name: None for arg in op.inputs}, any(arg.length_attr for arg in op.inputs)


def _counts(
    op: OpDef, attrs: Mapping[str, Any], constants: Mapping[str, Any], edges: int
) -> list[int]:
    """How many tensors each input has."""
    lengths = {}
    for arg in op.inputs:
        if arg.length_attr and (arg.name in constants or arg.length_attr in attrs):
            given = constants.get(arg.name, attrs.get(arg.length_attr))
            if not isinstance(given, (list, tuple)) and (
                arg.name in constants or not is_number(given) or not 0 <= given <= edges
            ):
                raise InvalidArgumentError(f"{brief(given)} does not fit the list {arg.name!r}")
            lengths[arg.length_attr] = len(given) if isinstance(given, (list, tuple)) else given
    counts = [lengths.get(arg.length_attr, -1) if arg.length_attr else 1 for arg in op.inputs]
    pairs = list(zip(op.inputs, counts, strict=True))
    unknown = [arg.length_attr for arg, count in pairs if count < 0]
    if len(set(unknown)) > 1:
        raise InvalidArgumentError(f"attr {unknown[0]!r} needs a value")
    # Lists of unstated length share the edges that are left.
    left = edges - sum(count for arg, count in pairs if count > 0 and arg.name not in constants)
    return [max(left, 0) // len(unknown) if count < 0 else count for count in counts]


def _by_port(
    edges: list[Edge],
    names: Sequence[str],
    op: OpDef | None,
    by_name: bool,
    constants: Mapping[str, Any] | None = None,
) -> dict[int, Edge]:
    """An edge for each port that has no constant. With `by_name`, a source's name may say which.

    `names` has the input that each port belongs to, or "" where that is not known.
    """
    free = {port: None for port, name in enumerate(names) if not constants or name not in constants}
    known = op is not None and all(names)

    def label(port: int) -> str:
        return f"input {port} ({names[port]!r})" if known else f"input {port}"

    by_port: dict[int, Edge] = {}
    unassigned = []
    for edge in edges:
        port = edge.data.get("dst_input")
        if port is None:
            unassigned.append(edge)
            continue
        if isinstance(port, str) and known and names.count(port) == 1:
            port = names.index(port)
        if not is_number(port) or port < 0 or (known and port >= len(names)):
            takes = f"; the inputs are: {listing(names)}" if known else ""
            message = f"the edge from {edge.source!r} has dst_input={brief(port)}{takes}"
            raise InvalidArgumentError(message)
        if port in by_port or (known and port not in free):
            first = repr(by_port[port].source) if port in by_port else "attrs"
            message = f"{label(port)} is given twice, by {first} and {edge.source!r}"
            raise InvalidArgumentError(message)
        by_port[int(port)] = edge
        free.pop(port, None)
    if by_name:
        for port in list(free):
            if len(named := [edge for edge in unassigned if edge.source == names[port]]) == 1:
                by_port[port] = named[0]
                unassigned = [edge for edge in unassigned if edge is not named[0]]
                del free[port]
    if not unassigned and not free:
        return by_port

    if len(unassigned) > len(free):
        sources = listing([edge.source for edge in edges])
        given = f", and attrs gives {listing(constants)}" if constants else ""
        message = f"has edges from {sources}, but its inputs are: {listing(names)}{given}"
        raise InvalidArgumentError(message)
    if len(unassigned) < len(free):
        port = list(free)[len(unassigned)]
        raise missing_input(label(port), names[port] if names.count(names[port]) == 1 else "")
    if len(unassigned) > 1:
        require_no_doubt(unassigned, commutative=bool(op and op.commutative))
    return by_port | dict(zip(free, unassigned, strict=True))


def missing_input(label: str, name: str) -> InvalidArgumentError:
    """`name` is empty for an input that has none of its own."""
    ways = f" with dst_input={name!r}, or give a constant as attrs={{{name!r}: ...}}"
    return InvalidArgumentError(f"{label} is missing: add an edge{ways if name else ' for it'}")


def require_no_doubt(edges: Sequence[Edge], *, commutative: bool) -> None:
    """Refuse to place several edges in the order in which they happen to come."""
    distinct = {(edge.source, brief(edge.data.get("src_output"))) for edge in edges}
    if len(distinct) > 1 and not commutative:
        sources = listing([edge.source for edge in edges])
        message = f"order matters, so give a dst_input to the edges from {sources}"
        raise InvalidArgumentError(message)
