"""What every file format shares in reading and writing a function."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...ir.function import FunctionDef
from ...ir.instantiate import instantiate
from ...ir.node import NamedRef, NodeDef, Ref
from ...ops.attr_specs import AttrSpec
from ...ops.attrs import FunctionRef
from ...ops.registry import find_op, is_op
from ...ops.signature import Arg
from ...support.errors import InvalidArgumentError, NotFoundError, OpError, UnimplementedError
from ...support.messages import brief
from .direct_calls import as_direct_call, with_defaults
from .safe_names import safe_node_names


def check_arguments(args: Sequence[Arg], attrs: Mapping[str, AttrSpec]) -> None:
    """Refuse a file's inputs, or outputs, unless each has a name and a way to get its dtypes."""
    if len({arg.name for arg in args if arg.name}) < len(args):
        raise InvalidArgumentError("each argument needs a name of its own")
    for arg in args:
        ways = [arg.dtype, arg.type_attr, arg.type_list_attr]
        if sum(way is not None for way in ways) != 1 or (arg.number_attr and arg.type_list_attr):
            raise InvalidArgumentError(f"argument {arg.name!r} needs exactly one type")
        uses = (arg.type_attr, "type"), (arg.number_attr, "int"), (arg.type_list_attr, "list(type)")
        for name, kind in uses:
            if name is not None and (name not in attrs or attrs[name].kind != kind):
                message = f"argument {arg.name!r} needs an attr {name!r} of kind {kind}"
                raise InvalidArgumentError(message)


def ref_text(ref: Ref | NamedRef) -> str:
    if isinstance(ref, NamedRef):
        return f"{ref.node}:{ref.output}:{ref.port}"
    return str(ref) if ref.port else ref.node


def input_texts(node: NodeDef) -> list[str]:
    return [*map(ref_text, node.inputs), *(f"^{name}" for name in node.controls)]


def portable(function: FunctionDef, names: Mapping[FunctionDef, str]) -> FunctionDef:
    """The function as TensorFlow needs it: safe names, every attr, and outputs given by name."""
    try:
        return _portable(function, names)
    except OpError as error:
        raise error.inside(function.name) from None


def _portable(function: FunctionDef, names: Mapping[FunctionDef, str]) -> FunctionDef:
    nodes = {node.name: node for node in _with_inferred_attrs(function)}
    local = [*(arg.name for arg in function.inputs), *nodes]
    safe = dict(zip(local, safe_node_names(local), strict=True))

    def renamed(name: str) -> str:
        if name not in safe:
            raise NotFoundError(f"there is no node or argument {brief(name)}")
        return safe[name]

    def named(ref: Ref | NamedRef) -> Ref | NamedRef:
        if ref.node in nodes:
            ref = _by_output_name(ref, nodes[ref.node])
        return ref._replace(node=renamed(ref.node))

    def rewritten(node: NodeDef) -> NodeDef:
        if call := as_direct_call(node):
            node = node._replace(op=names[call.definition], attrs=call.attrs)
        inputs, controls = tuple(map(named, node.inputs)), tuple(map(renamed, node.controls))
        return node._replace(name=safe[node.name], inputs=inputs, controls=controls)

    return replace(
        function,
        name=names[function],
        inputs=tuple([replace(arg, name=safe[arg.name]) for arg in function.inputs]),
        outputs=_safe_outputs(function),
        nodes=tuple(map(rewritten, nodes.values())),
        returns=tuple(map(named, function.returns)),
        control_returns=tuple(map(renamed, function.control_returns)),
    )


def _safe_outputs(function: FunctionDef) -> tuple[Arg, ...]:
    names = safe_node_names([arg.name for arg in function.outputs])
    return tuple([replace(arg, name=n) for arg, n in zip(function.outputs, names, strict=True)])


def _with_inferred_attrs(function: FunctionDef) -> list[NodeDef]:
    """The nodes, with the attrs that inference adds. A generic function gets only defaults."""
    if not function.attrs:
        # A faulty function that nothing calls is saved as it came.
        with suppress(OpError):
            body = instantiate(FunctionRef(function)).graph.nodes
            return [node._replace(attrs=body[node.name].attrs) for node in function.nodes]
    return [node._replace(attrs=_checked_attrs(node)) for node in function.nodes]


def _checked_attrs(node: NodeDef) -> Mapping[str, Any]:
    if is_op(node.op) and not as_direct_call(node):
        with suppress(OpError):
            return with_defaults(find_op(node.op), node.attrs)
    return node.attrs


def _by_output_name(ref: Ref | NamedRef, node: NodeDef) -> Ref | NamedRef:
    if call := as_direct_call(node):
        return locate(ref.node, ref.port, _safe_outputs(call.definition), call.attrs)
    if isinstance(ref, NamedRef):
        return ref
    if not is_op(node.op):
        message = f"the name of output {ref.port} is not known, as the op is not supported"
        raise UnimplementedError(message, node=node.name, op=node.op)
    return locate(ref.node, ref.port, find_op(node.op).outputs, node.attrs)


def locate(node: str, port: int, outputs: Sequence[Arg], attrs: Mapping[str, Any]) -> NamedRef:
    """Turn a flat output index into the name of an output and an index within it."""
    for arg in outputs:
        length = attrs.get(arg.length_attr) if arg.length_attr else 1
        count = len(length) if isinstance(length, (list, tuple)) else length
        if not isinstance(count, int) and arg is not outputs[-1]:
            break
        if not isinstance(count, int) or port < count:
            return NamedRef(node, arg.name, port)
        port -= count
    raise InvalidArgumentError("an input names an output that it may not have", node=node)
