"""Set operations. The values along a tensor's last dimension are one set."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import SIGNED, STRING, Array, uint8, uint16
from ...graphs.types.shapes import UNKNOWN, Dim, Dims, TensorShape
from ..common.checks import require_min_rank
from ..common.shape_rules import merge_dims, shape_from_input, with_min_rank
from . import op
from ._sparse import Operation, Sets, combine_sets, set_sizes
from .common import (
    checked_sizes,
    entry_dims,
    flat_positions,
    group_starts,
    in_order,
    require_groups,
    require_ordered,
    string_ranks,
)

_OPERATIONS = {
    "a-b": Operation.DIFFERENCE,
    "b-a": Operation.DIFFERENCE,
    "intersection": Operation.INTERSECTION,
    "union": Operation.UNION,
}
_SIZE_ATTRS = {"validate_indices": BoolAttr(True), "T": TypeAttr(SIGNED | STRING | {uint8, uint16})}


class _OperationAttr(StringAttr):
    """TensorFlow takes these names in either case."""

    def convert(self, value: object) -> str:
        return super().convert(value.lower() if isinstance(value, (str, bytes)) else value)


class Rows(NamedTuple):
    """The rows that hold values. Row `keys[i]` has `values[starts[i]:starts[i + 1]]`."""

    keys: Array
    starts: Array
    values: Array
    shape: list[int]


def sparse_rows(prefix: str, indices: Array, values: Array, shape: Array, validate: bool) -> Rows:
    sizes = checked_sizes(prefix, indices, values, shape)
    require_groups(prefix, len(sizes))
    if validate:
        require_ordered(prefix, indices)
    else:
        indices, values = in_order(indices, values)
    starts = group_starts(prefix, indices, range(len(sizes) - 1))
    return Rows(indices.take(starts[:-1], 0)[:, :-1], starts, values, sizes[:-1])


def _dense_rows(name: str, dense: Array) -> Rows:
    require_min_rank(name, dense, 2)
    *shape, width = dense.shape
    count = math.prod(shape) if width else 0
    keys = np.indices(shape if count else [0] * len(shape)).reshape(len(shape), count).T
    return Rows(keys, np.arange(count + 1) * width, dense.ravel(), shape)


def _combine(first: Rows, second: Rows, operation: str) -> tuple[Array, Array, Array]:
    if first.shape != second.shape:
        raise InvalidArgumentError(
            "set1 and set2 must have the same shape but for the last size; before it they have "
            f"{first.shape} and {second.shape}"
        )
    if operation == "b-a":
        first, second = second, first
    dtype, codes = first.values.dtype, [first.values, second.values]
    if dtype.hasobject:
        distinct, codes = string_ranks(*codes)
    indices, values, widest = combine_sets(
        Sets(first.keys, first.starts, codes[0]),
        Sets(second.keys, second.starts, codes[1]),
        _OPERATIONS[operation],
    )
    if dtype.hasobject:
        values = np.array(distinct, dtype=object).take(values)
    return indices, values.astype(dtype, copy=False), np.array([*first.shape, widest], np.int64)


def _size_shape(context: ShapeContext) -> TensorShape:
    require_groups("set_", entry_dims("set_", context.shapes)[1])
    dense = shape_from_input(context, 2, "set_shape")
    return TensorShape(dense[:-1]) if dense else UNKNOWN


@op(
    "SetSize(set_indices: int64, set_values: T, set_shape: int64) -> size: int32",
    attrs=_SIZE_ATTRS,
    shape=_size_shape,
    fresh=True,
)
def set_size(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The number of distinct values along the last dimension of a sparse tensor.

    `validate_indices` requires row-major order and no repeated index.
    """
    validate = attrs["validate_indices"]

    def kernel(indices: Array, values: Array, shape: Array) -> Array:
        keys, starts, values, sizes = sparse_rows("set_", indices, values, shape, validate)
        if values.dtype.hasobject:
            _, (values,) = string_ranks(values)
        out = np.zeros(sizes, np.int32)
        places = flat_positions(keys, sizes, range(len(sizes)))
        out.reshape(-1)[places] = set_sizes(Sets(keys, starts, values))
        return out

    return kernel


def _operand_rank(name: str, shapes: list[TensorShape]) -> Dim:
    if len(shapes) == 1:
        with_min_rank(name, shapes[0], 2)
        return shapes[0].rank
    _, rank = entry_dims(f"{name}_", shapes)
    require_groups(f"{name}_", rank)
    return rank


def _reader(name: str, kind: str, validate: bool) -> Callable[..., Rows]:
    if kind == "Dense":
        return lambda dense: _dense_rows(name, dense)
    return lambda indices, values, shape: sparse_rows(f"{name}_", indices, values, shape, validate)


def _declare(first: str, second: str) -> None:
    inputs_of = {"Dense": "{0}: T", "Sparse": "{0}_indices: int64, {0}_values: T, {0}_shape: int64"}
    cut = 1 if first == "Dense" else 3
    doc = (
        f"Combine the sets along the last dimension of a {first.lower()} tensor with those of a "
        f"{second.lower()} one.\n\nThe result is sparse, with each set in ascending order."
    )
    if second == "Sparse":
        doc += " `validate_indices` requires row-major order and no repeated index."

    def shape(context: ShapeContext) -> list[Dims]:
        shapes = context.shapes
        ranks = _operand_rank("set1", shapes[:cut]), _operand_rank("set2", shapes[cut:])
        rank = merge_dims("the ranks of set1 and set2", *ranks)
        return [(None, rank), (None,), (rank,)]

    @op(
        f"{first}To{second}SetOperation({inputs_of[first].format('set1')},"
        f" {inputs_of[second].format('set2')})"
        " -> result_indices: int64, result_values: T, result_shape: int64",
        attrs={"set_operation": _OperationAttr(choices=_OPERATIONS), **_SIZE_ATTRS},
        shape=shape,
        fresh=True,
        doc=doc,
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        operation, validate = attrs["set_operation"], attrs["validate_indices"]
        read1, read2 = _reader("set1", first, validate), _reader("set2", second, validate)
        return lambda *inputs: _combine(read1(*inputs[:cut]), read2(*inputs[cut:]), operation)


_declare("Dense", "Dense")
_declare("Dense", "Sparse")
_declare("Sparse", "Sparse")
