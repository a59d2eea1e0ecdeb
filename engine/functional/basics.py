"""Friendly forms of the ops that start a graph."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.types.dtypes import BOOL, REAL, DTypeLike
from ...graphs.types.shapes import ShapeLike
from ..building.builder import active_builder
from ..building.mode import MODE
from ..building.tensor import Tensor
from ..eager.dispatch import apply

_NUMERIC = frozenset(dtype.dtype for dtype in REAL | BOOL)
_mode, _ndarray = MODE.get, np.ndarray


def constant(value: Any, dtype: DTypeLike | None = None, *, name: str | None = None) -> Any:
    """A read-only copy of `value`. Without `dtype`, it has the dtype that NumPy would give it."""
    return apply("Const", value=value, dtype=dtype, name=name)


def placeholder(dtype: DTypeLike, shape: ShapeLike = None, name: str | None = None) -> Tensor:
    """An input of the graph being built. None is an unknown size, or an unknown rank."""
    active_builder("hr.placeholder")
    tensor: Tensor = apply("Placeholder", dtype=dtype, shape=shape, name=name)
    return tensor


def identity(input: Any, name: str | None = None) -> Any:
    """The input, unchanged. In a graph it gives a tensor a name, or control inputs."""
    if type(input) is _ndarray and _mode() is None and input.dtype in _NUMERIC:
        return input
    return apply("Identity", input, name=name)
