"""Ops that move the entries of a sparse tensor, and leave their values alone."""

from __future__ import annotations

import math

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import DATA, INDEX, Array
from ...graphs.types.shapes import UNKNOWN, Dims, TensorShape
from ..common.checks import as_ints, require_rank
from ..common.shape_rules import shape_from_input, with_rank
from . import op
from ._sparse import fill_rows
from .common import (
    checked_sizes,
    dense_sizes,
    entry_dims,
    flat_positions,
    require_ordered,
    sort_entries,
)


def _reorder_shape(context: ShapeContext) -> list[Dims]:
    count, rank = entry_dims("input_", context.shapes)
    return [(count, rank), (count,)]


@op(
    "SparseReorder(input_indices: int64, input_values: T, input_shape: int64)"
    " -> output_indices: int64, output_values: T",
    attrs={"T": TypeAttr(DATA)},
    shape=_reorder_shape,
    fresh=True,
)
def sparse_reorder(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Sort the entries into row-major order. Those with equal indices keep their order."""

    def kernel(indices: Array, values: Array, shape: Array) -> tuple[Array, Array]:
        dense_sizes("input_", indices, values, shape)
        indices, order = sort_entries(indices)
        if order is None:
            return indices.copy(), values.copy()
        return indices, values.take(order)

    return kernel


@op(
    "SparseToDense(sparse_indices: Tindices, output_shape: Tindices, sparse_values: T,"
    " default_value: T) -> dense: T",
    attrs={"validate_indices": BoolAttr(True), "T": TypeAttr(DATA), "Tindices": TypeAttr(INDEX)},
    shape=lambda context: shape_from_input(context, 1, "output_shape"),
    fresh=True,
)
def sparse_to_dense(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """An array with `sparse_values` at `sparse_indices`, and `default_value` elsewhere.

    One scalar value serves every index, and a scalar or vector of indices addresses a vector.
    `validate_indices` requires row-major order and no repeats. Bounds are always checked.
    """
    validate = attrs["validate_indices"]

    def kernel(indices: Array, shape: Array, values: Array, default: Array) -> Array:
        require_rank("default_value", default, 0)
        if indices.ndim < 2:
            indices = indices.reshape(-1, 1)
        sizes = checked_sizes("sparse_", indices, values if values.ndim else None, shape)
        if validate:
            require_ordered("sparse_", indices)
        dense = np.zeros(sizes, values.dtype)
        # Pages of zeros cost nothing until they are written.
        if default.dtype.hasobject or any(default.tobytes()):
            dense[...] = default
        dense.reshape(-1)[flat_positions(indices, sizes, range(len(sizes)))] = values
        return dense

    return kernel


def _reshape_shape(context: ShapeContext) -> list[Dims]:
    count, _ = entry_dims("input_", [context.shape(0), UNKNOWN, context.shape(1)])
    (rank,) = with_rank("new_shape", context.shape(2), 1)
    return [(count, rank), (rank,)]


def _resolve_shape(wanted: list[int], sizes: list[int]) -> list[int]:
    """The new shape, with its -1 resolved."""
    total = math.prod(sizes)
    if total >= 2**63:
        raise InvalidArgumentError(f"the dense shape {sizes} has too many elements for int64")
    if wanted.count(-1) > 1 or min(wanted, default=0) < -1:
        raise InvalidArgumentError(f"new_shape {wanted} may have one -1, and no other negative")
    given = abs(math.prod(wanted))
    complete = [total // given if size == -1 and given else size for size in wanted]
    if -1 in complete or math.prod(complete) != total:
        raise InvalidArgumentError(f"cannot reshape the dense shape {sizes} into {wanted}")
    return complete


@op(
    "SparseReshape(input_indices: int64, input_shape: int64, new_shape: int64)"
    " -> output_indices: int64, output_shape: int64",
    shape=_reshape_shape,
    fresh=True,
)
def sparse_reshape(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The indices that the entries have in a new dense shape, in which one size may be -1."""

    def kernel(indices: Array, shape: Array, new_shape: Array) -> tuple[Array, Array]:
        sizes = checked_sizes("input_", indices, None, shape)
        new_sizes = _resolve_shape(as_ints("new_shape", new_shape), sizes)
        if new_sizes == sizes:
            # Feature columns reshape each input, mostly to the shape that it has.
            return indices.copy(), shape.copy()
        flat = flat_positions(indices, sizes, range(len(sizes)))
        new_indices = np.empty((len(indices), len(new_sizes)), np.int64)
        for dim in range(len(new_sizes) - 1, 0, -1):
            # NumPy divides by a scalar much faster than it takes a remainder.
            quotient = flat // new_sizes[dim]
            np.subtract(flat, quotient * new_sizes[dim], out=new_indices[:, dim])
            flat = quotient
        new_indices[:, :1] = flat[:, None]
        return new_indices, np.array(new_sizes, np.int64)

    return kernel


def _fill_shape(context: ShapeContext) -> list[Dims]:
    count, rank = entry_dims("", context.shapes)
    with_rank("default_value", context.shape(3), 0)
    dense: TensorShape = shape_from_input(context, 2, "dense_shape")
    return [(None, rank), (None,), (dense[0] if dense.rank else None,), (count,)]


@op(
    "SparseFillEmptyRows(indices: int64, values: T, dense_shape: int64, default_value: T)"
    " -> output_indices: int64, output_values: T, empty_row_indicator: bool,"
    " reverse_index_map: int64",
    attrs={"T": TypeAttr(DATA)},
    shape=_fill_shape,
    fresh=True,
)
def sparse_fill_empty_rows(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Put `default_value` at the start of each row that has no entry.

    The output is sorted by row, and keeps the order within a row. It comes with a flag for each
    row that was empty, and the new position of each old entry.
    """

    def kernel(indices: Array, values: Array, shape: Array, default: Array) -> tuple[Array, ...]:
        require_rank("default_value", default, 0)
        sizes = dense_sizes("", indices, values, shape)
        if not sizes:
            raise InvalidArgumentError("dense_shape is empty, so there are no rows")
        return fill_empty_rows(indices, values, sizes[0], default)

    return kernel


def fill_empty_rows(indices: Array, values: Array, rows: int, default: Array) -> tuple[Array, ...]:
    """The four outputs of SparseFillEmptyRows."""
    new_indices, empty, new_positions = fill_rows(indices, rows)
    new_values = np.empty(len(new_indices), values.dtype)
    if len(new_values) > len(values):
        new_values[...] = default
    new_values[new_positions] = values
    return new_indices, new_values, empty, new_positions
