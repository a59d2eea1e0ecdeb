"""`hr.unique` and `hr.unique_with_counts`. Eager calls go straight to the hash table."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, TypeAttr
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.support.kernel_errors import failure
from ...graphs.types.conversion import as_plain_array, to_array
from ...graphs.types.dtypes import INDEX, Array, DType, DTypeLike, int32, int64
from ...kernels.common.checks import checked_axis
from ...kernels.unique._unique import count_ids, factorize, first_indices
from ...kernels.unique.ops import dense_ids
from ..building.builder import holds_tensor
from ..building.mode import MODE
from ..building.tensor import Tensor
from ..eager.dispatch import apply

__all__ = ["unique", "unique_with_counts"]

_mode, _ndarray = MODE.get, np.ndarray
_OUT_IDX, _AXIS = TypeAttr(INDEX), IntAttr()


def unique(
    x: Any,
    out_idx: DTypeLike = int32,
    *,
    axis: int | None = None,
    return_index: bool = False,
    name: str | None = None,
) -> tuple[Any, ...]:
    """The distinct elements of a vector in order of first appearance, and each element's id.

    Each NaN is distinct, and -0.0 equals 0.0. An eager call gives back the kind of text that it
    was given.

    Args:
        x: Numbers, booleans or strings.
        out_idx: The dtype of the indices, int32 or int64.
        axis: Compare whole slices along this axis, such as the rows for 0. Then `x` may have any
            rank but 0.
        return_index: Also give the position in `x` of each first occurrence.
        name: The name of the node, while a graph is being built.

    Returns:
        `(y, idx)`, where `y[idx]` is `x`. With `return_index`, `(y, idx, first)`, where
        `x[first]` is `y`.

    Example:
        >>> hr.unique([7, 3, 7])
        (array([7, 3]), array([0, 1, 0], dtype=int32))
    """
    if axis is None and not return_index and (found := _fast_path(x, out_idx)):
        return found
    return _dedup("Unique", x, axis, out_idx, return_index, name)


def unique_with_counts(
    x: Any,
    out_idx: DTypeLike = int32,
    *,
    axis: int | None = None,
    return_index: bool = False,
    name: str | None = None,
) -> tuple[Any, ...]:
    """As `unique`, with the number of times that each distinct element occurs.

    Args:
        x: Numbers, booleans or strings.
        out_idx: The dtype of the indices, int32 or int64.
        axis: Compare whole slices along this axis, such as the rows for 0. Then `x` may have any
            rank but 0.
        return_index: Also give the position in `x` of each first occurrence.
        name: The name of the node, while a graph is being built.

    Returns:
        `(y, idx, counts)`, where `counts` is `np.bincount(idx)`. With `return_index`,
        `(y, idx, counts, first)`.

    Example:
        >>> y, idx, counts = hr.unique_with_counts([7, 3, 7])
        >>> y, counts
        (array([7, 3]), array([2, 1], dtype=int32))
    """
    if axis is None and not return_index and (found := _fast_path(x, out_idx)):
        y, idx = found
        return y, idx, count_ids(idx, len(y))
    return _dedup("UniqueWithCounts", x, axis, out_idx, return_index, name)


def _fast_path(x: Any, out_idx: DTypeLike) -> tuple[Array, Array] | None:
    """`(y, idx)` for an eager call on a plain vector, or None if the general path is needed."""
    if type(x) is _ndarray and (out_idx is int32 or out_idx is int64) and _mode() is None:
        try:
            return factorize(x, out_idx is int64)
        except MemoryError as error:
            raise failure(error, None, "Unique")  # noqa: B904 - it carries its own cause
    return None


def _dedup(
    op: str, x: Any, axis: int | None, out_idx: DTypeLike, return_index: bool, name: str | None
) -> tuple[Any, ...]:
    mode = _mode()
    try:
        dtype = out_idx if out_idx is int32 else _option("out_idx", _OUT_IDX, out_idx)
        at = None if axis is None else _option("axis", _AXIS, axis)
        if (mode is None or mode.eager) and not isinstance(x, Tensor):
            array = _keys(x)
            if mode is None:
                return _eagerly(op, array, at, dtype is int64, return_index)
        elif isinstance(x, (list, tuple)) and not holds_tensor(x):
            # This refuses the keys that the node's constant would round.
            _keys(x)
    except (OpError, MemoryError) as error:
        raise failure(error, None, op)  # noqa: B904 - it carries its own cause

    if at is None:
        y, idx, *rest = apply(op, x, out_idx=dtype, name=name)
    else:
        y, idx, *rest = apply(f"{op}V2", x, np.array([at]), out_idx=dtype, name=name)
    if isinstance(idx, Tensor):
        first = _first_in_graph(y, idx, at or 0, dtype) if return_index else None
    else:
        # A callback watches eager calls. It saw the op, whose text is always bytes.
        first = first_indices(idx, y.shape[at or 0])
        y = array.take(first, at or 0) if y.dtype == object else y
    return (y, idx, *rest, first) if return_index else (y, idx, *rest)


def _option(name: str, spec: TypeAttr | IntAttr, value: Any) -> Any:
    try:
        return spec.convert(value)
    except OpError as error:
        raise InvalidArgumentError(f"{name}: {error.message}") from None


def _keys(x: Any) -> Array:
    """As `to_array`, except that text keeps its kind."""
    array = x if type(x) is _ndarray else as_plain_array(x, None)
    kind = array.dtype.kind
    # Objects that start with text must be text throughout, which the table checks as it goes.
    if kind in "SUT" or (kind == "O" and array.size and isinstance(array.flat[0], (str, bytes))):
        return array
    keys = to_array(array)
    if kind == "O" and keys.dtype.kind == "f":
        for item in array.flat:
            if isinstance(item, (int, np.integer)) and int(item) != float(item):
                raise InvalidArgumentError(
                    f"the keys mix floats with the integer {item}, which float64 would round: "
                    "make them all integers, or all floats"
                )
    return keys


def _eagerly(
    op: str, x: Array, axis: int | None, wide: bool, return_index: bool
) -> tuple[Array, ...]:
    if axis is None and x.ndim != 1:
        remedy = "; give an axis to compare slices, or flatten it" if x.ndim else ""
        raise InvalidArgumentError(f"x must be a vector, got shape {list(x.shape)}{remedy}")
    at = 0 if axis is None else checked_axis(axis, x.ndim)
    y, idx = dense_ids(x, wide, at)
    result = (y, idx) if op == "Unique" else (y, idx, count_ids(idx, y.shape[at]))
    return (*result, first_indices(idx, y.shape[at])) if return_index else result


def _first_in_graph(y: Tensor, idx: Tensor, axis: int, dtype: DType) -> Any:
    """The position of each id's first occurrence, from ops that TensorFlow also has."""
    zero, one = np.zeros((), dtype), np.ones((), dtype)
    positions = apply("Range", zero, apply("Size", idx, out_type=dtype), one)
    cut = np.array([axis]), np.array([axis + 1]), np.array([1])
    count = apply("StridedSlice", apply("Shape", y), *cut, shrink_axis_mask=1)
    return apply("UnsortedSegmentMin", positions, idx, count)
