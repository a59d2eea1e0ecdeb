"""Python's operators. Each calls its ufunc, with the same special cases as ndarray's operators."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ...graphs.types.conversion import is_python_value
from ..building.tensor import Tensor
from .in_place import overwrite
from .operands import is_scalar, is_weak, size_source, weak
from .registry import RULES, rule
from .ufuncs import call

_OPERATORS: dict[str, tuple[str, np.ufunc]] = {
    "neg": ("-", np.negative), "pos": ("+", np.positive), "abs": ("abs", np.absolute),
    "invert": ("~", np.invert), "eq": ("==", np.equal), "ne": ("!=", np.not_equal),
    "lt": ("<", np.less), "le": ("<=", np.less_equal), "gt": (">", np.greater),
    "ge": (">=", np.greater_equal), "add": ("+", np.add), "sub": ("-", np.subtract),
    "mul": ("*", np.multiply), "truediv": ("/", np.divide), "floordiv": ("//", np.floor_divide),
    "mod": ("%", np.remainder), "pow": ("**", np.power), "matmul": ("@", np.matmul),
    "and": ("&", np.bitwise_and), "or": ("|", np.bitwise_or), "xor": ("^", np.bitwise_xor),
    "lshift": ("<<", np.left_shift), "rshift": (">>", np.right_shift),
}  # fmt: skip
# Python's integers have no limit, and a negative power of one is a float.
_MAY_OVERFLOW = (np.power, np.left_shift)
# `bools ** 2` is np.square, and so int8, in most releases of NumPy. Its scalars never do that.
_SQUARES_BOOLS = (np.ones(1, bool) ** 2).dtype == np.int8


def _is_array_like(value: Any) -> bool:
    return is_python_value(value) or hasattr(type(value), "__array__")


def _power(x: Any, y: Any) -> Tensor:
    if isinstance(x, Tensor) and type(y) is int and y < 0 and is_weak(x):
        y = float(y)
    elif isinstance(x, Tensor) and type(y) in (int, float):
        squares = x.dtype.kind != "b" or (_SQUARES_BOOLS and x.shape.rank != 0)
        if type(y) is int and y == 2 and squares:
            return call(np.square, x)
        if x.dtype.kind in "fc" and y in (0.5, -1):
            return call(np.sqrt if y == 0.5 else np.reciprocal, x)
    return call(np.power, x, y)


def _compute(ufunc: np.ufunc, *inputs: Any) -> Any:
    if not all(value is None or _is_array_like(value) for value in inputs):
        return NotImplemented
    if ufunc is np.matmul:
        return RULES[np.matmul](*inputs)
    result = _power(*inputs) if ufunc is np.power else call(ufunc, *inputs)
    # Arithmetic on Python numbers gives a Python number.
    python = all(is_weak(value) or type(value) is bool for value in inputs)
    if python and (ufunc in _MAY_OVERFLOW or result.dtype.kind == "b"):
        result.graph.prefer_exact_shapes()
    return weak(result) if python and result.dtype.kind != "b" else result


def _equality(plain: Callable[..., Any], compare: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap the rule `compare` for `==` or `!=`, so that None or a name is simply unequal.

    Then `None in items` works on a list that holds tensors. `plain` is Python's own operator.
    """

    def compare_or_defer(x: Tensor, y: Any) -> Any:
        if y is None and size_source(x) is not None:
            # So that `tuple(x.shape) == (None, 3)` holds while tracing too.
            return plain(None, None)
        foreign = y is None or (isinstance(y, (str, bytes)) and x.dtype.kind != "O")
        return NotImplemented if foreign or not _is_array_like(y) else compare(x, y)

    return compare_or_defer


@rule(round, name="round")
def _round(x: Tensor, digits: int | None) -> Tensor:
    if x.dtype.is_complex:
        raise TypeError("a complex number has no round(): use np.round")
    result = x.round().astype(int) if digits is None else x.round(digits)
    return weak(result) if is_weak(x) else result


def _declare(name: str, symbol: str, ufunc: np.ufunc) -> None:
    @rule(getattr(operator, f"__{name}__"), name=f"operator {symbol}")
    def _plain(*inputs: Any) -> Any:
        return _compute(ufunc, *inputs)

    if hasattr(operator, f"__i{name}__"):

        @rule(getattr(operator, f"__i{name}__"), name=f"operator {symbol}=")
        def _in_place(x: Tensor, y: Any) -> Any:
            result = _compute(ufunc, x, y)
            # NumPy's scalars do not change either.
            if result is NotImplemented or is_scalar(x):
                return result
            return overwrite(x, y, result, symbol)


for _name, (_symbol, _ufunc) in _OPERATORS.items():
    _declare(_name, _symbol, _ufunc)
for _compare in (operator.eq, operator.ne):
    RULES[_compare] = _equality(_compare, RULES[_compare])
