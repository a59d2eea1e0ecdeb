"""Unique and its relatives. `dense_ids` is also for other kernels that need ids for values."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.ops.traits import packed_outputs
from ...graphs.support.errors import (
    InvalidArgumentError,
    ResourceExhaustedError,
    UnimplementedError,
)
from ...graphs.types.conversion import to_array
from ...graphs.types.dtypes import COMPLEX, DATA, INDEX, Array, int32, int64
from ...graphs.types.shapes import UNKNOWN, TensorShape
from ..common.checks import as_ints, checked_axis, require_rank
from ..common.packing import MOVES, unpacking_outputs
from ..common.shape_rules import with_min_rank, with_rank
from . import op
from ._unique import MAX_KEYS, KeyTable, count_ids, factorize, factorize_slices, first_indices

_ATTRS = {"T": TypeAttr(DATA - COMPLEX), "out_idx": TypeAttr(INDEX, default=int32)}
_AXIS_ATTRS = {**_ATTRS, "Taxis": TypeAttr(INDEX, default=int64)}
_ANY_VECTOR = TensorShape([None])


def dense_ids(x: Array, wide: bool = False, axis: int = 0) -> tuple[Array, Array]:
    """The distinct slices of `x` along `axis`, in order of first appearance, and each slice's id.

    The ids are int64 if `wide`, and else int32. Each NaN is distinct, and -0.0 equals 0.0. Text
    may be of any kind, and keeps it. `axis` must be in [0, x.ndim).
    """
    found = factorize(x, wide)
    if found is not None:
        return found
    if x.dtype.kind == "c":
        raise UnimplementedError(f"keys of dtype {x.dtype.name} are not supported")
    require_key_limit("x", x.shape[axis])
    if x.dtype.kind not in "OT":
        y, idx = factorize_slices(x.swapaxes(0, axis), wide)
        return np.ascontiguousarray(y.swapaxes(0, axis)), idx
    # Slices of strings are equal if the ids of their elements are.
    require_key_limit("x", x.size)
    elements = factorize(x.reshape(-1), False) or dense_ids(to_array(x).reshape(-1))
    distinct, idx = dense_ids(elements[1].reshape(x.shape), wide, axis)
    return x.take(first_indices(idx, distinct.shape[axis]), axis), idx


def require_key_limit(name: str, count: int) -> None:
    if count > MAX_KEYS:
        raise ResourceExhaustedError(f"{name} has {count:,} keys, and the limit is {MAX_KEYS:,}")


def _is_wide(attrs: AttrSlice) -> bool:
    return attrs.get_type("out_idx") is int64


def _vector_ids(x: Array, wide: bool) -> tuple[Array, Array]:
    require_rank("x", x, 1)
    return dense_ids(x, wide)


def _on_either_form(attrs: AttrSlice, kernel: Kernel) -> Kernel:
    return kernel if packed_outputs(attrs) is None else unpacking_outputs(attrs, kernel, [0])


def _one_axis(axis: Array, shape: tuple[int | None, ...]) -> int:
    axes = as_ints("axis", axis)
    if len(axes) > 1:
        raise InvalidArgumentError(f"axis must have at most one element, got {len(axes)}")
    if not axes and len(shape) != 1:
        raise InvalidArgumentError(f"with no axis, x must be a vector, got shape {list(shape)}")
    return checked_axis(axes[0], len(shape)) if axes else 0


def _vector_shapes(context: ShapeContext) -> list[TensorShape]:
    return [_ANY_VECTOR, TensorShape(with_rank("x", context.shape(0), 1))]


def _axis_shapes(context: ShapeContext) -> list[TensorShape]:
    dims, axis = with_min_rank("x", context.shape(0), 1), context.value(1)
    with_rank("axis", context.shape(1), 1)
    if dims is None:
        return [UNKNOWN, _ANY_VECTOR]
    if axis is None:
        return [TensorShape([None] * len(dims)), _ANY_VECTOR]
    at = _one_axis(axis, dims)
    return [TensorShape([*dims[:at], None, *dims[at + 1 :]]), TensorShape([dims[at]])]


@op("Unique(x: T) -> y: T, idx: out_idx", attrs=_ATTRS, shape=_vector_shapes, fresh=True, **MOVES)
def unique(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The distinct elements of a vector in order of first appearance, so that `y[idx]` is `x`.

    Each NaN is distinct. Zeros of both signs are equal, in float16 too, and the first is kept.
    """
    wide = _is_wide(attrs)
    return _on_either_form(attrs, lambda x: factorize(x, wide) or _vector_ids(x, wide))


@op(
    "UniqueWithCounts(x: T) -> y: T, idx: out_idx, count: out_idx",
    attrs=_ATTRS,
    shape=lambda context: [*_vector_shapes(context), _ANY_VECTOR],
    fresh=True,
    **MOVES,
)
def unique_with_counts(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As Unique, with the number of times that each element of `y` occurs."""
    wide = _is_wide(attrs)

    def kernel(x: Array) -> tuple[Array, Array, Array]:
        y, idx = factorize(x, wide) or _vector_ids(x, wide)
        return y, idx, count_ids(idx, len(y))

    return _on_either_form(attrs, kernel)


@op(
    "UniqueV2(x: T, axis: Taxis) -> y: T, idx: out_idx",
    attrs=_AXIS_ATTRS,
    shape=_axis_shapes,
    fresh=True,
)
def unique_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The distinct slices of `x` along an axis, in order of first appearance.

    `axis` is a vector of one element, or of none if `x` is a vector. A slice that holds a NaN
    equals no other.
    """
    wide = _is_wide(attrs)
    return lambda x, axis: dense_ids(x, wide, _one_axis(axis, x.shape))


@op(
    "UniqueWithCountsV2(x: T, axis: Taxis) -> y: T, idx: out_idx, count: out_idx",
    attrs=_AXIS_ATTRS,
    shape=lambda context: [*_axis_shapes(context), _ANY_VECTOR],
    fresh=True,
)
def unique_with_counts_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As UniqueV2, with the number of times that each slice of `y` occurs."""
    wide = _is_wide(attrs)

    def kernel(x: Array, axis: Array) -> tuple[Array, Array, Array]:
        at = _one_axis(axis, x.shape)
        y, idx = dense_ids(x, wide, at)
        return y, idx, count_ids(idx, y.shape[at])

    return kernel


def _list_diff_shapes(context: ShapeContext) -> list[TensorShape]:
    with_rank("x", context.shape(0), 1)
    with_rank("y", context.shape(1), 1)
    return [_ANY_VECTOR, _ANY_VECTOR]


@op(
    "ListDiff(x: T, y: T) -> out: T, idx: out_idx",
    attrs=_ATTRS,
    shape=_list_diff_shapes,
    fresh=True,
)
def list_diff(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The elements of the vector `x` that are not in the vector `y`, and their positions in `x`.

    Order and repeats are kept. A NaN is never in `y`.
    """
    out_idx = attrs.get_type("out_idx").dtype

    def table_of(y: Array) -> KeyTable:
        require_rank("y", y, 1)
        require_key_limit("y", len(y))
        return KeyTable(y)

    constant = env.constant(1)
    fixed = None if constant is None or constant.ndim != 1 else table_of(constant)

    def kernel(x: Array, y: Array) -> tuple[Array, Array]:
        require_rank("x", x, 1)
        require_key_limit("x", len(x))
        table = table_of(y) if fixed is None else fixed
        kept = np.flatnonzero(table.find(x) < 0)
        return x[kept], kept.astype(out_idx, copy=False)

    return kernel
