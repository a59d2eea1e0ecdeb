"""A tensor list as a persistent vector: an update returns a new list, and leaves the old one.

Its elements are the leaves of a tree with 32 branches at each level. Setting one copies only the
path to it, at most seven short lists, and shares the rest with the older version. So filling a
list takes linear time, and every version stays readable from any thread with no lock.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np

from ...graphs.types.conversion import Variant
from ...graphs.types.dtypes import Array, DType
from ...graphs.types.shapes import TensorShape

_BITS = 5
_WIDTH = 1 << _BITS
_MASK = _WIDTH - 1

# None stands for a subtree in which nothing is set.
Tree: TypeAlias = list[Any] | None


class TensorList(Variant):
    """A list of `length` tensors. Element i is in the tree, or else is `rows[i]`, or is not set.

    The list owns its arrays, which are read-only. `index >> shift` picks a branch of `root`.
    Elements can be pushed up to a length of `limit`, or without end if that is -1.
    """

    __slots__ = ("dtype", "element_shape", "length", "limit", "root", "rows", "shift")

    def __init__(
        self,
        dtype: DType,
        element_shape: TensorShape,
        length: int,
        rows: Array | None = None,
        root: Tree = None,
        shift: int = 0,
        limit: int = -1,
    ) -> None:
        self.dtype = dtype
        self.element_shape = element_shape
        self.length = length
        self.rows = rows
        self.root = root
        self.shift = shift
        self.limit = limit

    def get(self, index: int) -> Array | None:
        node: Any = self.root
        shift = self.shift
        if node is not None and index >> shift < _WIDTH:
            while node is not None and shift >= 0:
                node = node[index >> shift & _MASK]
                shift -= _BITS
            if node is not None:
                item: Array = node
                return item
        rows = self.rows
        return rows[index, ...] if rows is not None and index < len(rows) else None

    def with_item(self, index: int, item: Array) -> TensorList:
        """A list that has `item` at `index`, and is longer if it has to be."""
        root, top = self.root, self.shift
        while index >> top >= _WIDTH:
            root, top = [root, *[None] * _MASK], top + _BITS
        node: list[Any]
        node = root = root.copy() if root else [None] * _WIDTH
        shift = top
        while shift:
            branch = index >> shift & _MASK
            child = node[branch]
            node[branch] = child = child.copy() if child else [None] * _WIDTH
            node = child
            shift -= _BITS
        node[index & _MASK] = item
        length = self.length if index < self.length else index + 1
        return TensorList(self.dtype, self.element_shape, length, self.rows, root, top, self.limit)

    def resized(self, length: int) -> TensorList:
        """A list of the first `length` elements. Those that it gains are not set."""
        root, rows = self.root, self.rows
        if length < self.length:
            root, rows = _cut(root, self.shift, length), None if rows is None else rows[:length]
        return TensorList(
            self.dtype, self.element_shape, length, rows, root, self.shift, self.limit
        )

    def set_items(self) -> Iterable[tuple[int, Array]]:
        """All the elements that are set, each with its index."""
        rows = self.rows
        found = {} if rows is None else {index: rows[index, ...] for index in range(len(rows))}
        return (found | dict(self.tree_items())).items()

    def tree_items(self) -> Iterator[tuple[int, Array]]:
        """The elements in the tree, in order, each with its index."""
        return _leaves(self.root, self.shift, 0)

    def to_tensor(self) -> Array:
        """The variant tensor that holds this list."""
        box = np.empty((), object)
        box[()] = self
        return box

    def __repr__(self) -> str:
        return f"<tensor list of {self.length:,} {self.dtype}{self.element_shape}>"


def _cut(node: Tree, shift: int, length: int) -> Tree:
    """The tree without the elements from `length` on."""
    branch = length >> shift
    if node is None or branch >= _WIDTH:
        return node
    last = _cut(node[branch], shift - _BITS, length - (branch << shift)) if shift else None
    return [*node[:branch], last, *[None] * (_MASK - branch)]


def _leaves(node: Tree, shift: int, start: int) -> Iterator[tuple[int, Array]]:
    for branch, child in enumerate(node or ()):
        if child is None:
            continue
        if shift:
            yield from _leaves(child, shift - _BITS, start + (branch << shift))
        else:
            yield start + branch, child
