"""Arrays and shapes to and from TensorProto and TensorShapeProto."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...support.errors import DataLossError, InvalidArgumentError
from ...types import dtypes
from ...types.conversion import as_parts, dtype_of, to_array
from ...types.dtypes import Array, DType
from ...types.shapes import MAX_RANK, UNKNOWN, TensorShape
from ..common.limits import MAX_FILLED_BYTES, past_limit
from .schema import Message

# The field that lists a dtype's values, and the type of that field. The rest are in `int_val`.
_FIELDS: dict[DType, tuple[str, type]] = {
    dtypes.bool_: ("bool_val", np.bool_),
    dtypes.int64: ("int64_val", np.int64),
    dtypes.uint32: ("uint32_val", np.uint32),
    dtypes.uint64: ("uint64_val", np.uint64),
    dtypes.float16: ("half_val", np.int32),
    dtypes.float32: ("float_val", np.float32),
    dtypes.float64: ("double_val", np.float64),
    dtypes.complex64: ("scomplex_val", np.float32),
    dtypes.complex128: ("dcomplex_val", np.float64),
    dtypes.string: ("string_val", object),
}
_INT_FIELD = "int_val", np.int32


def read_shape(proto: Message) -> TensorShape:
    return UNKNOWN if proto.unknown_rank else TensorShape([dim.size for dim in proto.dim])


def write_shape(proto: Message, shape: TensorShape | Sequence[int]) -> None:
    proto.SetInParent()
    if isinstance(shape, TensorShape) and shape.dims is None:
        proto.unknown_rank = True
        return
    for size in shape:
        proto.dim.add(size=-1 if size is None else size)


class TensorReader:
    """Reads the tensors of one file, and counts the bytes that filling them out adds."""

    def __init__(self, limit: int | None = None) -> None:
        self._filled, self._limit = 0, MAX_FILLED_BYTES if limit is None else limit

    def read(self, proto: Message, dtype: DType) -> Array:
        """The array may be a view: attrs make their own copy."""
        shape = [dim.size for dim in proto.tensor_shape.dim[:]]
        if proto.tensor_shape.unknown_rank or len(shape) > MAX_RANK or min(shape, default=0) < 0:
            raise InvalidArgumentError(
                f"a constant cannot have the shape {read_shape(proto.tensor_shape)}"
            )
        size = math.prod(shape)
        content = proto.tensor_content
        if content:
            values = _from_content(content, dtype, size)
        else:
            values = self._fill(_from_list(proto, dtype), size)
        try:
            return values.reshape(shape)
        except ValueError:
            raise InvalidArgumentError(f"no array can have the shape {shape}") from None

    def _fill(self, values: Array, size: int) -> Array:
        """The last value repeats, and no values at all stand for zeros."""
        if len(values) == size:
            return values
        if len(values) > size:
            raise DataLossError(f"a constant of {size:,} elements lists {len(values):,} values")
        text = values.dtype == object
        if not len(values):
            values = np.full(1, b"" if text else 0, values.dtype)
        self._filled += (size - len(values)) * (values.itemsize + (len(values[-1]) if text else 0))
        if self._filled > self._limit:
            raise past_limit(f"constants expand by {self._filled:,} bytes", self._limit)
        rest = np.broadcast_to(values[-1:], size - len(values) + 1)
        return rest if len(values) == 1 else np.concatenate([values[:-1], rest])


def _from_list(proto: Message, dtype: DType) -> Array:
    field, kind = _FIELDS.get(dtype, _INT_FIELD)
    values: Array = np.array(getattr(proto, field)[:], kind)
    if dtype is dtypes.float16:
        return values.astype(np.uint16).view(np.float16)
    if dtype.is_complex:
        if len(values) % 2:
            raise DataLossError(f"{field} must list pairs of parts, but has {len(values):,} values")
        return values.view(dtype.dtype)
    return to_array(values, dtype) if values.dtype != dtype.dtype else values


def _from_content(content: bytes, dtype: DType, size: int) -> Array:
    if dtype is dtypes.string:
        return _unpack_strings(content, size)
    if len(content) != size * dtype.dtype.itemsize:
        raise DataLossError(f"{size:,} values of {dtype} cannot be {len(content):,} bytes")
    if dtype is dtypes.bool_:
        return np.frombuffer(content, np.uint8).astype(bool)
    return np.frombuffer(content, dtype.dtype.newbyteorder("<")).astype(dtype.dtype, copy=False)


def _unpack_strings(content: bytes, size: int) -> Array:
    """TensorFlow's C++ packs strings as all the lengths, in varints, and then all the bytes."""
    lengths: list[int] = []
    start = length = shift = 0
    while len(lengths) < size and start < len(content) and shift < 64:
        byte = content[start]
        start, length, shift = start + 1, length | (byte & 127) << shift, shift + 7
        if byte < 128:
            lengths.append(length)
            length = shift = 0
    if len(lengths) != size or start + sum(lengths) != len(content):
        raise DataLossError(f"{len(content):,} bytes do not hold {size:,} packed strings")
    values = np.empty(size, object)
    for index, length in enumerate(lengths):
        values[index] = content[start : start + length]
        start += length
    return values


def storable(value: Any) -> Array:
    """A tensor attr as an array of a dtype that files can hold."""
    array = to_array(value)
    if dtype_of(array) not in dtypes.DATA:
        raise InvalidArgumentError(f"a tensor of {dtype_of(array)} cannot be saved")
    return array


def write_tensor(proto: Message, value: Array) -> None:
    array = storable(value)
    dtype = dtype_of(array)
    proto.dtype = dtype.code
    write_shape(proto.tensor_shape, array.shape)
    # A scalar is listed, which the text format shows legibly. That would not keep a NaN's bits.
    if dtype is dtypes.string or (array.size == 1 and array == array):
        listed = array.view(np.uint16) if dtype is dtypes.float16 else array
        listed = as_parts(listed) if dtype.is_complex else listed
        getattr(proto, _FIELDS.get(dtype, _INT_FIELD)[0]).extend(listed.ravel().tolist())
    else:
        proto.tensor_content = array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()
