"""Works out the dtypes, shapes and known values of a node's outputs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..support.errors import InvalidArgumentError, OpError
from ..support.kernel_errors import as_op_error
from ..support.messages import counted
from ..types.dtypes import Array, DType
from ..types.shapes import MAX_RANK, UNKNOWN, ShapeLike, TensorShape, as_shape, check_rank
from .attrs import AttrSlice
from .kernel_api import Output, ShapeContext
from .registry import OpDef
from .signature import flat_dtypes

_MAX_MESSAGE = 1000


def infer(op: OpDef, attrs: AttrSlice, inputs: Sequence[Output]) -> tuple[Output, ...]:
    if op.single_output:
        dtypes = [op.outputs[0].dtype or attrs[op.outputs[0].type_attr or ""]]
    else:
        dtypes = flat_dtypes(op.outputs, attrs)
    if op.shape is None:
        return tuple([Output(dtype, UNKNOWN) for dtype in dtypes])
    context = ShapeContext(attrs, inputs)
    try:
        shapes = op.shape(context)
        if op.single_output:
            shape = _possible(shapes)
            known = op.known(context) if op.known else None
            return (Output(dtypes[0], shape, _normalized(known, dtypes[0])),)
        shapes = [_possible(shape) for shape in shapes]
    except OpError as error:
        # It may quote a constant, which a few bytes of a file can make as long as they like.
        if len(error.message) > _MAX_MESSAGE and not error.callers:
            half = _MAX_MESSAGE // 2
            raise type(error)(f"{error.message[:half]} ... {error.message[-half:]}") from None
        raise
    except Exception as error:
        raise as_op_error(error) from error
    if len(shapes) != len(dtypes):
        gave = counted(len(shapes), "shape")
        raise InvalidArgumentError(f"the shape function gave {gave}, not {len(dtypes)}")
    return tuple(map(Output, dtypes, shapes))


def _possible(value: ShapeLike) -> TensorShape:
    shape = as_shape(value)
    if shape.dims is not None and len(shape.dims) > MAX_RANK:
        check_rank(len(shape.dims))
    return shape


def _normalized(known: Any, dtype: DType) -> Array | None:
    """A partial value becomes a plain array if all of it is known, and None if none of it is."""
    if known is None or (isinstance(known, np.ndarray) and known.dtype == dtype.dtype):
        return known
    partial = np.asarray(known, dtype=object)
    entries = [entry for entry in partial.flat if entry is not None]
    if not dtype.is_integer or (partial.size and not entries):
        return None
    limits = np.iinfo(dtype.dtype)
    if not all(limits.min <= entry <= limits.max for entry in entries):
        return None
    return partial.astype(dtype.dtype) if len(entries) == partial.size else partial
