"""Ops that join tensors along an axis, and ops that cut one into views."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, Array, int8, int64, string
from ...graphs.types.shapes import MAX_RANK, UNKNOWN, Dim, Dims, ShapeLike
from ..common.checks import as_int, as_ints, checked_axis
from ..common.shape_rules import with_rank
from ..common.type_attrs import ANY_DATA, INDEX_32
from ..native._rows import concatenate
from . import op
from .common import (
    WHOLE,
    along,
    as_scalar,
    constant_ints,
    known_ints,
    known_scalar,
    of_rank,
    propagate_known,
    total,
)


def _merge_shapes(shapes: Sequence[Dims | None], free: int | None = None) -> list[Dim] | None:
    """The sizes that the values must share, on every axis but `free`."""
    merged: list[Dim] | None = None
    for number, dims in enumerate(shapes):
        if dims is None:
            continue
        sizes = [None if axis == free else size for axis, size in enumerate(dims)]
        merged = sizes if merged is None else merged
        pairs = list(zip(merged, sizes, strict=False))
        if len(sizes) != len(merged) or any(None not in (a, b) and a != b for a, b in pairs):
            message = f"values[{number}] has shape {list(dims)}, but those before it need {merged}"
            raise InvalidArgumentError(message)
        merged = [b if a is None else a for a, b in pairs]
    return merged


def _concat_dims(shapes: Sequence[Dims | None], axis: int | None) -> ShapeLike:
    rank = next((len(dims) for dims in shapes if dims is not None), None)
    if rank == 0:
        raise InvalidArgumentError("scalars cannot be concatenated; use Pack")
    if rank is None or axis is None:
        return of_rank(rank)
    axis = checked_axis(axis, rank)
    merged = _merge_shapes(shapes, axis) or []
    merged[axis] = total(None if dims is None else dims[axis] for dims in shapes)
    return merged


def _concat_shape(context: ShapeContext) -> ShapeLike:
    shapes = [shape.dims for shape in context.shapes[:-1]]
    return _concat_dims(shapes, known_scalar(context, -1, "axis"))


@op(
    "ConcatV2(values: N * T, axis: Tidx) -> output: T",
    attrs={"N": IntAttr(minimum=2), "T": ANY_DATA, "Tidx": INDEX_32},
    shape=_concat_shape,
    known=propagate_known("ConcatV2", slice(-1)),
    fresh=True,
)
def concat(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The values joined along an existing axis. Their other sizes must be equal."""
    constant, threads = env.constant(attrs.get_int("N")), env.threads
    fixed = None if constant is None else as_scalar("axis", constant)

    def kernel(*inputs: Array) -> Array:
        values, axis = inputs[:-1], as_scalar("axis", inputs[-1]) if fixed is None else fixed
        joined = concatenate(values, axis, threads) if abs(axis) <= MAX_RANK else None
        if joined is not None:
            return joined
        try:
            # To NumPy, the lowest int32 means "flatten".
            return np.concatenate(values, checked_axis(axis, values[0].ndim))
        except ValueError:
            _concat_dims([value.shape for value in values], axis)
            raise

    return kernel


def _pack_dims(shapes: Sequence[Dims | None], axis: int) -> ShapeLike:
    dims = _merge_shapes(shapes)
    if dims is None:
        return UNKNOWN
    dims.insert(checked_axis(axis, len(dims) + 1), len(shapes))
    return dims


@op(
    "Pack(values: N * T) -> output: T",
    attrs={"N": IntAttr(minimum=1), "T": ANY_DATA, "axis": IntAttr(default=0)},
    shape=lambda context: _pack_dims(
        [shape.dims for shape in context.shapes], context.attrs["axis"]
    ),
    known=propagate_known("Pack", slice(None)),
    fresh=True,
)
def pack(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Values of one shape, stacked along a new axis."""
    axis, array, concatenate = attrs.get_int("axis"), np.array, np.concatenate
    key = along(axis, None)

    def kernel(*values: Array) -> Array:
        try:
            return concatenate([value[key] for value in values], axis)
        except (ValueError, IndexError):
            _pack_dims([value.shape for value in values], axis)
            raise

    def leading(*values: Array) -> Array:
        try:
            return array(values)
        except ValueError:
            return kernel(*values)

    # np.array would keep 0-d object arrays as elements.
    return leading if axis == 0 and attrs["T"] is not string else kernel


def _getter(keys: Sequence[Any]) -> Callable[[Array], Sequence[Array]]:
    """A function that gives an array's view for each key."""
    return itemgetter(*keys) if len(keys) > 1 else lambda value: [value[key] for key in keys]


def _unpack_dims(dims: Dims | None, axis: int, count: int) -> list[ShapeLike]:
    if dims is None:
        return [UNKNOWN] * count
    axis = checked_axis(axis, len(dims))
    if dims[axis] not in (count, None):
        raise InvalidArgumentError(f"num is {count}, but axis {axis} of {list(dims)} is not")
    return [dims[:axis] + dims[axis + 1 :]] * count


@op(
    "Unpack(value: T) -> output: num * T",
    attrs={"num": IntAttr(minimum=0), "T": ANY_DATA, "axis": IntAttr(default=0)},
    shape=lambda c: _unpack_dims(c.shape(0).dims, c.attrs["axis"], c.attrs["num"]),
)
def unpack(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The `num` slices of a value along an axis, each without that axis."""
    axis, count = attrs.get_int("axis"), attrs.get_int("num")
    slices = _getter([along(axis, index) for index in range(count)])
    dims = env.shape(0).dims
    if dims is not None and dims[checked_axis(axis, len(dims))] == count:
        return slices

    def kernel(value: Array) -> Sequence[Array]:
        if value.shape[checked_axis(axis, value.ndim)] != count:
            _unpack_dims(value.shape, axis, count)
        return slices(value)

    return kernel


def _splitter(axis: int, sizes: Sequence[Any]) -> Callable[[Array], Sequence[Array]]:
    before, bounds = (WHOLE,) * axis, pairwise(accumulate(sizes, initial=0))
    return _getter([(*before, slice(start, end)) for start, end in bounds])


def _piece_shapes(
    dims: Dims | None, axis: int | None, count: int, sizes: Callable[[Dim], Sequence[Dim]]
) -> list[ShapeLike]:
    if dims is None or axis is None:
        return [of_rank(None if dims is None else len(dims))] * count
    axis = checked_axis(axis, len(dims))
    return [(*dims[:axis], size, *dims[axis + 1 :]) for size in sizes(dims[axis])]


def _static_axis(env: KernelEnv, value: int, axis: int) -> tuple[int, int] | None:
    """The axis to cut and its size, if both are statically known."""
    dims, constant = env.shape(value).dims, env.constant(axis)
    if dims is None or constant is None:
        return None
    number = checked_axis(as_scalar("axis", constant), len(dims))
    return None if (size := dims[number]) is None else (number, size)


def _equal_sizes(size: Dim, count: int) -> list[Dim]:
    if size is not None and size % count:
        raise InvalidArgumentError(f"an axis of size {size} does not split into {count} equally")
    return [None if size is None else size // count] * count


def _split_shapes(context: ShapeContext) -> list[ShapeLike]:
    with_rank("axis", context.shape(0), 0)
    axis, count = known_scalar(context, 0, "axis"), context.attrs["num_split"]
    return _piece_shapes(context.shape(1).dims, axis, count, lambda size: _equal_sizes(size, count))


@op(
    "Split(axis: int32, value: T) -> output: num_split * T",
    attrs={"num_split": IntAttr(minimum=1), "T": ANY_DATA},
    shape=_split_shapes,
)
def split(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A value cut along an axis into `num_split` pieces of equal size."""
    count = attrs.get_int("num_split")
    if static := _static_axis(env, 1, 0):
        pieces = _splitter(static[0], _equal_sizes(static[1], count))
        return lambda axis, value: pieces(value)

    def kernel(axis: Array, value: Array) -> Sequence[Array]:
        number = checked_axis(as_int("axis", axis), value.ndim)
        step, extra = divmod(value.shape[number], count)
        if extra:
            _equal_sizes(value.shape[number], count)
        before = (WHOLE,) * number
        return [value[(*before, slice(i * step, i * step + step))] for i in range(count)]

    return kernel


def _given_sizes(size: Dim, given: Sequence[Dim], count: int) -> list[Dim]:
    if len(given) != count:
        raise InvalidArgumentError(f"num_split is {count}, but size_splits is {given}")
    if given.count(-1) > 1 or any(entry is not None and entry < -1 for entry in given):
        message = f"size_splits may have one -1 and no other negative size, got {given}"
        raise InvalidArgumentError(message)
    used = total(entry for entry in given if entry != -1)
    left = None if size is None or used is None else size - used
    if left and (left < 0 or -1 not in given):
        raise InvalidArgumentError(f"size_splits {given} do not add up to the axis's size, {size}")
    return [left if entry == -1 else entry for entry in given]


def _split_v_shapes(context: ShapeContext) -> list[ShapeLike]:
    count, axis = context.attrs["num_split"], known_scalar(context, 2, "axis")
    (length,) = with_rank("size_splits", context.shape(1), 1)
    if length is not None and length != count:
        raise InvalidArgumentError(f"num_split is {count}, but size_splits is of length {length}")
    entries = known_ints(context, 1, "size_splits", per_axis=False)
    given = [None] * count if entries is None else entries
    dims = context.shape(0).dims
    return _piece_shapes(dims, axis, count, lambda size: _given_sizes(size, given, count))


@op(
    "SplitV(value: T, size_splits: Tlen, axis: int32) -> output: num_split * T",
    attrs={
        "num_split": IntAttr(minimum=1),
        "T": ANY_DATA,
        "Tlen": TypeAttr(INDEX | {int8}, default=int64),
    },
    shape=_split_v_shapes,
)
def split_v(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A value cut along an axis into pieces of the given sizes. One may be -1, for the rest."""
    count, constant = attrs.get_int("num_split"), constant_ints(env, 1, "size_splits")
    if constant is not None and (static := _static_axis(env, 0, 2)):
        pieces = _splitter(static[0], _given_sizes(static[1], constant, count))
        return lambda value, size_splits, axis: pieces(value)

    def kernel(value: Array, size_splits: Array, axis: Array) -> Sequence[Array]:
        number = checked_axis(as_scalar("axis", axis), value.ndim)
        sizes = _given_sizes(value.shape[number], as_ints("size_splits", size_splits), count)
        return _splitter(number, sizes)(value)

    return kernel
