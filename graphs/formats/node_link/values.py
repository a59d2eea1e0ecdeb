"""Attr values and arrays to and from JSON.

A value that JSON lacks is an object whose key says what it is, such as `{"type": "int32"}`.
"""

from __future__ import annotations

import base64
import json
import math
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from ...ir.function import FunctionDef
from ...ops.attr_specs import AttrSpec
from ...ops.attrs import AttrPlaceholder, AttrSlice, FunctionRef
from ...support.errors import InvalidArgumentError, NotFoundError, OpError
from ...support.messages import brief, listing
from ...types.conversion import as_parts, dtype_of, to_array
from ...types.dtypes import DATA, Array, DType, as_dtype, string
from ...types.shapes import MAX_RANK, TensorShape
from ..common.attr_kinds import Opaque, in_attr
from ..common.limits import MAX_NESTING, too_deep
from ..graphdef.attrs import complex_or_opaque

_NOT_FINITE = {"nan": math.nan, "inf": math.inf, "-inf": -math.inf}
# Each tag, and the keys that may stand beside it.
_TAGS = {
    "type": (), "tensor": ("dtype", "shape"), "shape": (), "float": (), "bytes": (),
    "func": ("attrs",), "placeholder": (), "proto": ("what",),
}  # fmt: skip


def parse_json(data: str | bytes) -> Any:
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except ValueError as error:
        raise InvalidArgumentError(f"not valid JSON: {error}") from None
    except RecursionError:
        raise too_deep() from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"one object has the key {brief(key)} twice")
    return found


def array_to_json(array: Array) -> Any:
    """Nested lists, which `array_from_json` turns back into the same values."""
    if array.dtype.kind == "O":
        items = np.empty(array.size, object)
        items[:] = [_text(item) for item in array.flat]
    elif array.dtype.kind == "f":
        items = _shortest(array.ravel())
    elif array.dtype.kind == "c":
        items = _complex_texts(array.ravel())
    else:
        return array.tolist()
    return items.reshape(array.shape).tolist()


def _shortest(values: Array) -> Array:
    """Doubles that print as briefly as the values do, such as 0.1 for a float32."""
    with np.errstate(all="ignore"):
        wide = values.astype(np.float64)
        if values.dtype != np.float64:
            short = values.astype(str).astype(np.float64)
            wide = np.where(short.astype(values.dtype) == values, short, wide)
    items = wide.astype(object)
    odd = ~np.isfinite(wide)
    items[odd] = wide[odd].astype(str)
    return items


def _complex_texts(values: Array) -> Array:
    """Strings such as "1.5-2j". A pair of numbers could not be told from two real values."""
    wide = _shortest(as_parts(values).ravel()).astype(np.float64).view(np.complex128)
    return np.array([repr(number).strip("()") for number in wide.tolist()], object)


def _text(value: bytes) -> str | dict[str, str]:
    try:
        return value.decode()
    except UnicodeDecodeError:
        return {"bytes": base64.b64encode(value).decode()}


def array_from_json(values: Any, dtype: DType | None) -> Array:
    def convert(item: Any, depth: int) -> Any:
        if isinstance(item, list):
            if depth > MAX_RANK:
                raise InvalidArgumentError("an array has at most 64 dimensions")
            return [x if type(x) is float else convert(x, depth + 1) for x in item]
        if dtype is not None and dtype is not string and not isinstance(item, (int, float)):
            return _number(item, dtype)
        if isinstance(item, dict) and item.keys() == {"bytes"}:
            return _from_base64(item["bytes"])
        return item

    return to_array(convert(values, 1), dtype)


def _number(item: Any, dtype: DType) -> complex:
    """A number that JSON has no form for, from its string."""
    if isinstance(item, str):
        if dtype.is_floating and item in _NOT_FINITE:
            return _NOT_FINITE[item]
        if dtype.is_complex:
            with suppress(ValueError):
                return complex(item)
    example = ', such as "1-2j"' if dtype.is_complex else ""
    raise InvalidArgumentError(f"expected {dtype} values{example}, got {brief(item)}")


def _from_base64(text: Any) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except (TypeError, ValueError):
        raise InvalidArgumentError(f"{brief(text)} is not base64") from None


def attrs_to_json(
    attrs: Mapping[str, Any], names: Mapping[FunctionDef, str], specs: Mapping[str, AttrSpec]
) -> dict[str, Any]:
    """The attrs as JSON values. A dtype or a shape needs no tag if `specs` declares its attr."""
    written = {}
    for name, value in attrs.items():
        try:
            written[name] = value_to_json(value, names, declared=name in specs)
        except OpError as error:
            raise in_attr(name, error) from None
    return written


def value_to_json(value: Any, names: Mapping[FunctionDef, str], *, declared: bool = False) -> Any:
    match value:
        case None | bool() | int():
            return value
        case float():
            return value if math.isfinite(value) else {"float": str(value)}
        case str():
            return _text(value.encode(errors="surrogateescape"))
        case bytes():
            return {"bytes": base64.b64encode(value).decode()}
        case list() | tuple():
            return [value_to_json(item, names, declared=declared) for item in value]
        case DType():
            return value.name if declared else {"type": value.name}
        case TensorShape():
            return value.dims if declared else {"shape": value.dims}
        case np.ndarray():
            array = to_array(value)
            if dtype_of(array) in DATA:
                about = {"dtype": dtype_of(array).name, "shape": array.shape}
                return {"tensor": array_to_json(array.ravel()), **about}
        case FunctionRef():
            attrs = {"attrs": attrs_to_json(value.attrs, names, {})} if value.attrs else {}
            return {"func": names[value.definition], **attrs}
        case AttrPlaceholder():
            return {"placeholder": value.name}
        case Opaque():
            return {"proto": base64.b64encode(value.data).decode(), "what": value.what}
    raise InvalidArgumentError(f"{brief(value)} cannot be saved")


def attrs_from_json(
    attrs: Any, find: Callable[[str], FunctionDef | None], depth: int = 0
) -> dict[str, Any]:
    if not isinstance(attrs, dict):
        raise InvalidArgumentError(f"'attrs' must be an object, got {brief(attrs)}")
    values = {}
    for name, value in attrs.items():
        try:
            values[name] = value_from_json(value, find, depth)
        except OpError as error:
            raise (error if depth else in_attr(name, error)) from None
    return values


def value_from_json(value: Any, find: Callable[[str], FunctionDef | None], depth: int = 0) -> Any:
    if depth > MAX_NESTING:
        raise too_deep()
    if isinstance(value, list):
        return [value_from_json(item, find, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    tag = next((tag for tag in _TAGS if tag in value), None)
    if tag is None or not value.keys() <= {tag, *_TAGS[tag]}:
        raise InvalidArgumentError(f"{brief(value)} is not one of the forms {listing(_TAGS)}")
    match tag, value[tag]:
        case "type", name:
            return as_dtype(name)
        case "shape", dims:
            return TensorShape(dims)
        case "tensor", _:
            return _tensor(value)
        case "float", str(name) if name in _NOT_FINITE:
            return _NOT_FINITE[name]
        case "bytes", text:
            return _from_base64(text).decode(errors="surrogateescape")
        case "placeholder", str(name):
            return AttrPlaceholder(name)
        case "proto", text:
            return complex_or_opaque(Opaque(str(value.get("what", "a value")), _from_base64(text)))
        case "func", str(name):
            if (definition := find(name)) is None:
                raise NotFoundError(f"the file has no function {brief(name)}")
            attrs = attrs_from_json(value.get("attrs", {}), find, depth + 1)
            return FunctionRef(definition, AttrSlice(attrs))
    raise InvalidArgumentError(f"{brief(value[tag])} cannot follow {tag!r}")


def _tensor(value: dict[str, Any]) -> Array:
    array = array_from_json(value["tensor"], as_dtype(value["dtype"]) if "dtype" in value else None)
    try:
        return array.reshape(value["shape"]) if "shape" in value else array
    except (TypeError, ValueError):
        message = f"{array.size:,} values cannot have the shape {brief(value['shape'])}"
        raise InvalidArgumentError(message) from None
