"""Ops that keep a tensor's shape, and rotate its elements or blank those off a diagonal band."""

from __future__ import annotations

import itertools

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, Array, int64
from ...graphs.types.shapes import TensorShape
from ..common.arrays import zeros
from ..common.checks import as_int, checked_axis, require_min_rank
from ..common.shape_rules import with_min_rank, with_rank
from ..common.type_attrs import ANY_DATA, ANY_INDEX
from . import op
from .common import WHOLE


def _roll_shape(context: ShapeContext) -> TensorShape:
    with_min_rank("input", context.shape(0), 1)
    return context.shape(0)


@op(
    "Roll(input: T, shift: Tshift, axis: Taxis) -> output: T",
    attrs={"T": ANY_DATA, "Tshift": ANY_INDEX, "Taxis": ANY_INDEX},
    shape=_roll_shape,
    fresh=True,
)
def roll(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input moved by `shift[i]` along each `axis[i]`. What leaves one end enters the other."""

    def kernel(value: Array, shift: Array, axis: Array) -> Array:
        require_min_rank("input", value, 1)
        if shift.ndim > 1 or shift.shape != axis.shape:
            got = f"got shapes {list(shift.shape)} and {list(axis.shape)}"
            raise InvalidArgumentError(f"shift and axis must be scalars or equal vectors, {got}")
        steps = [0] * value.ndim
        for number, step in zip(axis.ravel().tolist(), shift.ravel().tolist(), strict=True):
            steps[checked_axis(number, value.ndim)] += step
        out = np.empty(value.shape, value.dtype)
        if not out.size:
            return out
        # Each rolled axis has two runs, which swap places.
        runs = [
            [(slice(step, None), slice(-step)), (slice(step), slice(-step, None))]
            if (step := distance % size)
            else [(WHOLE, WHOLE)]
            for distance, size in zip(steps, value.shape, strict=True)
        ]
        for block in itertools.product(*runs):
            target, source = zip(*block, strict=True)
            out[target] = value[source]
        return out

    return kernel


def _band_shape(context: ShapeContext) -> TensorShape:
    with_min_rank("input", context.shape(0), 2)
    with_rank("num_lower", context.shape(1), 0)
    with_rank("num_upper", context.shape(2), 0)
    return context.shape(0)


def _band_width(name: str, width: Array, size: int, noun: str) -> int:
    number = as_int(name, width)
    if number > size:
        raise InvalidArgumentError(f"{name} is {number}, but there are only {size} {noun}")
    return size if number < 0 else number


@op(
    "MatrixBandPart(input: T, num_lower: Tindex, num_upper: Tindex) -> band: T",
    attrs={"T": ANY_DATA, "Tindex": TypeAttr(INDEX, default=int64)},
    shape=_band_shape,
    fresh=True,
)
def matrix_band_part(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Each matrix with zeros outside a band of diagonals. A negative count keeps a whole side."""

    def kernel(value: Array, num_lower: Array, num_upper: Array) -> Array:
        require_min_rank("input", value, 2)
        rows, columns = value.shape[-2:]
        lower = _band_width("num_lower", num_lower, rows, "rows")
        upper = _band_width("num_upper", num_upper, columns, "columns")
        if not value.size:
            return value.copy()
        # The mask is constant along each diagonal, so it is a view of one flag for each.
        diagonals = np.zeros(rows + columns + 1, np.bool_)
        diagonals[rows - lower : rows + upper + 1] = True
        mask = np.ndarray((rows, columns), np.bool_, diagonals, rows, (-1, 1))
        out = zeros(value.shape, value.dtype)
        np.copyto(out, value, where=mask)
        return out

    return kernel
