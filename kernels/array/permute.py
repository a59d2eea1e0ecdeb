"""Ops that reverse the start of each sequence, and ops that convert positions."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, Array, int64
from ...graphs.types.shapes import Dim, Dims, ShapeLike
from ..common.checks import as_ints, checked_axis, require_in_range, require_rank
from ..common.shape_rules import merge_dims, with_rank
from ..common.type_attrs import ANY_DATA, INDEX_32
from . import op


def _sequence_axes(dims: Dims, count: Dim, attrs: AttrSlice) -> tuple[int, int]:
    """The batch axis and the time axis, of an input that must hold `count` sequences."""
    batch, time = (checked_axis(attrs[name], len(dims), name) for name in ("batch_dim", "seq_dim"))
    if batch == time:
        raise InvalidArgumentError(f"batch_dim and seq_dim are both {batch}")
    merge_dims("the size of axis batch_dim and the length of seq_lengths", dims[batch], count)
    return batch, time


def _reverse_sequence_shape(context: ShapeContext) -> ShapeLike:
    (count,) = with_rank("seq_lengths", context.shape(1), 1)
    if (dims := context.shape(0).dims) is not None:
        _sequence_axes(dims, count, context.attrs)
    return dims


@op(
    "ReverseSequence(input: T, seq_lengths: Tlen) -> output: T",
    attrs={
        "seq_dim": IntAttr(minimum=0),
        "batch_dim": IntAttr(default=0, minimum=0),
        "T": ANY_DATA,
        "Tlen": TypeAttr(INDEX, default=int64),
    },
    shape=_reverse_sequence_shape,
    fresh=True,
)
def reverse_sequence(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input with the first `seq_lengths[i]` steps of sequence `i` in reverse order."""

    def kernel(value: Array, seq_lengths: Array) -> Array:
        require_rank("seq_lengths", seq_lengths, 1)
        batch, time = _sequence_axes(value.shape, len(seq_lengths), attrs)
        require_in_range("seq_lengths", seq_lengths, value.shape[time] + 1)
        if not value.size:
            return value.copy()
        steps, lengths = np.arange(value.shape[time]), seq_lengths[:, None]
        key = (
            np.arange(len(lengths))[:, None],
            np.where(steps < lengths, lengths - 1 - steps, steps),
        )
        if time < batch:
            key = key[1].T, key[0].T
        axes = sorted((batch, time))
        return np.moveaxis(np.moveaxis(value, axes, (0, 1))[key], (0, 1), axes)

    return kernel


@op(
    "InvertPermutation(x: T) -> y: T",
    attrs={"T": INDEX_32},
    shape=lambda context: with_rank("x", context.shape(0), 1),
    fresh=True,
)
def invert_permutation(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The permutation `y` for which `y[x[i]]` is `i`."""

    def kernel(x: Array) -> Array:
        require_rank("x", x, 1)
        require_in_range("x", x, len(x))
        out = np.full(len(x), -1, x.dtype)
        out[x] = np.arange(len(x))
        if (out < 0).any():
            raise InvalidArgumentError(f"x holds {np.bincount(x).argmax()} more than once")
        return out

    return kernel


def _unraveled_dims(indices: Dims | None, rank: Dim) -> Any:
    if indices is not None and len(indices) > 1:
        message = f"indices must be a scalar or a vector, got shape {list(indices)}"
        raise InvalidArgumentError(message)
    return None if indices is None else (rank, *indices)


@op(
    "UnravelIndex(indices: Tidx, dims: Tidx) -> output: Tidx",
    attrs={"Tidx": INDEX_32},
    shape=lambda c: _unraveled_dims(c.shape(0).dims, *with_rank("dims", c.shape(1), 1)),
    fresh=True,
)
def unravel_index(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The coordinates of flat indices into a tensor of shape `dims`, with a row for each axis."""

    def kernel(indices: Array, dims: Array) -> Array:
        sizes = as_ints("dims", dims)
        shape = _unraveled_dims(indices.shape, len(sizes))
        if min(sizes, default=1) < 1:
            raise InvalidArgumentError(f"dims must be positive, got {sizes}")
        require_in_range("indices", indices, math.prod(sizes))
        out = np.empty(shape, indices.dtype)
        for axis in reversed(range(len(sizes))):
            indices, out[axis] = np.divmod(indices, sizes[axis])
        return out

    return kernel
