"""Walks the entries of a sparse tensor group by group."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief, counted
from ...graphs.types.dtypes import Array
from ...kernels.common.checks import checked_axis
from ...kernels.sparse.common import group_starts

# Keys and bounds become Python objects this many groups at a time, so memory stays flat.
_CHUNK = 1024


class Group(NamedTuple):
    """The entries that have `key` in the grouped dimensions. The arrays are views."""

    key: tuple[int, ...]
    indices: Array
    values: Array


def checked_dims(dims: int | Iterable[int], rank: int) -> list[int]:
    """`dims` as a list of distinct, non-negative dimensions."""
    given: list[Any] = list(dims) if np.iterable(dims) else [dims]
    if not all(type(dim) is int or isinstance(dim, np.integer) for dim in given):
        raise InvalidArgumentError(f"dims must be a dimension or a list of them, got {brief(dims)}")
    checked = [checked_axis(int(dim), rank, "dimension") for dim in given]
    if len(set(checked)) < len(checked):
        raise InvalidArgumentError(f"dims {brief(dims)} names a dimension twice")
    return checked


class GroupIterable:
    """The runs of entries that agree on some dimensions, as `SparseTensor.group` gives them.

    It has a length, and can be walked any number of times. Each group has a `key`, which is a
    tuple of ints, and views of the tensor's `indices` and `values`.
    """

    __slots__ = ("_dims", "_indices", "_starts", "_values")

    def __init__(self, indices: Array, values: Array, dims: int | Iterable[int]) -> None:
        self._indices = indices
        self._values = values
        self._dims = checked_dims(dims, indices.shape[1])
        self._starts = group_starts("", indices, self._dims)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __iter__(self) -> Iterator[Group]:
        return chain.from_iterable(map(self._chunk, range(0, len(self), _CHUNK)))

    def _chunk(self, first: int) -> Iterator[Group]:
        """_CHUNK groups from `first` on. The iterators run in C, so no Python frame is entered."""
        starts = self._starts[first : first + _CHUNK + 1]
        bounds = starts.tolist()
        spans = list(map(slice, bounds, bounds[1:]))
        keys = map(tuple, self._indices[starts[:-1, None], self._dims].tolist())
        indices, values = self._indices.__getitem__, self._values.__getitem__
        fields = zip(keys, map(indices, spans), map(values, spans), strict=True)
        return map(tuple.__new__, repeat(Group), fields)

    def __repr__(self) -> str:
        return f"<hr.GroupIterable: {counted(len(self), 'group')} by dimensions {self._dims}>"
