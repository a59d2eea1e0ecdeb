"""Reading a tensor's bytes as another dtype."""

from __future__ import annotations

from typing import Any

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import NUMERIC, Array
from ...graphs.types.shapes import Dims
from ..common.checks import contiguous
from . import op


def _bitcast_dims(dims: Dims | None, attrs: AttrSlice) -> Any:
    source, target = attrs.get_type("T"), attrs.get_type("type")
    old, new = source.dtype.itemsize, target.dtype.itemsize
    if dims is None or old == new:
        return dims
    if old > new:
        return (*dims, old // new)
    if not dims or dims[-1] not in (None, new // old):
        message = f"{source} to {target} needs a last axis of size {new // old}"
        raise InvalidArgumentError(f"{message}, got shape {list(dims)}")
    return dims[:-1]


@op(
    "Bitcast(input: T) -> output: type",
    attrs={"T": TypeAttr(NUMERIC), "type": TypeAttr(NUMERIC)},
    shape=lambda context: _bitcast_dims(context.shape(0).dims, context.attrs),
    layout=True,
    identity=lambda context: context.attrs["T"] is context.attrs["type"],
)
def bitcast(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input's bytes as `type`. A narrower dtype adds a last axis, and a wider one drops it."""
    dtype = attrs.get_type("type").dtype

    def kernel(value: Array) -> Array:
        shape = _bitcast_dims(value.shape, attrs)
        return contiguous(value).reshape(-1).view(dtype).reshape(shape)

    return kernel
