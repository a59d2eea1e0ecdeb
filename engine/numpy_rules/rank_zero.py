"""Whether NumPy gives a result of rank 0 as an array, which `+=` changes, or as a scalar."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..building.tensor import Tensor
from .operands import as_array, copied, is_scalar

# Any other rule gives a scalar. A call node learns which it gives from NumPy itself.
_GIVE_ARRAYS = frozenset([
    np.broadcast_arrays, np.broadcast_to, np.copy, np.empty, np.empty_like, np.expand_dims, np.full,
    np.full_like, np.ones, np.ones_like, np.pad, np.roll, np.select, np.tensordot, np.tile,
    np.where, np.zeros, np.zeros_like,
])  # fmt: skip
# These give a scalar only if their first argument is one.
_KEEP_ARRAYS = frozenset([
    np.astype, np.diff, np.imag, np.moveaxis, np.ndarray.copy, np.real, np.reshape, np.squeeze,
    np.transpose,
])  # fmt: skip


def with_kind(function: Any, arguments: Sequence[Any], result: Any) -> Any:
    """`result`, in which each tensor that stands for an array of rank 0 is marked as one."""
    if function in _KEEP_ARRAYS:
        if isinstance(arguments[0], Tensor) and is_scalar(arguments[0]):
            return result
    elif function not in _GIVE_ARRAYS:
        return result
    if isinstance(result, tuple):
        return tuple([with_kind(function, arguments, part) for part in result])
    if not is_scalar(result):
        return result
    # A rule with nothing to do gives its argument, which must stay a scalar.
    given = any(isinstance(x, Tensor) and x.ref == result.ref for x in arguments)
    return as_array(copied(result) if given else result)
