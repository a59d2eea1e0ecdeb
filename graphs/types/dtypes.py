"""Element types. Each exists once, so `is` compares them."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterable
from typing import Any, NoReturn, TypeAlias
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from ..support.errors import InvalidArgumentError, UnimplementedError
from ..support.messages import brief, suggestion

Array: TypeAlias = NDArray[Any]

_BY_NAME: dict[str, DType] = {}


class Frozen:
    """A base for slotted classes that set their fields once, through `object.__setattr__`."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is immutable")


class DType(Frozen):
    """The type of a tensor's elements. It equals its name and its NumPy counterpart.

    `dtype` is the NumPy dtype of its arrays, which also lets NumPy take a DType as a dtype.
    """

    __slots__ = ("__weakref__", "code", "dtype", "name", "supported")
    code: int
    dtype: np.dtype[Any]
    name: str
    supported: bool

    def __new__(cls, value: DTypeLike) -> DType:
        return as_dtype(value)

    @property
    def kind(self) -> str:
        """NumPy's letter for the kind: b, i, u, f, c, or O."""
        return self.dtype.kind

    @property
    def type(self) -> builtins.type[Any]:
        """NumPy's scalar type, for code that writes `x.dtype.type(2)`."""
        scalar: builtins.type[Any] = self.dtype.type
        return scalar

    @property
    def itemsize(self) -> int:
        return self.dtype.itemsize

    @property
    def is_floating(self) -> bool:
        return self.dtype.kind == "f"

    @property
    def is_complex(self) -> bool:
        return self.dtype.kind == "c"

    @property
    def is_integer(self) -> bool:
        return self.dtype.kind in "iu"

    def __eq__(self, other: object) -> bool:
        if type(other) is DType:
            return self is other
        try:
            return self is as_dtype(other)  # type: ignore[arg-type]
        except (InvalidArgumentError, UnimplementedError):
            return False

    def __hash__(self) -> int:
        # NumPy's dtypes hash unlike their names, so only one of the two can be matched.
        return hash(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return from_code, (self.code,)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"hr.{self.name}"


DTypeLike: TypeAlias = DType | str | type | np.dtype[Any]

_BY_CODE: dict[int, DType] = {}
# Spellings that as_dtype resolves with one look-up.
_KNOWN: dict[object, DType] = {}
# A later TensorFlow may have more dtypes. Each is named by its number, and lives while it is used.
_NUMBERED: WeakValueDictionary[int, DType] = WeakValueDictionary()
_NUMBERED_NAME = re.compile(r"dtype_([0-9]{1,10})")


def _make(name: str, code: int, numpy_type: type | None) -> DType:
    made = object.__new__(DType)
    fields = (code, np.dtype(numpy_type or object), name, numpy_type is not None)
    for slot, value in zip(DType.__slots__[1:], fields, strict=True):
        object.__setattr__(made, slot, value)
    return made


def _define(name: str, code: int, numpy_type: type | None) -> DType:
    made = _BY_CODE[code] = _BY_NAME[name] = _make(name, code, numpy_type)
    if numpy_type not in (None, object):
        _KNOWN[numpy_type] = _KNOWN[made.dtype] = made
    return made


# The codes are those of TensorFlow's DataType.
bool_ = _define("bool", 10, np.bool_)
int8 = _define("int8", 6, np.int8)
int16 = _define("int16", 5, np.int16)
int32 = _define("int32", 3, np.int32)
int64 = _define("int64", 9, np.int64)
uint8 = _define("uint8", 4, np.uint8)
uint16 = _define("uint16", 17, np.uint16)
uint32 = _define("uint32", 22, np.uint32)
uint64 = _define("uint64", 23, np.uint64)
float16 = _define("float16", 19, np.float16)
float32 = _define("float32", 1, np.float32)
float64 = _define("float64", 2, np.float64)
complex64 = _define("complex64", 8, np.complex64)
complex128 = _define("complex128", 18, np.complex128)
string = _define("string", 7, object)
# A variant is an object array of immutable Python objects, such as a tensor list. Most are 0-d.
variant = _define("variant", 21, object)
# A resource is a 0-d object array that holds a `Handle`: the name of a variable or a table.
resource = _define("resource", 20, object)
# The dtype of an output of a node that headrace cannot run.
unknown = _define("unknown", 0, None)

# No kernel takes these. They exist so that a file which mentions them loads and saves.
_FOREIGN = {
    11: "qint8", 12: "quint8", 13: "qint32", 14: "bfloat16", 15: "qint16", 16: "quint16",
    24: "float8_e5m2", 25: "float8_e4m3fn", 26: "float8_e4m3fnuz", 27: "float8_e4m3b11fnuz",
    28: "float8_e5m2fnuz", 29: "int4", 30: "uint4", 31: "int2", 32: "uint2", 33: "float4_e2m1fn",
}  # fmt: skip
for _code, _name in _FOREIGN.items():
    _define(_name, _code, None)
for _plain in [dtype for dtype in _BY_CODE.values() if dtype is not unknown]:
    _define(f"{_plain.name}_ref", _plain.code + 100, None)

BOOL = frozenset({bool_})
SIGNED = frozenset({int8, int16, int32, int64})
UNSIGNED = frozenset({uint8, uint16, uint32, uint64})
INTEGER = SIGNED | UNSIGNED
INDEX = frozenset({int32, int64})
FLOAT = frozenset({float16, float32, float64})
REAL = INTEGER | FLOAT
COMPLEX = frozenset({complex64, complex128})
INEXACT = FLOAT | COMPLEX
NUMERIC = REAL | COMPLEX
STRING = frozenset({string})
DATA = NUMERIC | BOOL | STRING
ANY = DATA | {variant, resource}
# Those that TensorFlow has a name for, with or without a kernel here.
EVERY_DTYPE = frozenset(_BY_CODE.values())


def as_dtype(value: DTypeLike) -> DType:
    """The DType for a name, a NumPy dtype or a type. Every kind of text means `string`.

    Args:
        value: Such as `"float32"`, `np.float32` or `float`.

    Example:
        >>> hr.as_dtype(np.int32), hr.as_dtype(str)
        (hr.int32, hr.string)
    """
    if type(value) is DType:
        return value
    if isinstance(value, str):
        found = _BY_NAME.get(value)
        if found is None and (numbered := _NUMBERED_NAME.fullmatch(value)):
            found = from_code(int(numbered[1]))
    elif isinstance(value, (type, np.dtype)):
        found = _KNOWN.get(value)
    else:
        raise InvalidArgumentError(f"{brief(value)} is not a dtype")
    return found or _ask_numpy(value)


def _ask_numpy(value: str | type | np.dtype[Any]) -> DType:
    try:
        dtype = np.dtype(value)
    except (TypeError, ValueError, SyntaxError, Warning):
        near = suggestion(value, (dtype.name for dtype in DATA))
        raise InvalidArgumentError(f"{brief(value)} is not a dtype{near}") from None
    # NumPy takes any class at all for the object dtype.
    if dtype.kind == "O" and isinstance(value, type) and value not in (object, np.object_):
        raise InvalidArgumentError(f"{brief(value)} is not a dtype")
    if dtype.kind in "OSUT":
        return string
    found = _KNOWN.get(dtype.newbyteorder("="))
    if found is None:
        raise UnimplementedError(f"dtype {dtype} is not supported; these are: {names(DATA)}")
    return found


def from_code(code: int) -> DType:
    """The DType with a number of TensorFlow's DataType. No kernel takes one that is not known."""
    if code in _BY_CODE:
        return _BY_CODE[code]
    if not 0 <= code < 2**31:
        raise InvalidArgumentError(f"{code} is not the number of a dtype")
    return _NUMBERED.setdefault(code, _make(f"dtype_{code}", code, None))


def real_dtype(dtype: DType) -> DType:
    """The dtype of each part of a complex number. Any other dtype is its own."""
    return {complex64: float32, complex128: float64}.get(dtype, dtype)


def names(dtypes: Iterable[DType]) -> str:
    """The names of some dtypes, by kind and then width."""
    ordered = sorted(dtypes, key=lambda d: ("biufcO".index(d.kind), d.dtype.itemsize, d.name))
    return ", ".join(dtype.name for dtype in ordered)
