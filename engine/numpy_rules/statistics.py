"""Means, spreads and norms, and the reductions that skip NaNs."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import INEXACT
from ..building.tensor import Tensor
from ..tracing.assertions import requiring
from .complex_parts import squared_magnitude
from .equivalents import noting
from .operands import (
    axes_of,
    cast,
    common_dtype,
    dtype_of,
    element_count,
    flat,
    node,
    numpy_dtype,
    promoted,
    reshaped,
    size_of,
    tensor,
    transposed,
)
from .reductions import extreme, reduced
from .registry import rule
from .sorting import middle_values
from .ufuncs import call


def _floating(x: Tensor, dtype: Any, name: str) -> Tensor:
    """`x` in the dtype in which NumPy would average it."""
    if dtype is None:
        return x if x.dtype in INEXACT else cast(x, np.float64)
    if numpy_dtype(dtype).kind not in ("c" if x.dtype.is_complex else "fc"):
        message = f"np.{name} does not support dtype={np.dtype(dtype)} on {x.dtype} tensors"
        raise UnimplementedError(message)
    return cast(x, numpy_dtype(dtype))


def _divided(total: Tensor, count: Any) -> Tensor:
    """`total / count` in at least float32, since float16 cannot hold a large count."""
    dtype = np.promote_types(dtype_of(total), np.float32)
    return cast(node("RealDiv", *promoted([total, count], dtype)), dtype_of(total))


def _averaged(x: Tensor, axis: Any, keepdims: bool) -> Tensor:
    if not x.dtype.is_complex:
        return reduced("Mean", x, axis, keepdims)
    # The op makes 0 of no complex numbers, where NumPy gives NaN.
    return _divided(reduced("Sum", x, axis, keepdims), element_count(x, axis if x.ndim else None))


@rule(np.mean)
def _mean(
    a: Any, axis: Any = None, dtype: Any = None, out: None = None, keepdims: bool = False
) -> Tensor:
    return _averaged(_floating(tensor(a), dtype, "mean"), axis, keepdims)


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
    deviations = x - _averaged(_floating(x, dtype, "var"), axis, True)
    squares = _floating(squared_magnitude(deviations), dtype, "var")
    if not ddof:
        return _averaged(squares, axis, keepdims)
    return _divided(
        reduced("Sum", squares, axis, keepdims), np.maximum(element_count(x, axis) - ddof, 0)
    )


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


def _nan_as_zero(x: Tensor) -> Tensor:
    return node("SelectV2", np.isnan(x), 0, x) if x.dtype in INEXACT else x


@rule(np.nansum)
def _nansum(
    a: Any, axis: Any = None, dtype: Any = None, out: None = None, keepdims: bool = False
) -> Tensor:
    return _nan_as_zero(tensor(a)).sum(axis, dtype, keepdims=keepdims)


@rule(np.nanmean)
def _nanmean(
    a: Any, axis: Any = None, dtype: Any = None, out: None = None, keepdims: bool = False
) -> Tensor:
    x = tensor(a)
    if x.dtype not in INEXACT:
        return _mean(x, axis, dtype, keepdims=keepdims)
    x = _floating(x, dtype, "nanmean")
    count = (~call(np.isnan, x)).sum(axis, keepdims=keepdims)
    return _divided(_nansum(x, axis, keepdims=keepdims), count)


def _declare_nan_spread(function: Any, finish: Callable[[Tensor], Tensor]) -> None:
    @rule(function)
    def _spread(a: Any, axis: Any = None, *, ddof: float = 0, keepdims: bool = False) -> Tensor:
        x = tensor(a)
        if x.dtype not in INEXACT:
            return finish(_var(x, axis, ddof=ddof, keepdims=keepdims))
        present = ~call(np.isnan, x)
        deviations = node("SelectV2", present, x - _nanmean(x, axis, keepdims=True), 0)
        freedom = present.sum(axis, keepdims=keepdims) - ddof
        variance = _divided(squared_magnitude(deviations).sum(axis, keepdims=keepdims), freedom)
        return finish(node("SelectV2", freedom > 0, variance, np.nan))


_declare_nan_spread(np.nanvar, lambda variance: variance)
_declare_nan_spread(np.nanstd, partial(node, "Sqrt"))


def _declare_nan_extreme(function: Any, ufunc: np.ufunc, op: str, neutral: float) -> None:
    def in_ops(x: Tensor, axis: Any, keepdims: bool) -> Tensor:
        missing = node("IsNan", x)
        found = extreme(op, node("SelectV2", missing, neutral, x), axis, None, keepdims)
        return node("SelectV2", missing.all(axis, keepdims=keepdims), np.nan, found)

    @rule(function)
    def _ignoring_nan(a: Any, axis: Any = None, out: None = None, keepdims: bool = False) -> Tensor:
        x = tensor(a)
        if not x.dtype.is_floating:
            return extreme(op, x, axis, out, keepdims)
        # The function itself would warn of a slice that is all NaN.
        return noting(in_ops, (ufunc, "reduce"))(x, axis=axis, keepdims=keepdims)


_declare_nan_extreme(np.nanmax, np.fmax, "Max", -np.inf)
_declare_nan_extreme(np.nanmin, np.fmin, "Min", np.inf)


@rule(np.median)
def _median(a: Any, axis: Any = None, out: None = None, *, keepdims: bool = False) -> Tensor:
    x = _floating(tensor(a), None, "median")
    axes, count = axes_of(x, axis), element_count(x, axis)
    kept = [number for number in range(x.ndim) if number not in axes]
    rows = reshaped(transposed(x, [*kept, *axes]), [*(size_of(x, i) for i in kept), count])
    middle = middle_values(rows).mean(-1)
    result = node("SelectV2", node("IsNan", rows).any(-1), np.nan, middle)
    key = tuple([slice(None) if number in kept else None for number in range(x.ndim)])
    return result[key] if keepdims else result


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
    values = _floating(tensor(x), None, "linalg.norm")
    return _norm_of_floats(abs(values) if values.dtype.is_complex else values, ord, axis, keepdims)


def _norm_of_floats(x: Tensor, ord: Any, axis: Any, keepdims: bool) -> Tensor:
    count = 1 if ord is None and axis is None else len(axes_of(x, axis))
    if count not in (1, 2):
        raise InvalidArgumentError(f"np.linalg.norm takes one axis or two, not {count}")
    if ord is None or ord == (2 if count == 1 else "fro"):
        if axis is None and not keepdims and x.dtype.dtype.itemsize >= 4:
            return node("Sqrt", (row := flat(x)) @ row)
        return node("Sqrt", reduced("Sum", node("Square", x), axis, keepdims))
    if count == 2 or isinstance(ord, str):
        kind = "matrices" if count == 2 else "vectors"
        raise UnimplementedError(f"np.linalg.norm does not support ord={brief(ord)} for {kind}")
    if ord == 0:
        return (x != 0).sum(axis, dtype_of(x), keepdims=keepdims)
    if ord == np.inf:
        return node("Maximum", reduced("Max", abs(x), axis, keepdims), 0)
    if ord == -np.inf:
        return extreme("Min", abs(x), axis, keepdims=keepdims)
    if ord == 1:
        return reduced("Sum", abs(x), axis, keepdims)
    return reduced("Sum", abs(x) ** float(ord), axis, keepdims) ** (1 / float(ord))
