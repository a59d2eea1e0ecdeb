"""Comparisons, and logic on their results."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.types.dtypes import DATA, REAL, Array, string
from ...graphs.types.shapes import UNKNOWN, TensorShape
from ..common.elementwise import elementwise, elementwise_table
from ..common.shape_rules import broadcast_shape
from ..strings._text import matches
from . import op

_compare = elementwise_table(op, "(x: T, y: T) -> z: bool")
_compare("Less", REAL, np.less, "`x < y`.")
_compare("LessEqual", REAL, np.less_equal, "`x <= y`.")
_compare("Greater", REAL, np.greater, "`x > y`.")
_compare("GreaterEqual", REAL, np.greater_equal, "`x >= y`.")

_connect = elementwise_table(op, "(x: bool, y: bool) -> z: bool")
_connect("LogicalAnd", None, np.logical_and, "`x and y`.", commutative=True)
_connect("LogicalOr", None, np.logical_or, "`x or y`.", commutative=True)
elementwise_table(op, "(x: bool) -> y: bool")("LogicalNot", None, np.logical_not, "`not x`.")


def _equality_shape(context: ShapeContext) -> TensorShape:
    # Comparing with a scalar cannot fail to broadcast.
    certain = context.attrs["incompatible_shape_error"] or () in context.shapes
    return broadcast_shape(context) if certain else UNKNOWN


def _compare_with_token(side: int, token: bytes, equal: bool, *inputs: Array) -> Array:
    return matches(inputs[side], token, equal)


def _equality(name: str, compare: np.ufunc, symbol: str, if_incompatible: bool) -> None:
    @elementwise(
        op,
        f"{name}(x: T, y: T) -> z: bool",
        DATA,
        {"incompatible_shape_error": BoolAttr(default=True)},
        shape=_equality_shape,
        commutative=True,
        takes_packed=(0, 1),
        doc=f"`x {symbol} y`. Without `incompatible_shape_error`, shapes that do not broadcast "
        f"give the scalar {if_incompatible}.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        for side in (1, 0) if attrs["T"] is string else ():
            # Vocabularies compare each word with their mask token.
            if (token := env.constant(side)) is not None and token.ndim == 0:
                return partial(_compare_with_token, 1 - side, token.item(), not if_incompatible)
        if attrs["incompatible_shape_error"] or () in (env.shape(0), env.shape(1)):
            return compare

        def kernel(x: Array, y: Array) -> Any:
            sizes = zip(x.shape[::-1], y.shape[::-1], strict=False)
            if all(a == b or 1 in (a, b) for a, b in sizes):
                return compare(x, y)
            return np.array(if_incompatible)

        return kernel


_equality("Equal", np.equal, "==", False)
_equality("NotEqual", np.not_equal, "!=", True)
