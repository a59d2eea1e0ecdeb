"""Ops that cut a sparse tensor into boxes, or join several along a dimension."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import IntAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import Dims
from ..common.checks import as_int, as_ints, checked_axis
from ..common.shape_rules import merge_dims
from ..common.type_attrs import ANY_DATA
from . import op
from .common import checked_sizes, dense_sizes, entry_dims, in_order

_OUTPUTS = "output_indices: {0}int64, output_values: {0}T, output_shape: {0}int64"


def _box(
    indices: Array, values: Array, sizes: list[int], start: list[int], box: list[int]
) -> tuple[Array, Array, Array]:
    """The entries in the box that has its corner at `start`, in the order that they had."""
    inside = np.ones(len(indices), bool)
    for column, size, low, length in zip(indices.T, sizes, start, box, strict=True):
        if length < size:
            inside &= (column >= low) & (column < low + length)
    moved = indices.compress(inside, 0)
    if any(start):
        moved -= start
    return moved, values.compress(inside), np.array(box, np.int64)


def _slice_shape(context: ShapeContext) -> list[Dims]:
    _, rank = entry_dims("", context.shapes)
    return [(None, rank), (None,), (rank,)]


@op(
    "SparseSlice(indices: int64, values: T, shape: int64, start: int64, size: int64)"
    f" -> {_OUTPUTS.format('')}",
    attrs={"T": ANY_DATA},
    shape=_slice_shape,
    fresh=True,
)
def sparse_slice(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The entries in a box of `size` from `start`. The box is cut off where the tensor ends."""

    def kernel(
        indices: Array, values: Array, shape: Array, start: Array, size: Array
    ) -> tuple[Array, ...]:
        sizes = checked_sizes("", indices, values, shape)
        corner, wanted = as_ints("start", start), as_ints("size", size)
        if not len(corner) == len(wanted) == len(sizes) or min(corner + wanted, default=0) < 0:
            raise InvalidArgumentError(
                f"start and size must each be {len(sizes)} numbers that are not negative, got "
                f"{corner} and {wanted}"
            )
        box = [max(min(n, end - low), 0) for n, end, low in zip(wanted, sizes, corner, strict=True)]
        return _box(indices, values, sizes, corner, box)

    return kernel


def _split_shape(context: ShapeContext) -> list[Dims]:
    _, rank = entry_dims("", context.shapes[1:])
    shapes: list[Dims] = [(None, rank), (None,), (rank,)]
    return [dims for dims in shapes for _ in range(context.attrs["num_split"])]


@op(
    "SparseSplit(split_dim: int64, indices: int64, values: T, shape: int64)"
    f" -> {_OUTPUTS.format('num_split * ')}",
    attrs={"num_split": IntAttr(minimum=1), "T": ANY_DATA},
    shape=_split_shape,
    fresh=True,
)
def sparse_split(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Cut a sparse tensor into parts along a dimension. The first ones take any remainder."""
    count = attrs["num_split"]

    def kernel(split_dim: Array, indices: Array, values: Array, shape: Array) -> list[Array]:
        sizes = checked_sizes("", indices, values, shape)
        dim = checked_axis(as_int("split_dim", split_dim), len(sizes), "split_dim")
        if count > sizes[dim]:
            raise InvalidArgumentError(f"cannot cut a size of {sizes[dim]} into {count} parts")
        length, longer = divmod(sizes[dim], count)
        start, box, parts = [0] * len(sizes), sizes.copy(), []
        for part in range(count):
            box[dim] = length + (part < longer)
            parts.append(_box(indices, values, sizes, start, box))
            start[dim] += box[dim]
        return [part[output] for output in range(3) for part in parts]

    return kernel


def _concat_shape(context: ShapeContext) -> list[Dims]:
    count, shapes = context.attrs["N"], context.shapes
    total: int | None = 0
    rank = None
    for part in range(count):
        entries, own = entry_dims("", shapes[part::count])
        total = None if total is None or entries is None else total + entries
        rank = merge_dims("the ranks of the tensors", rank, own)
    return [(total, rank), (total,), (rank,)]


@op(
    f"SparseConcat(indices: N * int64, values: N * T, shapes: N * int64) -> {_OUTPUTS.format('')}",
    attrs={"concat_dim": IntAttr(), "N": IntAttr(minimum=2), "T": ANY_DATA},
    shape=_concat_shape,
    fresh=True,
)
def sparse_concat(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Join sparse tensors along a dimension. The result is in row-major order."""
    count, axis = attrs["N"], attrs["concat_dim"]

    def kernel(*inputs: Array) -> tuple[Array, ...]:
        shapes = [dense_sizes("", *inputs[part::count]) for part in range(count)]
        first = shapes[0]
        dim = checked_axis(axis, len(first), "concat_dim")
        for sizes in shapes:
            if len(sizes) != len(first) or [*sizes[:dim], first[dim], *sizes[dim + 1 :]] != first:
                pair = f"{first} and {sizes}"
                raise InvalidArgumentError(f"the shapes {pair} may differ only in dimension {dim}")
        indices = np.concatenate(inputs[:count])
        done = offset = 0
        for part, sizes in zip(inputs, shapes, strict=False):
            indices[done : done + len(part), dim] += offset
            done, offset = done + len(part), offset + sizes[dim]
        shape = np.array([*first[:dim], offset, *first[dim + 1 :]], np.int64)
        return *in_order(indices, np.concatenate(inputs[count : 2 * count])), shape

    return kernel
