"""Functions that report a shape, change it, or make a tensor like another."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ..building.tensor import Tensor
from .operands import (
    Size,
    as_sizes,
    as_view,
    axes_of,
    axis_of,
    cast,
    convert,
    copied,
    dtype_of,
    element_count,
    flat,
    node,
    numpy_dtype,
    reshaped,
    sample,
    shape_vector,
    size_source,
    sizes_of,
    strong,
    tensor,
    transposed,
    vector,
    weak,
)
from .registry import rule


@rule(np.shape)
def _shape(a: Tensor) -> tuple[Size, ...]:
    return tuple(sizes_of(a))


@rule(np.ndim)
def _ndim(a: Tensor) -> int:
    return a.ndim


@rule(np.size)
def _size(a: Tensor, axis: Any = None) -> Size:
    if axis is not None:
        return element_count(a, axis)
    count = a.shape.num_elements()
    return weak(node("Size", a, out_type=np.int64)) if count is None else count


@rule(np.result_type)
def _result_type(*given: Any) -> np.dtype[Any]:
    return np.result_type(*[sample(x) if isinstance(x, Tensor) else x for x in given])


@rule(np.can_cast)
def _can_cast(from_: Tensor, to: Any, casting: Any = "safe") -> bool:
    return np.can_cast(dtype_of(from_), to, casting)


@rule(np.common_type)
def _common_type(*arrays: Any) -> type:
    return np.common_type(*[np.empty(0, dtype_of(strong(x))) for x in arrays])


@rule(np.astype, name="astype")
def _astype(x: Tensor, dtype: Any, *, casting: Any = "unsafe", copy: bool = True) -> Tensor:
    source, target = dtype_of(x), numpy_dtype(dtype)
    if (source.kind == "O") != (target.kind == "O"):
        raise UnimplementedError(f"astype from {x.dtype} to {np.dtype(dtype)} is not supported")
    if not np.can_cast(source, target, casting):
        raise InvalidArgumentError(f"astype cannot cast {source} to {target} with {casting=}")
    return copied(x) if copy and source == target else cast(x, target)


@rule(np.copy, np.ndarray.copy)
def _copy(a: Tensor, order: None = None) -> Tensor:
    return copied(a)


@rule(np.reshape)
def _reshape(a: Tensor, shape: Any, order: None = None) -> Tensor:
    return reshaped(a, _keep_sizes_static(a, as_sizes(shape)))


def _keep_sizes_static(x: Tensor, sizes: list[Size]) -> list[Size]:
    """Move the -1 of `x.reshape(x.shape[0], -1)` to the unknown size, so the other is a number.

    For an `x` of shape [None, 2, 3], the sizes become [-1, 6]. Other sizes are left as they are.
    """
    dims = x.shape.dims or ()
    dynamic = [size for size in sizes if isinstance(size, Tensor)]
    if dims.count(None) != 1 or len(dynamic) != 1 or size_source(dynamic[0]) is not x:
        return sizes
    fixed = [size for size in sizes if isinstance(size, int)]
    each, given = math.prod(size for size in dims if size is not None), -math.prod(fixed)
    if fixed.count(-1) != 1 or each <= 0 or given <= 0 or each % given:
        return sizes
    return [-1 if isinstance(n, Tensor) else each // given if n == -1 else n for n in sizes]


@rule(np.ravel)
def _ravel(a: Tensor, order: None = None) -> Tensor:
    return flat(tensor(a))


@rule(np.transpose)
def _transpose(a: Tensor, axes: Any = None) -> Tensor:
    order = range(a.ndim)[::-1] if axes is None else axes_of(a, axes)
    if len(order) != a.ndim:
        raise InvalidArgumentError(f"transpose needs {a.ndim} axes, got {list(order)}")
    return transposed(a, order)


@rule(np.swapaxes)
def _swapaxes(a: Tensor, axis1: int, axis2: int) -> Tensor:
    first, second = axis_of(a, axis1), axis_of(a, axis2)
    return transposed(a, [{first: second, second: first}.get(i, i) for i in range(a.ndim)])


@rule(np.matrix_transpose, np.linalg.matrix_transpose)
def _matrix_transpose(x: Tensor) -> Tensor:
    return _swapaxes(x, -1, -2)


@rule(np.moveaxis)
def _moveaxis(a: Tensor, source: Any, destination: Any) -> Tensor:
    moved = dict(zip(axes_of(a, destination), axes_of(a, source), strict=True))
    rest = (axis for axis in range(a.ndim) if axis not in moved.values())
    return transposed(a, [moved[i] if i in moved else next(rest) for i in range(a.ndim)])


@rule(np.expand_dims)
def _expand_dims(a: Tensor, axis: Any) -> Tensor:
    axes = axis if isinstance(axis, (tuple, list)) else [axis]
    return reduce(partial(node, "ExpandDims"), sorted(_new_axes(a, axes)), a)


def _new_axes(x: Tensor, axes: Sequence[int]) -> Sequence[int]:
    return axes if len(axes) == 1 else normalize_axis_tuple(axes, x.ndim + len(axes))


@rule(np.squeeze)
def _squeeze(a: Tensor, axis: Any = None) -> Tensor:
    if axis is None:
        return node("Squeeze", a)
    axes = axes_of(a, axis)
    return node("Squeeze", a, squeeze_dims=axes) if axes else a


def at_least(rank: int, value: Any) -> Tensor:
    """The value as a tensor, with axes of size 1 added in front until it has this rank."""
    x = tensor(value)
    return x[(None,) * (rank - x.ndim)]


def _declare_at_least(function: Any, rank: int) -> None:
    @rule(function)
    def _at_least(*arrays: Any) -> Tensor | tuple[Tensor, ...]:
        results = tuple([at_least(rank, value) for value in arrays])
        return results[0] if len(results) == 1 else results


_declare_at_least(np.atleast_1d, 1)
_declare_at_least(np.atleast_2d, 2)


def at_least_3d(value: Any) -> Tensor:
    x = at_least(2, value)
    return x[..., None] if x.ndim == 2 else x


@rule(np.atleast_3d)
def _atleast_3d(*arys: Any) -> Tensor | tuple[Tensor, ...]:
    return at_least_3d(arys[0]) if len(arys) == 1 else tuple(map(at_least_3d, arys))


@rule(np.broadcast_to)
def _broadcast_to(array: Tensor, shape: Any) -> Tensor:
    return as_view(node("BroadcastTo", array, vector(as_sizes(shape))))


@rule(np.broadcast_arrays)
def broadcast_arrays(*arrays: Any) -> tuple[Tensor, ...]:
    tensors = [tensor(value) for value in arrays]
    shape = reduce(partial(node, "BroadcastArgs"), map(shape_vector, tensors))
    return tuple([as_view(node("BroadcastTo", x, shape)) for x in tensors])


@rule(np.meshgrid)
def _meshgrid(*xi: Any, sparse: bool = False, indexing: str = "xy") -> tuple[Tensor, ...]:
    if indexing not in ("xy", "ij"):
        raise InvalidArgumentError("np.meshgrid takes indexing='xy' or 'ij'")
    axes = list(range(len(xi)))
    if indexing == "xy":
        axes[:2] = axes[1::-1]
    lines = [
        flat(tensor(x))[tuple([slice(None) if i == axis else None for i in range(len(xi))])]
        for x, axis in zip(xi, axes, strict=True)
    ]
    return tuple(map(copied, lines if sparse else broadcast_arrays(*lines)))


@rule(np.full_like)
def _full_like(
    a: Tensor, fill_value: Any, dtype: Any = None, order: None = None, *, shape: Any = None
) -> Tensor:
    dtype = dtype_of(a) if dtype is None else numpy_dtype(dtype)
    if dtype.kind == "O":
        raise UnimplementedError("np.full_like and its kin do not support strings")
    sizes = shape_vector(a) if shape is None else vector(as_sizes(shape))
    value = convert(fill_value if type(fill_value) is int else strong(fill_value), dtype)
    return (
        node("Fill", sizes, value) if not value.ndim else copied(node("BroadcastTo", value, sizes))
    )


def _declare_filled(function: Any, value: int) -> None:
    @rule(function)
    def _filled(a: Tensor, dtype: Any = None, order: None = None, *, shape: Any = None) -> Tensor:
        return _full_like(a, value, dtype, shape=shape)


_declare_filled(np.zeros_like, 0)
_declare_filled(np.ones_like, 1)
