"""Calls of ufuncs: NumPy chooses the loop, and the operands are cast to its dtypes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...graphs.support.errors import UnimplementedError
from ...graphs.types.dtypes import as_dtype
from ...kernels.numpy_calls.table import name_of
from ..building.tensor import Tensor
from .equivalents import noting_ufunc
from .operands import (
    NumpyDType,
    Operand,
    common_dtype,
    convert,
    copied,
    dtype_of,
    is_weak,
    node,
    numpy_dtype,
    operand,
    sample,
    tensor,
)
from .registry import RULES, as_rule, rule
from .ufunc_formulas import COMPARISONS, FORMULAS, constant_mask

_LOGICAL = (np.logical_and, np.logical_or, np.logical_xor, np.logical_not)
_SPECIAL_OPS = {
    "scipy.special.erf": "Erf", "scipy.special.erfc": "Erfc", "scipy.special.erfinv": "Erfinv",
    "scipy.special.expit": "Sigmoid", "scipy.special.ndtri": "Ndtri",
}  # fmt: skip


def call(ufunc: np.ufunc, *inputs: Any, dtype: Any = None) -> Tensor:
    """Add the nodes for `ufunc(*inputs, dtype=dtype)`. The result is always a new tensor."""
    values = [operand(value) for value in inputs]
    if ufunc in COMPARISONS and (settled := _out_of_range(ufunc, *values)) is not None:
        return settled
    loop = loop_dtypes(ufunc, values, dtype)
    converted = list(map(convert, values, loop))
    if ufunc in FORMULAS:
        try:
            result = FORMULAS[ufunc](*converted)
        except UnimplementedError:
            if loop[0].kind == "O":
                raise
        else:
            if result is values[0]:
                return copied(result)
            return noting_ufunc(result, ufunc, converted, values)
    name, gives = name_of(ufunc), ufunc.resolve_dtypes((*loop, None))[-1]
    if name in _SPECIAL_OPS and gives.kind == "f":
        return node(_SPECIAL_OPS[name], *converted)
    tensors = list(map(tensor, converted))
    return node("NumPyUfunc", tensors, name=ufunc.__name__, function=name, Tout=as_dtype(gives))


def loop_dtypes(ufunc: np.ufunc, values: list[Operand], dtype: Any = None) -> list[NumpyDType]:
    """The dtypes to which NumPy would cast the operands."""
    dtypes = [dtype_of(value) for value in values]
    if any(given.kind == "O" for given in dtypes):
        if ufunc not in (np.equal, np.not_equal, np.add):
            raise UnimplementedError(f"np.{ufunc.__name__} is not supported on strings")
        return [common_dtype(*values)] * 2
    if ufunc in _LOGICAL and (dtype is None or numpy_dtype(dtype).kind == "b"):
        return [np.dtype(bool)] * len(values)
    # A weak tensor's value is not known, so it may not fit the integers that it is compared with.
    exact = all(map(is_weak, values)) or (
        ufunc in COMPARISONS
        and all(isinstance(value, (Tensor, np.ndarray)) for value in values)
        and all(given.kind in "iu" for given in dtypes)
    )
    kinds = [
        type(sample(value)) if is_weak(value) and not exact else given
        for value, given in zip(values, dtypes, strict=True)
    ]
    fixed: Any = {} if dtype is None else {"signature": (*[None] * ufunc.nin, numpy_dtype(dtype))}
    return list(ufunc.resolve_dtypes((*kinds, None), **fixed)[:-1])


def _out_of_range(ufunc: np.ufunc, x: Operand, y: Operand) -> Tensor | None:
    """The result of comparing integers with a Python integer out of their range, or None."""
    integers, number = (x, y) if isinstance(x, Tensor) else (y, x)
    if type(number) is not int or not isinstance(integers, Tensor):
        return None
    if not integers.dtype.is_integer:
        return None
    limits = np.iinfo(dtype_of(integers))
    if limits.min <= number <= limits.max:
        return None
    return constant_mask(ufunc(sample(x), sample(y)).item(), integers)


def ufunc_rule(ufunc: np.ufunc, name: str) -> Callable[..., Any]:
    """The rule for an elementwise ufunc that has one result."""
    return as_rule(lambda *inputs, dtype=None: call(ufunc, *inputs, dtype=dtype), name)


def _declare(ufunc: np.ufunc) -> None:
    RULES[ufunc] = ufunc_rule(ufunc, f"np.{ufunc.__name__}")
    if ufunc.nin == 2:

        @rule((ufunc, "outer"), name=f"np.{ufunc.__name__}.outer")
        def _outer(a: Any, b: Any, *, dtype: Any = None) -> Tensor:
            first, second = tensor(a), tensor(b)
            return call(ufunc, first[(..., *[None] * second.ndim)], second, dtype=dtype)


for _ufunc in FORMULAS:
    _declare(_ufunc)


@rule(np.divmod)
def _divmod(x: Any, y: Any) -> tuple[Tensor, Tensor]:
    return call(np.floor_divide, x, y), call(np.remainder, x, y)
