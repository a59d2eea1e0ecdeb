"""Running sums and products."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.types.dtypes import INDEX, NUMERIC, Array, int32
from ..common.checks import as_int, checked_axis
from ..common.float16 import compute_in_float32
from ..common.shape_rules import unchanged_shape
from . import op

# From this many values in a slice, one call for each slice beats `accumulate`, which walks down
# one column at a time.
_WIDE_SLICE = 512


def _accumulate(ufunc: np.ufunc, source: Array, target: Array) -> None:
    """Scan along the first axis."""
    if source.size >= _WIDE_SLICE * len(source) > 0 and _has_distant_rows(source):
        target[0] = source[0]
        for before, values, after in zip(target, source[1:], target[1:], strict=False):
            ufunc(before, values, after)
    else:
        ufunc.accumulate(source, 0, source.dtype, target)


def _has_distant_rows(array: Array) -> bool:
    return abs(array.strides[0]) >= 16 * array.itemsize


def _declare(name: str, what: str, ufunc: np.ufunc) -> None:
    @op(
        f"{name}(x: T, axis: Tidx) -> out: T",
        attrs={
            "exclusive": BoolAttr(False),
            "reverse": BoolAttr(False),
            "T": TypeAttr(NUMERIC),
            "Tidx": TypeAttr(INDEX, default=int32),
        },
        shape=unchanged_shape,
        fresh=True,
        doc=f"The running {what} along `axis`. `exclusive` leaves each element out of its own "
        f"{what}, and `reverse` starts from the end.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        exclusive, reverse = attrs.get_bool("exclusive"), attrs.get_bool("reverse")

        def kernel(x: Array, axis: Array) -> Array:
            along = checked_axis(as_int("axis", axis), x.ndim)
            out = np.empty(x.shape, x.dtype)
            source, target = (x.swapaxes(0, along), out.swapaxes(0, along)) if along else (x, out)
            if reverse:
                source, target = source[::-1], target[::-1]
            if exclusive:
                target[:1] = ufunc.identity
                source, target = source[:-1], target[1:]
            _accumulate(ufunc, source, target)
            return out

        return compute_in_float32(attrs["T"], kernel)


_declare("Cumsum", "sum", np.add)
_declare("Cumprod", "product", np.multiply)
