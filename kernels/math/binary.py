"""Elementwise arithmetic on two or more tensors."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import IntAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.rewriting.ufunc_tracing import excludes_zero
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import FLOAT, INEXACT, INTEGER, NUMERIC, REAL, STRING, Array
from ...graphs.types.shapes import TensorShape
from ..common.arrays import from_parts
from ..common.elementwise import elementwise, elementwise_table, with_float16_support
from ..common.shape_rules import unchanged_shape
from . import op

_binary = elementwise_table(op, "(x: T, y: T) -> z: T")


def _check_divisor(divide: Kernel) -> Kernel:
    """Integer division by zero is an error, where NumPy gives 0."""

    def kernel(x: Array, y: Array) -> Any:
        if not excludes_zero(y) and np.count_nonzero(y) < y.size and np.size(x + y):
            raise InvalidArgumentError("integer division by zero")
        return divide(x, y)

    return kernel


def _truncating_divide(x: Array, y: Array) -> Any:
    return (x - np.fmod(x, y)) // y


def _integer_power(x: Array, y: Array) -> Any:
    if y.size and y.min() < 0 and np.size(x + y):
        raise InvalidArgumentError(f"an integer cannot be raised to the negative power {y.min()}")
    return np.power(x, y)


def _clamp_shift(shift: np.ufunc) -> Kernel:
    return lambda x, y: shift(x, np.minimum(np.maximum(y, 0), x.dtype.itemsize * 8 - 1))


def _floor_divide(x: Array, y: Array) -> Any:
    return np.floor(x / y)


def _truncate_divide(x: Array, y: Array) -> Any:
    return np.trunc(x / y)


def _squared_distance(x: Array, y: Array) -> Array:
    difference = x - y
    return np.asarray(difference.real**2 + difference.imag**2, x.dtype)


_binary("AddV2", NUMERIC, np.add, "`x + y`.", commutative=True)
_binary("Sub", NUMERIC, np.subtract, "`x - y`.")
_binary("Mul", NUMERIC, np.multiply, "`x * y`.", commutative=True)
_binary("RealDiv", INEXACT, np.divide, "`x / y`.")
_binary("Maximum", REAL, np.maximum, "The larger; NaN if either is NaN.", commutative=True)
_binary("Minimum", REAL, np.minimum, "The smaller; NaN if either is NaN.", commutative=True)
_binary("Pow", NUMERIC, np.power, "`x` to the power `y`.", integers=_integer_power)
_binary(
    "SquaredDifference",
    NUMERIC,
    lambda x, y: np.square(x - y),
    "`abs(x - y) ** 2`.",
    complexes=_squared_distance,
    commutative=True,
)
_binary(
    "Div",
    NUMERIC,
    np.divide,
    "`x / y`, rounded toward zero for integers.",
    integers=_check_divisor(_truncating_divide),
)
for _name in ("TruncateMod", "Mod"):
    _binary(
        _name,
        REAL,
        np.fmod,
        "The remainder of TruncateDiv, which has the sign of `x`.",
        integers=_check_divisor(np.fmod),
    )
_binary(
    "DivNoNan", INEXACT, lambda x, y: np.where(y == 0, 0, x / y), "`x / y`, or 0 where `y` is 0."
)
_binary(
    "MulNoNan", INEXACT, lambda x, y: np.where(y == 0, 0, x * y), "`x * y`, or 0 where `y` is 0."
)
_binary("Xdivy", INEXACT, lambda x, y: np.where(x == 0, 0, x / y), "`x / y`, or 0 where `x` is 0.")
_binary(
    "Xlogy",
    INEXACT,
    lambda x, y: np.where(x == 0, 0, x * np.log(y)),
    "`x * log(y)`, or 0 where `x` is 0.",
)
_binary("BitwiseAnd", INTEGER, np.bitwise_and, "`x & y`.", commutative=True)
_binary("BitwiseOr", INTEGER, np.bitwise_or, "`x | y`.", commutative=True)
_binary("BitwiseXor", INTEGER, np.bitwise_xor, "`x ^ y`.", commutative=True)
_binary("LeftShift", INTEGER, _clamp_shift(np.left_shift), "`x << y`, with `y` held to 0..bits-1.")
_binary(
    "RightShift", INTEGER, _clamp_shift(np.right_shift), "`x >> y`, with `y` held to 0..bits-1."
)
elementwise_table(op, "(y: T, x: T) -> z: T")(
    "Atan2", FLOAT, np.arctan2, "The angle of point (x, y)."
)


# These two round the quotient in its own dtype first, float16 too, as TensorFlow does.
@elementwise(op, "FloorMod(x: T, y: T) -> z: T", REAL)
def floor_mod(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The remainder of FloorDiv, which has the sign of `y`."""
    if not attrs["T"].is_integer:
        return np.remainder
    divisor = env.constant(1)
    if divisor is not None and divisor.ndim == 0 and divisor > 0:
        # NumPy divides by a scalar ten times as fast as it takes a remainder.
        return lambda x, y: x - x // y * y
    return _check_divisor(np.remainder)


@elementwise(op, "FloorDiv(x: T, y: T) -> z: T", REAL)
def floor_div(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`floor(x / y)`."""
    return _check_divisor(np.floor_divide) if attrs["T"].is_integer else _floor_divide


@elementwise(op, "TruncateDiv(x: T, y: T) -> z: T", REAL)
def truncate_div(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`x / y`, rounded toward zero."""
    return _check_divisor(_truncating_divide) if attrs["T"].is_integer else _truncate_divide


@elementwise(op, "Add(x: T, y: T) -> z: T", NUMERIC | STRING)
def add(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`x + y`. Unlike AddV2, it also joins strings."""
    return np.add


def _common_shape(context: ShapeContext) -> TensorShape:
    return reduce(TensorShape.merge_with, context.shapes)


@elementwise(
    op,
    "AddN(inputs: N * T) -> sum: T",
    NUMERIC,
    {"N": IntAttr(minimum=1)},
    shape=_common_shape,
    commutative=True,
)
def add_n(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The sum of tensors that all have one shape."""

    def total(*inputs: Array) -> Any:
        return reduce(np.add, inputs) if len(inputs) > 1 else np.positive(inputs[0])

    def kernel(*inputs: Array) -> Any:
        for number, array in enumerate(inputs):
            if array.shape != inputs[0].shape:
                shapes = f"{list(inputs[0].shape)}, but inputs[{number}] has {list(array.shape)}"
                raise InvalidArgumentError(f"inputs[0] has shape {shapes}")
        return total(*inputs)

    static = all(env.shape(index).is_fully_defined() for index in range(attrs["N"]))
    return with_float16_support(total if static else kernel, attrs["T"])


def _check_bounds(t: TensorShape, bounds: Sequence[TensorShape]) -> None:
    for name, bound in zip(("clip_value_min", "clip_value_max"), bounds, strict=True):
        if bound.dims and not bound.is_compatible_with(t):
            raise InvalidArgumentError(f"{name} must be a scalar or have shape {t}, got {bound}")


def _clip(t: Array, low: Array, high: Array) -> Any:
    return np.maximum(np.minimum(t, high), low)


def _clip_parts(t: Array, low: Array, high: Array) -> Any:
    return from_parts(_clip(t.real, low.real, high.real), _clip(t.imag, low.imag, high.imag))


def _clip_shape(context: ShapeContext) -> TensorShape:
    _check_bounds(context.shape(0), context.shapes[1:])
    return unchanged_shape(context)


@elementwise(
    op,
    "ClipByValue(t: T, clip_value_min: T, clip_value_max: T) -> output: T",
    NUMERIC,
    shape=_clip_shape,
)
def clip_by_value(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`t`, held between two bounds. Each is a scalar or has the shape of `t`.

    The two parts of a complex number are clipped separately.
    """
    clip = _clip_parts if attrs["T"].is_complex else _clip

    def kernel(t: Array, low: Array, high: Array) -> Any:
        if low.ndim or high.ndim:
            _check_bounds(TensorShape(t.shape), [TensorShape(low.shape), TensorShape(high.shape)])
        return clip(t, low, high)

    return clip if env.shape(1).rank == env.shape(2).rank == 0 else kernel
