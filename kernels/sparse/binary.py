"""Elementwise arithmetic between a sparse tensor and another, which is sparse or dense."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import NUMERIC, REAL, Array
from ...graphs.types.shapes import Dims, TensorShape
from ..common.checks import require_rank
from ..common.shape_rules import merge_dims
from ..common.type_attrs import ANY_INDEX
from . import op
from .common import checked_sizes, entry_dims, flat_positions, group_starts, in_order

_NUMBER, _REAL = TypeAttr(NUMERIC), TypeAttr(REAL)
_PAIR = (
    "a_indices: int64, a_values: T, a_shape: int64, b_indices: int64, b_values: T, b_shape: int64"
)


def _require_same_shape(a: list[int], b: list[int]) -> None:
    if a != b:
        raise InvalidArgumentError(f"a and b must have the same shape, got {a} and {b}")


def _union(combine: np.ufunc, *pair: Array) -> tuple[Array, Array, Array]:
    """Each index of either tensor in order, its combined values, and whether it had only one."""
    _require_same_shape(checked_sizes("a_", *pair[:3]), checked_sizes("b_", *pair[3:]))
    indices, values = in_order(np.concatenate(pair[::3]), np.concatenate(pair[1::3]))
    bounds = group_starts("", indices, range(indices.shape[1]))
    starts = bounds[:-1]
    combined = combine.reduceat(values, starts, dtype=values.dtype)
    return indices.take(starts, 0), combined, bounds[1:] - starts == 1


def _union_shape(context: ShapeContext) -> list[Dims]:
    shapes = context.shapes
    ranks = entry_dims("a_", shapes)[1], entry_dims("b_", shapes[3:])[1]
    rank = merge_dims("the ranks of a and b", *ranks)
    return [(None, rank), (None,), (rank,)]


@op(
    f"SparseAdd({_PAIR}, thresh: Treal) -> sum_indices: int64, sum_values: T, sum_shape: int64",
    attrs={"T": _NUMBER, "Treal": _REAL},
    shape=_union_shape,
    fresh=True,
)
def sparse_add(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The sum of two sparse tensors. Where both store a value, a sum below `thresh` is left out.

    `thresh` is compared with the sum's magnitude. The result is in row-major order.
    """

    def kernel(*inputs: Array) -> tuple[Array, Array, Array]:
        *pair, threshold = inputs
        require_rank("thresh", threshold, 0)
        indices, sums, alone = _union(np.add, *pair)
        kept = alone | (threshold <= np.abs(sums))
        return indices.compress(kept, 0), sums.compress(kept), pair[2].copy()

    return kernel


def _declare_extremum(name: str, choose: np.ufunc) -> None:
    @op(
        f"SparseSparse{name}({_PAIR}) -> output_indices: int64, output_values: T",
        attrs={"T": _REAL},
        shape=lambda context: _union_shape(context)[:2],
        fresh=True,
        doc=f"The {name.lower()} of two sparse tensors, at each index where either stores a value.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        def kernel(*pair: Array) -> tuple[Array, Array]:
            indices, values, alone = _union(choose, *pair)
            return indices, np.where(alone, choose(values, 0), values)

        return kernel


_declare_extremum("Maximum", np.maximum)
_declare_extremum("Minimum", np.minimum)


def _dense_sum_shape(context: ShapeContext) -> TensorShape:
    entry_dims("a_", context.shapes)
    return context.shape(3)


@op(
    "SparseTensorDenseAdd(a_indices: Tindices, a_values: T, a_shape: Tindices, b: T) -> output: T",
    attrs={"T": _NUMBER, "Tindices": ANY_INDEX},
    shape=_dense_sum_shape,
    fresh=True,
)
def sparse_tensor_dense_add(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The sum of a sparse tensor and a dense one. Entries with equal indices add up."""

    def kernel(indices: Array, values: Array, shape: Array, b: Array) -> Array:
        sizes = checked_sizes("a_", indices, values, shape)
        _require_same_shape(sizes, list(b.shape))
        out = b.copy()
        np.add.at(out.reshape(-1), flat_positions(indices, sizes, range(len(sizes))), values)
        return out

    return kernel


def _divide(a: Array, b: Array) -> Array:
    if a.dtype.kind == "f":
        return a / b
    if not b.all():
        raise InvalidArgumentError("integer division by zero")
    quotient: Array = (a - np.fmod(a, b)) // b
    return quotient


def _declare_cwise(name: str, formula: Callable[[Array, Array], Array], doc: str) -> None:
    @op(
        f"SparseDenseCwise{name}(sp_indices: int64, sp_values: T, sp_shape: int64, dense: T)"
        " -> output: T",
        attrs={"T": _REAL},
        shape=lambda context: entry_dims("sp_", context.shapes)[:1],
        fresh=True,
        doc=f"Each stored value {doc} the element of `dense`, which broadcasts to the dense shape.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        def kernel(indices: Array, values: Array, shape: Array, dense: Array) -> Array:
            sizes = checked_sizes("sp_", indices, values, shape)
            own = [1] * (len(sizes) - dense.ndim) + list(dense.shape)
            dims = [dim for dim, size in enumerate(own) if size != 1]
            if len(own) > len(sizes) or any(own[dim] != sizes[dim] for dim in dims):
                shapes = f"{list(dense.shape)} does not broadcast to the dense shape {sizes}"
                raise InvalidArgumentError(f"dense's shape {shapes}")
            return formula(values, dense.take(flat_positions(indices, sizes, dims)))

        return kernel


_declare_cwise("Add", np.add, "plus")
_declare_cwise("Mul", np.multiply, "times")
_declare_cwise("Div", _divide, "divided by")
