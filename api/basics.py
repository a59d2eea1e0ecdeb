"""Friendly forms of the ops that start a graph."""

from __future__ import annotations

from typing import Any

import numpy as np

from headrace.engine.builder import active_builder
from headrace.engine.context import MODE
from headrace.engine.eager import apply
from headrace.engine.tensor import Tensor
from headrace.graphs.dtypes import BOOL, REAL, DTypeLike
from headrace.graphs.shapes import ShapeLike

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
