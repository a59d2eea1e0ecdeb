"""Each ufunc in ops, for operands that have the dtypes of the loop that NumPy would choose."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from ...graphs.support.errors import UnimplementedError
from ..building.tensor import Tensor
from .complex_parts import on_parts, part
from .operands import Value, cast, convert, dtype_of, known, node, tensor

Formula: TypeAlias = Callable[..., Tensor]

_select = partial(node, "SelectV2")


def _by_kind(other: str | Formula, **kinds: str | Formula) -> Formula:
    """Choose an op or a formula by the first operand's `dtype.kind`.

    Each keyword lists kinds: `bu=f` uses `f` for bools and unsigned integers. `other` has the rest.
    """
    choices = {letter: choice for letters, choice in kinds.items() for letter in letters}

    def formula(*values: Value) -> Tensor:
        choice = choices.get(dtype_of(values[0]).kind, other)
        return node(choice, *values) if isinstance(choice, str) else choice(*values)

    return formula


def _compute_in_wider_float(formula: Formula, least: type = np.float32) -> Formula:
    """Run a formula of several steps in at least the dtype `least`, so that it rounds only once."""

    def wide(*values: Value) -> Tensor:
        dtype = dtype_of(values[0])
        inner = np.promote_types(dtype, least)
        return cast(formula(*[tensor(convert(value, inner)) for value in values]), dtype)

    return wide


def _same(x: Tensor) -> Tensor:
    return x


def constant_mask(answer: bool, x: Tensor) -> Tensor:
    """Bools of the shape of `x` that all equal `answer`. `x` must hold no NaN."""
    return node("Equal" if answer else "NotEqual", x, x)


def _integer_reciprocal(x: Tensor) -> Tensor:
    # What NumPy gives for 0 depends on the processor.
    raise UnimplementedError("no op gives the reciprocal of integers")


def _integer_division(op: str) -> Formula:
    """A division or remainder op that gives 0 for a zero divisor, as NumPy does. The ops raise."""

    def formula(x: Value, y: Value) -> Tensor:
        divisor = known(y)
        if divisor is not None and divisor.all():
            return node(op, x, y)
        zero = node("Equal", y, 0)
        result = node(op, x, _select(zero, 1, y))
        return _select(zero, 0, result) if op == "FloorDiv" else result

    return formula


def _float_floor_divide(x: Tensor, y: Tensor) -> Tensor:
    """NumPy's algorithm for `//`. `floor(x / y)` would make 10 of `1 // 0.1`, which is 9."""
    rest, quotient = node("Mod", x, y), x / y
    whole = (x - rest) / y
    whole = _select((rest != 0) & ((y < 0) != (rest < 0)), whole - 1, whole)
    floor = node("Floor", whole)
    nearest = _select(whole - floor > 0.5, floor + 1, floor)
    return _select(y == 0, quotient, _select(whole == 0, quotient * 0, nearest))


def _shift(op: str) -> Formula:
    """A shift in which a negative or too large count shifts every bit out. The ops clamp it."""

    def formula(x: Value, y: Value) -> Tensor:
        dtype, count = dtype_of(x), known(y)
        bits = dtype.itemsize * 8
        if count is not None and ((count >= 0) & (count < bits)).all():
            return node(op, x, y)
        if op == "RightShift" and dtype.kind == "i":
            return node(op, x, _select(y < 0, bits - 1, y))
        return _select((y >= 0) & (y < bits), node(op, x, y), 0)

    return formula


def _comparison(op: str, ufunc: np.ufunc) -> Formula:
    def formula(x: Value, y: Value) -> Tensor:
        first, second = dtype_of(x), dtype_of(y)
        if first.kind == "b" and ufunc not in (np.equal, np.not_equal):
            return node(op, convert(x, np.uint8), convert(y, np.uint8))
        if first == second:
            return node(op, x, y)
        # No dtype holds both int64 and uint64, but a negative number is the smaller.
        signed, answer = (x, ufunc(-1, 0)) if first.kind == "i" else (y, ufunc(0, -1))
        return _select(signed < 0, answer, node(op, convert(x, np.uint64), convert(y, np.uint64)))

    return formula


def _ignoring_nan(op: str) -> Formula:
    def formula(x: Value, y: Value) -> Tensor:
        return _select(np.isnan(x), y, _select(np.isnan(y), x, node(op, x, y)))

    return formula


def _test_parts(test: str, join: str) -> Formula:
    return lambda z: node(join, node(test, part("Real", z)), node(test, part("Imag", z)))


def _logarithm(base: int) -> Formula:
    def formula(x: Tensor) -> Tensor:
        # Code floors these logarithms, so they must be whole at the powers of the base.
        rough = node("Log", x) / math.log(base)
        whole = node("Rint", rough)
        return _select(base**whole == x, whole, rough)

    def of_complex(z: Tensor) -> Tensor:
        return on_parts(lambda x: x / math.log(base), node("Log", z))

    return _by_kind(_compute_in_wider_float(formula, np.float64), c=of_complex)


def _logaddexp(x: Tensor, y: Tensor) -> Tensor:
    larger = node("Maximum", x, y) + node("Log1p", node("Exp", -abs(x - y)))
    return _select(x == y, x + math.log(2), larger)


def _hypot(x: Tensor, y: Tensor) -> Tensor:
    x, y = abs(x), abs(y)
    # Scaling by a power of two is exact, and keeps the squares in range.
    larger = node("Maximum", x, y)
    scale = _select(larger > 2.0**500, 2.0**-600, _select(larger < 2.0**-500, 2.0**600, 1.0))
    length = ((x * scale) ** 2 + (y * scale) ** 2) ** 0.5 / scale
    return _select((x == math.inf) | (y == math.inf), math.inf, length)


_ONE_OP = {
    np.subtract: "Sub", np.divide: "RealDiv", np.power: "Pow", np.float_power: "Pow",
    np.square: "Square", np.sqrt: "Sqrt", np.exp: "Exp", np.expm1: "Expm1", np.log: "Log",
    np.log1p: "Log1p", np.sin: "Sin", np.cos: "Cos", np.tan: "Tan", np.arcsin: "Asin",
    np.arccos: "Acos", np.arctan: "Atan", np.arctan2: "Atan2", np.sinh: "Sinh", np.cosh: "Cosh",
    np.tanh: "Tanh", np.arcsinh: "Asinh", np.arccosh: "Acosh", np.arctanh: "Atanh",
    np.fabs: "Abs", np.logical_and: "LogicalAnd", np.logical_or: "LogicalOr",
    np.logical_xor: "NotEqual", np.logical_not: "LogicalNot",
}  # fmt: skip

COMPARISONS: dict[np.ufunc, str] = {
    np.equal: "Equal", np.not_equal: "NotEqual", np.less: "Less", np.less_equal: "LessEqual",
    np.greater: "Greater", np.greater_equal: "GreaterEqual",
}  # fmt: skip

FORMULAS: dict[Any, Formula] = {
    **{ufunc: partial(node, op) for ufunc, op in _ONE_OP.items()},
    **{ufunc: _comparison(op, ufunc) for ufunc, op in COMPARISONS.items()},
    np.add: _by_kind("AddV2", b="LogicalOr", O="Add"),
    np.multiply: _by_kind("Mul", b="LogicalAnd"),
    np.floor_divide: _by_kind(
        _integer_division("FloorDiv"), f=_compute_in_wider_float(_float_floor_divide)
    ),
    np.remainder: _by_kind(_integer_division("FloorMod"), f="FloorMod"),
    np.fmod: _by_kind(_integer_division("TruncateMod"), f="TruncateMod"),
    np.maximum: _by_kind("Maximum", b="LogicalOr"),
    np.minimum: _by_kind("Minimum", b="LogicalAnd"),
    np.fmax: _by_kind("Maximum", b="LogicalOr", f=_ignoring_nan("Maximum")),
    np.fmin: _by_kind("Minimum", b="LogicalAnd", f=_ignoring_nan("Minimum")),
    np.bitwise_and: _by_kind("BitwiseAnd", b="LogicalAnd"),
    np.bitwise_or: _by_kind("BitwiseOr", b="LogicalOr"),
    np.bitwise_xor: _by_kind("BitwiseXor", b="NotEqual"),
    np.invert: _by_kind("Invert", b="LogicalNot"),
    np.left_shift: _shift("LeftShift"),
    np.right_shift: _shift("RightShift"),
    np.positive: _same,
    np.conjugate: _by_kind(_same, c="Conj"),
    np.negative: _by_kind("Neg", u=lambda x: 0 - x),
    np.absolute: _by_kind("Abs", bu=_same, c=partial(part, "ComplexAbs")),
    np.sign: _by_kind("Sign", u=lambda x: node("Minimum", x, 1)),
    np.reciprocal: _by_kind(_integer_reciprocal, fc="Reciprocal"),
    np.rint: _by_kind("Rint", c=partial(on_parts, partial(node, "Rint"))),
    np.floor: _by_kind(_same, f="Floor"),
    np.ceil: _by_kind(_same, f="Ceil"),
    np.trunc: _by_kind(_same, f=lambda x: _select(x < 0, node("Ceil", x), node("Floor", x))),
    np.isnan: _by_kind(
        partial(constant_mask, False), f="IsNan", c=_test_parts("IsNan", "LogicalOr")
    ),
    np.isinf: _by_kind(
        partial(constant_mask, False), f="IsInf", c=_test_parts("IsInf", "LogicalOr")
    ),
    np.isfinite: _by_kind(
        partial(constant_mask, True), f="IsFinite", c=_test_parts("IsFinite", "LogicalAnd")
    ),
    np.exp2: _by_kind(
        lambda x: node("Pow", 2, x),
        c=lambda z: node("Exp", on_parts(lambda x: x * math.log(2), z)),
    ),
    np.log2: _logarithm(2),
    np.log10: _logarithm(10),
    np.logaddexp: _compute_in_wider_float(_logaddexp),
    np.hypot: _compute_in_wider_float(_hypot, np.float64),
    np.heaviside: lambda x, y: _select(x == 0, y, node("Maximum", node("Sign", x), 0)),
    **dict.fromkeys(
        [np.deg2rad, np.radians], _compute_in_wider_float(lambda x: x * (math.pi / 180))
    ),
    **dict.fromkeys(
        [np.rad2deg, np.degrees], _compute_in_wider_float(lambda x: x * (180 / math.pi))
    ),
}
