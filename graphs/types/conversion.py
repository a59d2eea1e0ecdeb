"""Turns what users pass into the arrays that kernels take.

A kernel's array is a plain ndarray in native byte order; it may still be strided, unaligned or
read-only. A string tensor is an object array of bytes.
"""

from __future__ import annotations

import sys
import weakref
from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, ClassVar, overload

import numpy as np

from ..columns._strings import all_bytes
from ..columns.column import Column, Frame
from ..columns.packed import PackedStrings, Strings, unpacked
from ..columns.tables import as_table
from ..support.errors import InvalidArgumentError, OpError, UnimplementedError
from ..support.messages import brief
from .dtypes import Array, DType, as_dtype, resource, string, variant
from .shapes import MAX_RANK

_PYTHON_VALUES = (bool, int, float, complex, str, bytes, list, tuple, range)
_NUMBERS = (int, float, complex, np.number, np.bool_)
_NESTS = (list, tuple, deque)
# A smaller array is cheaper to copy than to keep track of.
MIN_SHARED_BYTES = 1024
# By id. A read-only flag is not enough, as the owner of a user's array can lift it again.
_FROZEN: weakref.WeakValueDictionary[int, Array] = weakref.WeakValueDictionary()


def is_python_value(value: object) -> bool:
    """Whether a value has no dtype of its own, and so takes the one that its place needs."""
    return isinstance(value, _PYTHON_VALUES) and not isinstance(value, np.generic)


def dtype_of(array: Strings) -> DType:
    """The dtype of an array that a kernel took or made."""
    if isinstance(array, PackedStrings):
        return string
    if array.dtype == object and array.size and isinstance(first := array.item(0), Variant):
        return first.tensor_dtype
    return as_dtype(array.dtype)


class Variant:
    """The base of the objects that a variant or resource tensor holds."""

    __slots__ = ()
    tensor_dtype: ClassVar[DType] = variant


@dataclass(frozen=True, slots=True)
class Handle(Variant):
    """Names a variable or a table. Each session keeps the state itself, under that name.

    `initial` is what the state starts from: a variable's value, or a table's keys and values.
    """

    tensor_dtype: ClassVar[DType] = resource

    name: str
    initial: tuple[Array, ...] = field(default=(), compare=False, repr=False)


@overload
def to_array(value: Any, dtype: DType | None = None) -> Array: ...
@overload
def to_array(value: Any, dtype: DType | None, packed: bool) -> Strings: ...
def to_array(value: Any, dtype: DType | None = None, packed: bool = False) -> Strings:
    """View or convert a value as a kernel's array, with no copy where none is needed.

    Given a dtype, floats may be rounded, but a change of meaning is refused: a float to an
    integer, a complex number to a real one, an integer that does not fit, text to a number or a
    number to text. With `packed`, strings that are packed stay so.
    """
    if dtype is not None and not dtype.supported:
        raise UnimplementedError(f"dtype {dtype} is not supported")
    array: Array = value
    if type(value) is not np.ndarray:
        if (read := _from_table(value, dtype)) is not None:
            return read if packed else unpacked(read)
        array = as_plain_array(value, dtype)
    if array.dtype is string.dtype and (dtype is None or dtype is string) and all_bytes(array):
        return array
    if array.dtype.kind in "OSUT":
        array = _from_objects(array, dtype)
    found = dtype_of(array)
    if dtype is None or dtype is found:
        return array if array.dtype is found.dtype else _native(array, found)
    return _cast(array, found, dtype)


def _from_table(value: Any, dtype: DType | None) -> Strings | None:
    if isinstance(value, (*_PYTHON_VALUES, np.generic)):
        return None
    table = Column(value) if type(value) is PackedStrings else as_table(value)
    if isinstance(table, Frame):
        return _from_frame(table, dtype)
    if table is None:
        return None
    try:
        return _from_column(table.decoded(), dtype)
    except OpError as error:
        raise table.named_in(error) from None


def _from_column(column: Column, dtype: DType | None) -> Strings:
    """A null is NaN in a float tensor, and an error in any other."""
    values, valid = column.filled(), column.valid
    if valid is None:
        stays = isinstance(values, PackedStrings) and (dtype is None or dtype is string)
        return values if stays else to_array(unpacked(values), dtype)
    if dtype.kind in "fc" if dtype else not isinstance(values, PackedStrings):
        array = to_array(unpacked(values), dtype)
        if array.dtype.kind in "fc":
            return np.where(valid, array, np.nan)
        dtype = dtype_of(array)
    row = column.first_row + np.unravel_index(valid.argmin(), valid.shape)[0]
    raise InvalidArgumentError(
        f"row {row:,} is null, which {dtype or string} cannot hold: fill or drop the nulls"
    )


def _from_frame(frame: Frame, dtype: DType | None) -> Array:
    """The columns side by side."""
    if (matrix := frame.matrix()) is not None:
        return to_array(matrix, dtype)
    columns = [to_array(frame.at(position), dtype) for position in range(len(frame.names))]
    common = stacked_dtype(frame.names, columns)
    for name, column in zip(frame.names, columns, strict=True):
        if common.is_floating and column.dtype.kind in "iu" and _is_rounded(column, common):
            message = f"it has integers that {common}, the dtype of other columns, would round"
            raise InvalidArgumentError(f"column {brief(name)}: {message}")
    empty = np.empty((frame.rows, 0), common.dtype)
    return np.array(columns, common.dtype).T if columns else empty


def stacked_dtype(names: Sequence[Hashable], columns: Sequence[Strings]) -> DType:
    """The dtype of a matrix that has these columns."""
    for name, column in zip(names, columns, strict=True):
        if column.ndim != 1 or (column.dtype == object) != (columns[0].dtype == object):
            fault = (
                "holds lists" if column.ndim != 1 else f"is not of the kind of {brief(names[0])}"
            )
            raise InvalidArgumentError(f"the frame is no matrix, as column {brief(name)} {fault}")
    return as_dtype(np.result_type(*{column.dtype for column in columns} or [np.float64]))


def _is_rounded(integers: Array, dtype: DType) -> bool:
    with np.errstate(invalid="ignore"):
        return bool((integers.astype(dtype.dtype).astype(integers.dtype) != integers).any())


def frozen(array: Array) -> Array:
    """These values in an array that nobody can change: a copy, unless the array is such a one."""
    owner = array if array.base is None else array.base
    if array.flags.c_contiguous and _FROZEN.get(id(owner)) is owner:
        return array
    return freeze(array.copy())


def freeze(array: Array) -> Array:
    """Give up a new array that nothing else refers to. Constants then share it, with no copy."""
    array.flags.writeable = False
    if array.nbytes >= MIN_SHARED_BYTES and array.base is None:
        _FROZEN[id(array)] = array
    return array


def as_parts(array: Array) -> Array:
    """A view of a complex array as floats, with a new last axis of the real and imaginary part."""
    return array[..., None].view(array.real.dtype)


def _native(array: Array, dtype: DType) -> Array:
    if array.dtype.isnative and dtype.kind != "O":
        return array.view(dtype.dtype)
    return array.astype(dtype.dtype, copy=False)


def as_plain_array(value: Any, dtype: DType | None = None) -> Array:
    """Any value as an ndarray, with its text not yet encoded or checked."""
    python = is_python_value(value)
    if not python and isinstance(value, np.ndarray):
        _refuse_masked([value], 1)
    try:
        # NumPy's own text dtypes drop trailing NULs, and turn numbers among strings into text.
        text = python and isinstance(_first_leaf(value), (str, bytes))
        array = np.array(value, dtype=object) if text else np.asarray(value)
    except OpError:
        raise
    except Exception as error:
        _refuse_masked([value], MAX_RANK)
        if not isinstance(error, (ValueError, TypeError)):
            raise
        raise InvalidArgumentError(f"{brief(value)} is not an array: {error}") from None
    if array.ndim and isinstance(value, _NESTS):
        if "numpy.ma" in sys.modules:
            # NumPy makes a NaN of a masked scalar, so most lists' numbers need not be looked at.
            kind = array.dtype.kind
            scalars = kind in "bc" or (kind == "f" and np.isnan(array).any())
            _refuse_masked(value, array.ndim - 1 + bool(scalars))
        if _may_have_rounded(array, dtype):
            return np.array(value, dtype=object)
    return np.array(value, dtype=object) if python and array.dtype.kind in "SU" else array


def _refuse_masked(values: Iterable[Any], depth: int) -> None:
    """Refuse masked entries among some values, looking `depth` levels into nested lists."""
    # Importing numpy.ma is slow, and there is no masked array until someone has.
    masked = getattr(sys.modules.get("numpy.ma"), "MaskedArray", None)
    if masked is None:
        return
    for level in range(depth, 0, -1):
        kinds = set(map(type, values))
        if any(issubclass(kind, masked) for kind in kinds) and any(map(np.ma.is_masked, values)):
            message = "a masked array has no value for some entries; use .filled()"
            raise InvalidArgumentError(message)
        if level > 1:
            nests = {id(value): value for value in values if isinstance(value, _NESTS)}
            values = list(chain.from_iterable(nests.values()))


def _first_leaf(value: Any) -> Any:
    for _ in range(MAX_RANK):
        if not isinstance(value, (list, tuple)) or not value:
            break
        value = value[0]
    return value


def _may_have_rounded(array: Array, dtype: DType | None) -> bool:
    """NumPy makes floats of a list that has both signed and unsigned 64-bit integers."""
    if array.dtype != np.float64 or (dtype is not None and not dtype.is_integer):
        return False
    return bool((np.abs(array) >= 2.0**53).any())


def _from_objects(array: Array, dtype: DType | None) -> Array:
    objects = array.astype(object, copy=False)
    if all_bytes(objects) or dtype_of(objects) is not string:
        return objects
    items = objects.ravel().tolist()
    if items and not isinstance(items[0], str) and np.ndarray in set(map(type, items)):
        items = [item[()] if type(item) is np.ndarray else item for item in items]
    if dtype is not string and all(isinstance(i, _NUMBERS) for i in items):
        return _from_numbers(items, dtype).reshape(array.shape)
    encoded = np.empty(len(items), dtype=object)
    try:
        encoded[:] = [i.encode() if type(i) is str else _as_bytes(i) for i in items]
    except (TypeError, UnicodeEncodeError):
        raise _first_non_string(items, array.shape, dtype is string) from None
    return encoded.reshape(array.shape)


def _from_numbers(items: list[Any], dtype: DType | None) -> Array:
    if not all(isinstance(item, (int, np.integer, np.bool_)) for item in items):
        real = not any(isinstance(item, (complex, np.complexfloating)) for item in items)
        return np.array(items, dtype=np.float64 if real else np.complex128)
    if (array := np.array(items)).dtype.kind in "biu":
        return array
    items = list(map(int, items))
    low, high = min(items), max(items)
    if low >= -(2**63) and high < 2**63:
        return np.array(items, dtype=np.int64)
    if low >= 0 and high < 2**64:
        return np.array(items, dtype=np.uint64)
    if dtype is not None and dtype.kind in "fc" and max(-low, high) < 2**1023:
        return np.array(items, dtype=np.float64)
    raise InvalidArgumentError(f"no 64-bit dtype holds integers from {brief(low)} to {brief(high)}")


def _as_bytes(item: object) -> bytes:
    if isinstance(item, str):
        return item.encode()
    if isinstance(item, bytes):
        return bytes(item)
    raise TypeError


def _first_non_string(
    items: list[Any], shape: tuple[int, ...], wanted: bool
) -> InvalidArgumentError:
    has_text = wanted or any(isinstance(item, (str, bytes)) for item in items)
    for flat, item in enumerate(items):
        try:
            _as_bytes(item)
        except UnicodeEncodeError:
            fault = "which has no UTF-8 form"
        except TypeError:
            if not has_text and isinstance(item, _NUMBERS) and item is not items[-1]:
                continue
            fault = "not a string" if has_text else "which does not fit among the rest"
        else:
            continue
        if not shape:
            return InvalidArgumentError(f"{brief(item)} cannot be used as this tensor")
        index = [int(i) for i in np.unravel_index(flat, shape)]
        position = index[0] if len(index) == 1 else index
        return InvalidArgumentError(f"the element at position {position} is {brief(item)}, {fault}")
    return InvalidArgumentError("the values are numbers, not strings")


def _cast(array: Array, found: DType, dtype: DType) -> Array:
    if array.size == 0 and dtype not in (variant, resource):
        return np.empty(array.shape, dtype.dtype)
    takes = {"c": "biufc", "f": "biuf", "i": "biu", "u": "biu"}.get(dtype.kind, "")
    if found.kind not in takes:
        raise InvalidArgumentError(f"expected {dtype} values, got {found}: {brief(array.item(0))}")
    if dtype.is_integer:
        limits = np.iinfo(dtype.dtype)
        for extreme in (int(array.min()), int(array.max())):
            if not limits.min <= extreme <= limits.max:
                raise InvalidArgumentError(f"{extreme} does not fit in {dtype}")
    try:
        with np.errstate(all="ignore", over="raise"):
            return array.astype(dtype.dtype)
    except FloatingPointError:
        largest = np.abs(array[np.isfinite(array)]).max()
        raise InvalidArgumentError(f"a value of size {largest} does not fit in {dtype}") from None
