"""Ops that regroup, add, drop, reorder or reverse axes. They give views where NumPy can."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, ListAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import UNKNOWN, Dim, ShapeLike
from ..common.checks import as_ints, checked_axis
from ..common.packing import MOVES, moving_refs
from ..common.type_attrs import ANY_DATA, INDEX_32
from . import op
from .common import (
    WHOLE,
    constant_ints,
    keeps_shape,
    known_ints,
    of_rank,
    product,
    propagate_known,
    require_one_per_axis,
)

_BACKWARDS = slice(None, None, -1)


def _reshape_dims(dims: Sequence[Dim] | None, sizes: Sequence[Any]) -> list[Any]:
    """The shape that a Reshape of `dims` to `sizes` gives, with any -1 resolved."""
    if sizes.count(-1) > 1 or any(size is not None and size < -1 for size in sizes):
        raise InvalidArgumentError(f"shape may have one -1 and no other negative size, got {sizes}")
    result = [None if size == -1 else size for size in sizes]
    if dims is None:
        return result
    count = product(dims)
    given = math.prod(size for size in result if size is not None)
    if -1 in sizes and None not in sizes and count is not None:
        if given:
            result[sizes.index(-1)] = count // given
        elif None not in dims:
            # Beside a zero, TensorFlow matches up the sizes that are not zero.
            left, right = (math.prod(filter(None, side)) for side in (dims, result))
            result[sizes.index(-1)] = left // right
    elif result.count(None) == 1 and given and count is not None:
        result[result.index(None)] = count // given
    wanted = product(result)
    if count is not None and wanted is not None and count != wanted:
        raise InvalidArgumentError(f"cannot reshape {list(dims)} ({count} elements) to {sizes}")
    return result


def _reshape_shape(context: ShapeContext) -> ShapeLike:
    rank = context.shape(1).rank
    if rank == 0:
        size = context.value(1)
        sizes = [None if size is None else size.item()]
    elif (entries := known_ints(context, 1, "shape")) is not None:
        sizes = entries
    else:
        return UNKNOWN
    return _reshape_dims(context.shape(0).dims, sizes)


@op(
    "Reshape(tensor: T, shape: Tshape) -> output: T",
    attrs={"T": ANY_DATA, "Tshape": INDEX_32},
    shape=_reshape_shape,
    known=propagate_known("Reshape"),
    reshapes=True,
    layout=True,
    identity=keeps_shape(_reshape_shape),
    **MOVES,
)
@moving_refs
def reshape(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The same elements in another shape. One size may be -1, which stands for what is left."""

    def checked(tensor: Array, shape: Array) -> Array:
        sizes = as_ints("shape", shape) if shape.ndim else [shape.item()]
        return tensor.reshape(_reshape_dims(tensor.shape, sizes))

    def kernel(tensor: Array, shape: Array) -> Array:
        sizes = shape.tolist()
        try:
            # NumPy would take any negative size for -1.
            if min(sizes) >= -1:
                return tensor.reshape(sizes)
        except (TypeError, ValueError):
            pass
        return checked(tensor, shape)

    constant = env.constant(1)
    if constant is None or constant.ndim != 1 or (constant < -1).any():
        return kernel
    fixed = tuple(constant.tolist())

    def specialized(tensor: Array, shape: Array) -> Array:
        try:
            return tensor.reshape(fixed)
        except ValueError:
            return checked(tensor, shape)

    return specialized


def _new_axis(axis: Array, rank: int) -> int:
    if axis.size != 1:
        raise InvalidArgumentError(f"axis must hold one number, got shape {list(axis.shape)}")
    number: int = axis.item()
    if not -rank - 1 <= number <= rank:
        raise InvalidArgumentError(f"axis {number} is out of range for a result of rank {rank + 1}")
    return number % (rank + 1)


def _expand_dims_shape(context: ShapeContext) -> ShapeLike:
    dims, axis = context.shape(0).dims, context.value(1)
    if dims is None:
        return UNKNOWN
    if axis is None:
        return of_rank(len(dims) + 1)
    place = _new_axis(axis, len(dims))
    return (*dims[:place], 1, *dims[place:])


@op(
    "ExpandDims(input: T, axis: Tdim) -> output: T",
    attrs={"T": ANY_DATA, "Tdim": INDEX_32},
    shape=_expand_dims_shape,
    known=propagate_known("ExpandDims"),
    reshapes=True,
    layout=True,
    **MOVES,
)
@moving_refs
def expand_dims(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input with a new axis of size 1, whose place in the result is `axis`."""
    rank, constant = env.shape(0).rank, env.constant(1)
    if rank is None or constant is None:
        return lambda value, axis: value[(WHOLE,) * _new_axis(axis, value.ndim) + (None,)]
    key = (WHOLE,) * _new_axis(constant, rank) + (None,)
    return lambda value, axis: value[key]


def _squeezed_axes(dims: Sequence[Dim], axes: Sequence[int]) -> tuple[int, ...]:
    chosen = {checked_axis(axis, len(dims)) for axis in axes}
    for axis in chosen:
        if dims[axis] not in (1, None):
            raise InvalidArgumentError(f"axis {axis} of shape {list(dims)} does not have size 1")
    return tuple(chosen)


def _squeeze_shape(context: ShapeContext) -> ShapeLike:
    dims, axes = context.shape(0).dims, context.attrs["squeeze_dims"]
    if dims is None or (not axes and None in dims):
        return UNKNOWN
    if not axes:
        return [size for size in dims if size != 1]
    dropped = _squeezed_axes(dims, axes)
    return [size for axis, size in enumerate(dims) if axis not in dropped]


@op(
    "Squeeze(input: T) -> output: T",
    attrs={"T": ANY_DATA, "squeeze_dims": ListAttr(IntAttr(), default=())},
    shape=_squeeze_shape,
    known=propagate_known("Squeeze"),
    reshapes=True,
    layout=True,
    identity=keeps_shape(_squeeze_shape),
    keywords={"squeeze_dims": "axis"},
    **MOVES,
)
@moving_refs
def squeeze(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input without the given axes of size 1, or without all such axes if none is given."""
    axes = attrs.get_list("squeeze_dims")
    if not axes:
        return lambda value: value.squeeze()

    def kernel(value: Array) -> Array:
        try:
            return value.squeeze(axes)
        except (ValueError, OverflowError):
            # NumPy also refuses an axis that is named twice, which TensorFlow allows.
            return value.squeeze(_squeezed_axes(value.shape, axes))

    return kernel


def _permute_dims(dims: Sequence[Dim], perm: Sequence[Dim]) -> list[Dim]:
    require_one_per_axis("perm", perm, dims)
    axes = [None if axis is None else checked_axis(axis, len(dims), "perm entry") for axis in perm]
    named = [axis for axis in axes if axis is not None]
    if len(set(named)) < len(named):
        raise InvalidArgumentError(f"perm {list(perm)} names an axis twice")
    return [None if axis is None else dims[axis] for axis in axes]


def _transpose_shape(context: ShapeContext) -> ShapeLike:
    shape, perm = context.shape(0), known_ints(context, 1, "perm")
    if perm is None:
        return of_rank(shape.rank)
    return _permute_dims(shape.dims if shape.dims is not None else [None] * len(perm), perm)


def _moves_no_axis(context: ShapeContext) -> bool:
    rank, perm = context.shape(0).rank, context.value(1)
    return rank is not None and perm is not None and perm.tolist() == [*range(rank)]


@op(
    "Transpose(x: T, perm: Tperm) -> y: T",
    attrs={"T": ANY_DATA, "Tperm": INDEX_32},
    shape=_transpose_shape,
    known=propagate_known("Transpose"),
    layout=True,
    identity=_moves_no_axis,
)
def transpose(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input with its axes reordered: axis `i` of the result is axis `perm[i]` of `x`."""
    dims, constant = env.shape(0).dims, constant_ints(env, 1, "perm")
    if dims is not None and constant is not None:
        _permute_dims(dims, constant)
        fixed = tuple(constant)
        return lambda x, perm: x.transpose(fixed)

    def kernel(x: Array, perm: Array) -> Array:
        axes = as_ints("perm", perm)
        # NumPy cuts each axis down to 32 bits before it checks it.
        if sorted(axes) != list(range(x.ndim)):
            _permute_dims(x.shape, axes)
        return x.transpose(axes)

    return kernel


@op(
    "ConjugateTranspose(x: T, perm: Tperm) -> y: T",
    attrs={"T": ANY_DATA, "Tperm": INDEX_32},
    shape=_transpose_shape,
    layout=True,
)
def conjugate_transpose(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As Transpose, and complex numbers are conjugated."""
    moved = transpose(attrs, env)
    return (lambda x, perm: np.conjugate(moved(x, perm))) if attrs["T"].is_complex else moved


def _reverse_key(rank: int, axes: Sequence[int]) -> tuple[Any, ...]:
    key = [WHOLE] * rank
    for axis in axes:
        if key[checked_axis(axis, rank)] is _BACKWARDS:
            raise InvalidArgumentError(f"axis {list(axes)} names an axis twice")
        key[axis] = _BACKWARDS
    return (*key, ...)


def _reverse_shape(context: ShapeContext) -> ShapeLike:
    shape, axes = context.shape(0), known_ints(context, 1, "axis")
    if shape.rank is not None and axes is not None:
        _reverse_key(shape.rank, [axis for axis in axes if axis is not None])
    return shape


@op(
    "ReverseV2(tensor: T, axis: Tidx) -> output: T",
    attrs={"Tidx": INDEX_32, "T": ANY_DATA},
    shape=_reverse_shape,
    known=propagate_known("ReverseV2"),
)
def reverse(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input in reverse order along each of the given axes."""
    rank, constant = env.shape(0).rank, constant_ints(env, 1, "axis")
    if rank is None or constant is None:
        return lambda tensor, axis: tensor[_reverse_key(tensor.ndim, as_ints("axis", axis))]
    key = _reverse_key(rank, constant)
    return lambda tensor, axis: tensor[key]
