"""Remembers the index arithmetic of a kernel, which on small tensors costs more than its work."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from ...graphs.types.dtypes import Array

T = TypeVar("T")

# Each kernel keeps what it has worked out for this many input shapes.
MAX_LAYOUTS = 128


def remembered(lay_out: Callable[..., T]) -> Callable[..., T]:
    """Cache a function of a shape and of short integer arrays, whose dtypes must not change."""
    found: dict[object, T] = {}

    def cached(shape: tuple[int, ...], *arguments: Array) -> T:
        key = shape, *[(array.shape, array.tobytes()) for array in arguments]
        layout = found.get(key)
        if layout is None:
            layout = lay_out(shape, *arguments)
            if len(found) >= MAX_LAYOUTS:
                found.clear()
            found[key] = layout
        return layout

    return cached
