"""Functions to and from JSON. Their nodes name their inputs, as in a GraphDef."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ...ir.function import FunctionDef
from ...ir.node import NodeDef
from ...ops.attr_specs import REQUIRED, AttrSpec
from ...ops.signature import Arg
from ...support.errors import InvalidArgumentError, OpError
from ...support.messages import brief, listing, suggestion
from ...types.dtypes import as_dtype
from ..common.attr_kinds import constraints, in_attr, make_spec
from ..common.direct_calls import wrap_direct_calls
from ..common.library import parse_body_ref, split_inputs
from ..common.portable_functions import check_arguments, input_texts, portable, ref_text
from .values import attrs_from_json, attrs_to_json, value_from_json, value_to_json

Find = Callable[[str], FunctionDef | None]

_ARG_ATTRS = ("type_attr", "number_attr", "type_list_attr")
_ARG = {"name": str, "dtype": str} | dict.fromkeys(_ARG_ATTRS, str)
_NODE = {"id": str, "op": str, "attrs": dict, "inputs": list}
_SPEC = {"kind": str, "default": object, "allowed": list, "minimum": int}
_FUNCTION = {
    "name": str, "inputs": list, "outputs": list, "attrs": dict, "nodes": list, "returns": list,
    "control_returns": list,
}  # fmt: skip
_JSON_NAMES = {str: "a string", int: "an integer", list: "a list", dict: "an object"}


def checked(value: Any, what: str, kinds: Mapping[str, type], *required: str) -> dict[str, Any]:
    """An object with only these keys, each of its kind."""
    if not isinstance(value, dict):
        raise InvalidArgumentError(f"{what} must be an object, got {brief(value)}")
    for key, item in value.items():
        if key not in kinds:
            message = f"{what} has the unknown key {brief(key)}{suggestion(key, kinds)}"
            raise InvalidArgumentError(f"{message}; the keys are: {listing(kinds)}")
        if not isinstance(item, kinds[key]):
            kind = _JSON_NAMES.get(kinds[key], "true or false")
            raise InvalidArgumentError(f"{key!r} of {what} must be {kind}, got {brief(item)}")
    for key in required:
        if key not in value:
            raise InvalidArgumentError(f"{what} has no {key!r}: {brief(value)}")
    return value


def function_name(data: Any) -> str:
    name: str = checked(data, "a function", _FUNCTION, "name")["name"]
    return name


def function_from_json(data: dict[str, Any], find: Find) -> FunctionDef:
    attrs = {name: _spec(name, spec, find) for name, spec in data.get("attrs", {}).items()}
    inputs, outputs = (tuple(map(_argument, data.get(key, ()))) for key in ("inputs", "outputs"))
    check_arguments(inputs, attrs)
    check_arguments(outputs, attrs)
    named = [parse_body_ref(text) for text in _names(data, "returns")]
    if len(named) != len(outputs):
        raise InvalidArgumentError("'returns' must name one tensor for each of 'outputs'")
    body = [_node(node, find) for node in data.get("nodes", ())]
    nodes, returns = wrap_direct_calls(body, named, find)
    targets = tuple(_names(data, "control_returns"))
    return FunctionDef(data["name"], inputs, outputs, attrs, tuple(nodes), tuple(returns), targets)


def _names(data: dict[str, Any], key: str) -> list[str]:
    names: list[str] = data.get(key, [])
    if not all(isinstance(name, str) for name in names):
        raise InvalidArgumentError(f"{key!r} must be a list of names, got {brief(names)}")
    return names


def _argument(data: Any) -> Arg:
    checked(data, "an argument", _ARG, "name")
    dtype = as_dtype(data["dtype"]) if "dtype" in data else None
    return Arg(data["name"], dtype, *map(data.get, _ARG_ATTRS))


def _spec(name: str, data: Any, find: Find) -> AttrSpec:
    try:
        checked(data, "its declaration", _SPEC, "kind")
        default = value_from_json(data["default"], find) if "default" in data else REQUIRED
        allowed = value_from_json(data.get("allowed", []), find)
        return make_spec(data["kind"], default, allowed, data.get("minimum"))
    except OpError as error:
        raise in_attr(name, error) from None


def _node(data: Any, find: Find) -> NodeDef:
    checked(data, "a node", _NODE, "id", "op")
    try:
        attrs = attrs_from_json(data.get("attrs", {}), find)
        inputs, controls = split_inputs(_names(data, "inputs"), parse_body_ref)
    except OpError as error:
        raise error.at(data["id"], data["op"]) from None
    return NodeDef(data["id"], data["op"], attrs, inputs, controls, lenient=True)


def function_to_json(function: FunctionDef, names: Mapping[FunctionDef, str]) -> dict[str, Any]:
    def argument(arg: Arg) -> dict[str, str]:
        return {key: str(getattr(arg, key)) for key in _ARG if getattr(arg, key) is not None}

    def declaration(spec: AttrSpec) -> dict[str, Any]:
        allowed, minimum = constraints(spec)
        parts = {"default": spec.default, "allowed": allowed or None, "minimum": minimum}
        given = {key: v for key, v in parts.items() if v is not None and v is not REQUIRED}
        return {"kind": spec.kind} | {key: value_to_json(v, names) for key, v in given.items()}

    def entry(node: NodeDef) -> dict[str, Any]:
        try:
            attrs = attrs_to_json(node.attrs, names, {})
        except OpError as error:
            raise error.at(node.name, node.op).inside(function.name) from None
        return {"id": node.name, "op": node.op, "attrs": attrs, "inputs": input_texts(node)}

    ready = portable(function, names)
    return {
        "name": ready.name,
        "inputs": list(map(argument, ready.inputs)),
        "outputs": list(map(argument, ready.outputs)),
        "attrs": {name: declaration(spec) for name, spec in ready.attrs.items()},
        "nodes": list(map(entry, ready.nodes)),
        "returns": list(map(ref_text, ready.returns)),
        "control_returns": list(ready.control_returns),
    }
