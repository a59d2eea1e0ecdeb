"""Rounds to evenly spaced levels between two bounds, which are nudged so that zero is a level.

Every step is in float32 and in TensorFlow's order, as one bit decides the level of a value that
lies halfway between two.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, FloatAttr, IntAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ..common.checks import require_min_rank, require_rank
from ..common.shape_rules import merge_dims, unchanged_shape
from . import op

_LEVELS = {"num_bits": IntAttr(8), "narrow_range": BoolAttr(False)}


def _levels(attrs: AttrSlice) -> tuple[int, int]:
    """The first level and the last."""
    bits = attrs["num_bits"]
    if not 2 <= bits <= 16:
        raise InvalidArgumentError(f"num_bits must be 2 to 16, got {bits}")
    return int(attrs["narrow_range"]), 2**bits - 1


@np.errstate(all="ignore")
def _quantizer(
    levels: tuple[int, int], low: Array, high: Array, divide: bool = False
) -> Callable[[Array], Array]:
    """The rounding for some bounds. It multiplies by the inverse of the step, unless `divide`."""
    first, last = levels
    # Bounds that are both zero give zeros, through any finite step.
    unset = (low == 0) & (high == 0)
    width = np.where(unset, 1, high - low)
    step, inverse = width / (last - first), (last - first) / width
    # The half is added in float64, where the sum is exact.
    zero = np.floor(np.clip(first - low / step, first, last) + np.float64(0.5)).astype(np.float32)
    low, high = (first - zero) * step, np.where(unset, 0, (last - zero) * step)
    offset = np.floor(-low * inverse + 0.5)
    scale, factor = (np.divide, step) if divide else (np.multiply, inverse)

    def quantize(x: Array) -> Array:
        out = np.minimum(x, high, out=np.empty(x.shape, x.dtype))
        np.maximum(out, low, out=out)
        out -= low
        scale(out, factor, out=out)
        out -= offset
        out += 0.5
        np.floor(out, out=out)
        out *= step
        return out

    return quantize


@op(
    "FakeQuantWithMinMaxArgs(inputs: float32) -> outputs: float32",
    attrs={"min": FloatAttr(-6.0), "max": FloatAttr(6.0), **_LEVELS},
    shape=unchanged_shape,
    fresh=True,
)
def fake_quant_with_min_max_args(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Round to `2 ** num_bits` levels from `min` to `max`, moved so that one of them is zero.

    `narrow_range` has one level fewer.
    """
    low, high = attrs["min"], attrs["max"]
    if not low < high:
        raise InvalidArgumentError(f"min must be below max, got {low} and {high}")
    return _quantizer(_levels(attrs), np.array(low, np.float32), np.array(high, np.float32))


def _declare_with_inputs(name: str, per_channel: bool, doc: str) -> None:
    @op(
        f"{name}(inputs: float32, min: float32, max: float32) -> outputs: float32",
        attrs=_LEVELS,
        shape=unchanged_shape,
        fresh=True,
        doc=f"As FakeQuantWithMinMaxArgs, with {doc}. Bounds that are both 0 give 0.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        prepare = partial(_quantizer, _levels(attrs), divide=not per_channel)
        low, high = env.constant(1), env.constant(2)
        fixed = None
        if low is not None and high is not None and low.shape == high.shape:
            fixed = prepare(low, high)

        def kernel(x: Array, low: Array, high: Array) -> Array:
            for label, bound in (("min", low), ("max", high)):
                require_rank(label, bound, int(per_channel))
                if per_channel:
                    require_min_rank("inputs", x, 1)
                    merge_dims(f"the last sizes of inputs and {label}", x.shape[-1], len(bound))
            return (fixed or prepare(low, high))(x)

        return kernel


_declare_with_inputs("FakeQuantWithMinMaxVars", False, "scalar inputs as the bounds")
_declare_with_inputs(
    "FakeQuantWithMinMaxVarsPerChannel", True, "bounds for each position in the last axis"
)
