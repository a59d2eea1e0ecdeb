"""Arithmetic on the stored values of a sparse tensor. The entries may be in any order."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import FLOAT, INDEX, NUMERIC, Array, int64
from ...graphs.types.shapes import MAX_RANK, UNKNOWN, Dim, Dims, TensorShape
from ..common.checks import checked_axis, require_rank
from ..common.shape_rules import merge_dims, shape_from_input, with_rank
from ..segment._segments import MAX, SUM
from ..segment.sorted import accumulator, reducer, reducible
from . import op
from .common import (
    checked_sizes,
    entry_dims,
    flat_positions,
    group_starts,
    in_order,
    require_groups,
    sort_entries,
)

_REDUCE_INPUTS = "input_indices: int64, input_values: T, input_shape: int64, reduction_axes: int32"


def _kept_dims(axes: Array, rank: int) -> list[int]:
    if axes.ndim > 1:
        shape = list(axes.shape)
        raise InvalidArgumentError(f"reduction_axes must have rank 0 or 1, got shape {shape}")
    if axes.size > max(rank, MAX_RANK):
        raise InvalidArgumentError(f"reduction_axes has {axes.size:,} axes, for rank {rank}")
    reduced = {checked_axis(axis, rank) for axis in axes.ravel().tolist()}
    return [dim for dim in range(rank) if dim not in reduced]


def _reduce_dims(sizes: Dims | list[int], kept: list[int], keep_dims: bool) -> list[Dim]:
    if keep_dims:
        return [size if dim in kept else 1 for dim, size in enumerate(sizes)]
    return [sizes[dim] for dim in kept]


def _reduce_shape(context: ShapeContext) -> TensorShape:
    entry_dims("input_", context.shapes)
    sizes, axes = shape_from_input(context, 2, "input_shape").dims, context.value(3)
    if sizes is None or axes is None:
        return UNKNOWN
    return TensorShape(
        _reduce_dims(sizes, _kept_dims(axes, len(sizes)), context.attrs["keep_dims"])
    )


def _reduce_sparse_shape(context: ShapeContext) -> list[Dims]:
    rank = _reduce_shape(context).rank
    return [(None, rank), (None,), (rank,)]


def _declare_reductions(name: str, operation: int, noun: str) -> None:
    specs = {"keep_dims": BoolAttr(False), "T": reducible(operation)}

    @op(
        f"SparseReduce{name}({_REDUCE_INPUTS}) -> output: T",
        attrs=specs,
        shape=_reduce_shape,
        fresh=True,
        doc=f"The {noun} of the stored values along some axes, and 0 where there are none.",
    )
    def to_dense(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        keep_dims, wide = attrs["keep_dims"], accumulator(attrs["T"])
        reduce = reducer(attrs["T"])

        def kernel(indices: Array, values: Array, shape: Array, axes: Array) -> Array:
            sizes = checked_sizes("input_", indices, values, shape)
            kept = _kept_dims(axes, len(sizes))
            out = np.zeros([size or 0 for size in _reduce_dims(sizes, kept, keep_dims)], wide)
            flat, places = out.reshape(-1), flat_positions(indices, sizes, kept)
            if operation == MAX:
                flat[places] = values
            reduce(flat, operation, False, values, places)
            return out.astype(values.dtype, copy=False)

        return kernel

    @op(
        f"SparseReduce{name}Sparse({_REDUCE_INPUTS})"
        " -> output_indices: int64, output_values: T, output_shape: int64",
        attrs=specs,
        shape=_reduce_sparse_shape,
        fresh=True,
        doc=f"The {noun} of the stored values along some axes, as an ordered sparse tensor.",
    )
    def to_sparse(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        keep_dims, wide = attrs["keep_dims"], accumulator(attrs["T"])
        reduce_runs = (np.maximum if operation == MAX else np.add).reduceat

        def kernel(indices: Array, values: Array, shape: Array, axes: Array) -> tuple[Array, ...]:
            sizes = checked_sizes("input_", indices, values, shape)
            kept = _kept_dims(axes, len(sizes))
            keys, values = in_order(indices.take(kept, 1), values)
            starts = group_starts("input_", keys, range(len(kept)))[:-1]
            new_shape = np.array(_reduce_dims(sizes, kept, keep_dims), np.int64)
            new_indices = np.zeros((len(starts), len(new_shape)), np.int64)
            new_indices[:, kept if keep_dims else slice(None)] = keys.take(starts, 0)
            reduced = reduce_runs(values, starts, dtype=wide)
            return new_indices, reduced.astype(values.dtype, copy=False), new_shape

        return kernel


_declare_reductions("Sum", SUM, "sum")
_declare_reductions("Max", MAX, "maximum")


def _softmax_shape(context: ShapeContext) -> Dims:
    count, rank = entry_dims("sp_", context.shapes)
    require_groups("sp_", rank)
    return (count,)


@op(
    "SparseSoftmax(sp_indices: int64, sp_values: T, sp_shape: int64) -> output: T",
    attrs={"T": TypeAttr(FLOAT)},
    shape=_softmax_shape,
    fresh=True,
)
def sparse_softmax(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The softmax of the stored values along the last dimension, one result for each entry."""
    wide = accumulator(attrs["T"])

    def of_ordered(indices: Array, values: Array) -> Array:
        bounds = group_starts("sp_", indices, range(indices.shape[1] - 1))
        starts, lengths = bounds[:-1], bounds[1:] - bounds[:-1]
        out: Array = values - np.maximum.reduceat(values, starts, dtype=wide).repeat(lengths)
        np.exp(out, out=out)
        out /= np.add.reduceat(out, starts).repeat(lengths)
        return out.astype(values.dtype, copy=False)

    def kernel(indices: Array, values: Array, shape: Array) -> Array:
        require_groups("sp_", len(checked_sizes("sp_", indices, values, shape)))
        indices, order = sort_entries(indices)
        if order is None:
            return of_ordered(indices, values)
        out = np.empty(len(values), values.dtype)
        out[order] = of_ordered(indices, values.take(order))
        return out

    return kernel


def _product_dims(a: Dims, b: Dims, adjoint_a: bool, adjoint_b: bool) -> tuple[Dim, Dim]:
    if len(a) != 2:
        raise InvalidArgumentError(f"a must be a matrix, got the dense shape {list(a)}")
    merge_dims(f"the inner sizes of {list(a)} and {list(b)}", a[not adjoint_a], b[adjoint_b])
    return a[adjoint_a], b[not adjoint_b]


def _matmul_shape(context: ShapeContext) -> Dims:
    entry_dims("a_", context.shapes)
    a = with_rank("a", shape_from_input(context, 2, "a_shape"), 2)
    b = with_rank("b", context.shape(3), 2)
    return _product_dims(a, b, context.attrs["adjoint_a"], context.attrs["adjoint_b"])


@op(
    "SparseTensorDenseMatMul(a_indices: Tindices, a_values: T, a_shape: int64, b: T) -> product: T",
    attrs={
        "T": TypeAttr(NUMERIC),
        "Tindices": TypeAttr(INDEX, default=int64),
        "adjoint_a": BoolAttr(False),
        "adjoint_b": BoolAttr(False),
    },
    shape=_matmul_shape,
    fresh=True,
)
def sparse_tensor_dense_mat_mul(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The product of a sparse matrix and a dense one. Entries with equal indices add up."""
    adjoint_a, adjoint_b, wide = attrs["adjoint_a"], attrs["adjoint_b"], accumulator(attrs["T"])
    outer, reduce, conjugates = int(adjoint_a), reducer(attrs["T"]), attrs["T"].is_complex

    def kernel(indices: Array, values: Array, shape: Array, b: Array) -> Array:
        require_rank("b", b, 2)
        sizes = checked_sizes("a_", indices, values, shape)
        rows, columns = _product_dims(tuple(sizes), b.shape, adjoint_a, adjoint_b)
        out = np.zeros((rows or 0, columns or 0), wide)
        table = b.T if adjoint_b else b
        if conjugates:
            values = values.conj() if adjoint_a else values
            table = table.conj() if adjoint_b else table
        reduce(out, SUM, False, table, indices[:, outer], indices[:, 1 - outer], values)
        return out.astype(values.dtype, copy=False)

    return kernel
