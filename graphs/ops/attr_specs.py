"""The kinds of attr that an op can declare. Each checks a value and gives its one stored form."""

from __future__ import annotations

import numbers
from collections.abc import Collection
from typing import Any

import numpy as np

from ..support.errors import InvalidArgumentError, RefusedError
from ..support.messages import brief, listing, suggestion
from ..types import dtypes
from ..types.conversion import frozen, to_array
from ..types.dtypes import Array, DType, as_dtype
from ..types.shapes import TensorShape, as_shape
from .attrs import FunctionRef


class _Required:
    def __repr__(self) -> str:
        return "REQUIRED"

    def __reduce__(self) -> str:
        return "REQUIRED"


REQUIRED: Any = _Required()


class AttrSpec:
    """The base of the kinds. `kind` is TensorFlow's name for it, `hint` a Python annotation."""

    kind = ""
    hint = "Any"

    def __init__(self, default: Any = REQUIRED) -> None:
        self.default = default if default is REQUIRED else self.convert(default)

    def convert(self, value: Any) -> Any:
        raise NotImplementedError

    def describe(self) -> str:
        """What the attr takes, for the op's reference."""
        return self.kind

    def _wrong(self, value: object) -> InvalidArgumentError:
        return InvalidArgumentError(f"expected {self.kind}, got {brief(value)}")


class TypeAttr(AttrSpec):
    """One dtype out of `allowed`."""

    kind, hint = "type", "DTypeLike"

    def __init__(self, allowed: Collection[DType] = dtypes.DATA, default: Any = REQUIRED) -> None:
        self.allowed = frozenset(map(as_dtype, allowed))
        super().__init__(default)

    def convert(self, value: Any) -> DType:
        dtype = as_dtype(value)
        if dtype not in self.allowed:
            allowed = dtypes.names(self.allowed)
            raise RefusedError(f"dtype {dtype} is not supported here; these are: {allowed}")
        return dtype

    def describe(self) -> str:
        return dtypes.names(self.allowed)


class IntAttr(AttrSpec):
    """A 64-bit integer, at least `minimum` if that is given."""

    kind = hint = "int"

    def __init__(self, default: Any = REQUIRED, *, minimum: int | None = None) -> None:
        self.minimum = minimum
        super().__init__(default)

    def convert(self, value: Any) -> int:
        if isinstance(value, bool) or not isinstance(value, (int, np.integer)):
            raise self._wrong(value)
        if not -(2**63) <= value < 2**63:
            raise InvalidArgumentError(f"{brief(value)} does not fit in 64 bits")
        if self.minimum is not None and value < self.minimum:
            raise InvalidArgumentError(f"must be at least {self.minimum}, got {value}")
        return int(value)

    def describe(self) -> str:
        return "int" if self.minimum is None else f"int, at least {self.minimum}"


class FloatAttr(AttrSpec):
    """A number. It is rounded to float32, as in TensorFlow. `Float64Attr` is not."""

    kind = hint = "float"

    def convert(self, value: Any) -> float:
        return self._rounded(value, dtypes.float32)

    def _rounded(self, value: Any, dtype: DType) -> float:
        if isinstance(value, bool) or not isinstance(value, numbers.Real):
            raise self._wrong(value)
        return float(to_array(value, dtype))


class Float64Attr(FloatAttr):
    """A number that keeps all of its float64 bits, in saved graphs too."""

    def convert(self, value: Any) -> float:
        return self._rounded(value, dtypes.float64)

    def describe(self) -> str:
        return "float64"


class BoolAttr(AttrSpec):
    """True or False."""

    kind = hint = "bool"

    def convert(self, value: Any) -> bool:
        if not isinstance(value, (bool, np.bool_)):
            raise self._wrong(value)
        return bool(value)


class StringAttr(AttrSpec):
    """Text or bytes, one of `choices` if those are given. It is stored as `str`."""

    kind, hint = "string", "str | bytes"

    def __init__(self, default: Any = REQUIRED, *, choices: Collection[str] = ()) -> None:
        self.choices = tuple(choices)
        super().__init__(default)

    def convert(self, value: Any) -> str:
        if isinstance(value, bytes):
            value = value.decode(errors="surrogateescape")
        if not isinstance(value, str):
            raise self._wrong(value)
        if self.choices and value not in self.choices:
            near = suggestion(value, self.choices)
            raise RefusedError(f"{brief(value)} is not one of {listing(self.choices)}{near}")
        return str(value)

    def describe(self) -> str:
        return " or ".join(f'"{choice}"' for choice in self.choices) or self.kind


class ShapeAttr(AttrSpec):
    """A shape, which may be partly unknown."""

    kind, hint = "shape", "ShapeLike"

    def convert(self, value: Any) -> TensorShape:
        return as_shape(value)


class TensorAttr(AttrSpec):
    """An array. `dtype` names the type attr that gives its dtype, or takes it from the array."""

    kind, hint = "tensor", "Any"

    def __init__(self, default: Any = REQUIRED, *, dtype: str | None = None) -> None:
        self.dtype_attr = dtype
        super().__init__(default)

    def convert(self, value: Any, dtype: DType | None = None) -> Array:
        return frozen(to_array(value, dtype))


class FunctionAttr(AttrSpec):
    """A graph function, such as the body of a loop."""

    kind, hint = "func", "Any"

    def convert(self, value: Any) -> FunctionRef:
        # A traced function stands for its definition.
        reference = getattr(value, "function_ref", value)
        if not isinstance(reference, FunctionRef):
            raise InvalidArgumentError(f"expected a concrete function, got {brief(value)}")
        return reference


class ListAttr(AttrSpec):
    """At least `minimum` values of one kind. `ListAttr(TypeAttr())` can type a list argument."""

    def __init__(self, item: AttrSpec, default: Any = REQUIRED, *, minimum: int = 0) -> None:
        self.item = item
        self.minimum = minimum
        self.kind, self.hint = f"list({item.kind})", f"Sequence[{item.hint}]"
        super().__init__(default)

    def convert(self, value: Any) -> tuple[Any, ...]:
        if not isinstance(value, (list, tuple, range)) and getattr(value, "ndim", 0) == 0:
            raise self._wrong(value)
        if len(value) < self.minimum:
            raise InvalidArgumentError(f"needs {self.minimum} or more values, got {len(value)}")
        return tuple([self.item.convert(item) for item in value])

    def describe(self) -> str:
        return f"list of {self.item.describe()}"
