"""Creates arrays of any dtype that a tensor may have, strings included."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...graphs.types.dtypes import Array


def zeros(shape: Sequence[int], dtype: np.dtype[Any]) -> Array:
    """Zeros, or empty strings."""
    return np.full(shape, b"", dtype) if dtype.hasobject else np.zeros(shape, dtype)


def filled(shape: Sequence[int], value: Array) -> Array:
    """A new array of `shape`, to which `value` is broadcast."""
    out = np.empty(shape, value.dtype)
    out[...] = value
    return out
