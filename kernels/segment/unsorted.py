"""Reductions over the rows that share a segment id, with the ids in any order."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, Array, int16, int32
from ...graphs.types.shapes import UNKNOWN, TensorShape
from . import op
from ._segments import MAX, MIN, PROD, SUM
from .sorted import (
    accumulator,
    known_segment_count,
    neutral_value,
    reducer,
    reducible,
    segment_count,
)


def _not_a_prefix(ids: object, data: object) -> InvalidArgumentError:
    return InvalidArgumentError(f"data has shape {data}, which must start with segment_ids' {ids}")


def _shape(context: ShapeContext) -> TensorShape:
    data, ids, _ = context.shapes
    count = known_segment_count(context, 2)
    if data.dims is None or ids.dims is None:
        return UNKNOWN
    if not ids.is_compatible_with(data[: len(ids)]):
        raise _not_a_prefix(ids, data)
    return TensorShape((count, *data[len(ids) :]))


def _declare(name: str, operation: int, noun: str, unused: str) -> None:
    @op(
        f"UnsortedSegment{name}(data: T, segment_ids: Tindices, num_segments: Tnumsegments)"
        " -> output: T",
        attrs={
            "T": reducible(operation),
            "Tindices": TypeAttr(INDEX | {int16}),
            "Tnumsegments": TypeAttr(INDEX, default=int32),
        },
        shape=_shape,
        fresh=True,
        doc=f"The {noun} of the rows that share an id, with the ids in any order.\n\n"
        f"Rows with a negative id are left out, and an id that is not used gives {unused}.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        dtype, reduce = attrs["T"], reducer(attrs["T"])
        wide, narrow, initial = accumulator(dtype), dtype.dtype, neutral_value(dtype, operation)

        def kernel(data: Array, ids: Array, num_segments: Array) -> Array:
            count = segment_count(num_segments)
            if data.shape[: ids.ndim] != ids.shape:
                raise _not_a_prefix(list(ids.shape), list(data.shape))
            out = np.zeros((count, *data.shape[ids.ndim :]), wide)
            if initial:
                out.fill(initial)
            fault = reduce(out, operation, False, data, ids)
            if fault >= 0:
                where = [int(i) for i in np.unravel_index(fault, ids.shape)] or ""
                message = f"segment_ids{where} = {ids.item(fault)} is not in [0, {count})"
                raise InvalidArgumentError(message)
            return out.astype(narrow, copy=False)

        return kernel


_declare("Sum", SUM, "sum", "0")
_declare("Prod", PROD, "product", "1")
_declare("Max", MAX, "maximum", "the lowest finite value of the dtype")
_declare("Min", MIN, "minimum", "the highest finite value of the dtype")
