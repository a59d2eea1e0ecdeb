"""Ops that make a tensor from a shape, a range or a set of positions."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import MAX_PARTIAL_SIZE, Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import (
    BOOL,
    FLOAT,
    INDEX,
    NUMERIC,
    REAL,
    Array,
    bool_,
    int8,
    int32,
    int64,
    string,
    uint8,
)
from ...graphs.types.shapes import UNKNOWN, Dim, Dims, ShapeLike, TensorShape
from ..common.arrays import filled, zeros
from ..common.checks import as_int, as_ints, require_rank
from ..common.float16 import compute_in_float32
from ..common.shape_rules import shape_from_input, unchanged_shape, with_rank
from ..common.type_attrs import ANY_DATA, INDEX_32
from ..segment import _bincount
from . import op
from .common import as_scalar, known_scalar, require_scalar, require_sizes

_RANGE_INPUTS = ("start", "limit", "delta")
_FLAGS = np.array(True), np.array(False)


def _is_zero(scalar: Array) -> bool:
    """Whether all of its bits are zero, which those of -0.0 and of strings are not."""
    return not any(scalar.tobytes())


def _known_fill(shape: TensorShape, value: Array | None) -> Array | None:
    """The value of a filled tensor, if it could be a shape or a list of axes."""
    size = shape.num_elements()
    if value is None or value.dtype.kind != "i" or size is None or size > MAX_PARTIAL_SIZE:
        return None
    return filled([dim or 0 for dim in shape], value.reshape(()))


def _fill_shape(context: ShapeContext) -> TensorShape:
    require_scalar("value", context.shape(1).dims)
    return TensorShape([None]) if context.shape(0) == () else shape_from_input(context, 0, "dims")


@op(
    "Fill(dims: index_type, value: T) -> output: T",
    attrs={"T": ANY_DATA, "index_type": INDEX_32},
    shape=_fill_shape,
    known=lambda context: _known_fill(_fill_shape(context), context.value(1)),
    fresh=True,
)
def fill(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A tensor of shape `dims` in which every element is `value`."""
    dtype, empty, blank = attrs.get_type("T").dtype, np.empty, np.zeros

    def checked(dims: Array, value: Array) -> Array:
        require_scalar("value", value.shape)
        sizes = as_ints("dims", dims) if dims.ndim else [dims.item()]
        require_sizes("dims", sizes)
        return filled(sizes, value.reshape(()))

    def kernel(dims: Array, value: Array) -> Array:
        if value.ndim or dims.ndim != 1:
            return checked(dims, value)
        try:
            out = empty(dims.tolist(), dtype)
        except ValueError:
            return checked(dims, value)
        out[...] = value
        return out

    def all_zero(dims: Array, value: Array) -> Array:
        try:
            return blank(dims.tolist(), dtype)
        except ValueError:
            return checked(dims, value)

    constant = env.constant(1)
    is_zero = constant is not None and constant.shape == () and _is_zero(constant)
    return all_zero if is_zero and env.shape(0).rank == 1 else kernel


@op(
    "Empty(shape: int32) -> output: dtype",
    attrs={"dtype": ANY_DATA, "init": BoolAttr(default=False)},
    shape=lambda context: shape_from_input(context, 0),
    fresh=True,
)
def empty_(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Zeros, or empty strings, whatever `init` says: no op shows what memory held before."""
    dtype = attrs.get_type("dtype").dtype

    def kernel(shape: Array) -> Array:
        sizes = as_ints("shape", shape)
        require_sizes("shape", sizes)
        return zeros(sizes, dtype)

    return kernel


@op("ZerosLike(x: T) -> y: T", attrs={"T": ANY_DATA}, shape=unchanged_shape, fresh=True)
def zeros_like(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Zeros, or empty strings, with the shape and dtype of `x`."""
    dtype = attrs.get_type("T")
    make: Any = zeros if dtype is string else np.zeros
    return lambda x: make(x.shape, x.dtype)


@op(
    "OnesLike(x: T) -> y: T",
    attrs={"T": TypeAttr(NUMERIC | BOOL)},
    shape=unchanged_shape,
    fresh=True,
)
def ones_like(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Ones with the shape and dtype of `x`."""
    one = np.ones((), attrs.get_type("T").dtype)
    return lambda x: filled(x.shape, one)


def _range_length(start: Any, limit: Any, delta: Any, dtype: np.dtype[Any]) -> int:
    if not (start <= limit if delta > 0 else delta < 0 and start >= limit):
        raise InvalidArgumentError(f"delta {delta} does not lead from {start} to {limit}")
    if dtype.kind != "f":
        length = -((start - limit) // delta)
    else:
        # The count is rounded in the dtype's own precision, as TensorFlow's is.
        with np.errstate(all="ignore"):
            length = float(abs((dtype.type(limit) - dtype.type(start)) / dtype.type(delta)))
    if not length < 2**60:
        raise InvalidArgumentError(f"there are too many steps of {delta} from {start} to {limit}")
    return int(math.ceil(length))  # noqa: RUF046 - it narrows the type


def _range(start: Any, limit: Any, delta: Any, dtype: np.dtype[Any]) -> Array:
    length = _range_length(start, limit, delta, dtype)
    if dtype.kind != "f" and delta == 1:
        return np.arange(start, limit, dtype=dtype)
    # An integer product may wrap around, and the sum then wraps back.
    steps: Array = np.arange(length).astype(dtype, copy=False)
    steps *= dtype.type(delta)
    steps += dtype.type(start)
    steps[:1] = start
    return steps


def _known_range(context: ShapeContext) -> list[Any] | None:
    bounds = [known_scalar(context, index, name) for index, name in enumerate(_RANGE_INPUTS)]
    return None if None in bounds else [*bounds, context.attrs["Tidx"].dtype]


def _range_shape(context: ShapeContext) -> ShapeLike:
    arguments = _known_range(context)
    return [None if arguments is None else _range_length(*arguments)]


def _range_value(context: ShapeContext) -> Array | None:
    arguments = _known_range(context) if context.attrs["Tidx"].is_integer else None
    if arguments is None or _range_length(*arguments) > MAX_PARTIAL_SIZE:
        return None
    return _range(*arguments)


@op(
    "Range(start: Tidx, limit: Tidx, delta: Tidx) -> output: Tidx",
    attrs={"Tidx": TypeAttr(REAL - {uint8}, default=int32)},
    shape=_range_shape,
    known=_range_value,
    fresh=True,
)
def range_(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The numbers from `start` towards `limit`, which is left out, in steps of `delta`."""
    dtype = attrs.get_type("Tidx").dtype
    return lambda start, limit, delta: _range(
        as_scalar("start", start), as_scalar("limit", limit), as_scalar("delta", delta), dtype
    )


def _point_count(num: Dim) -> Any:
    if num is not None and num < 1:
        raise InvalidArgumentError(f"num must be positive, got {num}")
    return num


def _lin_space_shape(context: ShapeContext) -> ShapeLike:
    for index, name in enumerate(("start", "stop", "num")):
        with_rank(name, context.shape(index), 0)
    return [_point_count(known_scalar(context, 2, "num"))]


@op(
    "LinSpace(start: T, stop: T, num: Tidx) -> output: T",
    attrs={"T": TypeAttr(FLOAT), "Tidx": INDEX_32},
    shape=_lin_space_shape,
    fresh=True,
)
def lin_space(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`num` evenly spaced numbers from `start` to `stop`. If `num` is 1, that one is `start`."""

    def points(start: Array, stop: Array, num: Array) -> Array:
        require_rank("start", start, 0)
        require_rank("stop", stop, 0)
        count = _point_count(as_int("num", num))
        out: Array = np.arange(count).astype(start.dtype)
        out *= (stop - start) / max(count - 1, 1)
        out += start
        out[-1], out[0] = stop, start
        return out

    return compute_in_float32(attrs["T"], points, 2)


def _one_hot_dims(dims: Dims, depth: Dim, axis: int) -> tuple[Any, ...]:
    if depth is not None and depth < 0:
        raise InvalidArgumentError(f"depth cannot be negative, got {depth}")
    if not -1 <= axis <= len(dims):
        raise InvalidArgumentError(f"axis must be from -1 to {len(dims)}, got {axis}")
    return (*dims, depth) if axis == -1 else (*dims[:axis], depth, *dims[axis:])


def _one_hot_shape(context: ShapeContext) -> ShapeLike:
    for index, name in enumerate(("depth", "on_value", "off_value"), 1):
        with_rank(name, context.shape(index), 0)
    dims, depth = context.shape(0).dims, known_scalar(context, 1, "depth")
    return UNKNOWN if dims is None else _one_hot_dims(dims, depth, context.attrs["axis"])


@op(
    "OneHot(indices: TI, depth: int32, on_value: T, off_value: T) -> output: T",
    attrs={
        "axis": IntAttr(default=-1),
        "T": ANY_DATA,
        "TI": TypeAttr(INDEX | {int8, uint8}, default=int64),
    },
    shape=_one_hot_shape,
    fresh=True,
)
def one_hot(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A new axis of size `depth` that holds `on_value` at each index and `off_value` elsewhere.

    An index outside `[0, depth)` turns nothing on.
    """
    axis, dtype, threads = attrs.get_int("axis"), attrs.get_type("T").dtype, env.threads
    native = dtype.itemsize <= 8 and not dtype.hasobject

    def kernel(indices: Array, depth: Array, on_value: Array, off_value: Array) -> Array:
        require_rank("on_value", on_value, 0)
        require_rank("off_value", off_value, 0)
        shape = _one_hot_dims(indices.shape, as_int("depth", depth), axis)
        along = indices.ndim if axis == -1 else axis
        if native:
            return _bincount.one_hot(shape, along, indices, on_value, off_value, threads)
        flags = _bincount.one_hot(shape, along, indices, *_FLAGS, threads)
        return np.where(flags, on_value, off_value)

    return kernel


@op(
    "Where(condition: T) -> index: int64",
    attrs={"T": TypeAttr(NUMERIC | BOOL, default=bool_)},
    shape=lambda context: [None, context.shape(0).rank],
    fresh=True,
)
def where(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The coordinates of the elements that are not zero, one row each, in row-major order."""
    is_mask = attrs["T"] is bool_

    def kernel(condition: Array) -> Array:
        # NumPy scans a flat mask many times faster than anything else.
        flat = (condition if is_mask else condition != 0).ravel().nonzero()[0]
        if condition.ndim == 1:
            return flat.astype(np.int64, copy=False)[:, None]
        out = np.empty((len(flat), condition.ndim), np.int64)
        for axis in range(condition.ndim - 1, 0, -1):
            size = condition.shape[axis]
            outer = flat // size
            out[:, axis] = flat - outer * size
            flat = outer
        out[:, :1] = flat[:, None]
        return out

    return kernel
