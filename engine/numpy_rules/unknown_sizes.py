"""`x.shape` while tracing, in which a size that is not known is a scalar tensor.

A None would be taken for something else: `y[: x.shape[0]]` would be all of `y`, and
`x.shape[0] == 1` False.
"""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...graphs.types.shapes import TensorShape
from ..building.mode import executing_eagerly
from ..building.tensor import RULES, Tensor
from ..tracing.trace_graph import TraceGraph, prefer_exact_shapes
from .operands import Size, node, requiring, size_of, weak


def _is_being_traced(x: Tensor) -> bool:
    return isinstance(x.graph, TraceGraph) and not x.graph.ended and not executing_eagerly()


class TracedShape(TensorShape):
    """`measure` gives a size from `of`. Once the trace has ended, it reads like a plain shape."""

    __slots__ = ("_measure", "_of")
    _of: Tensor
    _measure: Callable[[int], Size]

    def __init__(self, shape: TensorShape, of: Tensor, measure: Callable[[int], Size]) -> None:
        super().__init__(shape)
        object.__setattr__(self, "_of", of)
        object.__setattr__(self, "_measure", measure)

    def _known(self) -> Any:
        if self.dims is None:
            message = f"the rank of tensor {self._of.name!r} is not known"
            raise UnimplementedError(f"{message}: give it a shape, in which sizes may be None")
        return self.dims

    def __getitem__(self, key: Any) -> Any:
        sizes = self._known()[key]
        if not _is_being_traced(self._of):
            return sizes
        axes = range(len(self))[key]
        if isinstance(axes, range):
            return tuple(map(self.__getitem__, axes))
        return self._measure(axes) if sizes is None else sizes

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __add__(self, other: Any) -> Any:
        return (*self, *other)

    def __radd__(self, other: Any) -> Any:
        return (*other, *self)

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, (TensorShape, tuple, list)) or not _is_being_traced(self._of):
            return super().__eq__(other)
        traced = isinstance(other, TracedShape)
        if isinstance(other, TracedShape) and other._of is self._of:
            return True
        sizes = other.dims if isinstance(other, TensorShape) else other
        if not traced and (sizes is None or any(size is None for size in sizes)):
            # It is compared with a pattern such as (None, 3), not with a shape that it may have.
            return super().__eq__(other)
        stated = sizes and [n if isinstance(n, numbers.Integral) else None for n in sizes]
        if not self.is_compatible_with(stated):
            return False
        if stated is not None and None not in stated:
            raise InvalidArgumentError(
                f"whether tensor {self._of.name!r} of shape {self} has shape {other} is not known "
                "before a run: check it with hr.ops.EnsureShape, or test its sizes with hr.cond"
            )
        # This is nearly always a check of arguments, so the run fails if it would have been False.
        prefer_exact_shapes()
        message = f"the trace took the shapes {self} and {TensorShape(stated)} to be equal"
        with requiring([mine == theirs for mine, theirs in zip(self, other, strict=True)], message):
            return True

    def __hash__(self) -> int:
        if _is_being_traced(self._of):
            prefer_exact_shapes()
        return super().__hash__()


def _shape_with_gaps(x: Tensor) -> TensorShape:
    shape = x.output.shape
    return TracedShape(shape, x, partial(size_of, x)) if _is_being_traced(x) else shape


def _stated_shape(shape: TensorShape, sizes: Tensor) -> TensorShape:
    """The shape of something that holds its sizes in a vector, as a sparse tensor does."""
    if shape.is_fully_defined() or not _is_being_traced(sizes):
        return shape
    return TracedShape(shape, sizes, lambda axis: weak(node("GatherV2", sizes, axis, 0)))


RULES.update(shape_with_gaps=_shape_with_gaps, stated_shape=_stated_shape)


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
