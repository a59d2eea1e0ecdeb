"""What a file's attrs need beyond the kinds that ops declare."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, NoReturn

from ...ir.node import Node, NodeDef
from ...ops.attr_specs import (
    REQUIRED,
    AttrSpec,
    BoolAttr,
    FloatAttr,
    FunctionAttr,
    IntAttr,
    ListAttr,
    ShapeAttr,
    StringAttr,
    TensorAttr,
    TypeAttr,
)
from ...ops.attrs import called_functions
from ...ops.registry import find_op, is_op
from ...support.errors import InvalidArgumentError, OpError, RefusedError, UnimplementedError
from ...support.messages import brief
from ...types.dtypes import EVERY_DTYPE, DType, as_dtype

_PLAIN = {spec.kind: spec for spec in (BoolAttr, FloatAttr, FunctionAttr, ShapeAttr, TensorAttr)}


@dataclass(frozen=True, slots=True, repr=False)
class Opaque:
    """A value that headrace cannot represent, kept as a serialized AttrValue to be saved again."""

    what: str
    data: bytes

    def __array__(self, dtype: Any = None, copy: Any = None) -> NoReturn:
        raise UnimplementedError(f"{self.what} is not supported")

    def __repr__(self) -> str:
        return f"<{self.what}>"


class _AnyTypeAttr(TypeAttr):
    """Any dtype, even one that has only a number here."""

    def convert(self, value: Any) -> DType:
        return as_dtype(value)


def in_attr(name: object, error: OpError) -> OpError:
    """The error, saying in which attr it arose unless it arose in a function's body."""
    return error if error.callers else type(error)(f"attr {brief(name)}: {error.message}")


def refuse_python(nodes: Iterable[Node | NodeDef]) -> None:
    """Refuse to save plain Python, among the nodes or in the functions that they call."""
    pending = [(node, node.name) for node in nodes]
    seen = set()
    for node, name in pending:
        if not is_op(node.op):
            continue
        op = find_op(node.op)
        if op.calls_python:
            message = (
                "plain Python cannot be saved, since a file holds no code: declare the function as "
                "an op with hr.op, or pickle the graph"
            )
            raise RefusedError(message, node=name or None)
        for call in called_functions(node.attrs) if op.calls_functions else ():
            if call.definition not in seen:
                seen.add(call.definition)
                pending += [(inner, name) for inner in call.definition.nodes]


def make_spec(
    kind: str, default: Any = REQUIRED, allowed: Collection[Any] = (), minimum: int | None = None
) -> AttrSpec:
    """The spec of a function's own attr, from TensorFlow's name for its kind."""
    if kind.startswith("list(") and kind.endswith(")") and kind.count("(") == 1:
        return ListAttr(make_spec(kind[5:-1], allowed=allowed), default, minimum=minimum or 0)
    if kind == "type":
        return TypeAttr(allowed, default) if allowed else _AnyTypeAttr(EVERY_DTYPE, default)
    if kind == "string":
        return StringAttr(default, choices=[StringAttr().convert(item) for item in allowed])
    if kind == "int":
        return IntAttr(default, minimum=minimum)
    if kind not in _PLAIN:
        raise InvalidArgumentError(f"{brief(kind)} is not a kind of attr")
    return _PLAIN[kind](default)


def constraints(spec: AttrSpec) -> tuple[list[Any], int | None]:
    """The `allowed` and `minimum` that `make_spec` would take."""
    if isinstance(spec, ListAttr):
        return constraints(spec.item)[0], spec.minimum or None
    if isinstance(spec, TypeAttr) and spec.allowed != EVERY_DTYPE:
        return sorted(spec.allowed, key=lambda dtype: dtype.code), None
    return list(getattr(spec, "choices", ())), getattr(spec, "minimum", None)
