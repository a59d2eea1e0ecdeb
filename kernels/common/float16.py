"""float16 arithmetic that takes more than one step is done in float32, and rounded once."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...graphs.types.dtypes import Array, DType, float16


def compute_in_float32(
    dtype: DType, function: Callable[..., Array], operands: int = 1
) -> Callable[..., Array]:
    """`function`, made to work in float32 if its first `operands` arguments are float16."""
    if dtype is not float16:
        return function

    def in_float32(*arguments: Any) -> Array:
        wide = [array.astype(np.float32) for array in arguments[:operands]]
        return function(*wide, *arguments[operands:]).astype(np.float16)

    return in_float32
