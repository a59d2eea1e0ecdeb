"""Ops that sort values into bins."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import FloatAttr, ListAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, Array, float32, float64
from ..common.shape_rules import unchanged_shape
from . import op

# For many values, a pass for each of a few boundaries beats a binary search for each value.
_FEW_BOUNDARIES, _MANY_VALUES = 48, 4096


@op(
    "Bucketize(input: T) -> output: int32",
    attrs={"T": TypeAttr(INDEX | {float32, float64}), "boundaries": ListAttr(FloatAttr())},
    shape=unchanged_shape,
    fresh=True,
)
def bucketize(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """For each value, how many of the sorted `boundaries` are at or below it.

    The boundaries are float32, and integers are compared with them as float32.
    """
    compared = np.float64 if attrs["T"] is float64 else np.float32
    boundaries: Array = np.array(attrs["boundaries"], compared)
    for i in np.flatnonzero(~(boundaries[:-1] <= boundaries[1:]))[:1]:
        pair = f"{boundaries[i]} comes before {boundaries[i + 1]}"
        raise InvalidArgumentError(f"boundaries must be sorted, but {pair}")
    few = len(boundaries) <= _FEW_BOUNDARIES

    def kernel(values: Array) -> Array:
        values = values.astype(compared, copy=False)
        if not (few and values.size >= _MANY_VALUES):
            return boundaries.searchsorted(values, "right").astype(np.int32)
        buckets = np.full(values.shape, len(boundaries), np.uint8)
        for boundary in boundaries:
            buckets -= (values < boundary).view(np.uint8)
        return buckets.astype(np.int32)

    return kernel
