"""Activation functions, and the bias that comes before them."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import FloatAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import FLOAT, NUMERIC, REAL, Array, float32
from ...graphs.types.shapes import TensorShape
from ..common.checks import require_min_rank, require_rank
from ..common.elementwise import elementwise, elementwise_table, with_float16_support
from ..common.shape_rules import merge_dims, with_min_rank, with_rank
from ..math._special import elu, softplus
from . import op

_ARGUMENTS = "(features: T) -> activations: T"
_activation = elementwise_table(op, _ARGUMENTS)

_SELU_SCALE = 1.0507009873554805
_SELU_SCALE_ALPHA = 1.7580993408473766


def _selu(x: Array) -> Any:
    return np.where(x < 0, _SELU_SCALE_ALPHA * elu(x), _SELU_SCALE * x)


_activation("Elu", FLOAT, elu, "`exp(x) - 1` below zero, and `x` above.")
_activation("Selu", FLOAT, _selu, "Elu, scaled so that it keeps a unit variance.")
_activation("Softplus", FLOAT, softplus, "`log(1 + exp(x))`, without overflow.")
_activation("Softsign", FLOAT, lambda x: x / (1 + np.abs(x)), "`x / (1 + abs(x))`.")


@elementwise(op, f"Relu{_ARGUMENTS}", REAL)
def relu(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`max(x, 0)`."""
    zero = np.zeros((), attrs["T"].dtype)
    return lambda x: np.maximum(x, zero)


@elementwise(op, f"Relu6{_ARGUMENTS}", REAL)
def relu6(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`min(max(x, 0), 6)`."""
    return lambda x: np.minimum(np.maximum(x, 0), 6)


@elementwise(
    op,
    f"LeakyRelu{_ARGUMENTS}",
    None,
    {"alpha": FloatAttr(default=0.2), "T": TypeAttr(FLOAT, default=float32)},
)
def leaky_relu(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`x` above zero, and `alpha * x` below."""
    alpha = attrs.get_float("alpha")
    if 0 < alpha <= 1:
        return with_float16_support(lambda x: np.maximum(x, x * alpha), attrs["T"])
    return with_float16_support(lambda x: np.where(x > 0, x, x * alpha), attrs["T"])


def _channel_axis(attrs: AttrSlice) -> int:
    return 1 if attrs.get("data_format") == "NCHW" else -1


def _bias_shape(context: ShapeContext) -> TensorShape:
    (length,) = with_rank("bias", context.shape(1), 1)
    dims = with_min_rank("value", context.shape(0), 2)
    if dims is None:
        return context.shape(0)
    sizes, axis = list(dims), _channel_axis(context.attrs)
    sizes[axis] = merge_dims("the channels of value and the length of bias", sizes[axis], length)
    return TensorShape(sizes)


@elementwise(
    op,
    "BiasAdd(value: T, bias: T) -> output: T",
    NUMERIC,
    {"data_format": StringAttr(default="NHWC", choices=["NHWC", "NCHW"])},
    shape=_bias_shape,
)
def bias_add(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Adds a vector along the channel axis: the last one, or axis 1 for NCHW."""
    axis = _channel_axis(attrs)
    dims = env.shape(0).dims
    if axis == -1 and dims and dims[-1] is not None and env.shape(1) == dims[-1:]:
        return np.add

    def kernel(value: Array, bias: Array) -> Any:
        require_min_rank("value", value, 2)
        require_rank("bias", bias, 1)
        if value.shape[axis] != len(bias):
            message = f"bias has length {len(bias)}, but value has {value.shape[axis]} channels"
            raise InvalidArgumentError(f"{message} (shape {list(value.shape)})")
        return value + (bias if axis == -1 else bias[(..., *[None] * (value.ndim - 2))])

    return kernel


elementwise(
    op,
    "BiasAddV1(value: T, bias: T) -> output: T",
    REAL,
    shape=_bias_shape,
    doc="An old form of BiasAdd, which always adds along the last axis.",
)(bias_add)
