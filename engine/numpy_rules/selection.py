"""Elementwise functions that are not ufuncs."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ..building.tensor import Tensor
from .complex_parts import on_parts
from .indexing import count_up
from .operands import (
    Operand,
    Value,
    cast,
    common_dtype,
    convert,
    copied,
    dtype_of,
    node,
    operand,
    size_of,
    strong,
    tensor,
)
from .registry import rule
from .ufuncs import call


@rule(np.where)
def _where(condition: Any, *choices: Any) -> Any:
    if not choices:
        return tensor(condition).nonzero()
    if len(choices) != 2:
        raise InvalidArgumentError("np.where takes a condition and either two choices or none")
    values = [operand(choice) for choice in choices]
    dtype = common_dtype(*values)
    picked = [_as_choice(value, dtype) for value in values]
    return node("SelectV2", convert(strong(condition), bool), *picked)


def _as_choice(value: Operand, dtype: np.dtype[Any]) -> Value:
    if type(value) is int:
        # Unlike a ufunc, np.where may wrap an integer that does not fit.
        with np.errstate(all="ignore"):
            return np.where(True, value, np.zeros((), dtype))
    return convert(value, dtype)


@rule(np.select)
def _select(condlist: Any, choicelist: Any, default: Any = 0) -> Tensor:
    conditions = [strong(condition) for condition in condlist]
    if not conditions or any(dtype_of(condition).kind != "b" for condition in conditions):
        raise InvalidArgumentError("np.select takes one or more conditions, all of bools")
    values = [operand(choice) for choice in (*choicelist, default)]
    dtype = common_dtype(*values)
    *choices, result = [convert(strong(value), dtype) for value in values]
    for condition, choice in reversed(list(zip(conditions, choices, strict=True))):
        result = node("SelectV2", condition, choice, result)
    return tensor(result)


@rule(np.clip)
def _clip(
    a: Any,
    a_min: Any = None,
    a_max: Any = None,
    out: None = None,
    *,
    min: Any = None,
    max: Any = None,
) -> Tensor:
    x = tensor(a)
    low, high = min if a_min is None else a_min, max if a_max is None else a_max
    if x.dtype.is_integer:
        limits = np.iinfo(dtype_of(x))
        low = None if type(low) is int and low <= limits.min else low
        high = None if type(high) is int and high >= limits.max else high
    pairs = (np.maximum, low), (np.minimum, high)
    bounds = {ufunc: operand(bound) for ufunc, bound in pairs if bound is not None}
    dtype = common_dtype(x, *bounds.values())
    x = cast(x, dtype)
    for ufunc, bound in bounds.items():
        x = call(ufunc, x, convert(bound, dtype))
    return x if bounds else call(np.positive, x)


@rule(np.round, np.around)
def _round(a: Any, decimals: int = 0, out: None = None) -> Tensor:
    x = tensor(a)
    if x.dtype.is_complex:
        return on_parts(lambda part: _round(part, decimals), x)
    if x.dtype.is_integer and decimals >= 0:
        return copied(x)
    if not decimals:
        return call(np.rint, x)
    if x.dtype.kind == "b":
        raise UnimplementedError("np.round does not support decimals= for bools")
    scale = 10.0 ** abs(decimals)
    if decimals > 0:
        return call(np.rint, x * scale) / scale
    return cast(call(np.rint, x / scale) * scale, dtype_of(x))


@rule(np.isclose)
def _isclose(
    a: Any, b: Any, rtol: Any = 1e-05, atol: Any = 1e-08, equal_nan: bool = False
) -> Tensor:
    x, y = operand(a), operand(b)
    if type(y) is not complex:
        y = float(y) if isinstance(y, (int, float)) else convert(y, common_dtype(y, 1.0))
    near = call(np.less_equal, abs(x - y), atol + rtol * abs(y))
    close = (near & np.isfinite(y)) | (x == y)
    return close | (np.isnan(x) & np.isnan(y)) if equal_nan else close


@rule(np.allclose)
def _allclose(
    a: Any, b: Any, rtol: Any = 1e-05, atol: Any = 1e-08, equal_nan: bool = False
) -> Tensor:
    return _isclose(a, b, rtol, atol, equal_nan).all()


@rule(np.nan_to_num)
def _nan_to_num(
    x: Tensor, copy: bool = True, nan: Any = 0.0, posinf: Any = None, neginf: Any = None
) -> Tensor:
    if not copy:
        raise UnimplementedError("np.nan_to_num does not support copy=False on tensors")
    if x.dtype.is_complex:
        return on_parts(lambda part: _nan_to_num(part, copy, nan, posinf, neginf), x)
    if not x.dtype.is_floating:
        return copied(x)
    dtype = dtype_of(x)
    high = np.finfo(dtype).max if posinf is None else posinf
    low = np.finfo(dtype).min if neginf is None else neginf
    result = x
    for found, value in ((np.isnan(x), nan), (x == np.inf, high), (x == -np.inf, low)):
        result = node("SelectV2", found, convert(operand(value), dtype), result)
    return result


def _declare_triangle(function: Any, lower: bool) -> None:
    @rule(function)
    def _triangle(m: Tensor, k: int = 0) -> Tensor:
        if m.ndim < 2:
            raise UnimplementedError(f"np.{function.__name__} on tensors needs rank 2 or more")
        offsets = count_up(size_of(m, -1)) - count_up(size_of(m, -2))[:, None]
        return node(
            "SelectV2", offsets <= k if lower else offsets >= k, m, np.zeros((), dtype_of(m))
        )


_declare_triangle(np.tril, lower=True)
_declare_triangle(np.triu, lower=False)
