"""Arithmetic on shapes, which graphs that compute a gradient of their own hold."""

from __future__ import annotations

from itertools import zip_longest

import numpy as np

from ...graphs.ops.attr_specs import IntAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import Dims
from ..common.checks import as_int, as_ints, checked_axis
from ..common.shape_rules import with_rank
from ..common.type_attrs import INDEX_32
from . import op


def _offset_shapes(context: ShapeContext) -> list[Dims]:
    with_rank("concat_dim", context.shape(0), 0)
    return [with_rank("shape", shape, 1) for shape in context.shapes[1:]]


@op(
    "ConcatOffset(concat_dim: int32, shape: N * shape_type) -> offset: N * shape_type",
    attrs={"N": IntAttr(minimum=2), "shape_type": INDEX_32},
    shape=_offset_shapes,
    fresh=True,
)
def concat_offset(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Where tensors of these shapes start in the result of concatenating them."""

    def kernel(concat_dim: Array, *shapes: Array) -> list[Array]:
        first = as_ints("shape[0]", shapes[0])
        axis = checked_axis(as_int("concat_dim", concat_dim), len(first), "concat_dim")
        offsets, start = [], 0
        for number, shape in enumerate(shapes):
            sizes = as_ints(f"shape[{number}]", shape)
            others = [size for place, size in enumerate(sizes) if place != axis]
            if len(sizes) != len(first) or others != first[:axis] + first[axis + 1 :]:
                message = f"shape[{number}] is {sizes}, which must equal {first} off axis {axis}"
                raise InvalidArgumentError(message)
            offsets.append(np.zeros(len(first), shape.dtype))
            offsets[-1][axis] = start
            start += sizes[axis]
        return offsets

    return kernel


def _axes_shapes(context: ShapeContext) -> list[Dims]:
    with_rank("s0", context.shape(0), 1)
    with_rank("s1", context.shape(1), 1)
    return [(None,), (None,)]


@op(
    "BroadcastGradientArgs(s0: T, s1: T) -> r0: T, r1: T",
    attrs={"T": INDEX_32},
    shape=_axes_shapes,
    fresh=True,
)
def broadcast_gradient_args(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """For each of two shapes, the axes of their broadcast on which it has size 1 or is absent.

    Equal shapes give no axes.
    """

    def kernel(s0: Array, s1: Array) -> list[Array]:
        left, right = as_ints("s0", s0), as_ints("s1", s1)
        pairs = [*zip_longest(left[::-1], right[::-1], fillvalue=1)][::-1] if left != right else []
        if any(len({*pair} - {1}) > 1 for pair in pairs):
            raise InvalidArgumentError(f"shapes {left} and {right} do not broadcast")
        return [
            np.array([axis for axis, pair in enumerate(pairs) if pair[side] == 1], s0.dtype)
            for side in (0, 1)
        ]

    return kernel
