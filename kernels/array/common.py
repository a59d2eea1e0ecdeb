"""What the array ops share: reading axes and sizes, indexing along an axis, and partial values.

Most of their shape rules accept None for an unknown dimension. So one function both infers a
node's shape and checks a kernel's inputs. A fast path skips the check, and calls the rule only
after NumPy has raised, for a clearer error.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import MAX_PARTIAL_SIZE, KernelEnv, ShapeContext
from ...graphs.ops.registry import ShapeFunction, find_op
from ...graphs.ops.traits import may_overwrite
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import MAX_RANK, UNKNOWN, Dim, TensorShape, as_shape, check_rank
from ..common.checks import as_ints
from ..common.shape_rules import with_rank

WHOLE = slice(None)


def along(axis: int, key: int | slice | Array | None) -> tuple[Any, ...]:
    """The index that applies `key` to one axis, at any rank, and never gives a scalar."""
    if not -MAX_RANK <= axis < MAX_RANK:
        raise InvalidArgumentError(f"axis {axis} is out of range for any rank")
    return (*(WHOLE,) * axis, key, ...) if axis >= 0 else (..., key, *(WHOLE,) * (-axis - 1))


def require_scalar(name: str, shape: Sequence[Dim] | None) -> None:
    """Require a scalar or a vector of one element, which TensorFlow also accepts for one."""
    if shape is not None and tuple(shape) not in ((), (1,), (None,)):
        raise InvalidArgumentError(f"{name} must be a scalar, got shape {list(shape)}")


def as_scalar(name: str, array: Array) -> Any:
    if array.ndim:
        require_scalar(name, array.shape)
    return array.item()


def known_scalar(context: ShapeContext, index: int, name: str) -> Any:
    """The value of an input that holds one number, or None."""
    require_scalar(name, context.shape(index).dims)
    value = context.value(index)
    return None if value is None else value.item()


def known_ints(
    context: ShapeContext, index: int, name: str, *, per_axis: bool = True
) -> list[Dim] | None:
    """The entries of a vector input, with None for those unknown, if its length is known.

    With `per_axis`, each entry stands for an axis, so there cannot be many.
    """
    (length,) = with_rank(name, context.shape(index), 1)
    if per_axis and length is not None:
        check_rank(length)
    value = context.value(index)
    entries = context.partial(index) if value is None else value
    return None if entries is None else list(entries.tolist())


def constant_ints(env: KernelEnv, index: int, name: str) -> list[int] | None:
    value = env.constant(index)
    return None if value is None else as_ints(name, value)


def require_sizes(name: str, sizes: Sequence[Dim]) -> None:
    for size in sizes:
        if size is not None and size < 0:
            raise InvalidArgumentError(f"{name} cannot be negative, got {list(sizes)}")


def require_one_per_axis(name: str, entries: Sequence[object], dims: Sequence[Dim]) -> None:
    if len(entries) != len(dims):
        message = f"{name} must have one entry for each axis of shape {list(dims)}"
        raise InvalidArgumentError(f"{message}, got {list(entries)}")


def of_rank(rank: int | None) -> TensorShape:
    if rank is None:
        return UNKNOWN
    check_rank(rank)
    return TensorShape((None,) * rank)


def product(sizes: Iterable[Dim]) -> Dim:
    """The product of dimensions, or None if it depends on an unknown one."""
    given = list(sizes)
    known = [size for size in given if size is not None]
    return math.prod(known) if len(known) == len(given) or 0 in known else None


def total(sizes: Iterable[Dim]) -> Dim:
    """The sum of dimensions, or None if one is unknown."""
    given = list(sizes)
    known = [size for size in given if size is not None]
    return sum(known) if len(known) == len(given) else None


def keeps_shape(infer_shape: ShapeFunction) -> Callable[[ShapeContext], bool]:
    """The `identity` condition of an op that is a no-op when its output has its input's shape."""

    def is_identity(context: ShapeContext) -> bool:
        data, *arguments = context.inputs
        return (
            data.shape.is_fully_defined()
            and all(argument.value is not None for argument in arguments)
            and data.shape == as_shape(infer_shape(context))
        )

    return is_identity


class _NoStaticInputs(KernelEnv):
    threads = 1

    def shape(self, index: int) -> TensorShape:
        return UNKNOWN

    def constant(self, index: int) -> None:
        return None


def propagate_known(op_name: str, data: slice = slice(1)) -> ShapeFunction:
    """The `known` rule of an op that only rearranges the elements of the inputs `inputs[data]`.

    The rule carries partly known values, such as the shape [None, 8, 16], through the op. It runs
    the op's own kernel on the elements' positions, and so finds where each element goes.
    """

    def known(context: ShapeContext) -> Array | None:
        positions = range(len(context.inputs))[data]
        if all(context.inputs[index].known is None for index in positions):
            return None
        entries: list[Dim] = []
        arguments = []
        for index in range(len(context.inputs)):
            value = context.partial(index) if index in positions else context.value(index)
            if value is None or max(value.size, len(entries)) > MAX_PARTIAL_SIZE:
                return None
            if index in positions:
                numbers = np.arange(len(entries), len(entries) + value.size)
                entries += value.flat
                value = numbers.reshape(value.shape)
            arguments.append(value)
        try:
            places: Array = find_op(op_name).factory(context.attrs, _NoStaticInputs())(*arguments)
        except InvalidArgumentError:
            # A bad value is an error only if the node runs.
            return None
        if places.size > MAX_PARTIAL_SIZE:
            return None
        return np.array(entries, object).take(places.ravel()).reshape(places.shape)

    return known


def buffer_to_update(attrs: AttrSlice) -> Callable[[Array], Array]:
    """For an op that `updates`: gives the C-ordered array to write to, from the first input."""
    if may_overwrite(attrs):
        return lambda tensor: tensor if tensor.flags.carray else tensor.copy()
    return np.ndarray.copy
