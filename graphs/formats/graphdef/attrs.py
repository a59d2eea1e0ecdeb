"""Attr values to and from AttrValue messages."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from ...ir.function import FunctionDef
from ...ops.attr_specs import IntAttr
from ...ops.attrs import AttrPlaceholder, AttrSlice, FunctionRef
from ...support.errors import InvalidArgumentError, OpError
from ...support.messages import brief
from ...types.dtypes import DATA, Array, DType, from_code
from ...types.shapes import TensorShape
from ..common.attr_kinds import Opaque, in_attr
from ..common.limits import MAX_NESTING, too_deep
from .schema import Message, new_message
from .tensors import TensorReader, read_shape, write_shape, write_tensor

# The field of an AttrValue, or of its list, that holds each type.
_FIELDS: dict[type, str] = {
    str: "s", bytes: "s", bool: "b", int: "i", float: "f", DType: "type", TensorShape: "shape",
    np.ndarray: "tensor", FunctionRef: "func", AttrPlaceholder: "placeholder",
}  # fmt: skip
_MESSAGE_FIELDS = ("shape", "tensor", "func")
_INT = IntAttr()
# An AttrValue's floats are float32. If that rounds an attr, another with this prefix has its
# float64 values. TensorFlow ignores attrs that start with an underscore.
_EXACT = "_headrace_float64_"
# An opaque value is read by itself, with no count for its whole file, so it may only grow so much.
_MAX_GROWTH = 1024


class _Unrepresentable(Exception):
    """A value that headrace cannot represent. The argument says what the value is."""


class AttrReader:
    """Reads the attrs of one file. `find` gives a function of its library, or None.

    Without `notes`, the attrs that start with `_` are skipped.
    """

    def __init__(self, find: Callable[[str], FunctionDef | None], *, notes: bool = True) -> None:
        self._notes = notes
        self._find = find
        self._tensors = TensorReader()

    def read_map(self, protos: Message, depth: int = 0) -> dict[str, Any]:
        values, exact = {}, {}
        # Protobuf's maps have another order in each process.
        for name in sorted(protos):
            if not self._notes and name.startswith("_"):
                continue
            try:
                values[name] = self.read(protos[name], depth)
            except OpError as error:
                raise (error if depth else in_attr(name, error)) from None
            if name.startswith(_EXACT):
                exact[name.removeprefix(_EXACT)] = values.pop(name)
        for name, wide in exact.items():
            # Another program may have changed or removed the attr since.
            if name in values and _rounds_to(wide, values[name]):
                values[name] = tuple(wide.tolist()) if wide.ndim else wide.item()
        return values

    def read(self, proto: Message, depth: int = 0) -> Any:
        field = proto.WhichOneof("value")
        if field == "type":
            return from_code(proto.type)
        try:
            # Old versions of TensorFlow wrote an empty list as no value at all.
            if field is None:
                return ()
            if field != "list":
                return self._item(field, getattr(proto, field), depth)
            lists = proto.list.ListFields()
            if len(lists) > 1:
                raise _Unrepresentable("a list of mixed kinds")
            return tuple(
                [self._item(kind.name, item, depth) for kind, items in lists for item in items]
            )
        except _Unrepresentable as what:
            return Opaque(str(what), proto.SerializeToString(deterministic=True))

    def _item(self, field: str, value: Any, depth: int) -> Any:
        match field:
            case "s":
                return value.decode(errors="surrogateescape")
            case "type":
                return from_code(value)
            case "shape":
                return read_shape(value)
            case "placeholder":
                return AttrPlaceholder(value)
            case "tensor":
                dtype = from_code(value.dtype)
                if dtype not in DATA:
                    raise _Unrepresentable(f"a tensor of {dtype}")
                return self._tensors.read(value, dtype)
            case "func":
                if depth >= MAX_NESTING:
                    raise too_deep()
                definition = self._find(value.name)
                if definition is None:
                    raise _Unrepresentable(f"missing function {value.name!r}")
                return FunctionRef(definition, AttrSlice(self.read_map(value.attr, depth + 1)))
        return value


class AttrWriter:
    """Writes attrs. `names` gives each function's name in the file."""

    def __init__(self, names: Mapping[FunctionDef, str]) -> None:
        self._names = names

    def write_map(self, protos: Message, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            try:
                self.write(protos[name], value)
                if (
                    _is_floats(value)
                    and _float32(value).tobytes() != np.array(value, float).tobytes()
                ):
                    self.write(protos[_EXACT + name], np.array(value, float))
            except OpError as error:
                raise in_attr(name, error) from None

    def write(self, proto: Message, value: Any) -> None:
        if isinstance(value, Opaque):
            proto.MergeFrom(_parsed(value))
        elif isinstance(value, (list, tuple)):
            self._write_list(proto.list, value)
        elif (field := _field(value)) in _MESSAGE_FIELDS:
            self._fill(getattr(proto, field), value)
        else:
            setattr(proto, field, _scalar(field, value))

    def _write_list(self, proto: Message, values: list[Any] | tuple[Any, ...]) -> None:
        proto.SetInParent()
        fields = set(map(_field, values))
        if fields == {"i", "f"}:
            fields = {"f"}
        if len(fields) > 1 or "placeholder" in fields:
            raise InvalidArgumentError(f"a GraphDef cannot hold the list {brief(values)}")
        for field in fields:
            items = getattr(proto, field)
            if field in _MESSAGE_FIELDS:
                for value in values:
                    self._fill(items.add(), value)
            else:
                items.extend([_scalar(field, value) for value in values])

    def _fill(self, proto: Message, value: Any) -> None:
        if isinstance(value, FunctionRef):
            proto.name = self._names[value.definition]
            self.write_map(proto.attr, value.attrs)
        elif isinstance(value, TensorShape):
            write_shape(proto, value)
        else:
            write_tensor(proto, value)


def _is_floats(value: Any) -> bool:
    if isinstance(value, (list, tuple)):
        return any(isinstance(item, float) for item in value)
    return isinstance(value, float)


def _float32(value: Any) -> Array:
    """The numbers rounded to float32, as an array of float64."""
    try:
        with np.errstate(all="ignore"):
            return np.array(value, float).astype(np.float32).astype(float)
    except OverflowError:
        raise InvalidArgumentError(f"{brief(value)} does not fit in a float") from None


def _rounds_to(wide: Any, value: Any) -> bool:
    if not (isinstance(wide, np.ndarray) and wide.dtype == float and _is_floats(value)):
        return False
    return np.array_equal(_float32(wide), value, equal_nan=True)


def _field(value: Any) -> str:
    for kind in type(value).__mro__:
        if kind in _FIELDS:
            return _FIELDS[kind]
    raise InvalidArgumentError(f"a GraphDef cannot hold {brief(value)}")


def _scalar(field: str, value: Any) -> Any:
    match field:
        case "type":
            return value.code
        case "s":
            return value if isinstance(value, bytes) else value.encode(errors="surrogateescape")
        case "i":
            return _INT.convert(value)
        case "f":
            return float(_float32(value))
        case "placeholder":
            return value.name
    return value


def complex_or_opaque(value: Opaque) -> Array | Opaque:
    """The array, if this is a complex tensor: releases without those dtypes kept them opaque."""
    with suppress(OpError):
        tensor = _parsed(value).tensor if value.what.startswith("a tensor of complex") else None
        if tensor is not None and (dtype := from_code(tensor.dtype)).is_complex:
            return TensorReader(_MAX_GROWTH * len(value.data)).read(tensor, dtype)
    return value


def _parsed(value: Opaque) -> Message:
    from google.protobuf.message import DecodeError

    try:
        return new_message("AttrValue").FromString(value.data)
    except DecodeError:
        raise InvalidArgumentError(f"the bytes kept for {value.what} are damaged") from None
