"""Reductions, and running sums and products."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ..building.tensor import Tensor
from ..tracing.assertions import requiring
from .operands import (
    NumpyDType,
    along,
    axes_of,
    cast,
    dtype_of,
    node,
    numpy_dtype,
    reshaped,
    size_of,
    tensor,
)
from .registry import rule


def reduced(op: str, x: Tensor, axis: Any, keepdims: bool) -> Tensor:
    """Add a reduction op, with NumPy's meaning of `axis`, and its logical variant for bools."""
    axes: Any
    if axis is None and x.shape.rank is None:
        axes = node("Range", 0, node("Rank", x), 1)
    elif x.shape.rank is None:
        axes = np.array([*map(operator.index, axis if np.ndim(axis) else [axis])], np.int32)
    else:
        # A ufunc lets a scalar have the axis 0 or -1.
        axes = np.array(axes_of(x, None if not x.ndim and axis in (0, -1) else axis), np.int32)
    if x.dtype.kind == "b":
        op = {"Sum": "Any", "Max": "Any", "Prod": "All", "Min": "All"}.get(op, op)
    return node(op, x, axes, keep_dims=bool(keepdims))


def _accumulator(x: Tensor, dtype: Any) -> NumpyDType:
    """The dtype of a sum or a product: by default, NumPy widens integers and bools to 64 bits."""
    if dtype is not None:
        return numpy_dtype(dtype)
    return np.dtype({"b": np.int64, "i": np.int64, "u": np.uint64}.get(x.dtype.kind, dtype_of(x)))


def _sum_or_product(op: str, default_axis: int | None) -> Callable[..., Tensor]:
    def total(
        a: Any,
        axis: Any = default_axis,
        dtype: Any = None,
        out: None = None,
        keepdims: bool = False,
    ) -> Tensor:
        x = tensor(a)
        return reduced(op, cast(x, _accumulator(x, dtype)), axis, keepdims)

    return total


def extreme(op: str, a: Any, axis: Any = None, out: None = None, keepdims: bool = False) -> Tensor:
    """`np.max` or `np.min`, for `op` "Max" or "Min". Unlike the ops, they refuse an empty axis."""
    x = tensor(a)
    sizes = [size_of(x, number) for number in axes_of(x, None if x.shape.rank == 0 else axis)]
    with requiring([size > 0 for size in sizes], f"an empty axis has no {op.lower()}imum"):
        return reduced(op, x, axis, keepdims)


def _logical(op: str, a: Any, axis: Any = None, out: None = None, keepdims: bool = False) -> Tensor:
    return reduced(op, cast(tensor(a), bool), axis, keepdims)


def _declare_reduction(op: str, body: Callable[..., Tensor], ufunc: np.ufunc, *names: Any) -> None:
    @rule(*names)
    def _function(a: Any, axis: Any = None, out: None = None, keepdims: bool = False) -> Tensor:
        return body(op, a, axis, keepdims=keepdims)

    @rule((ufunc, "reduce"), name=f"np.{ufunc.__name__}.reduce")
    def _method(a: Any, axis: Any = 0, dtype: Any = None, *, keepdims: bool = False) -> Tensor:
        x = tensor(a) if dtype is None else cast(tensor(a), numpy_dtype(dtype))
        return body(op, x, axis, keepdims=keepdims)


_declare_reduction("Max", extreme, np.maximum, np.max, np.amax)
_declare_reduction("Min", extreme, np.minimum, np.min, np.amin)
_declare_reduction("Any", _logical, np.logical_or, np.any)
_declare_reduction("All", _logical, np.logical_and, np.all)


def _declare_total(op: str, ufunc: np.ufunc, total: Any, running: Any) -> None:
    rule(total)(_sum_or_product(op, None))
    rule((ufunc, "reduce"), name=f"np.{ufunc.__name__}.reduce")(_sum_or_product(op, 0))

    @rule(running)
    def scan(a: Any, axis: Any = None, dtype: Any = None, out: None = None) -> Tensor:
        x, axis = along(tensor(a), axis)
        dtype = _accumulator(x, dtype)
        x = cast(x, dtype)
        return cast(node(f"Cum{op.lower()}", cast(x, int) if dtype.kind == "b" else x, axis), dtype)

    @rule((ufunc, "accumulate"), name=f"np.{ufunc.__name__}.accumulate")
    def _accumulate(a: Any, axis: int = 0, dtype: Any = None) -> Tensor:
        return scan(a, axes_of(tensor(a), axis)[0], dtype)


_declare_total("Sum", np.add, np.sum, np.cumsum)
_declare_total("Prod", np.multiply, np.prod, np.cumprod)


def _declare_position(op: str, function: Any) -> None:
    @rule(function)
    def _position(a: Any, axis: Any = None, out: None = None, *, keepdims: bool = False) -> Tensor:
        x = tensor(a)
        found = node(op, *along(x, axis))
        if not keepdims or not x.ndim:
            return found
        return reshaped(found, [1] * x.ndim) if axis is None else node("ExpandDims", found, axis)


_declare_position("ArgMax", np.argmax)
_declare_position("ArgMin", np.argmin)


@rule(np.ptp)
def _ptp(a: Any, axis: Any = None, out: None = None, keepdims: bool = False) -> Tensor:
    return extreme("Max", a, axis, out, keepdims) - extreme("Min", a, axis, out, keepdims)


@rule(np.count_nonzero)
def _count_nonzero(a: Any, axis: Any = None, *, keepdims: bool = False) -> Tensor:
    return cast(tensor(a), bool).sum(axis, keepdims=keepdims)
