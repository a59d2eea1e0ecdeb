"""A string tensor with no Python object for each string, which loops can read without the GIL."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._strings import refs_to_objects, to_bytes

# An address and a length. NumPy and the array kernels move this dtype's 16 bytes as they are.
REF = np.dtype(np.complex128)
_EMPTY = np.array(b"", object)


class PackedStrings:
    """Immutable. Its pieces and slices share its memory, and NumPy sees it as bytes objects.

    Attributes:
        refs: Where each string is. The 16 bytes before each can be read too.
        owners: What keeps that memory alive.
        originals: The objects that the strings came from, place for place, if there are such.
    """

    __slots__ = ("originals", "owners", "refs")
    dtype = np.dtype(object)

    def __init__(
        self, refs: NDArray[Any], owners: object, originals: NDArray[Any] | None = None
    ) -> None:
        self.refs, self.owners, self.originals = refs, owners, originals

    @property
    def shape(self) -> tuple[int, ...]:
        return self.refs.shape

    @property
    def ndim(self) -> int:
        return self.refs.ndim

    @property
    def size(self) -> int:
        return self.refs.size

    @property
    def nbytes(self) -> int:
        return self.refs.nbytes

    def __len__(self) -> int:
        return len(self.refs)

    def __getitem__(self, key: Any) -> PackedStrings:
        return PackedStrings(np.asarray(self.refs[key]), self.owners)

    def reshape(self, *shape: Any) -> PackedStrings:
        return PackedStrings(self.refs.reshape(*shape), self.owners)

    def take(self, indices: NDArray[Any], axis: int | None = None) -> PackedStrings:
        return PackedStrings(self.refs.take(indices, axis), self.owners)

    def copy(self) -> PackedStrings:
        return self

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return to_bytes(self, self.originals)

    def __reduce__(self) -> tuple[Any, ...]:
        # Addresses mean nothing in another process. Whatever takes this form takes the other too.
        return np.asarray, (unpacked(self),)


# What an op that takes packed strings may be given.
Strings: TypeAlias = NDArray[Any] | PackedStrings


def packed(strings: Strings) -> PackedStrings:
    if isinstance(strings, PackedStrings):
        return strings
    # Another thread may assign to the array, but not to the copy.
    own = strings.copy()
    return PackedStrings(refs_to_objects(own), own, own)


def unpacked(tensor: Strings) -> NDArray[Any]:
    return to_bytes(tensor, tensor.originals) if isinstance(tensor, PackedStrings) else tensor


def empty_strings(count: int) -> PackedStrings:
    one = packed(_EMPTY)
    return PackedStrings(one.refs.repeat(count), one.owners)


def stored_as(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The dtype of the array that a parser fills: refs for strings, and else their own."""
    return REF if dtype.hasobject else dtype
