"""The versions of QuantizeAndDequantize: scale to an integer's range, round, and scale back."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec, BoolAttr, FloatAttr, IntAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import FLOAT, Array
from ..common.checks import as_int, checked_axis
from ..common.shape_rules import unchanged_shape
from . import op


def _levels(attrs: AttrSlice, bits: int) -> tuple[int, int]:
    """The first level and the last."""
    signed = attrs.get_bool("signed_input")
    if not 1 <= bits <= 62 - signed:
        raise InvalidArgumentError(f"num_bits must be 1 to {62 - signed}, got {bits}")
    if not signed:
        return 0, 2**bits - 1
    return attrs.get("narrow_range", False) - 2 ** (bits - 1), 2 ** (bits - 1) - 1


def _bounds(attrs: AttrSlice, x: Array, low: Array, high: Array) -> tuple[Array, Array]:
    """The range, given or measured, in a shape that broadcasts against `x`."""
    axis = attrs.get("axis", -1)
    if axis != -1:
        checked_axis(axis, x.ndim)
    others = tuple([i for i in range(x.ndim) if i != axis])
    if not attrs["range_given"]:
        low = x.min(others, keepdims=True, initial=np.inf)
        return low, x.max(others, keepdims=True, initial=-np.inf)
    wanted = () if axis == -1 else (x.shape[axis],)
    for name, bound in (("input_min", low), ("input_max", high)):
        if bound.shape != wanted:
            message = f"{name} must have shape {list(wanted)}, got {list(bound.shape)}"
            raise InvalidArgumentError(message)
    if axis == -1 and not low <= high:
        raise InvalidArgumentError(f"input_min must not be above input_max, got {low} and {high}")
    return np.expand_dims(low, others), np.expand_dims(high, others)


def _round_trip(attrs: AttrSlice, levels: tuple[int, int], x: Array, *given: Array) -> Any:
    if x.dtype == np.float16:
        wide = [array.astype(np.float32) for array in (x, *given)]
        return _round_trip(attrs, levels, *wide).astype(x.dtype)
    low, high = _bounds(attrs, x, *given)
    first, last = np.array(levels, x.dtype)
    largest = np.finfo(x.dtype).max
    from_low = np.where(first * low > 0, first / low, largest)
    from_high = np.where(last * high > 0, last / high, largest)
    # The side that needs the coarser step keeps its bound, and the other side widens.
    keep_low = from_low < from_high
    step = np.where(keep_low, low / first, high / last)
    if attrs["range_given"]:
        x = np.minimum(x, np.where(keep_low, last * step, high))
        x = np.maximum(x, np.where(keep_low, low, first * step))
    scaled = x * np.minimum(from_low, from_high)
    half_up = attrs.get("round_mode") == "HALF_UP"
    return (np.floor(scaled + 0.5) if half_up else np.rint(scaled)) * step


_BASIC: dict[str, AttrSpec] = {
    "signed_input": BoolAttr(True),
    "num_bits": IntAttr(8),
    "range_given": BoolAttr(False),
}
_CHANNELS: dict[str, AttrSpec] = {"narrow_range": BoolAttr(False), "axis": IntAttr(-1, minimum=-1)}
_TYPE = {"T": TypeAttr(FLOAT)}
_ROUND_MODE = StringAttr("HALF_TO_EVEN", choices=["HALF_TO_EVEN", "HALF_UP"])


@op(
    "QuantizeAndDequantize(input: T) -> output: T",
    attrs={**_BASIC, "input_min": FloatAttr(0.0), "input_max": FloatAttr(0.0), **_TYPE},
    shape=unchanged_shape,
    fresh=True,
)
def quantize_and_dequantize(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As QuantizeAndDequantizeV2, with the range in attrs."""
    levels, bounds = _levels(attrs, attrs["num_bits"]), (attrs["input_min"], attrs["input_max"])
    return lambda x: _round_trip(attrs, levels, x, *[np.array(b, x.dtype) for b in bounds])


def quantize_and_dequantize_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Round to the multiples of a step, the smallest with which `num_bits` bits cover the range.

    With `range_given` the values are clipped to it, and otherwise it is that of `input`. Each
    position along `axis` has a range of its own, unless `axis` is -1.
    """
    return partial(_round_trip, attrs, _levels(attrs, attrs["num_bits"]))


# V4 differs only in its gradient.
for _version in ("V2", "V4"):
    op(
        f"QuantizeAndDequantize{_version}(input: T, input_min: T, input_max: T) -> output: T",
        attrs={**_BASIC, **_TYPE, "round_mode": _ROUND_MODE, **_CHANNELS},
        shape=unchanged_shape,
        fresh=True,
    )(quantize_and_dequantize_v2)


@op(
    "QuantizeAndDequantizeV3(input: T, input_min: T, input_max: T, num_bits: int32) -> output: T",
    attrs={"signed_input": BoolAttr(True), "range_given": BoolAttr(True), **_TYPE, **_CHANNELS},
    shape=unchanged_shape,
    fresh=True,
)
def quantize_and_dequantize_v3(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As QuantizeAndDequantizeV2, with `num_bits` as an input."""

    def kernel(x: Array, low: Array, high: Array, bits: Array) -> Any:
        return _round_trip(attrs, _levels(attrs, as_int("num_bits", bits)), x, low, high)

    return kernel
