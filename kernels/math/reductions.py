"""Ops that reduce a tensor along some of its axes."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec, BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.ops.registry import ShapeFunction
from ...graphs.support._lru import memoize
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import (
    BOOL,
    INDEX,
    NUMERIC,
    REAL,
    Array,
    DType,
    bool_,
    int16,
    int32,
    int64,
    uint16,
    uint64,
)
from ...graphs.types.shapes import MAX_RANK, UNKNOWN, ShapeLike
from ..common.checks import as_int, checked_axis
from ..common.float16 import compute_in_float32
from ..common.shape_rules import with_min_rank, with_rank
from . import op
from ._reductions import reduce_max, reduce_mean, reduce_min, reduce_prod, reduce_sum

Axes: TypeAlias = tuple[int, ...]
# Takes the tensor, its sorted axes counted from the front, keep_dims, and the threads it may use.
Reducer: TypeAlias = Callable[[Array, Axes, bool, int], Any]


@memoize(1024)
def _checked_axes(listed: Axes, rank: int) -> Axes:
    axes = sorted({checked_axis(axis, rank) for axis in listed})
    if len(axes) < len(listed):
        raise InvalidArgumentError(f"axis {list(listed)} names an axis twice, for rank {rank}")
    return tuple(axes)


def _as_axes(axis: Array) -> Axes:
    if axis.size > MAX_RANK:
        raise InvalidArgumentError(f"axis names {axis.size:,} axes, more than any tensor has")
    return tuple(axis.ravel().tolist())


def _reduced_shape(context: ShapeContext) -> ShapeLike:
    dims, axis, keep = context.shape(0).dims, context.value(1), context.attrs["keep_dims"]
    if dims is None:
        return UNKNOWN
    if axis is not None:
        axes = _checked_axes(_as_axes(axis), len(dims))
        return [1 if i in axes else size for i, size in enumerate(dims) if keep or i not in axes]
    if keep:
        return [1 if size == 1 else None for size in dims]
    count = context.shape(1).num_elements()
    return UNKNOWN if count is None or count > len(dims) else [None] * (len(dims) - count)


def _declare(
    name: str,
    doc: str,
    reducer: Callable[[DType], Reducer],
    *,
    types: Collection[DType] = NUMERIC,
    known: ShapeFunction | None = None,
) -> None:
    specs: dict[str, AttrSpec] = {"keep_dims": BoolAttr(False)}
    logical = types == BOOL
    if not logical:
        specs["T"] = TypeAttr(types)
    specs["Tidx"] = TypeAttr(INDEX, default=int32)
    kind = "bool" if logical else "T"

    @op(
        f"{name}(input: {kind}, axis: Tidx) -> output: {kind}",
        attrs=specs,
        shape=_reduced_shape,
        known=known,
        fresh=True,
        doc=f"{doc} An empty `axis` reduces nothing.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        reduce, keep = reducer(attrs.get("T", bool_)), attrs.get_bool("keep_dims")
        constant, threads = env.constant(1), env.threads
        if constant is None:
            return lambda x, axis: reduce(x, _checked_axes(_as_axes(axis), x.ndim), keep, threads)
        listed = _as_axes(constant)
        return lambda x, axis: reduce(x, _checked_axes(listed, x.ndim), keep, threads)


def _choose_reducer(native: Reducer, ufunc: Any, dtype: DType) -> Reducer:
    """The native loop for the common dtypes, and NumPy for complex numbers and other integers."""
    if dtype.is_complex:
        return lambda x, axes, keep, threads: ufunc.reduce(x, axes, keepdims=keep)
    if not dtype.is_integer or dtype in INDEX:
        return compute_in_float32(dtype, native)
    limits = np.iinfo(dtype.dtype)
    initial = {np.maximum: limits.min, np.minimum: limits.max}.get(ufunc, ufunc.identity)
    return lambda x, axes, keep, threads: ufunc.reduce(x, axes, dtype.dtype, None, keep, initial)


_sum = partial(_choose_reducer, reduce_sum, np.add)
_prod = partial(_choose_reducer, reduce_prod, np.multiply)
_max = partial(_choose_reducer, reduce_max, np.maximum)
_min = partial(_choose_reducer, reduce_min, np.minimum)


def _complex_mean(x: Array, axes: Axes, keep: bool, threads: int) -> Any:
    # In TensorFlow the mean of no complex numbers is 0, although that of no floats is NaN.
    return x.sum(axes, keepdims=keep) / (math.prod([x.shape[i] for i in axes]) or 1)


def _mean(dtype: DType) -> Reducer:
    if dtype.is_complex:
        return _complex_mean
    if dtype.is_floating:
        return compute_in_float32(dtype, reduce_mean)
    wide = uint64 if dtype is uint64 else int64
    add = _sum(wide)

    def of_integers(x: Array, axes: Axes, keep: bool, threads: int) -> Any:
        total = add(x.astype(wide.dtype, copy=False), axes, keep, threads)
        count = math.prod([x.shape[i] for i in axes]) or 1
        return ((total - np.fmod(total, count)) // count).astype(dtype.dtype)

    return of_integers


def _known_product(context: ShapeContext) -> Any:
    """The product of a vector of sizes, which a later Reshape may need."""
    sizes, axis = context.partial(0), context.value(1)
    if sizes is None or axis is None or sizes.ndim != 1 or axis.size != 1:
        return None
    factors = sizes.tolist()
    product = 0 if 0 in factors else None if None in factors else math.prod(factors)
    return [product] if context.attrs["keep_dims"] else product


_declare("Sum", "The sum along `axis`, in the input's dtype.", _sum)
_declare("Mean", "The mean along `axis`. That of integers is rounded toward zero.", _mean)
_declare("Prod", "The product along `axis`, in the input's dtype.", _prod, known=_known_product)
_declare(
    "Max", "The largest value along `axis`; of no values, the dtype's lowest.", _max, types=REAL
)
_declare(
    "Min", "The smallest value along `axis`; of no values, the dtype's highest.", _min, types=REAL
)
_declare("All", "Whether every value along `axis` is true.", _min, types=BOOL)
_declare("Any", "Whether some value along `axis` is true.", _max, types=BOOL)


def _arg_reduce_shape(context: ShapeContext) -> ShapeLike:
    dims, dimension = with_min_rank("input", context.shape(0), 1), context.value(1)
    with_rank("dimension", context.shape(1), 0)
    if dims is None:
        return UNKNOWN
    if dimension is None:
        return [None] * (len(dims) - 1)
    axis = checked_axis(int(dimension), len(dims), "dimension")
    return dims[:axis] + dims[axis + 1 :]


def _declare_arg_reduce(
    name: str, which: str, find: Callable[[Array, int], Any], outputs: Collection[DType]
) -> None:
    @op(
        f"{name}(input: T, dimension: Tidx) -> output: output_type",
        attrs={
            "T": TypeAttr(REAL | BOOL),
            "Tidx": TypeAttr(INDEX | {int16}, default=int32),
            "output_type": TypeAttr(outputs, default=int64),
        },
        shape=_arg_reduce_shape,
        fresh=True,
        doc=f"The position of the first {which} value along `dimension`, or of the first NaN.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        output = attrs.get_type("output_type")
        limit, narrow = np.iinfo(output.dtype).max + 1, output.dtype != np.intp
        constant = env.constant(1)
        fixed = None if constant is None or constant.ndim else int(constant)

        def kernel(x: Array, dimension: Array) -> Any:
            axis = as_int("dimension", dimension) if fixed is None else fixed
            if not (-x.ndim <= axis < x.ndim and 0 < x.shape[axis] <= limit):
                checked_axis(axis, x.ndim, "dimension")
                problem = f"too long for {output}" if x.shape[axis] else "empty"
                raise InvalidArgumentError(f"axis {axis} of shape {list(x.shape)} is {problem}")
            found = find(x, axis)
            return found.astype(output.dtype) if narrow else found

        return kernel


_declare_arg_reduce("ArgMax", "largest", np.ndarray.argmax, INDEX | {int16, uint16})
_declare_arg_reduce("ArgMin", "smallest", np.ndarray.argmin, INDEX)
