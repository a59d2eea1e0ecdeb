"""Ops that sort values into bins."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, FloatAttr, ListAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, REAL, Array, float16, float32, float64
from ...graphs.types.shapes import UNKNOWN, ShapeLike
from ..common.checks import as_int, greatest, least
from ..common.shape_rules import unchanged_shape, with_rank
from . import op

# For many values, a pass for each of a few boundaries beats a binary search for each value.
_FEW_BOUNDARIES, _MANY_VALUES = 48, 4096


@op(
    "Bucketize(input: T) -> output: int32",
    attrs={"T": TypeAttr(INDEX | {float32, float64}), "boundaries": ListAttr(FloatAttr())},
    shape=unchanged_shape,
    fresh=True,
)
def bucketize(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """For each value, how many of the sorted `boundaries` are at or below it.

    The boundaries are float32, and integers are compared with them as float32.
    """
    compared = np.float64 if attrs["T"] is float64 else np.float32
    boundaries: Array = np.array(attrs["boundaries"], compared)
    for i in np.flatnonzero(~(boundaries[:-1] <= boundaries[1:]))[:1]:
        pair = f"{boundaries[i]} comes before {boundaries[i + 1]}"
        raise InvalidArgumentError(f"boundaries must be sorted, but {pair}")
    few = len(boundaries) <= _FEW_BOUNDARIES

    def kernel(values: Array) -> Array:
        values = values.astype(compared, copy=False)
        if not (few and values.size >= _MANY_VALUES):
            return boundaries.searchsorted(values, "right").astype(np.int32)
        buckets = np.full(values.shape, len(boundaries), np.uint8)
        for boundary in boundaries:
            buckets -= (values < boundary).view(np.uint8)
        return buckets.astype(np.int32)

    return kernel


def _checked_size(size: Array) -> int:
    bins = as_int("size", size)
    if bins < 0:
        raise InvalidArgumentError(f"size cannot be negative, got {bins}")
    return bins


def _bincount_shape(context: ShapeContext) -> ShapeLike:
    dims, size = context.shape(0).dims, context.value(1)
    with_rank("size", context.shape(1), 0)
    if dims is None:
        return UNKNOWN
    return (*dims[:-1], None if size is None else _checked_size(size))


@op(
    "DenseBincount(input: Tidx, size: Tidx, weights: T) -> output: T",
    attrs={"Tidx": TypeAttr(INDEX), "T": TypeAttr(REAL), "binary_output": BoolAttr(False)},
    shape=_bincount_shape,
    fresh=True,
)
def dense_bincount(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Count each value below `size` in a vector, or in each row of a matrix.

    Unless `weights` is empty, it has the input's shape and is summed in place of the counts.
    `binary_output` gives 1 for each value that occurs.
    """
    dtype, binary = attrs.get_type("T").dtype, attrs.get_bool("binary_output")
    total = np.dtype(np.float32) if attrs["T"] is float16 else dtype

    def kernel(values: Array, size: Array, weights: Array) -> Array:
        bins = _checked_size(size)
        _check_bincount(values, weights)
        out = np.zeros((*values.shape[:-1], bins), total)
        cells, weighted = values.ravel(), weights.size > 0
        if values.ndim == 2:
            cells = (values + np.arange(len(values))[:, None] * bins).ravel()
        weights = weights.ravel()
        if values.size and greatest(values) >= bins:
            kept = values.ravel() < bins
            cells, weights = cells[kept], weights[kept] if weighted else weights
        if binary:
            out.ravel()[cells] = 1
        elif weighted:
            np.add.at(out.ravel(), cells, weights.astype(total, copy=False))
        else:
            out.ravel()[:] = np.bincount(cells, minlength=out.size)
        return out.astype(dtype, copy=False)

    return kernel


def _check_bincount(values: Array, weights: Array) -> None:
    if values.ndim > 2:
        raise InvalidArgumentError(f"input must have rank 2 or less, got {list(values.shape)}")
    if weights.size and weights.shape != values.shape:
        shapes = f"{list(values.shape)}, got {list(weights.shape)}"
        raise InvalidArgumentError(f"weights must be empty or have the input's shape {shapes}")
    if values.size and least(values) < 0:
        where = np.argwhere(values < 0)[0].tolist()
        raise InvalidArgumentError(f"input{where or ''} = {values[tuple(where)]} is negative")
