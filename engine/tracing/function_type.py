"""The type of a call, by which a function picks one of its traces."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import Frozen
from ...graphs.types.shapes import TensorSpec

_set = object.__setattr__


class FunctionType(Frozen):
    """The dtypes and shapes of a function's arguments: one `TensorSpec` for each."""

    __slots__ = ("_fixed", "_hash", "specs")
    specs: tuple[TensorSpec, ...]
    # What must be equal for two types to be related: the arguments' nesting, and the literals.
    _fixed: Hashable
    _hash: int

    def __init__(self, specs: Iterable[TensorSpec], *, _fixed: Hashable = None) -> None:
        given = tuple(specs) if isinstance(specs, Iterable) else None
        if given is None or not all(type(spec) is TensorSpec for spec in given):
            raise InvalidArgumentError(f"expected a list of hr.TensorSpec, got {brief(specs)}")
        _set(self, "specs", given)
        _set(self, "_fixed", _fixed)
        _set(self, "_hash", hash((given, _fixed)))

    def is_subtype_of(self, other: FunctionType) -> bool:
        """Whether `other` accepts every call that this type accepts."""
        return (
            len(self.specs) == len(other.specs)
            and all(map(TensorSpec.is_subtype_of, self.specs, other.specs))
            and self._fixed == other._fixed
        )

    def relax(self, other: FunctionType) -> FunctionType:
        """This type without the sizes that differ in `other`, if sizes are all that differs."""
        if len(self.specs) != len(other.specs) or self._fixed != other._fixed:
            return self
        pairs = list(zip(self.specs, other.specs, strict=True))
        if any(a.dtype is not b.dtype or a.shape.rank != b.shape.rank for a, b in pairs):
            return self
        specs = [TensorSpec(a.shape.relax(b.shape), a.dtype) for a, b in pairs]
        return FunctionType(specs, _fixed=self._fixed)

    def __eq__(self, other: object) -> bool:
        return (
            type(other) is FunctionType
            and self.specs == other.specs
            and self._fixed == other._fixed
        )

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.specs, self._fixed)

    def __repr__(self) -> str:
        return f"FunctionType({list(self.specs)})"


def _rebuild(specs: Iterable[TensorSpec], fixed: Hashable) -> FunctionType:
    return FunctionType(specs, _fixed=fixed)
