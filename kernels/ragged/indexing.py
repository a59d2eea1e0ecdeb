"""The ops that indexing, slicing and repeating of rows come down to."""

from __future__ import annotations

import math

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, Array, float32, float64, int32
from ...graphs.types.shapes import UNKNOWN, Dim, Dims, ShapeLike
from ..common.arrays import as_splits_type
from ..common.checks import require_in_range
from ..common.shape_rules import merge_dims, with_min_rank
from ..common.type_attrs import ANY_DATA, ANY_INDEX
from . import op
from ._rows import rows_of_lengths
from .common import SPLITS, check_levels, splits_of_lengths


def _gather_shape(context: ShapeContext) -> list[ShapeLike]:
    values = with_min_rank("params_dense_values", context.shapes[-2], 1)
    levels: list[ShapeLike] = [(None,)] * context.attrs["OUTPUT_RAGGED_RANK"]
    return [*levels, UNKNOWN if values is None else (None, *values[1:])]


@op(
    "RaggedGather(params_nested_splits: PARAMS_RAGGED_RANK * Tsplits,"
    " params_dense_values: Tvalues, indices: Tindices)"
    " -> output_nested_splits: OUTPUT_RAGGED_RANK * Tsplits, output_dense_values: Tvalues",
    attrs={
        "Tvalues": ANY_DATA,
        "Tindices": ANY_INDEX,
        "Tsplits": SPLITS,
        "PARAMS_RAGGED_RANK": IntAttr(minimum=1),
        "OUTPUT_RAGGED_RANK": IntAttr(minimum=0),
    },
    shape=_gather_shape,
    fresh=True,
)
def ragged_gather(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The rows of a ragged tensor at `indices`, whose dimensions replace its first.

    `OUTPUT_RAGGED_RANK` is the tensor's ragged rank, plus the rank of `indices`, minus 1.
    """
    dtype = attrs["Tsplits"]
    rank = attrs["OUTPUT_RAGGED_RANK"] - attrs["PARAMS_RAGGED_RANK"] + 1

    def kernel(*inputs: Array) -> list[Array]:
        *levels, values, indices = inputs
        merge_dims("the rank of indices and the one that the attrs imply", indices.ndim, rank)
        check_levels("params_nested_splits", levels, values)
        require_in_range("indices", indices, len(levels[0]) - 1)
        sizes, picked = indices.shape, indices.ravel()
        nested = [np.arange(math.prod(sizes[:dim]) + 1) * sizes[dim] for dim in range(1, rank)]
        for splits in levels:
            starts = splits.take(picked)
            lengths = splits[1:].take(picked) - starts
            new = splits_of_lengths(lengths)
            picked = (starts - new[:-1]).repeat(lengths)
            picked += np.arange(len(picked))
            nested.append(new)
        # A scalar index takes one row, which needs no splits around it.
        kept = nested if rank else nested[1:]
        return [*(as_splits_type(splits, dtype) for splits in kept), values.take(picked, 0)]

    return kernel


def _range_count(shapes: list[Dims]) -> Dim:
    """The number of ranges, from the shapes of the starts, limits and deltas."""
    count = None if any(shapes) else 1
    for name, dims in zip(("starts", "limits", "deltas"), shapes, strict=True):
        if len(dims) > 1:
            raise InvalidArgumentError(f"{name} must have rank 0 or 1, got shape {list(dims)}")
        if dims:
            count = merge_dims("the lengths of starts, limits and deltas", count, dims[0])
    return count


def _range_shape(context: ShapeContext) -> list[Dims]:
    count = _range_count([(None,) if s.dims is None else s.dims for s in context.shapes])
    return [(None if count is None else count + 1,), (None,)]


def _range_lengths(starts: Array, limits: Array, deltas: Array) -> Array:
    if not deltas.all():
        raise InvalidArgumentError("deltas cannot be 0")
    if starts.dtype.kind == "f":
        lengths: Array = np.maximum(np.ceil((limits - starts) / deltas), 0)
    else:
        # As unsigned numbers, the distance and the step cannot overflow.
        rising = deltas > 0
        low, high = np.where(rising, starts, limits), np.where(rising, limits, starts)
        distance = high.astype(np.uint64) - low.astype(np.uint64)
        step = np.abs(deltas, dtype=np.int64).astype(np.uint64)
        lengths = np.where(high > low, (distance - 1) // step + 1, 0)
    total = lengths.sum(dtype=np.float64)
    if not total < 2**62:
        raise InvalidArgumentError(f"the ranges cannot have {total:g} values")
    return lengths.astype(np.int64).reshape(-1)


@op(
    "RaggedRange(starts: T, limits: T, deltas: T) -> rt_nested_splits: Tsplits, rt_dense_values: T",
    attrs={"T": TypeAttr(INDEX | {float32, float64}, default=int32), "Tsplits": SPLITS},
    shape=_range_shape,
    fresh=True,
)
def ragged_range(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A row for each range from a start up to its limit. A scalar input serves every row."""
    dtype = attrs["Tsplits"]

    def kernel(starts: Array, limits: Array, deltas: Array) -> tuple[Array, Array]:
        _range_count([starts.shape, limits.shape, deltas.shape])
        lengths = _range_lengths(starts, limits, deltas)
        splits = as_splits_type(splits_of_lengths(lengths), dtype)
        steps = np.arange(splits[-1]) - splits[:-1].repeat(lengths)
        values = steps.astype(starts.dtype, copy=False)
        values *= deltas.repeat(lengths) if deltas.ndim else deltas
        values += starts.repeat(lengths) if starts.ndim else starts
        return splits, values

    return kernel


@op(
    "_RowIds(lengths: T) -> rows: int64",
    attrs={"T": TypeAttr(INDEX)},
    shape=lambda context: (None,),
    fresh=True,
)
def row_ids_of_lengths(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The row of each item, for rows of these lengths. A negative length counts as 0."""
    return rows_of_lengths
