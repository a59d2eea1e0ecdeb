"""Sorting, searching and counting.

These are written in TensorFlow's ops. graphs/passes/sorting.py knows their forms, and gives each
a quicker kernel, so the two files change together.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ..building.tensor import Tensor
from ..eager.dispatch import apply
from ..tracing.assertions import requiring
from .joining import concatenate
from .operands import (
    along,
    as_size,
    cast,
    common_dtype,
    dtype_of,
    flat,
    known,
    node,
    promoted,
    reshaped,
    shape_vector,
    shaped_like,
    size_of,
    strong,
    tensor,
)
from .registry import rule

# Shorter rows are sorted in less time than it takes to select from them.
_LONG_ROW = 512
_NO_STRINGS = "strings cannot be sorted in tensors; hr.unique needs no sort"


def stable_sort(a: Any, axis: Any) -> tuple[Tensor, Tensor]:
    """The values in order, and where they came from. The sort is stable, with NaNs last."""
    x, axis = along(tensor(a), axis)
    if x.dtype.kind == "O":
        raise UnimplementedError(_NO_STRINGS)
    rows = (cast(x, np.uint8) if x.dtype.kind == "b" else x).swapaxes(axis, -1)
    length = size_of(rows, -1)
    # TopKV2 puts the largest first, and the earlier of equals. Two reversals turn both round.
    k = cast(length, np.int32) if isinstance(length, Tensor) else length
    values, places = apply("TopKV2", _reversed(rows), k)
    order = node("Sub", length - 1, cast(_reversed(places), np.int64))
    return cast(_reversed(values), dtype_of(x)).swapaxes(axis, -1), order.swapaxes(axis, -1)


def _reversed(rows: Tensor) -> Tensor:
    return node("ReverseV2", rows, [-1])


def middle_values(rows: Tensor) -> Tensor:
    """The one or two values in the middle of each sorted row of floats. An empty row has none."""
    length = size_of(rows, -1)
    if not isinstance(length, int) or length < _LONG_ROW:
        return stable_sort(rows, -1)[0][..., (length - 1) // 2 : length // 2 + 1]
    upper = node("NthElement", rows, length // 2)[..., None]
    if length % 2:
        return upper
    # The value before it is the largest one below it, unless the two are equal.
    below = rows < upper
    largest = node("Max", node("SelectV2", below, rows, -np.inf), -1, keep_dims=True)
    differs = below.sum(-1, keepdims=True) == length // 2
    return concatenate([node("SelectV2", differs, largest, upper), upper], -1)


@rule(np.sort)
def _sort(a: Any, axis: Any = -1, kind: Any = None, *, stable: Any = None) -> Tensor:
    return stable_sort(a, axis)[0]


@rule(np.argsort)
def _argsort(a: Any, axis: Any = -1, kind: Any = None, *, stable: Any = None) -> Tensor:
    return stable_sort(a, axis)[1]


def _unsorted(values: Tensor, order: Tensor) -> Tensor:
    """Undo a sort: `result[order] = values`."""
    return node("ScatterNd", order[:, None], values, shape_vector(order))


@rule(np.searchsorted)
def _searchsorted(a: Any, v: Any, side: str = "left") -> Tensor:
    edges, values = promoted([a, v])
    if edges.ndim != 1 or side not in ("left", "right"):
        raise InvalidArgumentError("np.searchsorted takes a vector, and side='left' or 'right'")
    if edges.dtype.kind == "O":
        raise UnimplementedError(_NO_STRINGS)
    if edges.dtype.kind == "b":
        edges, values = cast(edges, np.uint8), cast(values, np.uint8)
    table, row = reshaped(edges, [1, -1]), reshaped(values, [1, -1])
    found = node("LowerBound" if side == "left" else "UpperBound", table, row, out_type=np.int64)
    if side == "left" and values.dtype.is_floating:
        # LowerBound puts a NaN first, and NumPy after the last number.
        top = np.full((1, 1), np.inf, dtype_of(values))
        numbers = node("UpperBound", table, top, out_type=np.int64)
        found = node("SelectV2", node("IsNan", row), numbers, found)
    return shaped_like(found, values)


@rule(np.digitize)
def _digitize(x: Any, bins: Any, right: bool = False) -> Tensor:
    edges = known(strong(bins))
    if edges is None or edges.ndim != 1 or not (edges[:-1] <= edges[1:]).all():
        raise UnimplementedError("np.digitize on tensors needs bins that are fixed and increasing")
    return _searchsorted(edges, x, "left" if right else "right")


@rule(np.isin)
def _isin(
    element: Any, test_elements: Any, assume_unique: bool = False, invert: bool = False
) -> Tensor:
    x, members = tensor(element), tensor(test_elements)
    if x.dtype.is_integer and members.dtype.is_integer and common_dtype(x, members).kind == "f":
        # As floats, large integers would be confused. Those that `x` cannot hold match nothing.
        limits = np.iinfo(dtype_of(x))
        members = cast(members[(members >= limits.min) & (members <= limits.max)], dtype_of(x))
    x, members = promoted([x, members])
    items = flat(x)
    _, absent = apply("ListDiff", items, flat(members), out_idx=np.int64)
    marks = node(
        "ScatterNd", node("ExpandDims", absent, 1), node("OnesLike", absent), shape_vector(items)
    )
    found = shaped_like(node("Equal", marks, 0), x)
    return ~found if invert else found


@rule(np.unique)
def _unique(
    ar: Any,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: None = None,
    *,
    equal_nan: bool = True,
) -> Tensor | tuple[Tensor, ...]:
    x = tensor(ar)
    if axis is not None:
        raise UnimplementedError("np.unique does not support axis= on tensors; hr.unique does")
    items, merge_nans = flat(x), equal_nan and x.dtype.is_floating
    if not (return_index or return_inverse or return_counts):
        values = stable_sort(apply("Unique", items)[0], 0)[0]
        if not merge_nans:
            return values
        return values[: size_of(values, 0) - np.maximum(node("IsNan", values).sum() - 1, 0)]
    values, order = stable_sort(items, 0)
    if return_index or return_inverse:
        values = node("GatherV2", items, order, 0)
    differs = values[1:] != values[:-1]
    if merge_nans:
        differs = differs & ~node("IsNan", values[:-1])
    is_first = concatenate([np.ones_like(values[:1], bool), differs])
    [starts] = is_first.nonzero()
    results = [node("GatherV2", values, starts, 0)]
    if return_index:
        results.append(node("GatherV2", order, starts, 0))
    if return_inverse:
        results.append(shaped_like(_unsorted(is_first.cumsum() - 1, order), x))
    if return_counts:
        results.append(concatenate([starts, shape_vector(values)])[1:] - starts)
    return tuple(results)


@rule(np.bincount)
def _bincount(x: Any, weights: Any = None, minlength: Any = 0) -> Tensor:
    values, least = tensor(x), as_size(minlength)
    if values.ndim != 1 or values.dtype.kind not in "biu":
        raise InvalidArgumentError(f"np.bincount takes a vector of integers, got {values!r}")
    if weights is not None and dtype_of(strong(weights)).kind == "c":
        raise InvalidArgumentError("np.bincount takes no complex weights")
    values = cast(values, np.int64)
    amounts = np.zeros(0, np.int64) if weights is None else cast(tensor(weights), np.float64)
    fits = weights is None or size_of(amounts, 0) == size_of(values, 0)
    with requiring([least >= 0, fits], "np.bincount needs one weight a value, and minlength >= 0"):
        size = node("Maximum", node("Max", values, 0) + 1, least)
    return node("DenseBincount", values, size, amounts)
