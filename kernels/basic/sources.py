"""Constants, placeholders, Identity and NoOp."""

from __future__ import annotations

from typing import NoReturn

from ...graphs.ops.attr_specs import ShapeAttr, TensorAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.ops.traits import always
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import ANY, DATA, Array
from ...graphs.types.shapes import TensorShape
from ..common.shape_rules import fits_shape_attr, unchanged_shape
from . import op


@op(
    "Const() -> output: dtype",
    attrs={"value": TensorAttr(dtype="dtype"), "dtype": TypeAttr(DATA)},
    shape=lambda context: context.attrs["value"].shape,
    known=lambda context: context.attrs["value"],
)
def const(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A read-only copy of `value`."""
    value = attrs.get_tensor("value")
    return lambda: value


@op(
    "Placeholder() -> output: dtype",
    attrs={"dtype": TypeAttr(ANY), "shape": ShapeAttr(default=None)},
    shape=lambda context: context.attrs["shape"],
    graph_input=True,
)
def placeholder(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """An input, which must be fed in every run that needs it."""

    def kernel() -> NoReturn:
        raise InvalidArgumentError("a placeholder has no value: use it inside graph.as_default()")

    return kernel


def _default_shape(context: ShapeContext) -> TensorShape:
    shape = context.attrs.get_shape("shape")
    shape.merge_with(context.shape(0))
    return shape


@op(
    "PlaceholderWithDefault(input: dtype) -> output: dtype",
    attrs={"dtype": TypeAttr(ANY), "shape": ShapeAttr()},
    shape=_default_shape,
    identity=fits_shape_attr,
    graph_input=True,
)
def placeholder_with_default(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """An input that has the value of `input` when it is not fed."""
    shape = attrs.get_shape("shape")

    def kernel(default: Array) -> Array:
        if not shape.is_compatible_with(default.shape):
            raise InvalidArgumentError(f"the default has shape {list(default.shape)}, not {shape}")
        return default

    return kernel


@op(
    "Identity(input: T) -> output: T",
    attrs={"T": TypeAttr(ANY)},
    shape=unchanged_shape,
    known=lambda context: context.inputs[0].known,
    identity=always,
)
def identity(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input, unchanged."""
    return lambda value: value


@op("NoOp()", identity=always)
def no_op(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Does nothing. It gathers control inputs under one name."""
    return lambda: ()
