"""Traces the ufuncs that an elementwise kernel calls, by calling it on symbolic terms.

So an op has one definition, its kernel, and fused and unfused runs cannot drift apart. A kernel
that looks at a term's values or shape gets a NotFusableError, and its node is left as it is.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from ..support._lru import memoize

CAST, SELECT = "cast", "select"


class NotFusableError(Exception):
    """The kernel did something other than elementwise arithmetic."""


class Term(NDArrayOperatorsMixin):
    """A value in a formula: `function` of `operands`, or an input if there is no function.

    The function is a ufunc, CAST or SELECT. An operand is a term or a 0-d array.
    """

    __slots__ = ("dtype", "function", "operands")

    def __init__(self, dtype: np.dtype[Any], function: Any = None, operands: Iterable[Any] = ()):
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
        takes, gives = _loop(ufunc, *[getattr(value, "dtype", type(value)) for value in inputs])
        return Term(gives, ufunc, map(_as, inputs, takes))

    def __array_function__(
        self, function: Callable[..., Any], types: Any, args: Sequence[Any], options: Any
    ) -> Term:
        if function is not np.where or len(args) != 3:
            raise NotFusableError
        dtype = np.result_type(*[getattr(branch, "dtype", branch) for branch in args[1:]])
        return Term(dtype, SELECT, list(map(_as, args, (np.dtype(bool), dtype, dtype))))

    def _refuse(self, *args: object, **options: object) -> NoReturn:
        raise NotFusableError

    __array__ = __bool__ = __getitem__ = __len__ = _refuse
    shape = ndim = size = any = all = view = property(_refuse)
    __hash__ = object.__hash__


def excludes_zero(value: Any) -> bool:
    """Whether `value` is a term `where(y == 0, c, y)` with `c` not 0, as a guarded divisor is."""
    if type(value) is not Term or value.function != SELECT:
        return False
    test, stand_in, y = value.operands
    if type(test) is not Term or test.function is not np.equal or test.operands[0] is not y:
        return False
    zero = test.operands[1]
    return Term not in (type(zero), type(stand_in)) and bool(zero == 0 != stand_in)


def _as(value: Any, dtype: np.dtype[Any]) -> Any:
    if type(value) is Term:
        return value if value.dtype is dtype else value.astype(dtype)
    scalar = np.asarray(value, dtype)
    if scalar.ndim:
        raise NotFusableError
    return scalar


@memoize(1024)
def _loop(ufunc: np.ufunc, *given: Any) -> tuple[list[np.dtype[Any]], np.dtype[Any]]:
    """The dtypes that the ufunc's inner loop takes and gives, for dtypes or Python number types."""
    *takes, gives = ufunc.resolve_dtypes((*given, None))
    signature = f"{''.join([dtype.char for dtype in takes])}->{gives.char}"
    if len(takes) > 3 or signature not in ufunc.types:
        raise NotFusableError
    return takes, gives
