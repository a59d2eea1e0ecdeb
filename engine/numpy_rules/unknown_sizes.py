"""`x.shape` while tracing, in which a size that is not known is a scalar tensor.

A None would be taken for something else: `y[: x.shape[0]]` would be all of `y`, and
`x.shape[0] == 1` False. A tensor either gives the right result or raises.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from ...graphs.errors import InvalidArgumentError
from ...graphs.shapes import TensorShape
from ..context import executing_eagerly
from ..tensor import RULES, Tensor
from ..tracing.trace_graph import TraceGraph
from .operands import Size, size_of


def _is_being_traced(x: Tensor) -> bool:
    return isinstance(x.graph, TraceGraph) and not x.graph.ended and not executing_eagerly()


class TracedShape(TensorShape):
    """Once the trace has ended, it reads like a plain shape."""

    __slots__ = ("_of",)
    _of: Tensor

    def __init__(self, x: Tensor) -> None:
        super().__init__(x._output.shape)
        object.__setattr__(self, "_of", x)

    def __getitem__(self, key: Any) -> Any:
        if not _is_being_traced(self._of):
            return super().__getitem__(key)
        axes = range(len(self))[key]
        if isinstance(axes, range):
            return tuple([size_of(self._of, axis) for axis in axes])
        return size_of(self._of, axes)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __add__(self, other: Any) -> Any:
        return (*self, *other)

    def __radd__(self, other: Any) -> Any:
        return (*other, *self)

    def __eq__(self, other: object) -> bool:
        if super().__eq__(other):
            return True
        sizes = other.dims if isinstance(other, TensorShape) else other
        fixed = isinstance(sizes, (tuple, list)) and all(type(size) is int for size in sizes)
        if fixed and _is_being_traced(self._of) and self.is_compatible_with(sizes):  # type: ignore[arg-type]
            raise InvalidArgumentError(
                f"whether tensor {self._of.name!r} of shape {self} has shape {other} is not known "
                "before a run: check it with hr.ops.EnsureShape, or test its sizes with hr.cond"
            )
        return False

    __hash__ = TensorShape.__hash__


def _shape_with_gaps(x: Tensor) -> TensorShape:
    return TracedShape(x) if _is_being_traced(x) else x._output.shape


RULES["shape_with_gaps"] = _shape_with_gaps


def fixed_where_possible(x: Tensor, sizes: list[Size]) -> list[Size]:
    """Turns `x.reshape(x.shape[0], -1)` around, so that the other size stays known."""
    dims = x.shape.dims or ()
    measured = [size for size in sizes if isinstance(size, Tensor)]
    if dims.count(None) != 1 or len(measured) != 1 or measured[0]._measures is not x:
        return sizes
    fixed = [size for size in sizes if isinstance(size, int)]
    each, given = math.prod(size for size in dims if size is not None), -math.prod(fixed)
    if fixed.count(-1) != 1 or each <= 0 or given <= 0 or each % given:
        return sizes
    return [-1 if isinstance(n, Tensor) else each // given if n == -1 else n for n in sizes]
