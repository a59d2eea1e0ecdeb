"""Ops that pass a tensor on, perhaps after checking it, and ops that report its shape."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec, IntAttr, ListAttr, ShapeAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.ops.traits import Effect, always
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import ANY, FLOAT, Array
from ...graphs.types.shapes import TensorShape
from ..common.checks import require_rank
from ..common.shape_rules import fits_shape_attr, scalar_shape, unchanged_shape
from ..common.type_attrs import ANY_DATA, INDEX_32
from . import op

_ANY = TypeAttr(ANY)


def _same_value(context: ShapeContext) -> Array | None:
    return context.inputs[0].known


def _unchanged(value: Array) -> Array:
    return value


def _declare_identity(signature: str, doc: str, *, copy: bool = False, **extra: AttrSpec) -> None:
    @op(
        signature,
        attrs={"T": _ANY, **extra},
        shape=unchanged_shape,
        known=_same_value,
        fresh=copy,
        identity=always,
        doc=doc,
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        return np.ndarray.copy if copy else _unchanged


_NO_GRADIENTS = "The input, unchanged. headrace computes no gradients"
_declare_identity("StopGradient(input: T) -> output: T", f"{_NO_GRADIENTS}.")
_declare_identity("DebugGradientIdentity(input: T) -> output: T", f"{_NO_GRADIENTS}.")
_declare_identity(
    "PreventGradient(input: T) -> output: T",
    f"{_NO_GRADIENTS}, so `message` is never shown.",
    message=StringAttr(default=""),
)
_declare_identity("GuaranteeConst(input: T) -> output: T", "The input, unchanged.")
_declare_identity("Snapshot(input: T) -> output: T", "A copy of the input.", copy=True)
_declare_identity("DeepCopy(x: T) -> y: T", "A copy of `x`.", copy=True)
for _name in ("Copy", "CopyHost"):
    _declare_identity(
        f"{_name}(input: T) -> output: T",
        "A copy of the input. The attrs are for TensorFlow's debugger, and are ignored.",
        copy=True,
        tensor_name=StringAttr(default=""),
        debug_ops_spec=ListAttr(StringAttr(), default=()),
    )


@op(
    "IdentityN(input: T) -> output: T",
    attrs={"T": ListAttr(_ANY, minimum=1)},
    shape=lambda context: context.shapes,
    identity=always,
)
def identity_n(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A list of inputs, unchanged."""
    return lambda *values: values


@op(
    "EnsureShape(input: T) -> output: T",
    attrs={"shape": ShapeAttr(), "T": _ANY},
    shape=lambda context: context.shape(0).merge_with(context.attrs["shape"]),
    known=_same_value,
    identity=fits_shape_attr,
)
def ensure_shape(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input, which must fit `shape`."""
    shape = attrs.get_shape("shape")
    if shape.dims is None or env.shape(0).is_subtype_of(shape):
        return _unchanged
    rank = len(shape)
    fixed = [(axis, size) for axis, size in enumerate(shape) if size is not None]

    def kernel(value: Array) -> Array:
        dims = value.shape
        if len(dims) != rank or [axis for axis, size in fixed if dims[axis] != size]:
            raise InvalidArgumentError(f"the input has shape {list(dims)}, not {shape}")
        return value

    return kernel


def check_numerics(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input, which must hold no NaN or infinity. The error starts with `message`."""
    message = attrs.get_string("message")

    def kernel(tensor: Array) -> Array:
        finite = np.isfinite(tensor)
        if finite.all():
            return tensor
        where = np.argwhere(~finite)[0].tolist()
        raise InvalidArgumentError(f"{message}: tensor{where or ''} is {tensor[tuple(where)]}")

    return kernel


for _name in ("CheckNumerics", "CheckNumericsV2"):
    op(
        f"{_name}(tensor: T) -> output: T",
        attrs={"T": TypeAttr(FLOAT), "message": StringAttr()},
        shape=unchanged_shape,
        effect=Effect.CHECK,
    )(check_numerics)


def summary(tensor: Array, limit: int) -> str:
    """The first `limit` elements as text, or all of them if it is negative."""
    shown = tensor.flat[: limit if limit >= 0 else None]
    words = [x.decode(errors="backslashreplace") if type(x) is bytes else str(x) for x in shown]
    return f"[{' '.join(words)}{'...' if len(words) < tensor.size else ''}]"


@op(
    "Assert(condition: bool, data: T)",
    attrs={"T": ListAttr(ANY_DATA, minimum=1), "summarize": IntAttr(default=3)},
    effect=Effect.CHECK,
)
def assert_(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Fails unless `condition` is true, and shows up to `summarize` elements of each of `data`."""
    limit = attrs.get_int("summarize")

    def kernel(condition: Array, *data: Array) -> tuple[()]:
        require_rank("condition", condition, 0)
        if condition:
            return ()
        shown = " ".join(summary(tensor, limit) for tensor in data)
        raise InvalidArgumentError(f"assertion failed: {shown}")

    return kernel


def _shape_shapes(context: ShapeContext) -> list[TensorShape]:
    return [TensorShape([shape.rank]) for shape in context.shapes]


@op(
    "Shape(input: T) -> output: out_type",
    attrs={"T": _ANY, "out_type": INDEX_32},
    shape=lambda context: _shape_shapes(context)[0],
    known=lambda context: context.shape(0).dims,
    fresh=True,
    reads_shape_only=True,
)
def shape(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The size of each axis of the input, as a vector."""
    array, dtype = np.array, attrs.get_type("out_type").dtype
    return lambda value: array(value.shape, dtype)


@op(
    "ShapeN(input: N * T) -> output: N * out_type",
    attrs={"N": IntAttr(minimum=1), "T": _ANY, "out_type": INDEX_32},
    shape=_shape_shapes,
    fresh=True,
)
def shape_n(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The shape of each of a list of inputs."""
    array, dtype = np.array, attrs.get_type("out_type").dtype
    return lambda *values: [array(value.shape, dtype) for value in values]


@op(
    "Size(input: T) -> output: out_type",
    attrs={"T": _ANY, "out_type": INDEX_32},
    shape=scalar_shape,
    known=lambda context: context.shape(0).num_elements(),
    fresh=True,
    reads_shape_only=True,
)
def size(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The number of elements of the input."""
    array, dtype = np.array, attrs.get_type("out_type").dtype
    return lambda value: array(value.size, dtype)


@op(
    "Rank(input: T) -> output: int32",
    attrs={"T": _ANY},
    shape=scalar_shape,
    known=lambda context: context.shape(0).rank,
    fresh=True,
    reads_shape_only=True,
)
def rank(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The number of axes of the input."""
    array, dtype = np.array, np.dtype(np.int32)
    return lambda value: array(value.ndim, dtype)
