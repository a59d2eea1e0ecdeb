"""A table of SciPy's functions, with TensorFlow's values at poles and outside their domains.

They are not fused: each costs far more than the pass over memory that fusion would save.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from types import ModuleType
from typing import Any, TypeAlias

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.extras import import_extra
from ...graphs.types.dtypes import FLOAT, Array, DType, float16
from ..common.shape_rules import broadcast_shape
from . import op

# Takes `scipy.special`, and then the inputs as float64.
Formula: TypeAlias = Callable[..., Any]


def _declare(
    signature: str, formula: Formula | str, doc: str, types: Collection[DType] = FLOAT
) -> None:
    """`formula` may be the name of a function of `scipy.special`."""

    @op(
        signature,
        attrs={"T": TypeAttr(types)},
        shape=broadcast_shape,
        fresh=True,
        doc=f"{doc} Needs SciPy.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        dtype = attrs.get_type("T").dtype

        def kernel(*inputs: Array) -> Array:
            # Not in the factory, whose failure the planner would log as a fallback.
            special = import_extra("scipy.special", "special")
            wide = [np.asarray(x, np.float64) for x in inputs]
            if isinstance(formula, str):
                return np.asarray(getattr(special, formula)(*wide), dtype)
            return np.asarray(formula(special, *wide), dtype)

        return kernel


def _unary(name: str, formula: Formula | str, doc: str) -> None:
    _declare(f"{name}(x: T) -> y: T", formula, doc)


def _if_negative(value: float, name: str) -> Formula:
    return lambda special, x: np.where(x < 0, value, getattr(special, name)(x))


def _lgamma(special: ModuleType, x: Array) -> Array:
    return np.where(np.isinf(x), np.inf, special.gammaln(x))


def _digamma(special: ModuleType, x: Array) -> Array:
    return np.where(x == 0, -np.inf, special.psi(x))


_unary("Lgamma", _lgamma, "The logarithm of the absolute value of the gamma function.")
_unary("Digamma", _digamma, "The derivative of Lgamma.")
_unary("Erfinv", "erfinv", "The inverse of Erf.")
_unary("Ndtri", "ndtri", "The quantile function of the standard normal distribution.")
_unary("Dawsn", "dawsn", "Dawson's integral.")
_unary("Expint", _if_negative(np.nan, "expi"), "The exponential integral Ei; NaN below 0.")
_unary("FresnelSin", lambda special, x: special.fresnel(x)[0], "Fresnel's sine integral.")
_unary("FresnelCos", lambda special, x: special.fresnel(x)[1], "Fresnel's cosine integral.")
_unary("Spence", "spence", "Spence's function, the dilogarithm of `1 - x`.")

for _n in (0, 1):
    _first, _second = (
        f"Bessel function of the {k} kind, of order {_n}" for k in ("first", "second")
    )
    _unary(f"BesselJ{_n}", f"j{_n}", f"The {_first}.")
    _unary(f"BesselY{_n}", _if_negative(-np.inf, f"y{_n}"), f"The {_second}.")
    _unary(f"BesselI{_n}", f"i{_n}", f"The modified {_first}.")
    _unary(f"BesselK{_n}", _if_negative(np.inf, f"k{_n}"), f"The modified {_second}.")
    _unary(f"BesselI{_n}e", f"i{_n}e", f"BesselI{_n} times `exp(-abs(x))`.")
    _unary(f"BesselK{_n}e", _if_negative(np.inf, f"k{_n}e"), f"BesselK{_n} times `exp(x)`.")


def _zeta(special: ModuleType, x: Array, q: Array) -> Array:
    # At a pole, the two sides agree only for an even power.
    pole = ~(x <= 1) & (q <= 0) & (q == np.floor(q))
    value = np.where((x > 1) & (q == np.inf), 0, special.zeta(x, q))
    return np.where(pole, np.where(x / 2 == np.floor(x / 2), np.inf, np.nan), value)


def _polygamma(special: ModuleType, a: Array, x: Array) -> Array:
    higher = (-1) ** (a + 1) * special.gamma(a + 1) * _zeta(special, a + 1, x)
    value = np.where(a == 0, np.where(x == 0, np.nan, special.psi(x)), higher)
    return np.where((a >= 0) & (a == np.floor(a)), value, np.nan)


def _igamma(special: ModuleType, a: Array, x: Array) -> Array:
    return np.where(x == 0, 0, np.where(a > 0, special.gammainc(a, x), np.nan))


def _igammac(special: ModuleType, a: Array, x: Array) -> Array:
    return np.where(a > 0, special.gammaincc(a, x), np.nan)


def _betainc(special: ModuleType, a: Array, b: Array, x: Array) -> Any:
    # With one parameter at 0, all of the mass is at one end.
    at_end = (np.minimum(a, b) == 0) & (np.maximum(a, b) > 0) & ~((x < 0) | (x > 1))
    return np.where(at_end, a == 0, special.betainc(a, b, x))


_WIDE = FLOAT - {float16}
_declare("Zeta(x: T, q: T) -> z: T", _zeta, "The Hurwitz zeta function.", _WIDE)
_declare("Polygamma(a: T, x: T) -> z: T", _polygamma, "Derivative number `a` of Digamma.", _WIDE)
_declare("Igamma(a: T, x: T) -> z: T", _igamma, "The regularised lower incomplete gamma function.")
_declare("Igammac(a: T, x: T) -> z: T", _igammac, "`1 - Igamma(a, x)`, accurate for large `x`.")
_declare(
    "Betainc(a: T, b: T, x: T) -> z: T",
    _betainc,
    "The regularised incomplete beta function.",
    _WIDE,
)
