"""Caches the index arithmetic of a kernel, which on small tensors costs more than its work."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from ...graphs.support._lru import LRU
from ...graphs.types.dtypes import Array

T = TypeVar("T")

# Each kernel caches the results for this many input shapes.
MAX_LAYOUTS = 128


def cached_by_shape(lay_out: Callable[..., T]) -> Callable[..., T]:
    """Cache a function of a shape and of short integer arrays, whose dtypes must not change."""
    found: LRU[object, T] = LRU(MAX_LAYOUTS)

    def cached(shape: tuple[int, ...], *arguments: Array) -> T:
        key = shape, *[(array.shape, array.tobytes()) for array in arguments]
        layout = found.get(key)
        if layout is None:
            layout = lay_out(shape, *arguments)
            found.put(key, layout)
        return layout

    return cached
