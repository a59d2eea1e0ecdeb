"""Finds out which ufuncs an elementwise kernel calls, by calling it on stand-ins for arrays.

So an op has one definition, its kernel, and fused and unfused runs cannot drift apart. A kernel
that looks at a stand-in's values or shape fails, and its node is left as it is.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

CAST, SELECT = "cast", "select"


class NotFusableError(Exception):
    """The kernel did something other than elementwise arithmetic."""


class Term(NDArrayOperatorsMixin):
    """A value in a formula: a ufunc, CAST or SELECT of terms and arrays, or with None an input."""

    __slots__ = ("dtype", "function", "operands")

    def __init__(self, dtype: np.dtype[Any], function: Any = None, operands: Sequence[Any] = ()):
        if dtype.kind not in "biuf":
            raise NotFusableError
        self.dtype = dtype
        self.function = function
        self.operands = tuple(operands)

    def astype(self, dtype: Any, copy: bool = True) -> Term:
        if self.dtype == dtype:
            return self
        # C++ has no portable float16.
        if np.dtype(np.float16) in (self.dtype, dtype):
            raise NotFusableError
        return Term(np.dtype(dtype), CAST, [self])

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Term:
        if method != "__call__" or options or ufunc.signature or ufunc.nout != 1:
            raise NotFusableError
        *takes, gives = ufunc.resolve_dtypes(
            (*[getattr(i, "dtype", type(i)) for i in inputs], None)
        )
        if not _has_loop(ufunc, *takes, gives):
            raise NotFusableError
        return Term(gives, ufunc, list(map(_as, inputs, takes)))

    def __array_function__(
        self, function: Callable[..., Any], types: Any, args: Sequence[Any], options: Any
    ) -> Term:
        if function is not np.where or len(args) != 3:
            raise NotFusableError
        dtype = np.result_type(*[getattr(branch, "dtype", branch) for branch in args[1:]])
        return Term(dtype, SELECT, list(map(_as, args, (np.dtype(bool), dtype, dtype))))

    def _refuse(self, *args: object, **options: object) -> NoReturn:
        raise NotFusableError

    __array__ = __bool__ = _refuse
    __hash__ = object.__hash__


def _as(value: Any, dtype: np.dtype[Any]) -> Any:
    if isinstance(value, Term):
        return value.astype(dtype)
    scalar = np.asarray(value, dtype)
    if scalar.ndim:
        raise NotFusableError
    return scalar


@cache
def _has_loop(ufunc: np.ufunc, *dtypes: np.dtype[Any]) -> bool:
    *takes, gives = (dtype.char for dtype in dtypes)
    return len(takes) <= 3 and f"{''.join(takes)}->{gives}" in ufunc.types
