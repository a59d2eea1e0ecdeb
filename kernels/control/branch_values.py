"""What TensorFlow puts around an If: its predicate, and values that only one branch has."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import ShapeAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.types.dtypes import ANY, DATA
from ...graphs.types.shapes import TensorShape
from ..common.arrays import zeros
from ..common.shape_rules import scalar_shape
from . import op
from .common import is_true


@op("ToBool(input: T) -> output: bool", attrs={"T": TypeAttr(DATA)}, shape=scalar_shape, fresh=True)
def to_bool(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Whether `If` would take the input as true."""
    return lambda value: np.array(is_true(value))


def _fake_sizes(shape: TensorShape) -> list[int]:
    return [size or 0 for size in shape.dims or ()]


@op(
    "FakeParam() -> output: dtype",
    attrs={"dtype": TypeAttr(ANY), "shape": ShapeAttr()},
    shape=lambda context: context.attrs["shape"],
    fresh=True,
)
def fake_param(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Stands in for a value that only another branch has: zeros, with 0 for each unknown size."""
    dtype, sizes = attrs.get_type("dtype"), _fake_sizes(attrs.get_shape("shape"))
    return lambda: zeros(sizes, dtype.dtype)
