"""Counts of integers that come from a sparse tensor, or go into one."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import UNKNOWN, Dim, Dims, ShapeLike
from ..common.checks import greatest
from ..common.shape_rules import shape_from_input
from ..common.type_attrs import ANY_INDEX
from ..segment.bincount import (
    BINCOUNT_ATTRS,
    WEIGHT,
    bin_count,
    count,
    given_weights,
    known_bin_count,
    refuse_negative,
)
from . import op
from .common import checked_sizes, entry_dims, group_starts, sort_entries

COUNT_OUTPUTS = "output_indices: int64, output_values: output_type, output_dense_shape: int64"
COUNT_ATTRS = {
    "T": ANY_INDEX,
    "minlength": IntAttr(-1, minimum=-1),
    "maxlength": IntAttr(-1, minimum=-1),
    "binary_output": BoolAttr(),
    "output_type": WEIGHT,
}


def _require_rows(name: str, rank: Dim) -> None:
    if rank not in (None, 1, 2):
        raise InvalidArgumentError(f"{name} must have rank 1 or 2, got rank {rank}")


def _bincount_shape(context: ShapeContext) -> ShapeLike:
    _require_rows("the sparse tensor", entry_dims("", context.shapes)[1])
    dims, bins = shape_from_input(context, 2, "dense_shape").dims, known_bin_count(context, 3)
    return UNKNOWN if dims is None else (*dims[:-1], bins)


@op(
    "SparseBincount(indices: int64, values: Tidx, dense_shape: int64, size: Tidx, weights: T)"
    " -> output: T",
    attrs=BINCOUNT_ATTRS,
    shape=_bincount_shape,
    fresh=True,
)
def sparse_bincount(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As DenseBincount, for the stored values of a sparse vector or matrix."""
    binary, threads = attrs["binary_output"], env.threads

    def kernel(indices: Array, values: Array, shape: Array, size: Array, weights: Array) -> Array:
        sizes = checked_sizes("", indices, values, shape)
        _require_rows("the sparse tensor", len(sizes))
        rows = indices[:, 0] if len(sizes) == 2 else None
        dims = [*sizes[:-1], bin_count(size)]
        return count("values", values, dims, weights, binary, threads, rows=rows)

    return kernel


def sparse_counter(attrs: AttrSlice) -> Callable[..., tuple[Array, Array, Array]]:
    """What the CountSparseOutput ops do once they know each value's row. A vector has no rows."""
    shortest, limit, binary = attrs["minlength"], attrs["maxlength"], attrs["binary_output"]

    def counter(
        values: Array, weights: Array, rows: Array | None, outer: list[int]
    ) -> tuple[Array, Array, Array]:
        addends = given_weights("values", values, weights)
        refuse_negative("values", values)
        keys = np.empty((values.size, len(outer) + 1), np.int64)
        keys[:, -1] = values.ravel()
        if rows is not None:
            keys[:, 0] = rows
        largest = greatest(values) if values.size else 0
        if 0 <= limit <= largest:
            kept = values < limit
            keys, addends = keys[kept.ravel()], None if addends is None else addends[kept]
        keys, order = sort_entries(keys)
        bounds = group_starts("", keys, range(keys.shape[1]))
        starts = bounds[:-1]
        if binary:
            counts = np.ones(len(starts), weights.dtype)
        elif addends is None:
            counts = (bounds[1:] - starts).astype(weights.dtype, copy=False)
        else:
            addends = addends.ravel() if order is None else addends.take(order)
            counts = np.add.reduceat(addends, starts, dtype=weights.dtype)
        bins = limit if limit >= 0 else max(largest + 1, shortest)
        return keys.take(starts, 0), counts, np.array([*outer, bins], np.int64)

    return counter


def _count_shapes(name: str, rank: Dim) -> list[Dims]:
    _require_rows(name, rank)
    return [(None, rank), (None,), (rank,)]


@op(
    f"DenseCountSparseOutput(values: T, weights: output_type) -> {COUNT_OUTPUTS}",
    attrs=COUNT_ATTRS,
    shape=lambda context: _count_shapes("values", context.shape(0).rank),
    fresh=True,
)
def dense_count_sparse_output(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Count each value in a vector, or in each row of a matrix, into an ordered sparse tensor.

    There are `maxlength` bins, or if that is -1, enough for every value and at least `minlength`.
    `weights` and `binary_output` are as in DenseBincount.
    """
    counter = sparse_counter(attrs)

    def kernel(values: Array, weights: Array) -> tuple[Array, ...]:
        _require_rows("values", values.ndim)
        if values.ndim == 1:
            return counter(values, weights, None, [])
        height, width = values.shape
        return counter(values, weights, np.arange(height if width else 0).repeat(width), [height])

    return kernel


@op(
    "SparseCountSparseOutput(indices: int64, values: T, dense_shape: int64, weights: output_type)"
    f" -> {COUNT_OUTPUTS}",
    attrs=COUNT_ATTRS,
    shape=lambda context: _count_shapes("the sparse tensor", entry_dims("", context.shapes)[1]),
    fresh=True,
)
def sparse_count_sparse_output(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As DenseCountSparseOutput, for the stored values of a sparse vector or matrix."""
    counter = sparse_counter(attrs)

    def kernel(indices: Array, values: Array, shape: Array, weights: Array) -> tuple[Array, ...]:
        sizes = checked_sizes("", indices, values, shape)
        _require_rows("the sparse tensor", len(sizes))
        return counter(values, weights, indices[:, 0] if len(sizes) == 2 else None, sizes[:-1])

    return kernel
