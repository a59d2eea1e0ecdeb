"""Direct calls: nodes whose op is a function's name. In memory they are PartitionedCalls."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from ...ir.function import FunctionDef, effect_of
from ...ir.node import NamedRef, NodeDef, Ref
from ...ops.attr_specs import REQUIRED
from ...ops.attrs import AttrPlaceholder, AttrSlice, FunctionRef
from ...ops.registry import find_op, is_op
from ...ops.signature import Signature, first_index, flat_dtypes
from ...support.errors import InvalidArgumentError, OpError, UnimplementedError

_WITH_ALL_EFFECTS: WeakKeyDictionary[FunctionDef, FunctionDef] = WeakKeyDictionary()


def wrap_direct_calls(
    nodes: Sequence[NodeDef],
    returns: Sequence[Ref | NamedRef],
    find: Callable[[str], FunctionDef | None],
) -> tuple[Sequence[NodeDef], Sequence[Ref | NamedRef]]:
    """The nodes and returns, with each direct call made a PartitionedCall."""
    calls: dict[str, NodeDef] = {}
    for node in nodes:
        try:
            if definition := find(node.op):
                calls[node.name] = _wrapped(node, _running_all_effects(definition))
        except OpError as error:
            raise error.at(node.name, node.op) from None
    if not calls:
        return nodes, returns

    def moved(ref: Ref | NamedRef) -> Ref | NamedRef:
        if isinstance(ref, Ref) or ref.node not in calls:
            return ref
        call = calls[ref.node].attrs["f"]
        start = first_index(call.definition.outputs, call.attrs, ref.output)
        return NamedRef(ref.node, "output", start + ref.port)

    wrapped = [calls.get(node.name, node) for node in nodes]
    rewired = [node._replace(inputs=tuple(map(moved, node.inputs))) for node in wrapped]
    return rewired, list(map(moved, returns))


def _running_all_effects(function: FunctionDef) -> FunctionDef:
    """TensorFlow runs every stateful node for a direct call, and for others only those named."""
    stateful = [node.name for node in function.nodes if is_op(node.op) and effect_of(node)]
    targets = tuple(sorted({*function.control_returns, *stateful}))
    if len(targets) == len(set(function.control_returns)):
        return function
    return _WITH_ALL_EFFECTS.setdefault(function, replace(function, control_returns=targets))


def _wrapped(node: NodeDef, definition: FunctionDef) -> NodeDef:
    notes = {name: value for name, value in node.attrs.items() if name.startswith("_")}
    given = {name: value for name, value in node.attrs.items() if name not in notes}
    attrs = with_defaults(definition, given)
    for name in definition.attrs.keys() - attrs.keys():
        raise InvalidArgumentError(f"attr {name!r} needs a value")
    for arg in definition.outputs:
        if isinstance(attrs.get(arg.length_attr or ""), AttrPlaceholder):
            message = f"the length of output {arg.name!r} cannot come from the caller's attr"
            raise UnimplementedError(message)
    call = {"f": FunctionRef(definition, AttrSlice(attrs))}
    types = {"Tout": tuple(flat_dtypes(definition.outputs, attrs))}
    return node._replace(op=definition.call_op, attrs={**notes, **call, **types})


def with_defaults(signature: Signature, given: Mapping[str, Any]) -> dict[str, Any]:
    """Checked attrs and defaults, where some values may still be placeholders."""
    specs = signature.attrs
    attrs = {name: spec.default for name, spec in specs.items() if spec.default is not REQUIRED}
    for name, value in given.items():
        plain = name in specs and not _has_placeholder(value)
        attrs[name] = specs[name].convert(value) if plain else value
    return attrs


def as_direct_call(node: NodeDef) -> FunctionRef | None:
    """The callee, if the node must be saved as a direct call since its input types are unknown."""
    call = node.attrs.get("f")
    if not isinstance(call, FunctionRef) or "Tin" in node.attrs or not is_op(node.op):
        return None
    return call if find_op(node.op).control_flow == "call" else None


def _has_placeholder(value: Any) -> bool:
    if isinstance(value, (list, tuple)):
        return any(map(_has_placeholder, value))
    return isinstance(value, AttrPlaceholder)
