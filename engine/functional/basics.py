"""Constants, placeholders and `identity`: the functions that start a graph or name its results."""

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


def constant(
    value: Any, dtype: DTypeLike | None = None, *, name: str | None = None
) -> Tensor | Any:
    """A read-only copy of `value`.

    Args:
        value: An array, a number, a string, or nested lists of those.
        dtype: By default, the dtype that NumPy would give the value.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.constant([1, 2], hr.float32)
        array([1., 2.], dtype=float32)
    """
    return apply("Const", value=value, dtype=dtype, name=name)


def placeholder(dtype: DTypeLike, shape: ShapeLike = None, name: str | None = None) -> Tensor:
    """An input of the graph being built, which each run must feed.

    Args:
        dtype: The dtype to which fed values are converted.
        shape: The sizes, with None for an unknown one. By default even the rank is unknown.
        name: The name of the node, by which it can be fed.

    Example:
        >>> with hr.Graph().as_default() as graph:
        ...     x = hr.placeholder(hr.float64, [None], name="x")
        >>> hr.Session(graph).run(x * 2, {"x": [1, 2]})
        array([2., 4.])
    """
    active_builder("hr.placeholder")
    tensor: Tensor = apply("Placeholder", dtype=dtype, shape=shape, name=name)
    return tensor


def identity(input: Any, name: str | None = None) -> Any:
    """The input, unchanged. In a graph it gives a tensor a name, or control inputs.

    Args:
        input: An array or a tensor.
        name: The name of the node, while a graph is being built.

    Example:
        >>> with hr.Graph().as_default():
        ...     hr.identity(hr.constant(2) + 3, name="total")
        <hr.Tensor 'total:0' int64[]>
    """
    if type(input) is _ndarray and _mode() is None and input.dtype in _NUMERIC:
        return input
    return apply("Identity", input, name=name)
