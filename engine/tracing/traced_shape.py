"""`x.shape` while tracing, in which a size that is not known is a scalar tensor.

A None would be taken for something else: `y[: x.shape[0]]` would be all of `y`, and
`x.shape[0] == 1` False.
"""

from __future__ import annotations

import numbers
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.shapes import Dims, TensorShape
from ..building.tensor import Tensor, unknown_rank_error
from ..eager.dispatch import apply
from .assertions import requiring


def size_from_vector(sizes: Tensor, axis: int) -> Tensor:
    """Add a node for `sizes[axis]`, which promotes like a Python integer."""
    size: Tensor = apply("GatherV2", sizes, axis, 0)
    size.graph.facts.weak.add(size.ref)
    return size


def dynamic_size(x: Tensor, axis: int) -> Tensor:
    """Add the nodes that read the size of one axis of `x` in a run."""
    size = size_from_vector(apply("Shape", x, out_type=np.int64), axis)
    size.graph.facts.size_sources[size.ref] = x
    return size


class TracedShape(TensorShape):
    """A shape that gives tensors for its unknown sizes. After the trace, it is a plain shape.

    Args:
        shape: What is statically known.
        source: The tensor that has this shape, or the vector that holds its sizes.
        read_size: Adds the nodes for one size, given `source` and an axis.
    """

    __slots__ = ("_read_size", "_source")
    _source: Tensor
    _read_size: Callable[[Tensor, int], Tensor]

    def __init__(
        self, shape: TensorShape, source: Tensor, read_size: Callable[[Tensor, int], Tensor]
    ) -> None:
        super().__init__(shape)
        object.__setattr__(self, "_source", source)
        object.__setattr__(self, "_read_size", read_size)

    def _known(self) -> Dims:
        if self.dims is None:
            raise unknown_rank_error(self._source)
        return self.dims

    def __getitem__(self, key: Any) -> Any:
        sizes = self._known()[key]
        if not self._source.graph.is_tracing():
            return sizes
        axes = range(len(self))[key]
        if isinstance(axes, range):
            return tuple(map(self.__getitem__, axes))
        return self._read_size(self._source, axes) if sizes is None else sizes

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __add__(self, other: Any) -> Any:
        return (*self, *other)

    def __radd__(self, other: Any) -> Any:
        return (*other, *self)

    def __eq__(self, other: Any) -> bool:
        graph = self._source.graph
        if not isinstance(other, (TensorShape, tuple, list)) or not graph.is_tracing():
            return super().__eq__(other)
        traced = isinstance(other, TracedShape)
        if isinstance(other, TracedShape) and other._source is self._source:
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
                f"whether tensor {self._source.name!r} of shape {self} has shape {other} is not "
                "known before a run: check it with hr.ops.EnsureShape, or test its sizes with "
                "hr.cond"
            )
        # Such a comparison nearly always validates arguments. So answer True, and assert it.
        graph.prefer_exact_shapes()
        message = f"the trace took the shapes {self} and {TensorShape(stated)} to be equal"
        with requiring([mine == theirs for mine, theirs in zip(self, other, strict=True)], message):
            return True

    def __hash__(self) -> int:
        if self._source.graph.is_tracing():
            self._source.graph.prefer_exact_shapes()
        return super().__hash__()
