"""Elementwise ops that look at a number's bits, or allow for its rounding."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import FloatAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import COMPLEX, FLOAT, INTEGER, Array, float32, float64
from ..common.elementwise import elementwise, elementwise_table
from . import op

elementwise_table(op, "(x: T, y: T) -> z: T")(
    "Xlog1py",
    FLOAT | COMPLEX,
    lambda x, y: np.where(x == 0, 0, x * np.log1p(y)),
    "`x * log1p(y)`, or 0 where `x` is 0.",
)


@elementwise(
    op,
    "NextAfter(x1: T, x2: T) -> output: T",
    None,
    {"T": TypeAttr({float32, float64}, default=float32)},
)
def next_after(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The float that comes next after `x1`, in the direction of `x2`."""
    return np.nextafter


@elementwise(op, "PopulationCount(x: T) -> y: uint8", INTEGER)
def population_count(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """How many bits are set, in two's complement."""
    # NumPy counts the bits of the absolute value.
    unsigned = np.dtype(f"u{attrs['T'].itemsize}")
    return lambda x: np.bitwise_count(x.astype(unsigned, copy=False))


@op(
    "ApproximateEqual(x: T, y: T) -> z: bool",
    attrs={"T": TypeAttr(FLOAT | COMPLEX), "tolerance": FloatAttr(1e-5)},
    shape=lambda context: context.shape(0).merge_with(context.shape(1)),
    fresh=True,
    commutative=True,
)
def approximate_equal(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`abs(x - y) <= tolerance`, for two tensors of one shape."""
    tolerance = attrs["tolerance"]

    def kernel(x: Array, y: Array) -> Any:
        if x.shape != y.shape:
            raise InvalidArgumentError(f"x has shape {list(x.shape)}, but y has {list(y.shape)}")
        return np.abs(x - y) <= tolerance

    return kernel
