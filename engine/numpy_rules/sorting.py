"""Sorting, searching and counting."""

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
    shape_vector,
    shaped_like,
    size_of,
    strong,
    tensor,
)
from .registry import rule


def stable_sort(a: Any, axis: Any) -> tuple[Tensor, Tensor]:
    """The values in order, and where they came from. The sort is stable, with NaNs last."""
    x, axis = along(tensor(a), axis)
    if x.dtype.kind == "O":
        raise UnimplementedError("strings cannot be sorted in tensors; hr.unique needs no sort")
    rows = (cast(x, np.uint8) if x.dtype.kind == "b" else x).swapaxes(axis, -1)
    length = size_of(rows, -1)
    # TopKV2 puts the largest first, and the earlier of equals. Two reversals turn both round.
    k = cast(length, np.int32) if isinstance(length, Tensor) else length
    values, places = apply("TopKV2", rows[..., ::-1], k)
    order = length - 1 - cast(places[..., ::-1], np.int64)
    return cast(values[..., ::-1], dtype_of(x)).swapaxes(axis, -1), order.swapaxes(axis, -1)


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
    # Sort the two together, and count the edges before each value. The sort is stable, so the
    # order of the parts decides whether a value goes before or after an edge that it equals.
    left = side == "left"
    parts = [flat(values), edges] if left else [edges, flat(values)]
    order, cut = _argsort(concatenate(parts)), size_of(parts[0], 0)
    counts = _unsorted((order >= cut if left else order < cut).cumsum(), order)
    return shaped_like(counts[:cut] if left else counts[cut:], values)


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
    marks = node("ScatterNd", absent[:, None], node("OnesLike", absent), shape_vector(items))
    return shaped_like(marks != 0 if invert else marks == 0, x)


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
    values, order = stable_sort(x, None)
    differs = values[1:] != values[:-1]
    if equal_nan and x.dtype.is_floating:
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
    return tuple(results) if len(results) > 1 else results[0]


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
