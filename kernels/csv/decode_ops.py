"""The ops that parse strings which are already in memory, by TensorFlow's rules."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ...graphs.columns.packed import REF, PackedStrings, stored_as, unpacked
from ...graphs.ops.attr_specs import BoolAttr, IntAttr, ListAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief, counted
from ...graphs.types.dtypes import INDEX, Array, DType, float32, float64, string, uint32, uint64
from ...graphs.types.shapes import TensorShape
from ..common.shape_rules import unchanged_shape
from . import op
from ._csv import ColumnFlag, Fault, ParseError, Syntax, to_numbers
from .messages import SPLIT_FAULTS, conversion_fault, quote_cell
from .options import positions_by_dtype

_NUMBERS = INDEX | {float32, float64}


def _element(name: str, array: Array, flat: int) -> str:
    index = [int(i) for i in np.unravel_index(flat, array.shape)]
    return f"{name}{index or ''}"


@op(
    "StringToNumber(string_tensor: string) -> output: out_type",
    attrs={"out_type": TypeAttr(_NUMBERS | {uint32, uint64}, default=float32)},
    shape=unchanged_shape,
    fresh=True,
)
def string_to_number(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Read each string as a number.

    White space may surround it. A float may be `inf`, `nan` or hexadecimal, is rounded once, and
    overflows to infinity. An integer that does not fit is an error.
    """
    dtype = attrs.get_type("out_type")

    def kernel(strings: Array) -> Array:
        items = tuple(strings.ravel().tolist())
        out = np.empty(strings.shape, dtype.dtype)
        done = to_numbers(items, out.reshape(-1))
        if done < len(items):
            element = _element("string_tensor", strings, done)
            raise InvalidArgumentError(
                f"{element} = {quote_cell(items[done])} is not a valid {dtype}"
            )
        return out

    return kernel


def _default_shape_error(index: int, shape: object) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"record_defaults[{index}] must be a scalar or a vector of at most one value, "
        f"got shape {shape}"
    )


def _decode_shapes(context: ShapeContext) -> list[TensorShape]:
    records, *defaults = context.shapes
    for index, shape in enumerate(defaults):
        if (shape.rank or 0) > 1 or (shape.num_elements() or 0) > 1:
            raise _default_shape_error(index, shape)
    return [records] * len(defaults)


def _fill(
    dtype: np.dtype[Any], members: Sequence[int], defaults: Sequence[Array]
) -> tuple[Array, Array]:
    """For the columns of one dtype: whether each has a default, and its value."""
    flags, values = np.zeros(len(members), np.uint8), np.zeros(len(members), dtype)
    for index, member in enumerate(members):
        default = defaults[member]
        if default.ndim > 1 or default.size > 1:
            raise _default_shape_error(member, list(default.shape))
        if default.size:
            flags[index], values[index] = ColumnFlag.HAS_DEFAULT, default.item()
    return flags, values


def _select_cols(attrs: AttrSlice, count: int) -> tuple[int, ...]:
    selected = attrs.get_list("select_cols")
    if selected and len(selected) != count:
        raise InvalidArgumentError(
            f"select_cols has {counted(len(selected), 'column')}, "
            f"but record_defaults has {counted(count, 'tensor')}"
        )
    if any(a >= b for a, b in pairwise(selected)):
        raise InvalidArgumentError(f"select_cols must increase strictly, got {brief(selected)}")
    return selected


@op(
    "DecodeCSV(records: string, record_defaults: OUT_TYPE) -> output: OUT_TYPE",
    attrs={
        "OUT_TYPE": ListAttr(TypeAttr(_NUMBERS | {string}), minimum=1),
        "field_delim": StringAttr(default=","),
        "use_quote_delim": BoolAttr(default=True),
        "na_value": StringAttr(default=""),
        "select_cols": ListAttr(IntAttr(minimum=0), default=()),
    },
    shape=_decode_shapes,
    fresh=True,
)
def decode_csv(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Split each string as one CSV record, into a tensor for each column.

    A cell that is empty or equals `na_value` takes its column's default; a column whose default is
    an empty vector requires a value. With `select_cols`, only those cells are converted, and the
    rest of a record after the last of them is not looked at.
    """
    dtypes: tuple[DType, ...] = attrs.get_list("OUT_TYPE")
    delimiter = attrs.get_bytes("field_delim")
    if len(delimiter) != 1:
        raise InvalidArgumentError(f"field_delim must be one byte, got {quote_cell(delimiter)}")
    selected = _select_cols(attrs, len(dtypes))
    positions = selected or range(len(dtypes))
    width = positions[-1] + 1
    syntax = Syntax(
        delimiter,
        quoting=attrs.get_bool("use_quote_delim"),
        markers=[attrs.get_bytes("na_value")],
        tensorflow=True,
    )
    groups = [
        (dtype.dtype, members, np.array([positions[member] for member in members], np.int64))
        for dtype, members in positions_by_dtype(dtypes).items()
    ]

    def explain(error: ParseError) -> str:
        fault, _, position, cell = error.args
        if fault == Fault.WRONG_COUNT:
            least = "at least " if selected else ""
            return f"expected {least}{counted(width, 'cell')}, got {position}"
        if fault == Fault.NO_VALUE:
            return f"cell {position} is missing, and its column has no default"
        if fault in SPLIT_FAULTS:
            return f"cell {position}: {SPLIT_FAULTS[fault]}"
        dtype = dtypes[positions.index(position)]
        return f"cell {position}: {conversion_fault(fault, cell, dtype)}"

    def fills(defaults: Sequence[Any]) -> list[tuple[Array, Array]]:
        return [_fill(dtype, members, defaults) for dtype, members, _ in groups]

    constants = [env.constant(index) for index in range(1, 1 + len(dtypes))]
    fixed = None if any(default is None for default in constants) else fills(constants)

    def kernel(records: Array, *defaults: Array) -> list[Array]:
        items = tuple(records.ravel().tolist())
        blocks = [np.empty((len(members), len(items)), stored_as(t)) for t, members, _ in groups]
        parts = zip(blocks, groups, fixed or fills(defaults), strict=True)
        targets = tuple([(block.T, sources, *fill) for block, (_, _, sources), fill in parts])
        owners: list[object] = []
        try:
            syntax.read_strings(items, width, bool(selected), targets, owners)
        except ParseError as error:
            flat = error.args[1]
            record = f"{_element('records', records, flat)} = {quote_cell(items[flat])}"
            raise InvalidArgumentError(f"{record}: {explain(error)}") from None
        outputs = [records] * len(dtypes)
        for block, (_, members, _) in zip(blocks, groups, strict=True):
            values = unpacked(PackedStrings(block, owners)) if block.dtype == REF else block
            values = values.reshape(len(members), *records.shape)
            for index, member in enumerate(members):
                outputs[member] = values[index, ...]
        return outputs

    return kernel
