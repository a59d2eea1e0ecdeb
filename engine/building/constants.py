"""Gives equal arrays one read-only copy, so that a weight that is used many times is stored once.

Arrays are compared by value. Their identity would not do: each `w.T` or cast is a new object, and
an array may be changed between two uses.
"""

from __future__ import annotations

import weakref
from collections.abc import Hashable

import numpy as np

from ...graphs.types.conversion import MIN_SHARED_BYTES, frozen
from ...graphs.types.dtypes import Array

_SAMPLES = 64
# A key only suggests a candidate. An entry lasts for as long as some node holds its array.
_COPIES: weakref.WeakValueDictionary[Hashable, Array] = weakref.WeakValueDictionary()


def is_shareable(array: Array) -> bool:
    return array.nbytes >= MIN_SHARED_BYTES


def interned(array: Array) -> Array:
    """A frozen array with these values: an earlier one if there is one, or else a copy."""
    if not is_shareable(array):
        return array
    # An odd step does not stay in one column of a matrix of the usual sizes.
    sample = array.flat[:: array.size // _SAMPLES | 1]
    values = array.dtype, array.shape, tuple(sample) if array.dtype.hasobject else sample.tobytes()
    # The address tells apart arrays whose samples are equal, such as sparse masks.
    keys = (values, array.__array_interface__["data"][0], array.strides), values
    first, second = map(_COPIES.get, keys)
    for copy in (first, None if second is first else second):
        if copy is not None and (copy is array or _same_bits(copy, array)):
            break
    else:
        copy = frozen(array)
    for key in keys:
        _COPIES[key] = copy
    return copy


def _same_bits(first: Array, second: Array) -> bool:
    if first.dtype.kind in "fc":
        bits = f"{'u' if first.itemsize <= 8 else 'V'}{first.itemsize}"
        first, second = first.view(bits), second.view(bits)
    return np.array_equal(first, second)
