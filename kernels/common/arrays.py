"""Creates arrays of any dtype that a tensor may have, strings included."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array, DType, int32

# `np.full` would convert its value from fixed-width text again for each element.
_EMPTY_STRING = np.array(b"", object)


def zeros(shape: Sequence[int], dtype: np.dtype[Any]) -> Array:
    """Zeros, or empty strings."""
    return filled(shape, _EMPTY_STRING) if dtype.hasobject else np.zeros(shape, dtype)


def filled(shape: Sequence[int], value: Array) -> Array:
    """A new array of `shape`, to which `value` is broadcast."""
    out = np.empty(shape, value.dtype)
    out[...] = value
    return out


def from_parts(real: Array, imag: Array) -> Array:
    """Complex numbers from parts that broadcast. `real + 1j * imag` makes NaN of an infinity."""
    out = np.empty(np.broadcast_shapes(real.shape, imag.shape), np.result_type(real, 1j))
    out.real, out.imag = real, imag
    return out


def as_splits_type(splits: Array, dtype: DType) -> Array:
    """Convert int64 splits, unless they count more items than `dtype` can."""
    if dtype is int32 and splits[-1] >= 2**31:
        raise InvalidArgumentError(f"{splits[-1]:,} values are too many for splits of int32")
    return splits.astype(dtype.dtype, copy=False)
