"""Reductions, and running sums and products."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...graphs.errors import InvalidArgumentError, UnimplementedError
from ...graphs.wording import brief
from ..tensor import Tensor
from .operands import (
    NumpyDType,
    Size,
    along,
    axes_of,
    cast,
    common_dtype,
    dtype_of,
    node,
    numpy_dtype,
    product,
    promoted,
    requiring,
    reshaped,
    size_of,
    tensor,
)
from .table import rule


def _reduce(op: str, x: Tensor, axis: Any, keepdims: bool) -> Tensor:
    axes: Any
    if axis is None and x.shape.rank is None:
        axes = node("Range", 0, node("Rank", x), 1)
    elif x.shape.rank is None:
        axes = np.array(axis).astype(np.int32, casting="same_kind")
    else:
        # A ufunc lets a scalar have the axis 0 or -1.
        axes = np.array(axes_of(x, None if not x.ndim and axis in (0, -1) else axis), np.int32)
    if x.dtype.kind == "b":
        op = {"Sum": "Any", "Max": "Any", "Prod": "All", "Min": "All"}.get(op, op)
    return node(op, x, axes, keep_dims=bool(keepdims))


def _accumulator(x: Tensor, dtype: Any) -> NumpyDType:
    if dtype is not None:
        return numpy_dtype(dtype)
    return np.dtype({"b": np.int64, "i": np.int64, "u": np.uint64}.get(x.dtype.kind, dtype_of(x)))


def _count(x: Tensor, axis: Any) -> Size:
    return product(size_of(x, number) for number in axes_of(x, axis))


def _totalling(op: str, default_axis: int | None) -> Callable[..., Tensor]:
    def total(
        a: Any,
        axis: Any = default_axis,
        dtype: Any = None,
        out: None = None,
        keepdims: bool = False,
    ) -> Tensor:
        x = tensor(a)
        return _reduce(op, cast(x, _accumulator(x, dtype)), axis, keepdims)

    return total


def _extreme(op: str, a: Any, axis: Any = None, out: None = None, keepdims: bool = False) -> Tensor:
    x = tensor(a)
    sizes = [size_of(x, number) for number in axes_of(x, axis if x.ndim else None)]
    with requiring([size > 0 for size in sizes], f"an empty axis has no {op.lower()}imum"):
        return _reduce(op, x, axis, keepdims)


def _logical(op: str, a: Any, axis: Any = None, out: None = None, keepdims: bool = False) -> Tensor:
    return _reduce(op, cast(tensor(a), bool), axis, keepdims)


def _declare_reduction(op: str, body: Callable[..., Tensor], ufunc: np.ufunc, *names: Any) -> None:
    @rule(*names)
    def _function(a: Any, axis: Any = None, out: None = None, keepdims: bool = False) -> Tensor:
        return body(op, a, axis, keepdims=keepdims)

    @rule((ufunc, "reduce"), name=f"np.{ufunc.__name__}.reduce")
    def _method(a: Any, axis: Any = 0, dtype: Any = None, *, keepdims: bool = False) -> Tensor:
        x = tensor(a) if dtype is None else cast(tensor(a), numpy_dtype(dtype))
        return body(op, x, axis, keepdims=keepdims)


_declare_reduction("Max", _extreme, np.maximum, np.max, np.amax)
_declare_reduction("Min", _extreme, np.minimum, np.min, np.amin)
_declare_reduction("Any", _logical, np.logical_or, np.any)
_declare_reduction("All", _logical, np.logical_and, np.all)


def _declare_total(op: str, ufunc: np.ufunc, total: Any, running: Any) -> None:
    rule(total)(_totalling(op, None))
    rule((ufunc, "reduce"), name=f"np.{ufunc.__name__}.reduce")(_totalling(op, 0))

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


def _floating(x: Tensor, dtype: Any, name: str) -> Tensor:
    """`x` in the dtype in which NumPy would average it."""
    if dtype is None:
        return x if x.dtype.is_floating else cast(x, np.float64)
    if numpy_dtype(dtype).kind != "f":
        raise UnimplementedError(f"np.{name} does not support dtype={np.dtype(dtype)} on tensors")
    return cast(x, numpy_dtype(dtype))


def _divided(total: Tensor, count: Any) -> Tensor:
    """float16 does not hold a large count."""
    dtype = np.promote_types(dtype_of(total), np.float32)
    return cast(node("RealDiv", *promoted([total, count], dtype)), dtype_of(total))


@rule(np.mean)
def _mean(
    a: Any, axis: Any = None, dtype: Any = None, out: None = None, keepdims: bool = False
) -> Tensor:
    return _reduce("Mean", _floating(tensor(a), dtype, "mean"), axis, keepdims)


@rule(np.var)
def _var(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    out: None = None,
    ddof: float = 0,
    keepdims: bool = False,
) -> Tensor:
    x = tensor(a)
    deviations = x - _reduce("Mean", _floating(x, dtype, "var"), axis, True)
    squares = _floating(node("Square", deviations), dtype, "var")
    if not ddof:
        return _reduce("Mean", squares, axis, keepdims)
    return _divided(_reduce("Sum", squares, axis, keepdims), np.maximum(_count(x, axis) - ddof, 0))


@rule(np.std)
def _std(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    out: None = None,
    ddof: float = 0,
    keepdims: bool = False,
) -> Tensor:
    return node("Sqrt", _var(a, axis, dtype, out, ddof, keepdims))


@rule(np.ptp)
def _ptp(a: Any, axis: Any = None, out: None = None, keepdims: bool = False) -> Tensor:
    extreme = partial(_extreme, a=a, axis=axis, keepdims=keepdims)
    return extreme("Max") - extreme("Min")


@rule(np.count_nonzero)
def _count_nonzero(a: Any, axis: Any = None, *, keepdims: bool = False) -> Tensor:
    return cast(tensor(a), bool).sum(axis, keepdims=keepdims)


def _nan_as_zero(x: Tensor) -> Tensor:
    return node("SelectV2", np.isnan(x), 0, x) if x.dtype.is_floating else x


@rule(np.nansum)
def _nansum(
    a: Any, axis: Any = None, dtype: Any = None, out: None = None, keepdims: bool = False
) -> Tensor:
    return _nan_as_zero(tensor(a)).sum(axis, dtype, keepdims=keepdims)


@rule(np.nanmean)
def _nanmean(
    a: Any, axis: Any = None, dtype: Any = None, out: None = None, keepdims: bool = False
) -> Tensor:
    x = _floating(tensor(a), dtype, "nanmean")
    count = _count_nonzero(~node("IsNan", x), axis, keepdims=keepdims)
    return _divided(_nansum(x, axis, keepdims=keepdims), count)


@rule(np.average)
def _average(a: Any, axis: Any = None, weights: Any = None, *, keepdims: bool = False) -> Tensor:
    if weights is None:
        return _mean(a, axis, keepdims=keepdims)
    x, w = tensor(a), tensor(weights)
    dtype = common_dtype(_floating(x, None, "average"), w)
    x, w = cast(x, dtype), cast(w, dtype)
    if w.ndim == 1 < x.ndim and axis is not None:
        w = reshaped(w, [-1 if number in axes_of(x, axis) else 1 for number in range(x.ndim)])
    elif w.ndim != x.ndim or not w.shape.is_compatible_with(x.shape):
        message = "np.average on tensors takes weights of the same shape, or a vector and an axis"
        raise UnimplementedError(message)
    scale = w.sum(axis, keepdims=keepdims)
    with requiring([(scale != 0).all()], "the weights of np.average sum to zero"):
        return (x * w).sum(axis, keepdims=keepdims) / scale


@rule(np.linalg.norm)
def _norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Tensor:
    return _length(_floating(tensor(x), None, "linalg.norm"), ord, axis, keepdims)


def _length(x: Tensor, ord: Any, axis: Any, keepdims: bool) -> Tensor:
    count = 1 if ord is None and axis is None else len(axes_of(x, axis))
    if count not in (1, 2):
        raise InvalidArgumentError(f"np.linalg.norm takes one axis or two, not {count}")
    if ord is None or ord == (2 if count == 1 else "fro"):
        return node("Sqrt", _reduce("Sum", node("Square", x), axis, keepdims))
    if count == 2 or isinstance(ord, str):
        kind = "matrices" if count == 2 else "vectors"
        raise UnimplementedError(f"np.linalg.norm does not support ord={brief(ord)} for {kind}")
    if ord == 0:
        return (x != 0).sum(axis, dtype_of(x), keepdims=keepdims)
    if ord == np.inf:
        return node("Maximum", _reduce("Max", abs(x), axis, keepdims), 0)
    if ord == -np.inf:
        return _extreme("Min", abs(x), axis, keepdims=keepdims)
    if ord == 1:
        return _reduce("Sum", abs(x), axis, keepdims)
    return _reduce("Sum", abs(x) ** float(ord), axis, keepdims) ** (1 / float(ord))
