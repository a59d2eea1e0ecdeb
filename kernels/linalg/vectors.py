"""The cross product and the Euclidean norm."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.ops.registry import find_op
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import (
    NUMERIC,
    REAL,
    Array,
    complex64,
    complex128,
    float16,
    float32,
    float64,
)
from ...graphs.types.shapes import TensorShape
from ..common.float16 import compute_in_float32
from ..math import reductions  # noqa: F401 - it declares Sum
from . import op

_SUM = find_op("Sum")


def _cross_shape(a: TensorShape, b: TensorShape) -> TensorShape:
    shape = a.merge_with(b)
    if shape.dims is not None and shape.dims[-1:] not in [(3,), (None,)]:
        raise InvalidArgumentError(f"a and b must have shape [..., 3], got {shape}")
    return shape


@op(
    "Cross(a: T, b: T) -> product: T",
    attrs={"T": TypeAttr(REAL)},
    shape=lambda context: _cross_shape(*context.shapes),
    fresh=True,
)
def cross(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The cross products of the vectors in the last axes of two tensors of one shape."""

    def kernel(a: Array, b: Array) -> Array:
        _cross_shape(TensorShape(a.shape), TensorShape(b.shape))
        return np.cross(a, b)

    return compute_in_float32(attrs["T"], kernel, 2)


@op(
    "EuclideanNorm(input: T, axis: Tidx) -> output: T",
    attrs={**_SUM.attrs, "T": TypeAttr(NUMERIC)},
    shape=_SUM.shape,
    fresh=True,
)
def euclidean_norm(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The square root of the sum of `abs(input) ** 2` along `axis`; for integers, rounded down."""
    dtype = attrs.get_type("T")
    summed = {float16: float32, complex64: float32, complex128: float64}.get(dtype, dtype)
    add = _SUM.factory(AttrSlice({**attrs, "T": summed}), env)

    def kernel(x: Array, axis: Array) -> Any:
        total = add(np.asarray((x * x.conj()).real), axis)
        return np.sqrt(total, dtype=np.float64 if dtype.is_integer else None).astype(x.dtype)

    return compute_in_float32(dtype, kernel)
