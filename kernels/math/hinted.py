"""Ops that are AddN and MatMul with hints, which change no result."""

from __future__ import annotations

from functools import reduce

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, ShapeAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.ops.registry import find_op
from ...graphs.types.dtypes import NUMERIC, float32
from ...graphs.types.shapes import TensorShape
from . import op
from .binary import add_n
from .linalg import matmul

op(
    "AccumulateNV2(inputs: N * T) -> sum: T",
    attrs={"N": IntAttr(minimum=1), "T": TypeAttr(NUMERIC), "shape": ShapeAttr()},
    shape=lambda context: reduce(TensorShape.merge_with, context.shapes),
    fresh=True,
    commutative=True,
    doc="As AddN. `shape` is a hint, and is ignored.",
)(add_n)


@op(
    "SparseMatMul(a: Ta, b: Tb) -> product: float32",
    attrs={
        **dict.fromkeys(
            ["transpose_a", "transpose_b", "a_is_sparse", "b_is_sparse"], BoolAttr(False)
        ),
        **dict.fromkeys(["Ta", "Tb"], TypeAttr({float32}, default=float32)),
    },
    shape=find_op("MatMul").shape,
    fresh=True,
)
def sparse_matmul(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As MatMul. Both operands are dense; the hints that they hold many zeros are ignored."""
    return matmul(AttrSlice({**attrs, "T": float32}), env)
