"""Ops that give a copy of a tensor with a slice, or some of its rows, changed."""

from __future__ import annotations

import math

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, ListAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import BOOL, DATA, NUMERIC, Array
from ...graphs.types.shapes import Dims, ShapeLike, TensorShape
from ..common.arrays import zeros
from ..common.checks import as_ints, require_min_rank, require_rank
from ..common.shape_rules import shape_from_input, unchanged_shape, with_min_rank, with_rank
from ..common.type_attrs import ANY_DATA, ANY_INDEX
from . import op
from .common import buffer_to_update, require_sizes
from .scatter import combine_rows, locate
from .slice import strided_slice

_SLICE_ATTRS = {"T": ANY_DATA, "Index": ANY_INDEX} | {
    f"{name}_mask": IntAttr(default=0)
    for name in ("begin", "end", "ellipsis", "new_axis", "shrink_axis")
}


@op(
    "TensorStridedSliceUpdate(input: T, begin: Index, end: Index, strides: Index, value: T)"
    " -> output: T",
    attrs=_SLICE_ATTRS,
    shape=unchanged_shape,
    fresh=True,
    updates=True,
)
def tensor_strided_slice_update(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A copy of the input, with `value` broadcast to the part that StridedSlice would give."""
    view_of, writable = strided_slice(attrs, env), buffer_to_update(attrs)

    def kernel(tensor: Array, begin: Array, end: Array, strides: Array, value: Array) -> Array:
        out = writable(tensor)
        part = view_of(out, begin, end, strides)
        try:
            if part.size:
                part[...] = value
        except ValueError:
            shapes = f"{list(value.shape)} does not broadcast to the slice's {list(part.shape)}"
            raise InvalidArgumentError(f"value of shape {shapes}") from None
        return out

    return kernel


@op(
    "StridedSliceGrad(shape: Index, begin: Index, end: Index, strides: Index, dy: T) -> output: T",
    attrs=_SLICE_ATTRS,
    shape=lambda context: shape_from_input(context, 0),
    fresh=True,
)
def strided_slice_grad(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Zeros of the given shape, with `dy` in the part that StridedSlice would give."""
    view_of = strided_slice(attrs, env)

    def kernel(shape: Array, begin: Array, end: Array, strides: Array, dy: Array) -> Array:
        sizes = as_ints("shape", shape)
        require_sizes("shape", sizes)
        out = zeros(sizes, dy.dtype)
        part = view_of(out, begin, end, strides)
        if part.shape != dy.shape:
            message = f"dy must have the slice's shape, {list(part.shape)}, got {list(dy.shape)}"
            raise InvalidArgumentError(message)
        part[...] = dy
        return out

    return kernel


def _require_rows(wanted: Dims, given: Dims | None) -> None:
    if wanted != given and not TensorShape(wanted).is_compatible_with(given):
        message = f"v must have shape {list(wanted)}, a row of x for each of i"
        raise InvalidArgumentError(f"{message}, got {TensorShape(given)}")


def _rows_shape(context: ShapeContext) -> ShapeLike:
    dims, count = with_min_rank("x", context.shape(0), 1), with_rank("i", context.shape(1), 1)
    if dims is not None:
        _require_rows(count + dims[1:], context.shape(2).dims)
    return dims


def _declare_rows(name: str, ufunc: np.ufunc | None, verb: str) -> None:
    @op(
        f"Inplace{name}(x: T, i: int32, v: T) -> y: T",
        attrs={"T": TypeAttr(DATA if ufunc is None else NUMERIC)},
        shape=_rows_shape,
        fresh=True,
        updates=True,
        doc=f"A copy of `x` with `v` {verb} the rows `i`, which wrap around. `x` is not changed.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        writable = buffer_to_update(attrs)

        def kernel(x: Array, i: Array, v: Array) -> Array:
            require_min_rank("x", x, 1)
            require_rank("i", i, 1)
            _require_rows(i.shape + x.shape[1:], v.shape)
            out = writable(x)
            if out.size:
                combine_rows(ufunc, out, i.astype(np.intp) % len(x), v)
            return out

        return kernel


_declare_rows("Update", None, "written to")
_declare_rows("Add", np.add, "added to")
_declare_rows("Sub", np.subtract, "subtracted from")


_UFUNCS = {
    value.__name__: value
    for value in vars(np).values()
    if isinstance(value, np.ufunc) and value.nout == 1 and value.nin < 3 and not value.signature
}


@op(
    "TensorScatterUfunc(tensor: T, indices: int64, operands: Toperands) -> output: T",
    attrs={
        "T": TypeAttr(NUMERIC | BOOL),
        "Toperands": ListAttr(TypeAttr(NUMERIC | BOOL)),
        "ufunc": StringAttr(),
    },
    shape=unchanged_shape,
    fresh=True,
    updates=True,
)
def tensor_scatter_ufunc(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A copy of `tensor` after NumPy's `ufunc.at`. TensorFlow does not have this op.

    `ufunc` is a name such as "multiply". `indices` are as for TensorScatterAdd. `operands` has that
    op's `updates`, in any dtype, or is empty for a ufunc of one argument.
    """
    ufunc, writable = _UFUNCS.get(attrs["ufunc"]), buffer_to_update(attrs)
    if ufunc is None or ufunc.nin != 1 + len(attrs["Toperands"]):
        count = 1 + len(attrs["Toperands"])
        raise InvalidArgumentError(f"NumPy has no ufunc {attrs['ufunc']!r} with {count} inputs")

    def kernel(tensor: Array, indices: Array, *operands: Array) -> Array:
        require_min_rank("indices", indices, 1)
        depth = indices.shape[-1]
        require_min_rank("tensor", tensor, depth)
        rest = tensor.shape[depth:]
        if any(value.shape != indices.shape[:-1] + rest for value in operands):
            wanted = list(indices.shape[:-1] + rest)
            raise InvalidArgumentError(f"the operand must have shape {wanted}")
        rows, out = locate(indices, tensor.shape, False)[0], writable(tensor)
        changes = [value.reshape(len(rows), *rest) for value in operands]
        ufunc.at(out.reshape(math.prod(out.shape[:depth]), *rest), rows, *changes)
        return out

    return kernel
