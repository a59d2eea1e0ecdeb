"""Changing a tensor's dtype."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import UnimplementedError
from ...graphs.types.dtypes import DATA, Array, DType, real_dtype, string
from ...graphs.types.shapes import TensorShape
from ..common.arrays import from_parts
from ..common.elementwise import elementwise
from . import op


def _types(attrs: AttrSlice) -> tuple[DType, DType]:
    source, target = attrs.get_type("SrcT"), attrs.get_type("DstT")
    if source is not target and string in (source, target):
        raise UnimplementedError(f"cannot cast {source} to {target}; StringToNumber parses text")
    return source, target


def _cast_shape(context: ShapeContext) -> TensorShape:
    _types(context.attrs)
    return context.shape(0)


def _known_integers(context: ShapeContext) -> Array | None:
    return context.partial(0) if context.attrs["DstT"].is_integer else None


@elementwise(
    op,
    "Cast(x: SrcT) -> y: DstT",
    None,
    {"SrcT": TypeAttr(DATA), "DstT": TypeAttr(DATA), "Truncate": BoolAttr(default=False)},
    shape=_cast_shape,
    known=_known_integers,
    layout=True,
    identity=lambda context: context.attrs["SrcT"] is context.attrs["DstT"],
)
def cast(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`x` as `DstT`. A float becomes an integer by dropping its fraction.

    A complex number becomes any other dtype, bool included, by dropping its imaginary part. With
    `Truncate`, a float becomes a narrower float by dropping bits, not by rounding.
    """
    source, target = _types(attrs)
    convert = _converter(real_dtype(source).dtype, real_dtype(target).dtype, attrs["Truncate"])
    if source.is_complex and target.is_complex:
        return lambda x: from_parts(convert(x.real), convert(x.imag))
    if source.is_complex:
        return lambda x: convert(x.real)
    if target.is_complex and attrs["Truncate"]:
        return lambda x: convert(x).astype(target.dtype)
    if target.is_complex:
        return lambda x: x.astype(target.dtype)
    return convert


def _converter(
    source: np.dtype[Any], target: np.dtype[Any], truncate: bool
) -> Callable[[Array], Array]:
    if target.kind == "b" and source.kind in "iuf":
        # NumPy's comparisons are vectorised, and its casts to bool are not.
        zero = np.zeros((), source)
        return lambda x: np.not_equal(x, zero)
    narrows = source.kind == target.kind == "f" and target.itemsize < source.itemsize
    if not (truncate and narrows):
        return lambda x: x.astype(target)
    bits = np.dtype(f"i{source.itemsize}")
    mask = -1 << (np.finfo(source).nmant - np.finfo(target).nmant)

    def kernel(x: Array) -> Array:
        return np.where(np.isnan(x), x, (x.view(bits) & mask).view(source)).astype(target)

    return kernel
