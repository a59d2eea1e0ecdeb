"""Ops that grow a tensor: by a border, by repeating it, or by broadcasting it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import StringAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import UNKNOWN, Dim, ShapeLike, TensorShape
from ..common.arrays import filled, zeros
from ..common.checks import as_ints, require_rank
from ..common.shape_cache import cached_by_shape
from ..common.shape_rules import broadcast, shape_from_input, with_rank
from ..common.type_attrs import ANY_DATA, INDEX_32
from . import op
from .common import (
    WHOLE,
    keeps_shape,
    known_ints,
    of_rank,
    product,
    require_one_per_axis,
    require_sizes,
    total,
)

Pairs = Sequence[Sequence[Any]]


def _require_pairs(name: str, shape: TensorShape) -> None:
    if not shape.is_compatible_with((None, 2)):
        raise InvalidArgumentError(f"{name} must have shape [n, 2], got {shape}")


def as_pairs(name: str, table: Array) -> Pairs:
    """The sizes before and after each axis."""
    if table.shape[1:] != (2,):
        _require_pairs(name, TensorShape(table.shape))
    pairs: Pairs = table.tolist()
    for before, after in pairs:
        if before < 0 or after < 0:
            raise InvalidArgumentError(f"{name} cannot be negative, got {pairs}")
    return pairs


def known_pairs(context: ShapeContext, index: int, name: str) -> Pairs | None:
    _require_pairs(name, context.shape(index))
    table = context.partial(index)
    if table is None:
        return None
    require_sizes(name, table.ravel().tolist())
    return list(table.tolist())


def interior(pairs: Pairs) -> tuple[Any, ...]:
    """The index that selects the original array within one that is padded by `pairs`."""
    return (*[slice(before, -after or None) for before, after in pairs], ...)


def _padded_shape(value: Array, pairs: Pairs) -> list[int]:
    require_one_per_axis("paddings", pairs, value.shape)
    return [size + a + b for size, (a, b) in zip(value.shape, pairs, strict=True)]


def _paddings_reader(env: KernelEnv) -> Callable[[Array], tuple[Pairs, tuple[Any, ...]]]:
    """A function from the `paddings` input to its pairs, and the index of what they surround."""

    def read(paddings: Array) -> tuple[Pairs, tuple[Any, ...]]:
        pairs = as_pairs("paddings", paddings)
        return pairs, interior(pairs)

    constant = env.constant(1)
    if constant is None:
        return read
    fixed = read(constant)
    return lambda paddings: fixed


def _pad_shape(context: ShapeContext) -> ShapeLike:
    shape, pairs = context.shape(0), known_pairs(context, 1, "paddings")
    if len(context.inputs) > 2:
        with_rank("constant_values", context.shape(2), 0)
    if pairs is None:
        return of_rank(shape.rank)
    dims = shape.dims if shape.dims is not None else (None,) * len(pairs)
    require_one_per_axis("paddings", pairs, dims)
    return [total((size, *pair)) for size, pair in zip(dims, pairs, strict=True)]


_PAD_ATTRS = {"T": ANY_DATA, "Tpaddings": INDEX_32}


@op(
    "Pad(input: T, paddings: Tpaddings) -> output: T",
    attrs=_PAD_ATTRS,
    shape=_pad_shape,
    fresh=True,
)
def pad(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input in a border of zeros. `paddings[i]` is its width before and after axis `i`."""
    read = _paddings_reader(env)

    def kernel(value: Array, paddings: Array) -> Array:
        pairs, interior = read(paddings)
        out = zeros(_padded_shape(value, pairs), value.dtype)
        out[interior] = value
        return out

    return kernel


@op(
    "PadV2(input: T, paddings: Tpaddings, constant_values: T) -> output: T",
    attrs=_PAD_ATTRS,
    shape=_pad_shape,
    fresh=True,
)
def pad_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input in a border of one value. `paddings[i]` is its width before and after axis `i`."""
    read = _paddings_reader(env)

    def kernel(value: Array, paddings: Array, constant_values: Array) -> Array:
        require_rank("constant_values", constant_values, 0)
        pairs, interior = read(paddings)
        out = filled(_padded_shape(value, pairs), constant_values)
        out[interior] = value
        return out

    return kernel


@op(
    "MirrorPad(input: T, paddings: Tpaddings) -> output: T",
    attrs={**_PAD_ATTRS, "mode": StringAttr(choices=("REFLECT", "SYMMETRIC"))},
    shape=_pad_shape,
    fresh=True,
)
def mirror_pad(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input in a border that mirrors it. SYMMETRIC repeats the edge, and REFLECT does not."""
    read, mode = _paddings_reader(env), attrs.get_string("mode")
    skip = int(mode == "REFLECT")

    def kernel(value: Array, paddings: Array) -> Array:
        pairs, interior = read(paddings)
        shape = _padded_shape(value, pairs)
        if any(max(pair) > max(n - skip, 0) for n, pair in zip(value.shape, pairs, strict=True)):
            message = f"paddings {pairs} are too wide for shape {list(value.shape)} in mode {mode}"
            raise InvalidArgumentError(message)
        out = np.empty(shape, value.dtype)
        out[interior] = value
        for axis, (before, after) in enumerate(pairs):
            if before or after:
                # Earlier axes have their borders by now, so this fills the corners too.
                part = out[(WHOLE,) * (axis + 1) + interior[axis + 1 :]].swapaxes(0, axis)
                end = len(part) - after
                part[:before] = part[before + skip : 2 * before + skip][::-1]
                part[end:] = part[end - skip - after : end - skip][::-1]
        return out

    return kernel


def _tile_shape(context: ShapeContext) -> ShapeLike:
    shape, multiples = context.shape(0), known_ints(context, 1, "multiples")
    if multiples is None:
        return of_rank(shape.rank)
    dims = shape.dims if shape.dims is not None else (None,) * len(multiples)
    require_one_per_axis("multiples", multiples, dims)
    require_sizes("multiples", multiples)
    return [product(pair) for pair in zip(dims, multiples, strict=True)]


@op(
    "Tile(input: T, multiples: Tmultiples) -> output: T",
    attrs={"T": ANY_DATA, "Tmultiples": INDEX_32},
    shape=_tile_shape,
    fresh=True,
    identity=keeps_shape(_tile_shape),
)
def tile(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input repeated `multiples[i]` times along each axis `i`."""

    @cached_by_shape
    def lay_out(dims: tuple[int, ...], multiples: Array) -> tuple[list[int], Pairs | None]:
        counts = as_ints("multiples", multiples)
        require_one_per_axis("multiples", counts, dims)
        require_sizes("multiples", counts)
        shape = [size * count for size, count in zip(dims, counts, strict=True)]
        if not 0 < math.prod(shape) < 2**60:
            # Either there is nothing to copy, or NumPy refuses the size.
            return shape, None
        repeats = [(math.prod(dims[:axis]), n) for axis, n in enumerate(counts) if n > 1]
        return shape, repeats[::-1]

    def kernel(value: Array, multiples: Array) -> Array:
        shape, repeats = lay_out(value.shape, multiples)
        if not repeats:
            return np.empty(shape, value.dtype) if repeats is None else value.copy()
        for rows, count in repeats:
            value = value.reshape(rows, -1).repeat(count, 0)
        return value.reshape(shape)

    return kernel


def _broadcast_to(dims: Sequence[Dim], target: Sequence[Dim]) -> list[Dim]:
    result = list(target)
    fits = len(dims) <= len(target)
    for axis, size in enumerate(dims if fits else (), len(target) - len(dims)):
        if size is not None and size != 1:
            fits &= result[axis] in (size, None)
            result[axis] = size
    if not fits:
        raise InvalidArgumentError(f"shape {list(dims)} does not broadcast to {list(target)}")
    return result


def _broadcast_to_shape(context: ShapeContext) -> ShapeLike:
    target = shape_from_input(context, 1).dims
    return UNKNOWN if target is None else _broadcast_to(context.shape(0).dims or (), target)


@op(
    "BroadcastTo(input: T, shape: Tidx) -> output: T",
    attrs={"T": ANY_DATA, "Tidx": INDEX_32},
    shape=_broadcast_to_shape,
    fresh=True,
    identity=keeps_shape(_broadcast_to_shape),
)
def broadcast_to(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input repeated to fill a shape, by NumPy's rules of broadcasting."""

    def kernel(value: Array, shape: Array) -> Array:
        sizes = as_ints("shape", shape)
        try:
            # An assignment would also drop leading axes of size 1.
            if value.ndim <= len(sizes):
                return filled(sizes, value)
        except ValueError:
            require_sizes("shape", sizes)
        return filled(_broadcast_to(value.shape, sizes), value)  # type: ignore[arg-type]

    return kernel


def _broadcast_args_shape(context: ShapeContext) -> ShapeLike:
    (first,), (second,) = (with_rank(f"s{i}", context.shape(i), 1) for i in (0, 1))
    return [None if first is None or second is None else max(first, second)]


def _broadcast_args_value(context: ShapeContext) -> Any:
    first, second = (shape_from_input(context, i, f"s{i}").dims for i in (0, 1))
    if first is None or second is None:
        return None
    sizes = broadcast(TensorShape(first), TensorShape(second)).as_list()
    # A size that is still to be checked stays unknown, or the node and its check could be dropped.
    for dims in (first, second):
        for axis, size in enumerate(dims, -len(dims)):
            if size is None:
                sizes[axis] = None
    return sizes


@op(
    "BroadcastArgs(s0: T, s1: T) -> r0: T",
    attrs={"T": INDEX_32},
    shape=_broadcast_args_shape,
    known=_broadcast_args_value,
    fresh=True,
)
def broadcast_args(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The shape to which two shapes broadcast."""

    def kernel(s0: Array, s1: Array) -> Array:
        first, second = as_ints("s0", s0), as_ints("s1", s1)
        require_sizes("s0", first)
        require_sizes("s1", second)
        if first == second:
            return s0.copy()
        return np.array(broadcast(TensorShape(first), TensorShape(second)).dims, s0.dtype)

    return kernel
