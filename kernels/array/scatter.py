"""Ops that read or write the slices which rows of coordinates point to."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import DATA, INDEX, NUMERIC, REAL, Array, DType, bool_, int16, uint16
from ...graphs.types.shapes import Dims, ShapeLike, TensorShape
from ..common.arrays import zeros
from ..common.checks import as_ints
from ..common.shape_rules import shape_from_input
from ..common.type_attrs import ANY_DATA
from ..native._rows import flat_positions, take
from ..segment._segments import MAX, MIN, SUM, reduce_into
from . import op
from .common import buffer_to_update, require_sizes

_INDICES = TypeAttr(INDEX | {int16})
_POLICY = StringAttr(default="", choices=("", "DEFAULT", "ERROR", "IGNORE"))
_NATIVE_OPERATIONS: dict[np.ufunc, int] = {np.add: SUM, np.minimum: MIN, np.maximum: MAX}
_NATIVE_DTYPES = {dtype.dtype for dtype in REAL} - {np.dtype(np.float16)}


def _slices_shape(dims: Dims | None, indices: Dims | None) -> Any:
    """The shape of all the slices that the indices point to, or None if it is not known."""
    if dims == ():
        raise InvalidArgumentError("a scalar cannot be indexed")
    if indices == ():
        raise InvalidArgumentError("indices must have rank 1 or more, got a scalar")
    if dims is None or indices is None or (depth := indices[-1]) is None:
        return None
    if depth > len(dims):
        message = f"indices of shape {list(indices)} have too many coordinates for {list(dims)}"
        raise InvalidArgumentError(message)
    return indices[:-1] + dims[depth:]


def locate(
    indices: Array, dims: tuple[int, ...], ignore: bool, threads: int = 1
) -> tuple[Array, Array | None]:
    """Flatten each row of coordinates to the number of the slice that it points to.

    A row that is out of range is an error. With `ignore` it is left out instead, and the second
    result is then a mask of the valid rows.
    """
    depth = indices.shape[-1]
    table, bounds = indices.reshape(math.prod(indices.shape[:-1]), depth), dims[:depth]
    if (rows := flat_positions(table, bounds, threads)) is not None:
        return rows, None
    valid = np.asarray(((table >= 0) & (table < bounds)).all(axis=1))
    if ignore:
        return locate(table[valid], dims, False)[0], valid
    first = int(valid.argmin())
    where = [int(i) for i in np.unravel_index(first, indices.shape[:-1])]
    message = f"indices{where or ''} = {table[first].tolist()} is outside shape {list(dims)}"
    raise InvalidArgumentError(message)


def _as_slices(array: Array, depth: int) -> Array:
    """A matrix with a row for each slice that `depth` coordinates can point to."""
    return array.reshape(math.prod(array.shape[:depth]), math.prod(array.shape[depth:]))


@op(
    "GatherNd(params: Tparams, indices: Tindices) -> output: Tparams",
    attrs={"Tparams": ANY_DATA, "Tindices": _INDICES, "bad_indices_policy": _POLICY},
    shape=lambda context: _slices_shape(context.shape(0).dims, context.shape(1).dims),
    fresh=True,
)
def gather_nd(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The slices of `params` at the coordinates that lie along the last axis of `indices`.

    Coordinates out of range are an error, or give zeros if `bad_indices_policy` is "IGNORE".
    """
    ignore, threads = attrs["bad_indices_policy"] == "IGNORE", env.threads

    def kernel(params: Array, indices: Array) -> Array:
        shape = _slices_shape(params.shape, indices.shape)
        rows, valid = locate(indices, params.shape, ignore, threads)
        slices = _as_slices(params, indices.shape[-1])
        if (picked := take(slices, rows, threads)) is None:
            picked = slices.take(rows, 0)
        if valid is not None:
            found, picked = picked, zeros((len(valid), picked.shape[1]), params.dtype)
            picked[valid] = found
        return picked.reshape(shape)

    return kernel


def _require_updates(dims: Dims | None, indices: Dims | None, updates: Dims | None) -> None:
    wanted = _slices_shape(dims, indices)
    if wanted != updates and not TensorShape(wanted).is_compatible_with(updates):
        raise InvalidArgumentError(
            f"updates must have shape {list(wanted)} for indices of shape {TensorShape(indices)} "
            f"into {TensorShape(dims)}, got {TensorShape(updates)}"
        )


def _locate_updates(
    out: Array, indices: Array, updates: Array, ignore: bool
) -> tuple[Array, Array, Array]:
    """A view of `out` as rows, the numbers of the rows to change, and an update for each."""
    _require_updates(out.shape, indices.shape, updates.shape)
    rows, valid = locate(indices, out.shape, ignore)
    changes = _as_slices(updates, indices.ndim - 1)
    return _as_slices(out, indices.shape[-1]), rows, changes if valid is None else changes[valid]


def combine_rows(ufunc: np.ufunc | None, target: Array, rows: Array, changes: Array) -> None:
    """Combine each of `changes` in turn with its row of `target`. With no ufunc, replace it."""
    if ufunc is None:
        target[rows] = changes
        return
    if ufunc is np.subtract:
        ufunc, changes = np.add, -changes
    elif ufunc is not np.add and changes.dtype.kind == "f":
        # TensorFlow skips an update that is NaN, and keeps an element that is.
        changes = np.fmin(changes, np.inf) if ufunc is np.minimum else np.fmax(changes, -np.inf)
    if target.dtype in _NATIVE_DTYPES:
        reduce_into(target, _NATIVE_OPERATIONS[ufunc], False, changes, rows)
    else:
        ufunc.at(target, rows, changes)


def _scatter_shape(context: ShapeContext) -> ShapeLike:
    shape = shape_from_input(context, 2)
    _require_updates(shape.dims, context.shape(0).dims, context.shape(1).dims)
    return shape


@op(
    "ScatterNd(indices: Tindices, updates: T, shape: Tindices) -> output: T",
    attrs={"T": ANY_DATA, "Tindices": _INDICES, "bad_indices_policy": _POLICY},
    shape=_scatter_shape,
    fresh=True,
)
def scatter_nd(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Zeros of the given shape, with `updates` added at `indices`. Repeated indices add up.

    Coordinates out of range are an error, or are skipped if `bad_indices_policy` is "IGNORE".
    """
    ignore = attrs["bad_indices_policy"] == "IGNORE"

    def kernel(indices: Array, updates: Array, shape: Array) -> Array:
        sizes = as_ints("shape", shape)
        require_sizes("shape", sizes)
        out = zeros(sizes, updates.dtype)
        combine_rows(np.add, *_locate_updates(out, indices, updates, ignore))
        return out

    return kernel


def _update_shape(context: ShapeContext) -> ShapeLike:
    _require_updates(*(shape.dims for shape in context.shapes))
    return context.shape(0)


def _declare_update(
    name: str, ufunc: np.ufunc | None, dtypes: Collection[DType], doc: str, first: str = "tensor"
) -> None:
    @op(
        f"{name}({first}: T, indices: Tindices, updates: T) -> output: T",
        attrs={
            "T": TypeAttr(dtypes),
            "Tindices": TypeAttr(INDEX | {int16, uint16} if ufunc is None else INDEX),
            "bad_indices_policy": _POLICY,
        },
        shape=_update_shape,
        fresh=True,
        updates=True,
        doc=f"A copy of `{first}` with {doc}\n\nCoordinates out of range are an error, or are "
        'skipped if `bad_indices_policy` is "IGNORE".',
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        ignore = attrs["bad_indices_policy"] == "IGNORE"
        writable = buffer_to_update(attrs)

        def kernel(tensor: Array, indices: Array, updates: Array) -> Array:
            out = writable(tensor)
            combine_rows(ufunc, *_locate_updates(out, indices, updates, ignore))
            return out

        return kernel


_WRITTEN = "`updates` written at `indices`. Of repeated indices the last wins."
_ADDED = "`updates` added at `indices`."
_declare_update("TensorScatterUpdate", None, DATA, _WRITTEN)
_declare_update("TensorScatterAdd", np.add, NUMERIC, _ADDED)
_declare_update("TensorScatterSub", np.subtract, NUMERIC, "`updates` subtracted at `indices`.")
_declare_update(
    "TensorScatterMin", np.minimum, REAL, "`updates` at `indices`, where they are less."
)
_declare_update(
    "TensorScatterMax", np.maximum, REAL, "`updates` at `indices`, where they are more."
)
_declare_update("ScatterNdNonAliasingAdd", np.add, NUMERIC | {bool_}, _ADDED, "input")
