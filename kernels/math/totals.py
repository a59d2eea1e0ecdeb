"""Totals other than plain reductions: a running log-sum-exp, and a histogram."""

from __future__ import annotations

import math

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import FLOAT, INDEX, Array, float32, float64
from ...graphs.types.shapes import ShapeLike
from ..common.checks import as_int, checked_axis
from ..common.float16 import compute_in_float32
from ..common.shape_rules import unchanged_shape
from ..common.type_attrs import INDEX_32
from . import op


@op(
    "CumulativeLogsumexp(x: T, axis: Tidx) -> out: T",
    attrs={
        "exclusive": BoolAttr(False),
        "reverse": BoolAttr(False),
        "T": TypeAttr(FLOAT),
        "Tidx": INDEX_32,
    },
    shape=unchanged_shape,
    fresh=True,
)
def cumulative_logsumexp(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`log(Cumsum(exp(x)))`, without overflow."""
    skip, step = int(attrs["exclusive"]), -1 if attrs["reverse"] else 1

    def kernel(x: Array, axis: Array) -> Array:
        along = checked_axis(as_int("axis", axis), x.ndim)
        out = np.full(x.shape, -np.inf, x.dtype)
        source, target = x.swapaxes(0, along)[::step], out.swapaxes(0, along)[::step][skip:]
        if target.size:
            np.logaddexp.accumulate(source[: len(target)], out=target)
        return out

    return compute_in_float32(attrs["T"], kernel)


def _bin_count(nbins: Array) -> int:
    count = as_int("nbins", nbins)
    if count < 1:
        raise InvalidArgumentError(f"nbins must be at least 1, got {count}")
    return count


def _histogram_shape(context: ShapeContext) -> ShapeLike:
    nbins = context.value(2)
    return [None if nbins is None else _bin_count(nbins)]


@op(
    "HistogramFixedWidth(values: T, value_range: T, nbins: int32) -> out: dtype",
    attrs={"T": TypeAttr(INDEX | {float32, float64}), "dtype": INDEX_32},
    shape=_histogram_shape,
    fresh=True,
)
def histogram_fixed_width(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Count the values in `nbins` equal parts of a range. The end bins take those outside it."""
    dtype = attrs.get_type("dtype").dtype

    def kernel(values: Array, value_range: Array, nbins: Array) -> Array:
        count = _bin_count(nbins)
        if value_range.shape != (2,):
            message = f"value_range must have shape [2], got {list(value_range.shape)}"
            raise InvalidArgumentError(message)
        low, high = value_range.tolist()
        step = high / count - low / count
        if not 0 < step < math.inf:
            raise InvalidArgumentError(f"value_range must be finite and rise, got {[low, high]}")
        if np.isnan(values).any():
            raise InvalidArgumentError("values must not hold NaN")
        bins = np.clip((values.ravel().astype(np.float64) - low) / step, 0, count - 1)
        return np.bincount(bins.astype(np.intp), minlength=count).astype(dtype, copy=False)

    return kernel
