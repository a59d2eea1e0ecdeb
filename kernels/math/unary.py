"""Elementwise functions of one tensor."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.types.dtypes import FLOAT, INDEX, INEXACT, INTEGER, NUMERIC, SIGNED, Array
from ..common.arrays import from_parts
from ..common.elementwise import elementwise_table
from . import op
from ._special import erf, erfc, sigmoid

_unary = elementwise_table(op, "(x: T) -> y: T")
_test = elementwise_table(op, "(x: T) -> y: bool")


def _reciprocal(x: Array) -> Any:
    return 1 / x


def _complex_log1p(x: Array) -> Array:
    """NumPy's own rounds `1 + x` first, which loses a small real part."""
    plain, a, b = np.log1p(x), x.real, x.imag
    near_zero = np.log1p(a * (2 + a) + b * b) / 2
    return from_parts(np.where(abs(x) < 0.5, near_zero, plain.real), plain.imag)


def _complex_sigmoid(x: Array) -> Any:
    """Keeps the exponent's real part negative, as a division by a complex infinity gives NaN."""
    negative = x.real < 0
    power = np.exp(np.where(negative, x, -x))
    return np.where(negative, power, 1) / (1 + power)


_unary("Neg", SIGNED | INEXACT, np.negative, "`-x`.")
_unary("Abs", SIGNED | FLOAT, np.absolute, "The absolute value.")
_unary("Sign", SIGNED | INEXACT, np.sign, "`x / abs(x)`, or 0 for 0. That of NaN is NaN.")
_unary("Square", NUMERIC, np.square, "`x * x`.")
_unary("Sqrt", INEXACT, np.sqrt, "The square root.")
_unary("Rsqrt", INEXACT, lambda x: 1 / np.sqrt(x), "`1 / sqrt(x)`.")
_unary("Reciprocal", INEXACT, _reciprocal, "`1 / x`.")
_unary("Inv", INEXACT, _reciprocal, "An old name for Reciprocal.")
_unary("Exp", INEXACT, np.exp, "e to the power `x`.")
_unary("Expm1", INEXACT, np.expm1, "`exp(x) - 1`, accurate near zero.")
_unary("Log", INEXACT, np.log, "The natural logarithm.")
_unary("Log1p", INEXACT, np.log1p, "`log(1 + x)`, accurate near zero.", complexes=_complex_log1p)
_unary("Sin", INEXACT, np.sin, "The sine of an angle in radians.")
_unary("Cos", INEXACT, np.cos, "The cosine of an angle in radians.")
_unary("Tan", INEXACT, np.tan, "The tangent of an angle in radians.")
_unary("Asin", INEXACT, np.arcsin, "The inverse sine.")
_unary("Acos", INEXACT, np.arccos, "The inverse cosine.")
_unary("Atan", INEXACT, np.arctan, "The inverse tangent.")
_unary("Sinh", INEXACT, np.sinh, "The hyperbolic sine.")
_unary("Cosh", INEXACT, np.cosh, "The hyperbolic cosine.")
_unary("Tanh", INEXACT, np.tanh, "The hyperbolic tangent.")
_unary("Asinh", INEXACT, np.arcsinh, "The inverse hyperbolic sine.")
_unary("Acosh", INEXACT, np.arccosh, "The inverse hyperbolic cosine.")
_unary("Atanh", INEXACT, np.arctanh, "The inverse hyperbolic tangent.")
_unary("Sigmoid", INEXACT, sigmoid, "`1 / (1 + exp(-x))`.", complexes=_complex_sigmoid)
_unary("Erf", FLOAT, erf, "The error function.")
_unary("Erfc", FLOAT, erfc, "`1 - erf(x)`, accurate for large `x`.")
_unary("Floor", FLOAT, np.floor, "The largest whole number that is not above `x`.")
_unary("Ceil", FLOAT, np.ceil, "The smallest whole number that is not below `x`.")
_unary("Rint", FLOAT, np.rint, "The nearest whole number; a half goes to the even one.")
_unary("Round", INDEX | FLOAT, np.rint, "As Rint, and integers stay.", integers=np.positive)
_unary("Invert", INTEGER, np.invert, "Flips every bit.")

_test("IsNan", FLOAT, np.isnan, "Whether `x` is NaN.")
_test("IsInf", FLOAT, np.isinf, "Whether `x` is infinite.")
_test("IsFinite", FLOAT, np.isfinite, "Whether `x` is neither infinite nor NaN.")
