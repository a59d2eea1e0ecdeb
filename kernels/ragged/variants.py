"""Ragged tensors as the elements of a variant tensor, which is how a loop takes them row by row."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.conversion import Variant, frozen
from ...graphs.types.dtypes import Array, DType, as_dtype
from ...graphs.types.shapes import UNKNOWN, Dims, ShapeLike
from ..common.arrays import as_splits_type
from ..common.shape_rules import merge_dims, with_rank
from ..common.type_attrs import ANY_DATA
from . import op
from .common import SPLITS, check_levels, splits_of_lengths


@dataclass(frozen=True, slots=True, eq=False)
class Ragged(Variant):
    """Nested splits, from the outermost in, and flat values. With no splits it is dense."""

    levels: Sequence[Array]
    values: Array

    def row(self, index: int) -> Ragged:
        start, end = self.levels[0][index : index + 2]
        levels = []
        for splits in self.levels[1:]:
            own = splits[start : end + 1]
            start, end = own[0], own[-1]
            levels.append(own - start)
        return Ragged(levels, self.values[start:end])

    def row_count(self) -> int:
        return len(self.levels[0]) - 1 if self.levels else len(self.values)


def _encoded_shape(context: ShapeContext) -> Dims:
    if not context.attrs["batched_input"]:
        return ()
    if not context.attrs["RAGGED_RANK"]:
        return (None,)
    (length,) = with_rank("rt_nested_splits[0]", context.shape(0), 1)
    return (length - 1 if length else None,)


@op(
    "RaggedTensorToVariant(rt_nested_splits: RAGGED_RANK * Tsplits, rt_dense_values: Tvalues)"
    " -> encoded_ragged: variant",
    attrs={
        "RAGGED_RANK": IntAttr(minimum=0),
        "Tvalues": ANY_DATA,
        "Tsplits": SPLITS,
        "batched_input": BoolAttr(),
    },
    shape=_encoded_shape,
    fresh=True,
)
def ragged_tensor_to_variant(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A ragged tensor as a variant scalar, or if `batched_input`, as a vector of its rows."""
    batched = attrs["batched_input"]

    def kernel(*inputs: Array) -> Array:
        *levels, values = map(frozen, inputs)
        check_levels("rt_nested_splits", levels, values)
        whole = Ragged(levels, values)
        if not batched:
            return np.array(whole, object)
        if not values.ndim:
            raise InvalidArgumentError("a scalar has no rows, so batched_input must be false")
        rows = range(whole.row_count())
        parts = map(whole.row, rows) if levels else (Ragged([], values[i, ...]) for i in rows)
        return np.fromiter(parts, object, len(rows))

    return kernel


def _unbox(encoded: Array, ragged_rank: int, dtype: DType) -> list[Ragged]:
    parts: list[Ragged] = encoded.ravel().tolist()
    for at, part in enumerate(parts):
        if type(part) is not Ragged:
            raise InvalidArgumentError(f"element {at} of encoded_ragged is not a ragged tensor")
        if len(part.levels) != ragged_rank or part.values.dtype != dtype.dtype:
            raise InvalidArgumentError(
                f"element {at} of encoded_ragged holds {as_dtype(part.values.dtype)} of ragged "
                f"rank {len(part.levels)}, not {dtype} of ragged rank {ragged_rank}"
            )
    return parts


def _stack(parts: list[Ragged], sizes: tuple[int, ...], ragged_rank: int, dtype: DType) -> Ragged:
    """One ragged tensor whose outer dimensions are `sizes`, with one of `parts` in each place."""
    items = {part.values.shape[1:] for part in parts}
    if len(items) > 1 or not all(part.values.ndim for part in parts):
        shapes = sorted({part.values.shape for part in parts})[:4]
        raise InvalidArgumentError(f"cannot join flat values of shapes {list(map(list, shapes))}")
    levels = [np.arange(math.prod(sizes[:dim]) + 1) * sizes[dim] for dim in range(1, len(sizes))]
    levels.append(splits_of_lengths(np.array([part.row_count() for part in parts], np.int64)))
    for level in range(ragged_rank):
        lengths = [np.diff(part.levels[level]) for part in parts]
        levels.append(splits_of_lengths(np.concatenate(lengths or [np.zeros(0, np.int64)])))
    values = [part.values for part in parts] or [np.empty(0, dtype.dtype)]
    return Ragged(levels, np.concatenate(values))


def _decoded_shape(context: ShapeContext) -> list[ShapeLike]:
    levels: list[ShapeLike] = [(None,)] * context.attrs["output_ragged_rank"]
    return [*levels, UNKNOWN]


@op(
    "RaggedTensorFromVariant(encoded_ragged: variant)"
    " -> output_nested_splits: output_ragged_rank * Tsplits, output_dense_values: Tvalues",
    attrs={
        "input_ragged_rank": IntAttr(minimum=-1),
        "output_ragged_rank": IntAttr(minimum=0),
        "Tvalues": ANY_DATA,
        "Tsplits": SPLITS,
    },
    shape=_decoded_shape,
)
def ragged_tensor_from_variant(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The ragged tensors in a variant tensor, as one whose outer dimensions are that tensor's.

    Each has `input_ragged_rank`, which is worked out from `output_ragged_rank` if it is -1.
    """
    given, total = attrs["input_ragged_rank"], attrs["output_ragged_rank"]
    dtype, splits_type = attrs["Tvalues"], attrs["Tsplits"]

    def kernel(encoded: Array) -> list[Array]:
        if given <= 0 and total == 0 and encoded.ndim == 1:
            # The inverse of taking the rows of a dense tensor.
            rows = [part.values for part in _unbox(encoded, 0, dtype)]
            return [np.stack(rows) if rows else np.empty(0, dtype.dtype)]
        rank = given if given >= 0 else max(total - encoded.ndim, 0)
        what = "output_ragged_rank and input_ragged_rank plus the rank of encoded_ragged"
        merge_dims(what, total, rank + encoded.ndim)
        parts = _unbox(encoded, rank, dtype)
        whole = _stack(parts, encoded.shape, rank, dtype) if encoded.ndim else parts[0]
        return [*(as_splits_type(splits, splits_type) for splits in whole.levels), whole.values]

    return kernel
