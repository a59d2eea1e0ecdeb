"""Pieces of shape inference that many ops share.

A rule may say less than is true, but never more: plans rely on what it says.
"""

from __future__ import annotations

from itertools import zip_longest

from ...graphs.ops.kernel_api import ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.shapes import SCALAR, UNKNOWN, Dim, Dims, TensorShape
from .checks import rank_name


def unchanged_shape(context: ShapeContext) -> TensorShape:
    """The shape of the first input."""
    return context.shape(0)


def scalar_shape(context: ShapeContext) -> TensorShape:
    return SCALAR


def broadcast_shape(context: ShapeContext) -> TensorShape:
    """The shape to which all of the inputs broadcast."""
    return broadcast(*context.shapes)


def broadcast(*shapes: TensorShape) -> TensorShape:
    # Usually all that are not scalars are the same.
    distinct = {shape.dims: shape for shape in shapes if shape.dims != ()}
    if len(distinct) <= 1:
        return distinct.popitem()[1] if distinct else shapes[0]
    known = [shape.dims[::-1] for shape in shapes if shape.dims is not None]
    dims: list[Dim] = []
    for sizes in zip_longest(*known, fillvalue=1):
        fixed = set(sizes) - {1, None}
        if len(fixed) > 1:
            raise InvalidArgumentError(f"shapes {' and '.join(map(str, shapes))} do not broadcast")
        dims.append(fixed.pop() if fixed else None if None in sizes else 1)
    return TensorShape(dims[::-1]) if len(known) == len(shapes) else UNKNOWN


def with_rank(name: str, shape: TensorShape, rank: int) -> Dims:
    """The sizes of an input that must have this rank."""
    if shape.dims is None:
        return (None,) * rank
    if len(shape.dims) != rank:
        raise InvalidArgumentError(f"{name} must be {rank_name(rank)}, got shape {shape}")
    return shape.dims


def with_min_rank(name: str, shape: TensorShape, rank: int) -> Dims | None:
    """The sizes of an input that must have at least this rank, if its rank is known."""
    if shape.dims is not None and len(shape.dims) < rank:
        raise InvalidArgumentError(f"{name} must have rank {rank} or more, got shape {shape}")
    return shape.dims


def merge_dims(what: str, first: Dim, second: Dim) -> Dim:
    """One size from two that must be equal."""
    if first is not None and second is not None and first != second:
        raise InvalidArgumentError(f"{what} must be equal, got {first} and {second}")
    return second if first is None else first


def shape_from_input(context: ShapeContext, index: int, name: str = "shape") -> TensorShape:
    """The shape that a vector input holds, as far as its values are known."""
    with_rank(name, context.shape(index), 1)
    sizes = context.partial(index)
    if sizes is None:
        return UNKNOWN
    if any(size is not None and size < 0 for size in sizes):
        raise InvalidArgumentError(f"{name} cannot have a negative size, got {sizes.tolist()}")
    return TensorShape(sizes.tolist())


def fits_shape_attr(context: ShapeContext) -> bool:
    """Whether the input is statically known to fit the attr `shape`, so that no check is needed."""
    return context.shape(0).is_subtype_of(context.attrs["shape"])
