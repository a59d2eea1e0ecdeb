"""Gather and GatherV2: slices picked by their index along one axis."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, Array, int16
from ...graphs.types.shapes import MAX_RANK, UNKNOWN, Dims, ShapeLike
from ..common.checks import as_int, checked_axis, require_in_range
from ..common.packing import MOVES, moving_refs
from ..common.shape_rules import merge_dims, with_rank
from ..common.type_attrs import ANY_DATA, ANY_INDEX
from ..native._rows import take
from . import op
from .common import along, known_scalar, of_rank, propagate_known


def _batch_rank(batch_dims: int, rank: int) -> int:
    if abs(batch_dims) > rank:
        raise InvalidArgumentError(f"batch_dims {batch_dims} exceeds the rank of indices, {rank}")
    return batch_dims + rank if batch_dims < 0 else batch_dims


def _gather_dims(params: Dims, indices: Dims, axis: int, batch_dims: int) -> tuple[Any, ...]:
    axis, batch = checked_axis(axis, len(params)), _batch_rank(batch_dims, len(indices))
    if axis < batch:
        raise InvalidArgumentError(f"axis {axis} is one of the {batch} batch axes")
    what = "the batch sizes of params and indices"
    shared = [merge_dims(what, params[i], indices[i]) for i in range(batch)]
    return (*shared, *params[batch:axis], *indices[batch:], *params[axis + 1 :])


def _gather_shape(context: ShapeContext) -> ShapeLike:
    params, indices, axis = context.shape(0).dims, context.shape(1).dims, 0
    if len(context.inputs) > 2:
        with_rank("axis", context.shape(2), 0)
        axis = known_scalar(context, 2, "axis")
    if params == ():
        raise InvalidArgumentError("params must have rank 1 or more, got a scalar")
    if params is None or indices is None:
        return UNKNOWN
    batch_dims = context.attrs.get("batch_dims", 0)
    if axis is None:
        return of_rank(len(params) - 1 + len(indices) - _batch_rank(batch_dims, len(indices)))
    return _gather_dims(params, indices, axis, batch_dims)


def _checked_gather(params: Array, indices: Array, axis: int, batch_dims: int = 0) -> Any:
    shape = _gather_dims(params.shape, indices.shape, axis, batch_dims)
    if 0 in shape:
        return np.empty(shape, params.dtype)
    dims, axis = params.shape, axis % params.ndim
    require_in_range("indices", indices, dims[axis])
    batch = _batch_rank(batch_dims, indices.ndim)
    if not batch:
        # Unlike `take`, this does not first copy all of a strided table.
        picked = params[along(axis, indices.reshape(-1))]
        return picked.reshape(shape)
    batches, count = math.prod(dims[:batch]), math.prod(dims[: axis + 1])
    starts = np.arange(0, count, dims[axis]).reshape(batches, -1, 1)
    rows = starts + indices.reshape(batches, 1, -1)
    return params.reshape(count, -1).take(rows, 0).reshape(shape)


def _take_kernel(axis: int, threads: int) -> Kernel:
    """A kernel for one axis and no batch axes. Its third argument is not read."""

    def kernel(params: Array, indices: Array, _: object = None) -> Any:
        if axis == 0 and (rows := take(params, indices, threads)) is not None:
            return rows
        flags = params.flags
        try:
            # `take` refuses an index that is too large, but would wrap a negative one around.
            if (
                flags.c_contiguous
                and flags.aligned
                and params.ndim
                and indices.item(indices.argmin()) >= 0
            ):
                return params.take(indices, axis)
        except (IndexError, ValueError):
            pass
        return _checked_gather(params, indices, axis)

    return kernel


@op(
    "GatherV2(params: Tparams, indices: Tindices, axis: Taxis) -> output: Tparams",
    attrs={
        "batch_dims": IntAttr(default=0),
        "Tparams": ANY_DATA,
        "Tindices": TypeAttr(INDEX | {int16}),
        "Taxis": ANY_INDEX,
    },
    shape=_gather_shape,
    known=propagate_known("GatherV2"),
    fresh=True,
    **MOVES,
)
@moving_refs
def gather_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The slices of `params` at `indices` along an axis. A negative index is an error.

    The first `batch_dims` axes are shared by both inputs, and each batch is gathered by itself.
    """
    batch_dims, constant = attrs.get_int("batch_dims"), env.constant(2)
    if constant is not None and not batch_dims and abs(as_int("axis", constant)) <= MAX_RANK:
        return _take_kernel(int(constant), env.threads)
    take_rows = _take_kernel(0, env.threads)

    def kernel(params: Array, indices: Array, axis: Array) -> Any:
        number = as_int("axis", axis)
        if batch_dims or abs(number) > MAX_RANK:
            return _checked_gather(params, indices, number, batch_dims)
        return (take_rows if number == 0 else _take_kernel(number, 1))(params, indices)

    return kernel


@op(
    "Gather(params: Tparams, indices: Tindices) -> output: Tparams",
    attrs={"validate_indices": BoolAttr(default=True), "Tparams": ANY_DATA, "Tindices": ANY_INDEX},
    shape=_gather_shape,
    known=propagate_known("Gather"),
    fresh=True,
)
def gather(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The rows of `params` at `indices`, which are checked whatever `validate_indices` says."""
    return _take_kernel(0, env.threads)
