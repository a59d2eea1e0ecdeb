"""Reductions over runs of rows, which sorted segment ids mark."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec, BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.conversion import as_parts
from ...graphs.types.dtypes import FLOAT, INDEX, NUMERIC, REAL, Array, DType, float16, int32
from ...graphs.types.shapes import UNKNOWN, Dim, TensorShape
from ..common.checks import as_int, require_in_range, require_min_rank, require_rank
from ..common.shape_rules import merge_dims, with_min_rank, with_rank
from . import op
from ._segments import MAX, MEAN, MIN, PROD, SQRT_N, SUM, reduce_into


def accumulator(dtype: DType, operation: int = SUM) -> np.dtype[Any]:
    """The dtype in which to reduce. A sum of float16 ones would stop growing at 2,048."""
    if dtype is float16:
        return np.dtype(np.float32)
    return np.dtype(f"{dtype.kind}8") if operation == MEAN and dtype.is_integer else dtype.dtype


def neutral_value(dtype: DType, operation: int) -> float:
    """The finite value that leaves any other as it is."""
    if operation in (SUM, PROD):
        return int(operation == PROD)
    limits = np.finfo(dtype.dtype) if dtype.is_floating else np.iinfo(dtype.dtype)
    return limits.min if operation == MAX else limits.max


def reducible(operation: int) -> TypeAttr:
    """The dtypes that an operation takes. Complex numbers have no order."""
    return TypeAttr(REAL if operation in (MAX, MIN) else NUMERIC)


def reducer(dtype: DType) -> Callable[..., int]:
    """`reduce_into`, or its counterpart for complex numbers."""
    return _reduce_complex_into if dtype.is_complex else reduce_into


def _reduce_complex_into(
    out: Array,
    operation: int,
    ordered: bool,
    data: Array,
    ids: Array,
    rows: Array | None = None,
    weights: Array | None = None,
) -> int:
    """As `reduce_into`, except that the caller must have checked `rows`."""
    data = (data if rows is None else data[rows]).reshape(ids.size, *out.shape[1:])
    if weights is not None:
        data = (data.T * weights).T
    if operation != PROD:
        return reduce_into(as_parts(out), operation, ordered, as_parts(data), ids)
    # A product mixes the parts, so the native loop only checks the ids.
    fault = reduce_into(np.zeros(len(out)), SUM, ordered, np.zeros(ids.size), ids)
    if fault < 0:
        kept = ids.ravel() >= 0
        np.multiply.at(out, ids.ravel()[kept], data[kept])
    return fault


def segment_count(num_segments: Array) -> int:
    count = as_int("num_segments", num_segments)
    if count < 0:
        raise InvalidArgumentError(f"num_segments cannot be negative, got {count}")
    return count


def known_segment_count(context: ShapeContext, index: int) -> Dim:
    with_rank("num_segments", context.shape(index), 0)
    value = context.value(index)
    return None if value is None else segment_count(value)


def _refuse_shapes(data: Array, ids: Array, rows: Array | None) -> NoReturn:
    require_min_rank("data", data, 1)
    require_rank("segment_ids", ids, 1)
    if rows is not None:
        require_rank("indices", rows, 1)
    name, size = ("data", len(data)) if rows is None else ("indices", len(rows))
    raise InvalidArgumentError(f"{name} has length {size}, but segment_ids has length {len(ids)}")


def _check_ids(ids: Array, segments: int) -> None:
    falls = np.flatnonzero(ids[1:] < ids[:-1])
    if falls.size:
        at = falls[0] + 1
        raise InvalidArgumentError(
            f"segment_ids must be sorted, but segment_ids[{at}] = {ids[at]} follows {ids[at - 1]}"
        )
    require_in_range("segment_ids", ids, segments)


def _kernel(dtype: DType, operation: int, skipped: float | None = None) -> Kernel:
    """`skipped` is the result for an id that no row has, if that is not the usual 0 or 1."""
    wide, narrow = accumulator(dtype, operation), dtype.dtype
    new, reduce = np.ones if operation == PROD else np.zeros, reducer(dtype)

    def kernel(
        data: Array, ids: Array, rows: Array | None = None, count: int | None = None
    ) -> Array:
        shape = data.shape
        if not shape or ids.shape != (shape[:1] if rows is None else rows.shape) or ids.ndim != 1:
            _refuse_shapes(data, ids, rows)
        if count is None:
            count = max(ids.item(-1) + 1, 0) if len(ids) else 0
        if rows is not None and wide != narrow and len(rows) < len(data):
            # Widening the chosen rows costs less than widening the whole table.
            require_in_range("indices", rows, len(data))
            data, rows = data[rows], None
        out = new((count, *shape[1:]), wide)
        if skipped is not None:
            out.fill(skipped)
        if reduce(out, operation, True, data, ids, rows) >= 0:
            _check_ids(ids, count)
            if rows is not None:
                require_in_range("indices", rows, len(data))
        return out.astype(narrow, copy=False)

    return kernel


def _segment_shape(context: ShapeContext) -> TensorShape:
    dims = with_min_rank("data", context.shape(0), 1)
    (length,) = with_rank("segment_ids", context.shape(1), 1)
    count = known_segment_count(context, 2) if len(context.inputs) == 3 else None
    if dims is None:
        return UNKNOWN
    merge_dims("the lengths of data and segment_ids", dims[0], length)
    return TensorShape((count, *dims[1:]))


def _declare_segment(name: str, operation: int, noun: str) -> None:
    extreme = {MAX: "lowest", MIN: "highest"}.get(operation)
    specs = {"T": reducible(operation), "Tindices": TypeAttr(INDEX)}
    doc = f"The {noun} of the rows that share an id. The ids are sorted, and one that is skipped"
    neutral = int(operation == PROD)

    @op(
        f"Segment{name}(data: T, segment_ids: Tindices) -> output: T",
        attrs=specs,
        shape=_segment_shape,
        fresh=True,
        doc=f"{doc} gives {neutral}.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        return _kernel(attrs["T"], operation)

    if operation == MEAN:
        return

    @op(
        f"Segment{name}V2(data: T, segment_ids: Tindices, num_segments: Tnumsegments) -> output: T",
        attrs=specs | {"Tnumsegments": TypeAttr(INDEX, default=int32)},
        shape=_segment_shape,
        fresh=True,
        doc=f"{doc} gives {f'the {extreme} finite value' if extreme else neutral}.\n\n"
        "The output has `num_segments` rows.",
    )
    def counted_factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        dtype = attrs["T"]
        reduce = _kernel(dtype, operation, neutral_value(dtype, operation) if extreme else None)
        return lambda data, ids, count: reduce(data, ids, None, segment_count(count))


_declare_segment("Sum", SUM, "sum")
_declare_segment("Mean", MEAN, "mean")
_declare_segment("Prod", PROD, "product")
_declare_segment("Max", MAX, "maximum")
_declare_segment("Min", MIN, "minimum")


def _sparse_segment_shape(context: ShapeContext) -> TensorShape:
    dims = with_min_rank("data", context.shape(0), 1)
    (rows,) = with_rank("indices", context.shape(1), 1)
    (ids,) = with_rank("segment_ids", context.shape(2), 1)
    merge_dims("the lengths of indices and segment_ids", rows, ids)
    count = known_segment_count(context, 3) if len(context.inputs) == 4 else None
    return UNKNOWN if dims is None else TensorShape((count, *dims[1:]))


def _declare_sparse_segment(name: str, operation: int, noun: str, *, counted: bool) -> None:
    index = TypeAttr(INDEX, default=int32)
    specs: dict[str, AttrSpec] = {"T": TypeAttr(REAL if operation == SUM else FLOAT), "Tidx": index}
    inputs = "data: T, indices: Tidx, segment_ids: Tsegmentids"
    doc = f"The {noun} of the rows `data[indices]` that share an id, with no gathered copy."
    doc += "\n\nThe ids are sorted, and one that is skipped gives 0."
    if counted:
        name += "WithNumSegments"
        inputs += ", num_segments: Tnumsegments"
        specs["Tnumsegments"] = index
        doc += " The output has `num_segments` rows."

    @op(
        f"SparseSegment{name}({inputs}) -> output: T",
        attrs=specs | {"Tsegmentids": index, "sparse_gradient": BoolAttr(False)},
        shape=_sparse_segment_shape,
        fresh=True,
        doc=doc,
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        reduce = _kernel(attrs["T"], operation)
        if counted:
            return lambda data, rows, ids, count: reduce(data, ids, rows, segment_count(count))
        return lambda data, rows, ids: reduce(data, ids, rows)


for _counted in (False, True):
    _declare_sparse_segment("Sum", SUM, "sum", counted=_counted)
    _declare_sparse_segment("Mean", MEAN, "mean", counted=_counted)
    _declare_sparse_segment(
        "SqrtN", SQRT_N, "sum, over the square root of their number,", counted=_counted
    )
