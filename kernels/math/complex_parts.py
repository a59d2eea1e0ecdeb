"""Ops that make complex numbers of their parts, and take them apart."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import TensorShape
from ..common.arrays import from_parts
from ..common.shape_rules import broadcast_shape, unchanged_shape
from ..common.type_attrs import COMPLEX_64, PART_32, require_same_precision
from . import op


def _complex_shape(context: ShapeContext) -> TensorShape:
    require_same_precision(context.attrs, "T", "Tout")
    return broadcast_shape(context)


@op(
    "Complex(real: T, imag: T) -> out: Tout",
    attrs={"T": PART_32, "Tout": COMPLEX_64},
    shape=_complex_shape,
    fresh=True,
)
def complex_(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Complex numbers from parts that broadcast. For float64, `Tout` must be complex128."""
    require_same_precision(attrs, "T", "Tout")
    return from_parts


@op("Conj(input: T) -> output: T", attrs={"T": COMPLEX_64}, shape=unchanged_shape, fresh=True)
def conj(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The complex conjugate."""
    return np.conjugate


def _declare(signature: str, function: Callable[[Array], Any], doc: str) -> None:
    specs = {"T": COMPLEX_64, "Tout": PART_32}

    @op(signature, attrs=specs, shape=unchanged_shape, fresh=True, doc=f"{doc}, as `Tout`.")
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        dtype = attrs.get_type("Tout").dtype
        return lambda x: np.asarray(function(x), dtype)


_declare("Real(input: T) -> output: Tout", lambda x: x.real.copy(), "The real part")
_declare("Imag(input: T) -> output: Tout", lambda x: x.imag.copy(), "The imaginary part")
_declare("Angle(input: T) -> output: Tout", np.angle, "The argument in radians, from -pi to pi")
_declare("ComplexAbs(x: T) -> y: Tout", np.absolute, "The magnitude")
