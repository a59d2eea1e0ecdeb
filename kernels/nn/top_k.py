"""The largest values of each row."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, REAL, Array, int16, int32
from ...graphs.types.shapes import UNKNOWN, Dims, ShapeLike
from ..common.checks import as_int, require_min_rank
from ..common.shape_rules import with_min_rank, with_rank
from . import op
from ._top_k import top_k_rows


def _check_k(k: int, dims: Dims) -> None:
    if k < 0:
        raise InvalidArgumentError(f"k cannot be negative, got {k}")
    if dims[-1] is not None and k > dims[-1]:
        raise InvalidArgumentError(f"k is {k}, more than the last size of shape {list(dims)}")


def _top_k_shapes(context: ShapeContext) -> list[ShapeLike]:
    dims, k = with_min_rank("input", context.shape(0), 1), context.value(1)
    with_rank("k", context.shape(1), 0)
    if dims is None:
        return [UNKNOWN] * 2
    if k is not None:
        _check_k(int(k), dims)
    return [(*dims[:-1], None if k is None else int(k))] * 2


@op(
    "TopKV2(input: T, k: Tk) -> values: T, indices: index_type",
    attrs={
        "sorted": BoolAttr(True),
        "T": TypeAttr(REAL),
        "Tk": TypeAttr(INDEX | {int16}, default=int32),
        "index_type": TypeAttr(INDEX | {int16}, default=int32),
    },
    shape=_top_k_shapes,
    fresh=True,
)
def top_k_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The `k` largest values along the last axis, largest first, and their positions.

    Of equal values the earlier comes first, and NaN counts as the largest. The result is in order
    whatever `sorted` says.
    """
    index_type = attrs.get_type("index_type").dtype
    longest = np.iinfo(index_type).max + 1

    def kernel(x: Array, k: Array) -> tuple[Array, Array]:
        count = as_int("k", k)
        if not x.ndim or not 0 <= count <= x.shape[-1] <= longest:
            require_min_rank("input", x, 1)
            _check_k(count, x.shape)
            raise InvalidArgumentError(f"rows of {x.shape[-1]} are too long for {index_type}")
        values, indices = top_k_rows(x, count)
        return values, indices.astype(index_type, copy=False)

    return kernel
