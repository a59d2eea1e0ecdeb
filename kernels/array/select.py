"""Choosing between two tensors, element by element."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import DATA, Array
from ...graphs.types.shapes import TensorShape
from ..common.elementwise import elementwise
from . import op


@elementwise(op, "SelectV2(condition: bool, t: T, e: T) -> output: T", DATA)
def select_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`t` where `condition` holds and `e` elsewhere. All three broadcast."""
    return np.where


def _merge_select_shapes(condition: TensorShape, x: TensorShape, y: TensorShape) -> TensorShape:
    if not x.is_compatible_with(y):
        raise InvalidArgumentError(f"x and y must have one shape, got {x} and {y}")
    shape = x.merge_with(y)
    if not condition.dims or shape.dims is None:
        return shape
    needed = shape.dims[:1] if condition.rank == 1 and shape.dims else shape.dims
    if not condition.is_compatible_with(needed):
        message = f"condition must be a scalar, have one entry for each row or have shape {shape}"
        raise InvalidArgumentError(f"{message}, got {condition}")
    return shape


def _select_shape(context: ShapeContext) -> TensorShape:
    return _merge_select_shapes(*context.shapes)


@elementwise(op, "Select(condition: bool, x: T, y: T) -> output: T", DATA, shape=_select_shape)
def select(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`x` where `condition` holds and `y` elsewhere. A vector condition picks whole rows."""
    if env.shape(0).is_fully_defined() and env.shape(0) == env.shape(1) == env.shape(2):
        return np.where

    def kernel(condition: Array, x: Array, y: Array) -> Any:
        if not condition.shape == x.shape == y.shape:
            _merge_select_shapes(*(TensorShape(array.shape) for array in (condition, x, y)))
            condition = condition[(..., *[None] * (x.ndim - condition.ndim))]
        return np.where(condition, x, y)

    return kernel
