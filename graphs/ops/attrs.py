"""A node's attrs, and the values that they can hold."""

from __future__ import annotations

from collections.abc import Callable, ItemsView, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from ..columns._strings import all_bytes
from ..support.errors import InvalidArgumentError, NotFoundError, OpError
from ..support.messages import brief, listing, suggestion
from ..types.conversion import as_parts, freeze, frozen
from ..types.dtypes import Array, DType, Frozen, as_dtype
from ..types.shapes import TensorShape, as_shape

if TYPE_CHECKING:
    from ..ir.function import FunctionDef

T = TypeVar("T")

_set = object.__setattr__


class AttrSlice(Frozen, Mapping[str, Any]):
    """An immutable mapping of attrs, with O(1) look-up however many there are.

    Lists are kept as tuples, and arrays as read-only copies. Two slices are equal if their values
    have the same types and bits, so a NaN equals a NaN.
    """

    __slots__ = ("_node", "_values")
    _node: str | None
    _values: dict[str, Any]

    def __init__(self, values: Mapping[str, Any] | None = None, node: str | None = None) -> None:
        _set(self, "_values", {name: _freeze(value) for name, value in (values or {}).items()})
        _set(self, "_node", node)

    @classmethod
    def adopt(cls, values: dict[str, Any], node: str | None) -> AttrSlice:
        """Take over a dict whose values are immutable already."""
        made = cls.__new__(cls)
        _set(made, "_values", values)
        _set(made, "_node", node)
        return made

    @property
    def node(self) -> str | None:
        """The name of the node that has these attrs, as it was written."""
        return self._node

    def find(self, name: str) -> Any:
        """The attr's value, or None if there is no such attr."""
        return self._values.get(name)

    def __getitem__(self, name: str) -> Any:
        try:
            return self._values[name]
        except KeyError:
            near = suggestion(name, self._values)
            message = f"no attr {name!r}{near}; the attrs are: {listing(self._values)}"
            raise NotFoundError(message, node=self._node) from None

    def get(self, name: str, default: Any = None) -> Any:
        return self._values.get(name, default)

    def get_int(self, name: str) -> int:
        return self._typed(name, int)

    def get_float(self, name: str) -> float:
        value = self[name]
        return float(value) if type(value) is int else self._typed(name, float)

    def get_bool(self, name: str) -> bool:
        return self._typed(name, bool)

    def get_string(self, name: str) -> str:
        return self._typed(name, str)

    def get_bytes(self, name: str) -> bytes:
        """A string attr as the bytes that it stands for, which need not be UTF-8."""
        value = self[name]
        if isinstance(value, bytes):
            return value
        return self._typed(name, str).encode(errors="surrogateescape")

    def get_type(self, name: str) -> DType:
        return self._read(name, as_dtype)

    def get_shape(self, name: str) -> TensorShape:
        return self._read(name, as_shape)

    def get_tensor(self, name: str) -> Array:
        return self._typed(name, np.ndarray)

    def get_list(self, name: str) -> tuple[Any, ...]:
        return self._typed(name, tuple)

    def _read(self, name: str, convert: Callable[[Any], T]) -> T:
        value = self[name]
        try:
            return convert(value)
        except OpError as error:
            raise InvalidArgumentError(f"attr {name!r}: {error.message}", node=self._node) from None

    def _typed(self, name: str, kind: type[T]) -> T:
        value = self[name]
        if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
            message = f"attr {name!r} is {brief(value)}, not of type {kind.__name__}"
            raise InvalidArgumentError(message, node=self._node)
        return value

    def shares_values(self, other: AttrSlice) -> bool:
        """A quick test that implies equality. Nodes of one op often share their values."""
        return self._values is other._values

    def items(self) -> ItemsView[str, Any]:
        return self._values.items()

    def __contains__(self, name: object) -> bool:
        return name in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        return len(self) == len(other) and attr_key(self) == attr_key(other)

    def __hash__(self) -> int:
        return hash(attr_key(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._values, self._node)

    def __repr__(self) -> str:
        return f"AttrSlice({brief(self._values)})"


@dataclass(frozen=True, slots=True)
class AttrPlaceholder:
    """In a function's body, the value of the function's own attr `name`: `$T` in TensorFlow."""

    name: str


@dataclass(frozen=True, slots=True)
class FunctionRef:
    """The value of a function attr: a definition, and values for the definition's attrs."""

    definition: FunctionDef
    attrs: AttrSlice = field(default_factory=AttrSlice)

    @property
    def name(self) -> str:
        return self.definition.name


def _restored(values: dict[str, Any], node: str | None) -> AttrSlice:
    """Unpickle a slice. Its arrays are made read-only again, and nothing is copied."""
    pending = list(values.values())
    while pending:
        value = pending.pop()
        if isinstance(value, np.ndarray):
            freeze(value)
        elif type(value) is tuple:
            pending += value
    return AttrSlice.adopt(values, node)


def _freeze(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return tuple([_freeze(item) for item in value])
    if isinstance(value, np.ndarray):
        return frozen(value)
    if isinstance(value, np.generic):
        return value.item()
    return as_dtype(value) if isinstance(value, np.dtype) else value


def attr_key(value: Any) -> object:
    """A hashable key that is equal for values of the same type and bits."""
    if isinstance(value, (str, DType)):
        return type(value), value
    if isinstance(value, (float, np.floating)):
        return float, float(value).hex()
    if isinstance(value, (complex, np.complexfloating)):
        return complex, attr_key(value.real), attr_key(value.imag)
    if isinstance(value, (list, tuple)):
        return tuple, tuple([attr_key(item) for item in value])
    if isinstance(value, np.ndarray):
        if value.dtype == object and all_bytes(value):
            return np.ndarray, value.shape, tuple(value.ravel().tolist())
        if value.dtype.kind in "OT":
            return np.ndarray, value.shape, attr_key(value.ravel().tolist())
        if value.dtype.kind == "c":
            return complex, attr_key(as_parts(value))
        if value.dtype.kind == "f" and (nans := np.isnan(value)).any():
            value = np.where(nans, value.dtype.type("nan"), value)
        return np.ndarray, value.shape, value.dtype, value.tobytes()
    if isinstance(value, Mapping):
        return Mapping, frozenset([(name, attr_key(item)) for name, item in value.items()])
    return type(value), value


def called_functions(attrs: Mapping[str, Any]) -> Iterator[FunctionRef]:
    """The functions that some attrs name."""
    for _, value in attrs.items():
        if type(value) is FunctionRef:
            yield value
        elif type(value) is tuple and value and type(value[0]) is FunctionRef:
            yield from value
