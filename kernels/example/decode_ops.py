"""The ops that read strings as the bytes of numbers, or as serialized tensors."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.formats.graphdef.schema import new_message
from ...graphs.formats.graphdef.tensors import TensorReader
from ...graphs.ops.attr_specs import BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import DataLossError, InvalidArgumentError
from ...graphs.support.messages import counted
from ...graphs.types.dtypes import COMPLEX, DATA, Array, DType, bool_, string, uint32, uint64
from ...graphs.types.shapes import UNKNOWN, TensorShape
from ..common.checks import as_int, require_rank
from ..common.shape_rules import with_rank
from . import op

_RAW = DATA - {string, uint32, uint64}


def _stored_dtype(attrs: AttrSlice) -> np.dtype[Any]:
    dtype = attrs.get_type("out_type")
    # Any byte but zero is true, and NumPy's own bools must be 0 or 1.
    stored = np.dtype(np.uint8) if dtype is bool_ else dtype.dtype
    return stored.newbyteorder("<" if attrs["little_endian"] else ">")


def _count_values(what: str, size: int, dtype: DType) -> int:
    count, rest = divmod(size, dtype.dtype.itemsize)
    if rest:
        raise InvalidArgumentError(
            f"{what} {counted(size, 'byte')}, which is not a whole number of {dtype} values"
        )
    return count


def _with_last_axis(shape: TensorShape, size: int | None) -> TensorShape:
    return UNKNOWN if shape.rank is None else TensorShape([*shape, size])


@op(
    "DecodeRaw(bytes: string) -> output: out_type",
    attrs={"out_type": TypeAttr(_RAW), "little_endian": BoolAttr(default=True)},
    shape=lambda context: _with_last_axis(context.shape(0), None),
    fresh=True,
)
def decode_raw(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Read strings of one length as vectors of numbers, along a new last axis."""
    dtype, stored = attrs.get_type("out_type"), _stored_dtype(attrs)

    def kernel(strings: Array) -> Array:
        items = strings.ravel().tolist()
        size = len(items[0]) if items else 0
        if len(set(map(len, items))) > 1:
            index = next(i for i, item in enumerate(items) if len(item) != size)
            raise InvalidArgumentError(
                f"the strings must have one length, but string 0 has {counted(size, 'byte')} and "
                f"string {index} has {len(items[index])}"
            )
        count = _count_values("the strings have", size, dtype)
        values = np.frombuffer(bytearray().join(items), stored)
        return values.astype(dtype.dtype, copy=False).reshape(*strings.shape, count)

    return kernel


def _padded_count(length: int, dtype: DType) -> int:
    if length <= 0:
        raise InvalidArgumentError(f"fixed_length must be positive, got {length}")
    return _count_values("fixed_length is", length, dtype)


def _padded_shape(context: ShapeContext) -> TensorShape:
    with_rank("fixed_length", context.shape(1), 0)
    length, dtype = context.value(1), context.attrs["out_type"]
    count = None if length is None else _padded_count(int(length), dtype)
    return _with_last_axis(context.shape(0), count)


@op(
    "DecodePaddedRaw(input_bytes: string, fixed_length: int32) -> output: out_type",
    attrs={"out_type": TypeAttr(_RAW - COMPLEX - {bool_}), "little_endian": BoolAttr(default=True)},
    shape=_padded_shape,
    fresh=True,
)
def decode_padded_raw(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As `DecodeRaw`, once each string is cut or padded with zeros to `fixed_length` bytes."""
    dtype, stored = attrs.get_type("out_type"), _stored_dtype(attrs)

    def kernel(strings: Array, fixed_length: Array) -> Array:
        length = as_int("fixed_length", fixed_length)
        count = _padded_count(length, dtype)
        values = strings.ravel().astype(f"S{length}").view(stored)
        return values.astype(dtype.dtype, copy=False).reshape(*strings.shape, count)

    return kernel


@op(
    "ParseTensor(serialized: string) -> output: out_type",
    attrs={"out_type": TypeAttr(DATA)},
    shape=lambda context: UNKNOWN,
    fresh=True,
)
def parse_tensor(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Read a serialized TensorProto, as `tf.io.serialize_tensor` writes it."""
    from google.protobuf.message import DecodeError

    dtype = attrs.get_type("out_type")
    names = {known.code: known.name for known in DATA}

    def kernel(serialized: Array) -> Array:
        require_rank("serialized", serialized, 0)
        proto = new_message("TensorProto")
        try:
            proto.ParseFromString(serialized.item())
            if proto.dtype != dtype.code:
                found = names.get(proto.dtype, f"dtype number {proto.dtype}")
                raise InvalidArgumentError(f"the tensor is of {found}, but out_type is {dtype}")
            return TensorReader().read(proto, dtype).copy()
        except (DecodeError, DataLossError) as error:
            raise InvalidArgumentError(f"serialized is not a valid TensorProto: {error}") from None

    return kernel
