"""What every library's columns and frames are read as."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..support._buffers import empty
from ..support.errors import InvalidArgumentError, OpError
from ..support.messages import brief
from .packed import PackedStrings, Strings, empty_strings


@dataclass(frozen=True, eq=False)
class Column:
    """Values and their nulls. A column of lists of one length has further axes.

    Attributes:
        values: What lies under a null is arbitrary.
        valid: False for each null. It is None if there is none.
        entries: The dictionary, if `values` are positions in one. A null is then -1.
        text: What NumPy makes of packed values: objects of either kind, or its own fixed width.
        first_row: The number that errors give its first row, if it is part of a file.
    """

    values: Strings
    valid: NDArray[np.bool_] | None = None
    entries: Column | None = None
    name: Hashable = None
    text: Literal["bytes", "str", "fixed"] = "bytes"
    first_row: int = 0

    def take(self, rows: NDArray[Any]) -> Column:
        """Some rows of a column that has no dictionary. Row -1 is a null."""
        values = self.values
        if rows.size and not -1 <= rows.min() <= rows.max() < len(values):
            raise InvalidArgumentError("a code lies outside the column's dictionary")
        if not len(values):
            is_packed = isinstance(values, PackedStrings)
            values = empty_strings(1) if is_packed else np.zeros(1, values.dtype)
        taken = values.take(rows, 0)
        valid = spread(rows >= 0, taken.shape)
        if self.valid is not None:
            valid = valid & self.valid.take(rows, 0)
        return replace(self, values=taken, valid=mask_or_none(valid))

    def decoded(self) -> Column:
        """The same column with no dictionary."""
        if self.entries is None:
            return self
        rows = self.entries.decoded().take(np.asarray(self.values))
        return replace(rows, name=self.name, first_row=self.first_row)

    def filled(self) -> Strings:
        """The values of a column that has no dictionary, with the first one in place of nulls."""
        if self.valid is None or isinstance(self.values, PackedStrings):
            return self.values
        if not self.valid.any():
            return np.zeros(self.values.shape, self.values.dtype)
        first = self.values.flat[[self.valid.argmax()]]
        if self.values.dtype.kind not in "iuMm":
            return np.where(self.valid, self.values, first)
        # np.where would mispredict a branch at each null.
        bits = np.dtype(f"i{self.values.itemsize}")
        out: NDArray[Any] = np.bitwise_xor(
            self.values.view(bits), first.view(bits), empty(self.valid.shape, bits)
        )
        out *= self.valid
        out ^= first.view(bits)
        return out.view(self.values.dtype)

    def named_in(self, error: OpError) -> OpError:
        return error if self.name is None else in_column(self.name, error)


def in_column(name: Hashable, error: OpError) -> OpError:
    return type(error)(f"column {brief(name)}: {error.message}")


def mask_or_none(valid: NDArray[Any]) -> NDArray[np.bool_] | None:
    return None if valid.all() else valid


def spread(rows: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """A flag for each row, as one for each element."""
    return np.broadcast_to(rows.reshape(-1, *[1] * (len(shape) - 1)), shape)


@dataclass(frozen=True, eq=False)
class Frame(Mapping[Any, Column]):
    """A table's columns by name. Each is read when it is asked for, so others cost nothing.

    Attributes:
        read: Gives the column at a position.
        types: Describes the columns' types, without reading them.
        matrix: Gives all the columns side by side, where the library has them so already.
    """

    names: Sequence[Hashable]
    rows: int
    read: Callable[[int], Column]
    types: Callable[[], Hashable]
    matrix: Callable[[], NDArray[Any] | None] = lambda: None

    __eq__, __hash__ = object.__eq__, object.__hash__

    @cached_property
    def _positions(self) -> dict[Hashable, int]:
        return {name: position for position, name in enumerate(self.names)}

    def at(self, position: int) -> Column:
        name = self.names[position]
        try:
            return replace(self.read(position), name=name)
        except OpError as error:
            raise in_column(name, error) from None

    def __getitem__(self, name: Hashable) -> Column:
        if len(self._positions) < len(self.names) and Counter(self.names)[name] > 1:
            raise InvalidArgumentError(f"the frame has several columns named {brief(name)}")
        return self.at(self._positions[name])

    def __contains__(self, name: object) -> bool:
        return name in self._positions

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._positions)

    def __len__(self) -> int:
        return len(self._positions)
