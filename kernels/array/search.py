"""Binary search in the sorted rows of a matrix."""

from __future__ import annotations

from typing import Literal

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.types.dtypes import REAL, Array
from ...graphs.types.shapes import Dims
from ..common.checks import require_rank
from ..common.shape_rules import merge_dims, with_rank
from ..common.type_attrs import INDEX_32
from . import op

_ROWS = "the numbers of rows of sorted_inputs and values"
# With this many values in a row, a call of NumPy's search for each row costs little.
_LONG_ROW = 64


def _shape(context: ShapeContext) -> Dims:
    rows, _ = with_rank("sorted_inputs", context.shape(0), 2)
    own, width = with_rank("values", context.shape(1), 2)
    return merge_dims(_ROWS, rows, own), width


def _search_all_rows(table: Array, values: Array, side: str) -> Array:
    """Halves the range of every value in one step. A NaN in the table counts as the largest."""
    found, length = np.zeros(values.shape, np.int64), table.shape[1]
    for bit in reversed(range(length.bit_length())):
        further = np.minimum(found + (1 << bit), length)
        last = np.take_along_axis(table, further - 1, 1)
        passed = last < values if side == "left" else (last <= values) | (values != values)
        found = np.where(passed, further, found)
    return found


def _declare(name: str, side: Literal["left", "right"], which: str) -> None:
    @op(
        f"{name}(sorted_inputs: T, values: T) -> output: out_type",
        attrs={"T": TypeAttr(REAL), "out_type": INDEX_32},
        shape=_shape,
        fresh=True,
        doc=f"For each value, the {which} place in its row of `sorted_inputs` where it could go.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        dtype = attrs["out_type"].dtype

        def kernel(table: Array, values: Array) -> Array:
            require_rank("sorted_inputs", table, 2)
            require_rank("values", values, 2)
            merge_dims(_ROWS, len(table), len(values))
            if len(values) > 1 and values.shape[1] < _LONG_ROW:
                return _search_all_rows(table, values, side).astype(dtype, copy=False)
            out = np.empty(values.shape, dtype)
            for row in range(len(out)):
                out[row] = table[row].searchsorted(values[row], side)
            if side == "left" and values.dtype.kind == "f":
                # Nothing is less than NaN, which NumPy would place last.
                out[np.isnan(values)] = 0
            return out

        return kernel


_declare("LowerBound", "left", "first")
_declare("UpperBound", "right", "last")
