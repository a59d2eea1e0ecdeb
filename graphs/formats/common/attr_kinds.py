"""What a file's attrs need beyond the kinds that ops declare."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NoReturn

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
from ...support.errors import InvalidArgumentError, OpError, UnimplementedError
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
