"""Run-time checks that many kernels share. The executor adds the node and the op to each error."""

from __future__ import annotations

import numpy as np

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array

_RANK_NAMES = {0: "a scalar", 1: "a vector", 2: "a matrix"}


def rank_name(rank: int) -> str:
    return _RANK_NAMES.get(rank, f"of rank {rank}")


def require_rank(name: str, array: Array, rank: int) -> None:
    if array.ndim != rank:
        message = f"{name} must be {rank_name(rank)}, got shape {list(array.shape)}"
        raise InvalidArgumentError(message)


def require_min_rank(name: str, array: Array, rank: int) -> None:
    if array.ndim < rank:
        message = f"{name} must have rank {rank} or more, got shape {list(array.shape)}"
        raise InvalidArgumentError(message)


def as_int(name: str, array: Array) -> int:
    require_rank(name, array, 0)
    return int(array)


def as_ints(name: str, array: Array) -> list[int]:
    require_rank(name, array, 1)
    values: list[int] = array.tolist()
    return values


def checked_axis(axis: int, rank: int, name: str = "axis") -> int:
    """`axis` as a non-negative number. It must be in [-rank, rank)."""
    if not -rank <= axis < rank:
        raise InvalidArgumentError(f"{name} {axis} is out of range for rank {rank}")
    return axis % rank


def least(integers: Array) -> int:
    """The minimum of a non-empty array. `argmin` has less overhead than `min`."""
    value: int = integers.item(integers.argmin())
    return value


def greatest(integers: Array) -> int:
    value: int = integers.item(integers.argmax())
    return value


def require_in_range(name: str, indices: Array, limit: int) -> None:
    """Refuse an index outside [0, limit), which NumPy might wrap around, and say where it is."""
    if indices.size and (least(indices) < 0 or greatest(indices) >= limit):
        where = np.argwhere((indices < 0) | (indices >= limit))[0].tolist()
        label = f"{name}{where}" if where else name
        raise InvalidArgumentError(f"{label} = {indices[tuple(where)]} is not in [0, {limit})")


def contiguous(array: Array) -> Array:
    """An aligned array in C order, as native loops need. It is a copy only if it has to be."""
    flags = array.flags
    return array if flags.c_contiguous and flags.aligned else array.copy()
