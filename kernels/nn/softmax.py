"""Softmax and its logarithm, along the last axis."""

from __future__ import annotations

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.types.dtypes import FLOAT, Array
from ...graphs.types.shapes import ShapeLike
from ..common.checks import require_min_rank
from ..common.float16 import compute_in_float32
from ..common.shape_rules import with_min_rank
from . import op
from ._softmax import softmax_rows


def _logits_shape(context: ShapeContext) -> ShapeLike:
    return with_min_rank("logits", context.shape(0), 1)


def _kernel(attrs: AttrSlice, threads: int, log: bool) -> Kernel:
    def kernel(logits: Array) -> Array:
        if not logits.ndim:
            require_min_rank("logits", logits, 1)
        return softmax_rows(logits, log, threads)

    return compute_in_float32(attrs["T"], kernel)


@op(
    "Softmax(logits: T) -> softmax: T",
    attrs={"T": TypeAttr(FLOAT)},
    shape=_logits_shape,
    fresh=True,
)
def softmax(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`exp(logits)`, scaled to sum to 1 along the last axis. Large logits do not overflow."""
    return _kernel(attrs, env.threads, log=False)


@op(
    "LogSoftmax(logits: T) -> logsoftmax: T",
    attrs={"T": TypeAttr(FLOAT)},
    shape=_logits_shape,
    fresh=True,
)
def log_softmax(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The logarithm of Softmax, which stays exact where Softmax would round to 0."""
    return _kernel(attrs, env.threads, log=True)
