"""Ops that add default values to the rows of a ragged tensor."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, ListAttr, StringAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import UNKNOWN, Dim, Dims, ShapeLike
from ..common.arrays import filled
from ..common.checks import as_int, as_ints, require_in_range, require_min_rank, require_rank
from ..common.shape_rules import merge_dims, with_min_rank, with_rank
from ..common.type_attrs import ANY_DATA, ANY_INDEX
from ..sparse.layout import fill_empty_rows
from . import op
from ._rows import copy_rows, longest_row, splits_of

_FIRST_SIZE, _ROW_IDS, _SPLITS = "FIRST_DIM_SIZE", "VALUE_ROWIDS", "ROW_SPLITS"


def _levels(attrs: AttrSlice) -> list[tuple[int, str, bool]]:
    """For each ragged dimension: its partition's position and name, and if that holds row ids."""
    kinds, count = attrs["row_partition_types"], attrs["num_row_partition_tensors"]
    merge_dims("the numbers of row_partition_types and of their tensors", len(kinds), count)
    if kinds[0] == _ROW_IDS or _FIRST_SIZE in (*kinds[1:], kinds[-1]):
        raise InvalidArgumentError(
            f"row_partition_types must start with {_SPLITS}, or with {_FIRST_SIZE} and then a "
            f"partition, and have no other {_FIRST_SIZE}; got {list(kinds)}"
        )
    return [
        (at, f"row_partition_tensors[{at}]", kind == _ROW_IDS)
        for at, kind in enumerate(kinds)
        if kind != _FIRST_SIZE
    ]


def _wanted_sizes(shape: Array, ragged_rank: int, item: tuple[int, ...]) -> list[int]:
    """The sizes that `shape` gives the rows and each ragged dimension. -1 leaves one open."""
    if shape.ndim == 0 and shape.item() == -1:
        return [-1] * (ragged_rank + 1)
    sizes = as_ints("shape, unless it is -1,", shape)
    inner = sizes[ragged_rank + 1 :]
    if (
        len(sizes) != ragged_rank + 1 + len(item)
        or min(sizes) < -1
        or (inner and any(size not in (-1, own) for size, own in zip(inner, item, strict=True)))
    ):
        own = [-1] * (ragged_rank + 1) + list(item)
        raise InvalidArgumentError(f"shape {sizes} does not fit a ragged tensor of shape {own}")
    return sizes


def _dense_shape(context: ShapeContext) -> ShapeLike:
    outer = len(_levels(context.attrs)) + 1
    values, wanted = with_min_rank("values", context.shape(1), 1), context.partial(0)
    if wanted is not None and wanted.ndim == 1 and len(wanted) >= outer:
        sizes: list[Dim] = [None if size is None or size < 0 else size for size in wanted.tolist()]
    elif values is None:
        return UNKNOWN
    else:
        sizes = [None] * outer
    if sizes[0] is None and context.attrs["row_partition_types"][0] == _SPLITS:
        (length,) = with_rank("row_partition_tensors[0]", context.shape(3), 1)
        is_open = wanted is not None and (wanted.ndim == 0 or wanted.flat[:1].tolist() == [-1])
        sizes[0] = length - 1 if length and is_open else None
    return sizes if values is None else (*sizes[:outer], *values[1:])


def _require_default(default: Array, item: tuple[int, ...]) -> None:
    pairs = zip(default.shape[::-1], item[::-1], strict=False)
    if default.ndim > len(item) or any(size not in (1, own) for size, own in pairs):
        shapes = f"{list(default.shape)} does not broadcast to that of an item, {list(item)}"
        raise InvalidArgumentError(f"default_value's shape {shapes}")


@op(
    "RaggedTensorToTensor(shape: Tshape, values: T, default_value: T,"
    " row_partition_tensors: num_row_partition_tensors * Tindex) -> result: T",
    attrs={
        "T": ANY_DATA,
        "Tindex": ANY_INDEX,
        "Tshape": ANY_INDEX,
        "num_row_partition_tensors": IntAttr(minimum=1),
        "row_partition_types": ListAttr(StringAttr(choices=[_FIRST_SIZE, _ROW_IDS, _SPLITS])),
    },
    shape=_dense_shape,
    fresh=True,
)
def ragged_tensor_to_tensor(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A ragged tensor as a dense one, with its rows cut or padded to `shape`.

    A size of -1, or -1 for the whole shape, fits the longest row. The partitions go from the
    outermost in. Each is row splits or the row of each item, and before the latter there must be
    another partition or the number of rows.
    """
    levels = _levels(attrs)
    ragged_rank, sized = len(levels), levels[0][0] == 1

    def kernel(shape: Array, values: Array, default: Array, *partitions: Array) -> Array:
        require_min_rank("values", values, 1)
        item = values.shape[1:]
        if default.ndim:
            _require_default(default, item)
        sizes = _wanted_sizes(shape, ragged_rank, item)
        count = as_int("the first size", partitions[0]) if sized else partitions[0].size - 1
        if sizes[0] < 0:
            sizes[0] = count
        nested = []
        for dim, (at, name, holds_ids) in enumerate(levels, 1):
            splits = splits_of(name, partitions[at], count) if holds_ids else partitions[at]
            if splits.size != count + 1 or not splits.size:
                rows = f"{max(count, 0)} rows"
                raise InvalidArgumentError(f"{name} has {splits.size} splits for {rows}")
            count = len(values) if dim == ragged_rank else splits.item(-1)
            longest = longest_row(name, splits, count)
            if sizes[dim] < 0:
                sizes[dim] = longest
            nested.append(splits)
        # Pages of zeros cost nothing until they are written.
        zero = not (default.dtype.hasobject or any(default.tobytes()))
        # Padding the innermost rows makes them the items of the dimension before.
        for dim in range(ragged_rank, 0, -1):
            splits = nested[dim - 1]
            dims = (sizes[0] if dim == 1 else len(splits) - 1, sizes[dim], *values.shape[1:])
            dense = np.zeros(dims, values.dtype) if zero else filled(dims, default)
            copy_rows(dense, splits, values)
            values = dense
        return values

    return kernel


def _fill_shape(context: ShapeContext) -> list[Dims]:
    (ids,), (values,) = (
        with_rank(n, context.shape(i), 1) for i, n in enumerate(["value_rowids", "values"])
    )
    count = merge_dims("the lengths of value_rowids and values", ids, values)
    return [(None,), (None,), (None,), (count,)]


@op(
    "RaggedFillEmptyRows(value_rowids: int64, values: T, nrows: int64, default_value: T)"
    " -> output_value_rowids: int64, output_values: T, empty_row_indicator: bool,"
    " reverse_index_map: int64",
    attrs={"T": ANY_DATA},
    shape=_fill_shape,
    fresh=True,
)
def ragged_fill_empty_rows(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Put `default_value` in each empty row. The outputs are those of SparseFillEmptyRows."""

    def kernel(ids: Array, values: Array, nrows: Array, default: Array) -> tuple[Array, ...]:
        require_rank("value_rowids", ids, 1)
        require_rank("values", values, 1)
        require_rank("default_value", default, 0)
        merge_dims("the lengths of value_rowids and values", len(ids), len(values))
        rows = as_int("nrows", nrows)
        if rows < 0:
            raise InvalidArgumentError(f"nrows cannot be negative, got {rows}")
        require_in_range("value_rowids", ids, rows)
        indices, *others = fill_empty_rows(ids[:, None], values, rows, default)
        return indices.reshape(-1), *others

    return kernel
