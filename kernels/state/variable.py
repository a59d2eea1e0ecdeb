"""A variable's value. It is changed in place only while nobody else holds it."""

from __future__ import annotations

import sys
from collections.abc import Callable

from ...graphs.support.errors import FailedPreconditionError, InvalidArgumentError
from ...graphs.support.locks import ForkSafeLock
from ...graphs.support.messages import brief
from ...graphs.types.conversion import Handle, dtype_of, freeze, frozen
from ...graphs.types.dtypes import Array, DType

# The variable's own reference, and the argument of `getrefcount`. A view refers to its base.
_UNSHARED = 2


class Variable:
    """Any number of threads may use it, and a value that was read never changes."""

    def __init__(self, handle: Handle) -> None:
        self._label = f"variable {brief(handle.name)}"
        if len(handle.initial) > 1:
            raise InvalidArgumentError(f"{brief(handle.name)} is not a variable")
        self._lock = ForkSafeLock()
        self._value = frozen(handle.initial[0]) if handle.initial else None
        # Whether the value is a copy made here. If not, it is frozen, and must stay as it is.
        self._private = False

    @property
    def initialized(self) -> bool:
        with self._lock:
            return self._value is not None

    def read(self, dtype: DType | None = None) -> Array:
        """The value, which is read-only. It must have `dtype`, if that is given."""
        with self._lock:
            return self._checked(dtype)

    def assign(self, value: Array, same_shape: bool = False) -> None:
        value = frozen(value)
        with self._lock:
            if self._value is not None:
                old = self._checked(dtype_of(value))
                if same_shape:
                    self.require_shape(old, value)
            self._value, self._private = value, False

    def update(self, dtype: DType, change: Callable[[Array], object]) -> None:
        """Let `change` write to the value, atomically. It must do its checks before it writes."""
        with self._lock:
            in_place = self._private and sys.getrefcount(self._value) == _UNSHARED
            value = self._checked(dtype) if in_place else self._checked(dtype).copy()
            value.flags.writeable = True
            try:
                change(value)
            finally:
                value.flags.writeable = False
            self._value, self._private = value, True

    def snapshot(self) -> tuple[Array, ...] | None:
        """The value as a frozen array, or None if there is none."""
        with self._lock:
            if self._value is None:
                return None
            self._private = False
            return (freeze(self._value),)

    def require_shape(self, old: Array, new: Array) -> None:
        if old.shape != new.shape:
            message = f"has shape {list(old.shape)}, but the value has shape {list(new.shape)}"
            raise InvalidArgumentError(f"{self._label} {message}")

    def _checked(self, dtype: DType | None) -> Array:
        value = self._value
        if value is None:
            raise FailedPreconditionError(
                f"{self._label} has no value; if it is part of a SavedModel, "
                "load the model's folder, not its bare graph"
            )
        if dtype is not None and value.dtype != dtype.dtype:
            raise InvalidArgumentError(f"{self._label} is {dtype_of(value)}, not {dtype}")
        return value
