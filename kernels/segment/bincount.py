"""Counts of integers, in a dense array with a bin for each. The sparse and ragged ops share it."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, REAL, Array, float32, float64
from ...graphs.types.shapes import UNKNOWN, Dim, ShapeLike
from ..common.checks import as_int, least
from ..common.shape_rules import with_rank
from ..common.type_attrs import ANY_INDEX
from . import op
from ._bincount import counts

WEIGHT = TypeAttr(INDEX | {float32, float64})
BINCOUNT_ATTRS = {"Tidx": ANY_INDEX, "T": WEIGHT, "binary_output": BoolAttr(False)}


def bin_count(size: Array) -> int:
    bins = as_int("size", size)
    if bins < 0:
        raise InvalidArgumentError(f"size cannot be negative, got {bins}")
    return bins


def known_bin_count(context: ShapeContext, index: int) -> Dim:
    with_rank("size", context.shape(index), 0)
    size = context.value(index)
    return None if size is None else bin_count(size)


def given_weights(name: str, values: Array, weights: Array) -> Array | None:
    """The weights, or None if they are empty, which gives each value a weight of 1."""
    if weights.size and weights.shape != values.shape:
        shapes = f"{list(values.shape)}, got {list(weights.shape)}"
        raise InvalidArgumentError(f"weights must be empty or have the shape of {name}, {shapes}")
    return weights if weights.size else None


def refuse_negative(name: str, values: Array) -> None:
    if values.size and least(values) < 0:
        where = np.argwhere(values < 0)[0].tolist()
        raise InvalidArgumentError(f"{name}{where or ''} = {values[tuple(where)]} is negative")


def count(
    name: str,
    values: Array,
    shape: list[int],
    weights: Array,
    binary: bool,
    threads: int,
    *,
    rows: Array | None = None,
    splits: Array | None = None,
) -> Array:
    """An array of `shape`, whose last dimension is the bins.

    `rows` has the row of each value, or `splits` cuts them into rows. The caller checks either.
    """
    addends = given_weights(name, values, weights)
    # Adding 1 no longer changes a float32 of 2**24.
    exact = addends is None and values.size > 2**24 and weights.dtype == np.float32
    dtype = np.dtype(np.int64) if exact else weights.dtype
    out = counts(shape, dtype, values, rows, splits, addends, binary, threads)
    if out is None:
        refuse_negative(name, values)
        raise InvalidArgumentError(f"one of {name} is in none of the {shape[0]} rows")
    return out.astype(np.float32) if exact else out


@op(
    "Bincount(arr: int32, size: int32, weights: T) -> bins: T",
    attrs={"T": WEIGHT},
    shape=lambda context: (known_bin_count(context, 1),),
    fresh=True,
)
def bincount(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Count each value below `size` in all of `arr`.

    Unless `weights` is empty, it has the shape of `arr` and is summed in place of the counts.
    """
    threads = env.threads
    return lambda values, size, weights: count(
        "arr", values, [bin_count(size)], weights, False, threads
    )


def _dense_shape(context: ShapeContext) -> ShapeLike:
    dims, bins = context.shape(0).dims, known_bin_count(context, 1)
    return UNKNOWN if dims is None else (*dims[:-1], bins)


@op(
    "DenseBincount(input: Tidx, size: Tidx, weights: T) -> output: T",
    attrs={**BINCOUNT_ATTRS, "T": TypeAttr(REAL)},
    shape=_dense_shape,
    fresh=True,
)
def dense_bincount(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Count each value below `size` in a vector, or in each row of a matrix.

    Unless `weights` is empty, it has the input's shape and is summed in place of the counts.
    `binary_output` gives 1 for each value that occurs.
    """
    dtype, binary, threads = attrs["T"], attrs["binary_output"], env.threads
    wide = dtype.dtype if dtype in WEIGHT.allowed else np.int64 if dtype.is_integer else np.float32

    def kernel(values: Array, size: Array, weights: Array) -> Array:
        if values.ndim > 2:
            raise InvalidArgumentError(f"input must have rank 2 or less, got {list(values.shape)}")
        shape = [*values.shape[:-1], bin_count(size)]
        out = count("input", values, shape, weights.astype(wide, copy=False), binary, threads)
        return out.astype(dtype.dtype, copy=False)

    return kernel
