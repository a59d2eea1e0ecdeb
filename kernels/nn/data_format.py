"""Translates axes and sizes from one data format, such as NHWC, to another."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec, StringAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ..common.shape_rules import unchanged_shape
from ..common.type_attrs import INDEX_32
from . import op

_ATTRS: dict[str, AttrSpec] = {
    "T": INDEX_32,
    "src_format": StringAttr("NHWC"),
    "dst_format": StringAttr("NCHW"),
}


def _formats(attrs: AttrSlice) -> tuple[str, str]:
    source, target = attrs.get_string("src_format"), attrs.get_string("dst_format")
    if len(source) not in (4, 5) or not sorted(set(source)) == sorted(source) == sorted(target):
        raise InvalidArgumentError(
            "src_format and dst_format must be two orders of the same 4 or 5 letters, "
            f"got {source!r} and {target!r}"
        )
    return source, target


@op("DataFormatDimMap(x: T) -> y: T", attrs=_ATTRS, shape=unchanged_shape, fresh=True)
def data_format_dim_map(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """For each axis of `src_format` in `x`, its number in `dst_format`. -1 is the last axis."""
    source, target = _formats(attrs)
    axes = np.array([target.index(letter) for letter in source], attrs["T"].dtype)
    # Further below the range, TensorFlow takes each negative remainder for the last axis.
    return lambda x: axes[np.maximum(np.fmod(x + len(axes), len(axes)), -1)]


@op("DataFormatVecPermute(x: T) -> y: T", attrs=_ATTRS, shape=unchanged_shape, fresh=True)
def data_format_vec_permute(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Reorder one value, or one pair, for each axis of `src_format` into `dst_format`.

    `x` may also have them for the spatial axes only: H and W, and D in a format of five letters.
    """
    source, target = _formats(attrs)
    spatial = "DHW"[5 - len(source) :]
    orders = {}
    for letters in (spatial, source):
        if set(letters) <= set(source):
            kept = [letter for letter in source if letter in letters]
            orders[len(kept)] = [kept.index(letter) for letter in target if letter in letters]

    def kernel(x: Array) -> Array:
        if not x.ndim or x.shape[1:] not in ((), (2,)) or len(x) not in orders:
            wanted = f"{' or '.join(map(str, orders))} values or pairs for the format {source}"
            raise InvalidArgumentError(f"x must have {wanted}, got shape {list(x.shape)}")
        return x[orders[len(x)]]

    return kernel
