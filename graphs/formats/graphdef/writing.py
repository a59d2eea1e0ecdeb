"""Turns nodes and functions into a GraphDef message that TensorFlow can run too."""

from __future__ import annotations

from collections.abc import Iterable

from ...ir.function import FunctionDef
from ...ir.node import Node, NodeDef, Ref
from ...ops.attr_specs import REQUIRED
from ...support.errors import OpError
from ..common.attr_kinds import constraints
from ..common.library import collect_functions
from ..common.portable_functions import input_texts, portable, ref_text
from ..common.safe_names import ORIGINAL_NAME, safe_node_names
from .attrs import AttrWriter
from .schema import GRAPH_DEF_VERSION, Message, new_message


def write_graph_def(nodes: list[Node], kept: Iterable[FunctionDef]) -> Message:
    graph = new_message("GraphDef")
    names = collect_functions(nodes, kept)
    writer = AttrWriter(names)
    for node in _with_safe_names(nodes):
        _write_node(graph.node.add(), node, writer)
    for function in names:
        ready = portable(function, names)
        try:
            _write_function(graph.library.function.add(), ready, writer)
        except OpError as error:
            raise error.inside(function.name) from None
        graph.library.function[-1].signature.is_stateful = bool(function.effect)
    graph.versions.producer = GRAPH_DEF_VERSION
    return graph


def _with_safe_names(nodes: list[Node]) -> Iterable[NodeDef]:
    own = [node.name for node in nodes]
    safe = {old: new for old, new in zip(own, safe_node_names(own), strict=True) if old != new}
    if not safe:
        return map(Node.to_def, nodes)
    return (
        NodeDef(
            safe.get(node.name, node.name),
            node.op,
            {**node.attrs, ORIGINAL_NAME: node.name} if node.name in safe else node.attrs,
            tuple([Ref(safe.get(ref.node, ref.node), ref.port) for ref in node.inputs]),
            tuple([safe.get(name, name) for name in node.controls]),
        )
        for node in nodes
    )


def _write_node(proto: Message, node: NodeDef, writer: AttrWriter) -> None:
    proto.name, proto.op = node.name, node.op
    proto.input.extend(input_texts(node))
    try:
        writer.write_map(proto.attr, node.attrs)
    except OpError as error:
        raise error.at(node.attrs.get(ORIGINAL_NAME, node.name), node.op) from None


def _write_function(proto: Message, function: FunctionDef, writer: AttrWriter) -> None:
    signature = proto.signature
    signature.name = function.name
    sides = (signature.input_arg, function.inputs), (signature.output_arg, function.outputs)
    for protos, args in sides:
        for arg in args:
            protos.add(
                name=arg.name,
                type=arg.dtype and arg.dtype.code,
                type_attr=arg.type_attr,
                number_attr=arg.number_attr,
                type_list_attr=arg.type_list_attr,
            )
    for name, spec in function.attrs.items():
        allowed, minimum = constraints(spec)
        attr = signature.attr.add(
            name=name, type=spec.kind, has_minimum=minimum is not None, minimum=minimum
        )
        if spec.default is not REQUIRED:
            writer.write(attr.default_value, spec.default)
        if allowed:
            writer.write(attr.allowed_values, allowed)
    for node in function.nodes:
        _write_node(proto.node_def.add(), node, writer)
    for arg, ref in zip(function.outputs, function.returns, strict=True):
        proto.ret[arg.name] = ref_text(ref)
    for name in dict.fromkeys(function.control_returns):
        signature.control_output.append(name)
        proto.control_ret[name] = name
