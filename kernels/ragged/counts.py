"""Counts of the integers in each row of a ragged matrix."""

from __future__ import annotations

from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import Dims
from ..common.shape_rules import with_rank
from ..segment.bincount import BINCOUNT_ATTRS, bin_count, count, known_bin_count
from ..sparse.counts import COUNT_ATTRS, COUNT_OUTPUTS, sparse_counter
from . import op
from ._rows import longest_row
from .common import row_ids


def _bincount_shape(context: ShapeContext) -> Dims:
    (length,) = with_rank("splits", context.shape(0), 1)
    return (length - 1 if length else None, known_bin_count(context, 2))


@op(
    "RaggedBincount(splits: int64, values: Tidx, size: Tidx, weights: T) -> output: T",
    attrs=BINCOUNT_ATTRS,
    shape=_bincount_shape,
    fresh=True,
)
def ragged_bincount(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As DenseBincount, for each row of a ragged matrix."""
    binary, threads = attrs["binary_output"], env.threads

    def kernel(splits: Array, values: Array, size: Array, weights: Array) -> Array:
        longest_row("splits", splits, values.size)
        shape = [len(splits) - 1, bin_count(size)]
        return count("values", values, shape, weights, binary, threads, splits=splits)

    return kernel


@op(
    f"RaggedCountSparseOutput(splits: int64, values: T, weights: output_type) -> {COUNT_OUTPUTS}",
    attrs=COUNT_ATTRS,
    shape=lambda context: [(None, 2), (None,), (2,)],
    fresh=True,
)
def ragged_count_sparse_output(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As DenseCountSparseOutput, for each row of a ragged matrix."""
    counter = sparse_counter(attrs)
    return lambda splits, values, weights: counter(
        values, weights, row_ids(splits, values.size), [len(splits) - 1]
    )
