"""Turns a GraphDef message into nodes and functions."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ...ir.function import FunctionDef
from ...ir.node import NamedRef, NodeDef, Ref
from ...ops.attr_specs import REQUIRED, AttrSpec, ListAttr
from ...ops.registry import find_op, is_op
from ...ops.signature import Arg
from ...support.errors import (
    AlreadyExistsError,
    InvalidArgumentError,
    NotFoundError,
    OpError,
    UnimplementedError,
)
from ...support.messages import brief
from ...types.dtypes import from_code
from ...types.shapes import UNKNOWN
from ..common.attr_kinds import Opaque, in_attr, make_spec
from ..common.direct_calls import wrap_direct_calls
from ..common.library import Contents, Library, parse_body_ref, split_inputs
from ..common.portable_functions import check_arguments
from ..common.safe_names import ORIGINAL_NAME
from ..common.to_networkx import Notes
from ..frames.convert import convert_function, convert_graph
from .attrs import AttrReader
from .schema import GRAPH_DEF_VERSION, Message

# Up to this version of TensorFlow's format, a placeholder's empty shape meant an unknown one.
_LAST_WITHOUT_SCALARS = 21


def read_graph_def(proto: Message) -> Contents:
    return _Reader(proto).contents()


def read_needed_nodes(proto: Message, roots: Iterable[str]) -> tuple[list[NodeDef], Library]:
    """The roots and their ancestors, and the functions that those call.

    Notes are left out, and the control flow of the nodes themselves is still to be converted.
    """
    return _Reader(proto, notes=False).needed(roots)


class _Reader:
    def __init__(self, graph: Message, *, notes: bool = True) -> None:
        _check_consumer(graph.versions)
        sources: dict[str, Message] = {}
        for function in graph.library.function:
            name = function.signature.name
            if sources.setdefault(name, function) != function:
                raise AlreadyExistsError(f"two different functions are named {name!r}")
        self._graph = graph
        self._old = graph.versions.producer <= _LAST_WITHOUT_SCALARS
        self.library = Library(sources, self._function)
        self._attrs = AttrReader(self.library.find, notes=notes)

    def contents(self) -> Contents:
        functions = self.library.all()
        nodes = [self._node(proto, Ref.parse) for proto in self._graph.node]
        if functions:
            nodes = list(wrap_direct_calls(nodes, (), self.library.find)[0])
        nodes = convert_graph(_with_original_names(nodes), self.library)
        return Contents(nodes, self.library.built(), Notes({}, {}, {}))

    def needed(self, roots: Iterable[str]) -> tuple[list[NodeDef], Library]:
        protos = {proto.name: proto for proto in self._graph.node}
        if len(protos) < len(self._graph.node):
            raise AlreadyExistsError("two of the graph's nodes have the same name")
        found: dict[str, NodeDef] = {}
        pending = list(roots)
        while pending:
            name = pending.pop()
            if name not in protos:
                raise NotFoundError(f"the graph has no node {brief(name)}")
            if name not in found:
                node = found[name] = self._node(protos[name], Ref.parse)
                pending += [*(ref.node for ref in node.inputs), *node.controls]
        nodes = [found[name] for name in protos if name in found]
        return list(wrap_direct_calls(nodes, (), self.library.find)[0]), self.library

    def _node(self, proto: Message, parse: Callable[[str], Ref | NamedRef]) -> NodeDef:
        name, op = proto.name, proto.op
        try:
            attrs = self._attrs.read_map(proto.attr)
            inputs, controls = split_inputs(proto.input, parse)
            for key, value in attrs.items():
                if type(value) is tuple and not value and _lacks_value(op, key, proto.attr[key]):
                    attrs[key] = Opaque("an empty value", b"")
        except OpError as error:
            raise error.at(name, op) from None
        if op == "Placeholder" and self._old and getattr(attrs.get("shape"), "dims", None) == ():
            attrs["shape"] = UNKNOWN
        elif op == "PlaceholderV2":
            # It was the form that could be a scalar, before Placeholder could.
            op = "Placeholder"
        return NodeDef(name, op, attrs, inputs, controls, lenient=True)

    def _function(self, proto: Message) -> FunctionDef:
        signature = proto.signature
        attrs = {attr.name: self._spec(attr) for attr in signature.attr}
        inputs, outputs = (
            tuple(map(_argument, args)) for args in (signature.input_arg, signature.output_arg)
        )
        check_arguments(inputs, attrs)
        check_arguments(outputs, attrs)
        for arg in outputs:
            if arg.name not in proto.ret:
                raise InvalidArgumentError(f"nothing is returned for output {arg.name!r}")
        nodes, returns = wrap_direct_calls(
            [self._node(node, parse_body_ref) for node in proto.node_def],
            [parse_body_ref(proto.ret[arg.name]) for arg in outputs],
            self.library.find,
        )
        targets = tuple(sorted(proto.control_ret.values()))
        function = FunctionDef(
            signature.name, inputs, outputs, attrs, tuple(nodes), tuple(returns), targets
        )
        return convert_function(function, self.library)

    def _spec(self, proto: Message) -> AttrSpec:
        read = self._attrs.read
        try:
            default = read(proto.default_value) if proto.HasField("default_value") else REQUIRED
            allowed = read(proto.allowed_values)
            minimum = proto.minimum if proto.has_minimum else None
            return make_spec(
                proto.type, default, allowed if isinstance(allowed, tuple) else (), minimum
            )
        except OpError as error:
            raise in_attr(proto.name, error) from None


def _check_consumer(versions: Message) -> None:
    """A file may say which versions of TensorFlow would run it wrongly."""
    if versions.min_consumer > GRAPH_DEF_VERSION:
        fault = f"needs a reader of version {versions.min_consumer} or later (min_consumer)"
    elif GRAPH_DEF_VERSION in versions.bad_consumers:
        fault = f"must not be run by a reader of version {GRAPH_DEF_VERSION} (bad_consumers)"
    else:
        return
    raise UnimplementedError(
        f"the file {fault}, and headrace reads version {GRAPH_DEF_VERSION} of TensorFlow's format: "
        "upgrade headrace, or export the model again with another release of TensorFlow"
    )


def _lacks_value(op: str, name: str, proto: Message) -> bool:
    """No value is an empty list, which must not pass for a scalar's shape or an empty tensor."""
    spec = find_op(op).attrs.get(name) if is_op(op) else None
    return spec is not None and not isinstance(spec, ListAttr) and not proto.WhichOneof("value")


def _argument(proto: Message) -> Arg:
    attrs = (name or None for name in (proto.type_attr, proto.number_attr, proto.type_list_attr))
    return Arg(proto.name, from_code(proto.type) if proto.type else None, *attrs)


def _with_original_names(nodes: list[NodeDef]) -> list[NodeDef]:
    """Undo the renaming that saving does for TensorFlow's sake."""
    names = {node.name: node.attrs[ORIGINAL_NAME] for node in nodes if ORIGINAL_NAME in node.attrs}
    if not names:
        return nodes
    if not all(isinstance(name, str) for name in names.values()):
        raise InvalidArgumentError(f"attr {ORIGINAL_NAME!r} must be a string")
    return [
        node._replace(
            name=names.get(node.name, node.name),
            attrs={key: value for key, value in node.attrs.items() if key != ORIGINAL_NAME},
            inputs=tuple([Ref(names.get(ref.node, ref.node), ref.port) for ref in node.inputs]),
            controls=tuple([names.get(name, name) for name in node.controls]),
        )
        for node in nodes
    ]
