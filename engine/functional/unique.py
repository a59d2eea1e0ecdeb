"""`hr.unique` and `hr.unique_with_counts`. Eager calls go straight to the hash table."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, TypeAttr
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.support.kernel_errors import failure
from ...graphs.types.conversion import as_plain_array
from ...graphs.types.dtypes import INDEX, Array, DType, DTypeLike, int32, int64
from ...kernels.unique._unique import count_ids, factorize, first_indices
from ..building.builder import holds_tensor
from ..building.mode import MODE
from ..building.tensor import Tensor
from ..eager.dispatch import apply
from .unique_keys import checked_keys, distinct, read_keys

__all__ = ["unique", "unique_with_counts"]

_mode, _ndarray = MODE.get, np.ndarray
_OUT_IDX, _AXIS = TypeAttr(INDEX), IntAttr()


def unique(
    x: Any,
    out_idx: DTypeLike = int32,
    *,
    axis: int | None = None,
    return_index: bool = False,
    equal_nan: bool = False,
    name: str | None = None,
) -> tuple[Any, ...]:
    """The distinct elements of a vector in order of first appearance, and each element's id.

    Each NaN is distinct, and -0.0 equals 0.0. An eager call gives back the kind of text that it
    was given. A null of a pandas, Polars or Arrow column, or a NaT, gets the id -1 and is no value.

    Args:
        x: Numbers, booleans, strings, dates, times or durations.
        out_idx: The dtype of the indices, int32 or int64.
        axis: Compare whole slices along this axis, such as the rows for 0. Then `x` may have any
            rank but 0.
        return_index: Also give the position in `x` of each first occurrence.
        equal_nan: Count all NaNs as one value.
        name: The name of the node, while a graph is being built.

    Returns:
        `(y, idx)`, where `y[idx]` is `x`. With `return_index`, `(y, idx, first)`, where
        `x[first]` is `y`.

    Example:
        >>> hr.unique([7, 3, 7])
        (array([7, 3]), array([0, 1, 0], dtype=int32))
    """
    if axis is None and not (return_index or equal_nan) and (found := _fast_path(x, out_idx)):
        return found
    return _dedup("Unique", x, axis, out_idx, return_index, equal_nan, name)


def unique_with_counts(
    x: Any,
    out_idx: DTypeLike = int32,
    *,
    axis: int | None = None,
    return_index: bool = False,
    equal_nan: bool = False,
    name: str | None = None,
) -> tuple[Any, ...]:
    """As `unique`, with the number of times that each distinct element occurs.

    Args:
        x: Numbers, booleans, strings, dates, times or durations.
        out_idx: The dtype of the indices, int32 or int64.
        axis: Compare whole slices along this axis, such as the rows for 0. Then `x` may have any
            rank but 0.
        return_index: Also give the position in `x` of each first occurrence.
        equal_nan: Count all NaNs as one value.
        name: The name of the node, while a graph is being built.

    Returns:
        `(y, idx, counts)`, where `counts` is `np.bincount(idx)`. With `return_index`,
        `(y, idx, counts, first)`.

    Example:
        >>> y, idx, counts = hr.unique_with_counts([7, 3, 7])
        >>> y, counts
        (array([7, 3]), array([2, 1], dtype=int32))
    """
    if axis is None and not (return_index or equal_nan) and (found := _fast_path(x, out_idx)):
        y, idx = found
        return y, idx, count_ids(idx, len(y))
    return _dedup("UniqueWithCounts", x, axis, out_idx, return_index, equal_nan, name)


def _fast_path(x: Any, out_idx: DTypeLike) -> tuple[Array, Array] | None:
    """`(y, idx)` for an eager call on a plain vector, or None if the general path is needed."""
    if type(x) is _ndarray and (out_idx is int32 or out_idx is int64) and _mode() is None:
        try:
            return factorize(x, out_idx is int64)
        except MemoryError as error:
            raise failure(error, None, "Unique")  # noqa: B904 - it carries its own cause
    return None


def _dedup(
    op: str,
    x: Any,
    axis: int | None,
    out_idx: DTypeLike,
    return_index: bool,
    equal_nan: bool,
    name: str | None,
) -> tuple[Any, ...]:
    mode = _mode()
    try:
        dtype = out_idx if out_idx is int32 else _option("out_idx", _OUT_IDX, out_idx)
        at = None if axis is None else _option("axis", _AXIS, axis)
        if (mode is None or mode.eager) and not isinstance(x, Tensor):
            keys = read_keys(x)
            y, idx = distinct(keys, at, dtype is int64, equal_nan)
            size = y.shape[at or 0]
            rest = [] if op == "Unique" else [count_ids(idx, size)]
            if mode is not None and not equal_nan:
                # A callback watches eager calls. The op takes no nulls and no times.
                with suppress(OpError):
                    _by_op(op, keys, at, dtype, name)
            return (y, idx, *rest, first_indices(idx, size)) if return_index else (y, idx, *rest)
        if isinstance(x, (list, tuple)) and not holds_tensor(x):
            # This refuses the keys that the node's constant would round.
            checked_keys(as_plain_array(x))
    except (OpError, MemoryError) as error:
        raise failure(error, None, op)  # noqa: B904 - it carries its own cause

    x = apply("Identity", x) if equal_nan and not isinstance(x, Tensor) else x
    merges = equal_nan and x.dtype.is_floating
    y, idx, *rest = _by_op(op, _with_one_nan(x) if merges else x, at, dtype, name)
    first = _first_in_graph(y, idx, at or 0, dtype) if return_index or merges else None
    y = apply("GatherV2", x, first, at or 0) if merges else y
    return (y, idx, *rest, first) if return_index else (y, idx, *rest)


def _by_op(op: str, x: Any, axis: int | None, dtype: DType, name: str | None) -> Any:
    if axis is None:
        return apply(op, x, out_idx=dtype, name=name)
    return apply(f"{op}V2", x, np.array([axis]), out_idx=dtype, name=name)


def _with_one_nan(x: Tensor) -> Any:
    """Integers that are equal where the floats are, or are both NaN."""
    flat = apply("Reshape", x, [-1])
    ids = apply("SelectV2", apply("IsNan", flat), -1, apply("Unique", flat)[1])
    return apply("Reshape", ids, apply("Shape", x))


def _option(name: str, spec: TypeAttr | IntAttr, value: Any) -> Any:
    try:
        return spec.convert(value)
    except OpError as error:
        raise InvalidArgumentError(f"{name}: {error.message}") from None


def _first_in_graph(y: Tensor, idx: Tensor, axis: int, dtype: DType) -> Any:
    """The position of each id's first occurrence, from ops that TensorFlow also has."""
    zero, one = np.zeros((), dtype), np.ones((), dtype)
    positions = apply("Range", zero, apply("Size", idx, out_type=dtype), one)
    cut = np.array([axis]), np.array([axis + 1]), np.array([1])
    count = apply("StridedSlice", apply("Shape", y), *cut, shrink_axis_mask=1)
    return apply("UnsortedSegmentMin", positions, idx, count)
