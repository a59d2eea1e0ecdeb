"""The parts of complex numbers. A real number is its own real part."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ...graphs.support.errors import UnimplementedError
from ...graphs.types.dtypes import real_dtype
from ..building.tensor import Tensor
from .operands import as_view, dtype_of, is_weak, node, tensor, weak
from .registry import rule


def part(op: str, z: Tensor) -> Tensor:
    """Add Real, Imag, Angle or ComplexAbs, in the precision of `z`."""
    return node(op, z, Tout=real_dtype(z.dtype))


def on_parts(function: Callable[[Tensor], Tensor], z: Tensor) -> Tensor:
    """The complex numbers whose parts are `function` of those of `z`."""
    return node("Complex", function(part("Real", z)), function(part("Imag", z)), Tout=z.dtype)


def squared_magnitude(x: Tensor) -> Tensor:
    if not x.dtype.is_complex:
        return node("Square", x)
    return node("Square", part("Real", x)) + node("Square", part("Imag", x))


def _as_attribute(made: Tensor, source: Tensor) -> Tensor:
    """The part of a Python number is a Python number, and that of an array a view."""
    return weak(made) if is_weak(source) else as_view(made)


@rule(np.real)
def _real(val: Tensor) -> Tensor:
    return _as_attribute(part("Real", val), val) if val.dtype.is_complex else val


@rule(np.imag)
def _imag(val: Tensor) -> Tensor:
    if val.dtype.kind == "O":
        raise UnimplementedError("np.imag is not supported on strings")
    return _as_attribute(part("Imag", val) if val.dtype.is_complex else node("ZerosLike", val), val)


@rule(np.angle)
def _angle(z: Any, deg: bool = False) -> Tensor:
    x = tensor(z)
    radians: Any = part("Angle", x) if x.dtype.is_complex else np.arctan2(0, x)
    angle: Tensor = radians * (180 / math.pi) if deg else radians
    return angle


@rule(np.iscomplex)
def _iscomplex(x: Any) -> Tensor:
    return _imag(tensor(x)) != 0


@rule(np.isreal)
def _isreal(x: Any) -> Tensor:
    return _imag(tensor(x)) == 0


@rule(np.iscomplexobj)
def _iscomplexobj(x: Tensor) -> bool:
    return dtype_of(x).kind == "c"


@rule(np.isrealobj)
def _isrealobj(x: Tensor) -> bool:
    return dtype_of(x).kind != "c"
