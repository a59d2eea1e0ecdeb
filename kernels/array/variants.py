"""Other forms of ConcatV2 and ReverseV2, which older graphs hold."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, ShapeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.ops.registry import ShapeFunction, find_op
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import ShapeLike, TensorShape
from ..common.checks import require_rank
from ..common.shape_rules import merge_dims, with_min_rank, with_rank
from ..common.type_attrs import ANY_DATA
from . import op
from .common import WHOLE
from .join import concat

_CONCAT = find_op("ConcatV2")
_FLAGS = "the rank of tensor and the length of dims"


def _with_axis_last(rule: ShapeFunction | None) -> ShapeFunction:
    assert rule is not None
    return lambda c: rule(ShapeContext(c.attrs, [*c.inputs[1:], c.inputs[0]]))


@op(
    "Concat(concat_dim: int32, values: N * T) -> output: T",
    attrs={"N": IntAttr(minimum=2), "T": ANY_DATA},
    shape=_with_axis_last(_CONCAT.shape),
    known=_with_axis_last(_CONCAT.known),
    fresh=True,
)
def concat_axis_first(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As ConcatV2, with the axis first."""
    kernel = concat(attrs, env.with_static_inputs(()))
    return lambda axis, *values: kernel(*values, axis)


def _stacked_shape(attrs: AttrSlice, shapes: Sequence[TensorShape]) -> TensorShape:
    dims = with_min_rank("shape", attrs["shape"], 1)
    if dims is None or None in dims:
        raise InvalidArgumentError(f"shape must be fully known, got {attrs['shape']}")
    merge_dims("the first size of shape and the number of values", dims[0], len(shapes))
    row = TensorShape((1, *dims[1:]))
    for number, shape in enumerate(shapes):
        if not shape.is_compatible_with(row):
            raise InvalidArgumentError(f"values[{number}] must have shape {row}, got {shape}")
    return TensorShape(dims)


@op(
    "ParallelConcat(values: N * T) -> output: T",
    attrs={"N": IntAttr(minimum=1), "T": ANY_DATA, "shape": ShapeAttr()},
    shape=lambda context: _stacked_shape(context.attrs, context.shapes),
    fresh=True,
)
def parallel_concat(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Values of one row each, joined into a tensor of the given shape."""

    def kernel(*values: Array) -> Array:
        _stacked_shape(attrs, [TensorShape(value.shape) for value in values])
        return np.concatenate(values)

    return kernel


def _reverse_shape(context: ShapeContext) -> ShapeLike:
    (count,) = with_rank("dims", context.shape(1), 1)
    merge_dims(_FLAGS, context.shape(0).rank, count)
    return context.shape(0)


@op("Reverse(tensor: T, dims: bool) -> output: T", attrs={"T": ANY_DATA}, shape=_reverse_shape)
def reverse_flagged(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input in reverse order along each axis whose entry in `dims` is true."""

    def kernel(tensor: Array, dims: Array) -> Array:
        require_rank("dims", dims, 1)
        merge_dims(_FLAGS, tensor.ndim, len(dims))
        key = [slice(None, None, -1) if flag else WHOLE for flag in dims.tolist()]
        return tensor[(*key, ...)]

    return kernel
