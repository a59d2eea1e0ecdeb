"""Elementwise functions of one tensor."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.types.dtypes import FLOAT, INDEX, INTEGER, REAL, SIGNED, Array
from ..common.elementwise import elementwise_table
from . import op
from ._special import erf, erfc, sigmoid

_unary = elementwise_table(op, "(x: T) -> y: T")
_test = elementwise_table(op, "(x: T) -> y: bool")


def _reciprocal(x: Array) -> Any:
    return 1 / x


_unary("Neg", SIGNED | FLOAT, np.negative, "`-x`.")
_unary("Abs", SIGNED | FLOAT, np.absolute, "The absolute value.")
_unary("Sign", SIGNED | FLOAT, np.sign, "-1, 0 or 1, and NaN for NaN.")
_unary("Square", REAL, np.square, "`x * x`.")
_unary("Sqrt", FLOAT, np.sqrt, "The square root.")
_unary("Rsqrt", FLOAT, lambda x: 1 / np.sqrt(x), "`1 / sqrt(x)`.")
_unary("Reciprocal", FLOAT, _reciprocal, "`1 / x`.")
_unary("Inv", FLOAT, _reciprocal, "An old name for Reciprocal.")
_unary("Exp", FLOAT, np.exp, "e to the power `x`.")
_unary("Expm1", FLOAT, np.expm1, "`exp(x) - 1`, accurate near zero.")
_unary("Log", FLOAT, np.log, "The natural logarithm.")
_unary("Log1p", FLOAT, np.log1p, "`log(1 + x)`, accurate near zero.")
_unary("Sin", FLOAT, np.sin, "The sine of an angle in radians.")
_unary("Cos", FLOAT, np.cos, "The cosine of an angle in radians.")
_unary("Tan", FLOAT, np.tan, "The tangent of an angle in radians.")
_unary("Asin", FLOAT, np.arcsin, "The inverse sine.")
_unary("Acos", FLOAT, np.arccos, "The inverse cosine.")
_unary("Atan", FLOAT, np.arctan, "The inverse tangent.")
_unary("Sinh", FLOAT, np.sinh, "The hyperbolic sine.")
_unary("Cosh", FLOAT, np.cosh, "The hyperbolic cosine.")
_unary("Tanh", FLOAT, np.tanh, "The hyperbolic tangent.")
_unary("Asinh", FLOAT, np.arcsinh, "The inverse hyperbolic sine.")
_unary("Acosh", FLOAT, np.arccosh, "The inverse hyperbolic cosine.")
_unary("Atanh", FLOAT, np.arctanh, "The inverse hyperbolic tangent.")
_unary("Sigmoid", FLOAT, sigmoid, "`1 / (1 + exp(-x))`.")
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
