"""The state of static and mutable hash tables. Any number of threads may use one."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from ...graphs.columns.packed import unpacked
from ...graphs.support.errors import FailedPreconditionError, InvalidArgumentError
from ...graphs.support.locks import ForkSafeLock
from ...graphs.support.messages import brief
from ...graphs.types.conversion import Handle, dtype_of, freeze
from ...graphs.types.dtypes import Array, DType
from ..unique._unique import take_rows
from ..unique.ops import dense_ids
from .entries import Entries, entries_of, require_pairs

# A small table is not indexed again after every few keys.
_MIN_BACKLOG = 256


class Layout(NamedTuple):
    """What a table's node declares. A dense table has `reserved` keys, for its unused buckets."""

    key_dtype: DType
    value_dtype: DType
    value_shape: tuple[int, ...]
    mutable: bool
    reserved: tuple[Any, ...] = ()


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class TableHandle(Handle):
    """A handle that also says what table to make. It equals any handle of the same name."""

    layout: Layout

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and other.name == self.name

    __hash__ = Handle.__hash__


def new_table(handle: Handle) -> Table:
    if len(handle.initial) == 2:
        require_pairs(*handle.initial)
    if isinstance(handle, TableHandle) and len(handle.initial) in (0, 2):
        layout = handle.layout
    elif len(handle.initial) == 2:
        keys, values = handle.initial
        layout = Layout(dtype_of(keys), dtype_of(values), values.shape[1:], mutable=True)
    else:
        raise InvalidArgumentError(f"{brief(handle.name)} is not a table")
    table = (MutableTable if layout.mutable else StaticTable)(handle.name, layout)
    if handle.initial:
        table.load(*handle.initial)
    return table


class Table:
    """What both kinds do. Each method checks its arrays against the layout."""

    def __init__(self, name: str, layout: Layout) -> None:
        self.label = f"table {brief(name)}"
        self.layout = layout
        self._key_type, self._value_type = layout.key_dtype.dtype, layout.value_dtype.dtype
        self._lock = ForkSafeLock()

    def find(self, keys: Array, default: Array) -> Array:
        raise NotImplementedError

    def size(self) -> int:
        raise NotImplementedError

    def load(self, keys: Array, values: Array) -> None:
        """Take these as all of the table's entries."""
        raise NotImplementedError

    def snapshot(self) -> tuple[Array, ...] | None:
        """The keys and the values as frozen arrays, or None if the table was never initialised."""
        raise NotImplementedError

    def export(self) -> tuple[Array, ...]:
        """As `snapshot`, but a dense table gives matrices, as its checkpoint has."""
        pair = self.snapshot()
        if pair is None:
            raise self._not_initialized()
        if not self.layout.reserved:
            return pair
        keys, values = pair
        return keys[:, None], values.reshape(len(keys), math.prod(self.layout.value_shape))

    def _not_initialized(self) -> FailedPreconditionError:
        return FailedPreconditionError(
            f"{self.label} is not initialised; if it is part of a SavedModel, "
            "load the model's folder, not its bare graph"
        )

    def _check_dtypes(self, keys: Array, values: Array | None = None) -> None:
        if keys.dtype != self._key_type:
            message = f"has {self.layout.key_dtype} keys, not {dtype_of(keys)}"
            raise InvalidArgumentError(f"{self.label} {message}")
        if values is not None and values.dtype != self._value_type:
            message = f"has {self.layout.value_dtype} values, not {dtype_of(values)}"
            raise InvalidArgumentError(f"{self.label} {message}")

    def _flat_pairs(self, keys: Array, values: Array) -> tuple[Array, Array]:
        """A vector of keys, and a row for each. Arrays that are so already are not replaced."""
        self._check_dtypes(keys, values)
        row = self.layout.value_shape
        if values.shape != keys.shape + row:
            message = f"must have shape {[*keys.shape, *row]}, got {list(values.shape)}"
            raise InvalidArgumentError(f"the values for {self.label} {message}")
        if keys.ndim == 1:
            return keys, values
        return keys.reshape(-1), values.reshape(keys.size, *row)


class StaticTable(Table):
    """Is filled once, so that a look-up needs no lock."""

    _entries: Entries | None = None

    def find(self, keys: Array, default: Array) -> Array:
        if self._entries is None:
            raise self._not_initialized()
        self._check_dtypes(keys, default)
        return self._entries.find(keys, default)

    def size(self) -> int:
        return 0 if self._entries is None else len(self._entries.keys)

    def load(self, keys: Array, values: Array) -> None:
        new = entries_of(*self._flat_pairs(keys, values))
        with self._lock:
            old = self._entries
            if old is None:
                self._entries = new
            elif not _same_entries(old, new):
                raise FailedPreconditionError(
                    f"{self.label} is already initialised with other data"
                )

    def snapshot(self) -> tuple[Array, ...] | None:
        return None if self._entries is None else self._entries[:2]


def _same_entries(old: Entries, new: Entries) -> bool:
    rows = old.positions.find(new.keys)
    if len(old.keys) != len(new.keys) or (rows < 0).any():
        return False
    return np.array_equal(old.values[rows], new.values, equal_nan=new.values.dtype.kind in "fc")


class MutableTable(Table):
    """Rows of keys and values, in arrays that double when they are full.

    Unique's table cannot grow, so it indexes the first rows, and a dict those added since. A
    removed key keeps its row, marked as dead. Once the backlog of such work reaches half of the
    table's size, the live rows are indexed again, so each key costs amortised O(1).
    """

    def __init__(self, name: str, layout: Layout) -> None:
        super().__init__(name, layout)
        self._start(
            np.empty(0, self._key_type), np.empty((0, *layout.value_shape), self._value_type)
        )

    def _start(self, keys: Array, values: Array) -> None:
        self._keys, self._values, self._index = entries_of(keys, values, last_wins=True)
        self._used = self._size = len(self._keys)
        self._live = np.ones(self._used, bool)
        self._added: dict[Any, int] = {}
        self._backlog = 0

    def find(self, keys: Array, default: Array) -> Array:
        # The keys that were added last are in a dict.
        keys = unpacked(keys)
        self._check_keys(keys, default)
        with self._lock:
            self._catch_up()
            rows = self._rows(keys)
            if self._size < self._used:
                np.putmask(rows, ~self._live[rows], -1)
            return take_rows(self._values, rows, default)

    def size(self) -> int:
        with self._lock:
            return self._size

    def load(self, keys: Array, values: Array) -> None:
        if self.layout.reserved:
            keys, values = self._used_buckets(keys, values)
        keys, values = self._flat_pairs(keys, values)
        with self._lock:
            self._start(keys, values)

    def insert(self, keys: Array, values: Array) -> None:
        """Add or replace entries. Of repeated keys the last wins."""
        keys, values = self._flat_pairs(keys, values)
        self._check_keys(keys)
        distinct, ids = dense_ids(keys)
        with self._lock:
            self._catch_up()
            rows = self._rows(distinct)
            is_new = rows < 0
            new = distinct[is_new]
            start, end = self._used, self._used + len(new)
            self._reserve(end)
            rows[is_new] = np.arange(start, end)
            self._keys[start:end] = new
            self._values[rows[ids]] = values
            self._added.update(zip(new.tolist(), range(start, end), strict=True))
            self._size += len(rows) - int(np.count_nonzero(self._live[rows]))
            self._live[rows] = True
            self._used = end
            self._backlog += len(new)

    def remove(self, keys: Array) -> None:
        self._check_keys(keys)
        distinct = dense_ids(keys.reshape(-1))[0]
        with self._lock:
            rows = self._rows(distinct)
            rows = rows[rows >= 0]
            removed = int(np.count_nonzero(self._live[rows]))
            self._live[rows] = False
            self._size -= removed
            self._backlog += removed
            self._catch_up()

    def snapshot(self) -> tuple[Array, ...]:
        with self._lock:
            if self._backlog or self._values.flags.writeable:
                self._compact()
            return self._keys, self._values

    def _rows(self, keys: Array) -> Array:
        """Each key's row, dead or live, or -1."""
        rows = self._index.find(keys)
        if self._added:
            missed = rows < 0
            rest = keys[missed].tolist()
            rows[missed] = list(map(self._added.get, rest, repeat(-1)))
            self._backlog += len(rest)
        return rows

    def _reserve(self, rows: int) -> None:
        """Make the arrays writable, with room for this many rows."""
        if rows > len(self._keys) or not self._values.flags.writeable:
            capacity = max(rows, 2 * self._used)
            arrays = [_resized(old, capacity) for old in (self._keys, self._values, self._live)]
            self._keys, self._values, self._live = arrays

    def _catch_up(self) -> None:
        if self._backlog > max(len(self._index) // 2, _MIN_BACKLOG):
            self._compact()

    def _compact(self) -> None:
        self._start(freeze(self._keys[self._live]), freeze(self._values[self._live]))

    def _check_keys(self, keys: Array, values: Array | None = None) -> None:
        self._check_dtypes(keys, values)
        if self.layout.reserved and self._is_reserved(keys).any():
            empty, deleted = map(brief, self.layout.reserved)
            message = f"takes neither its empty key, {empty}, nor its deleted key, {deleted}"
            raise InvalidArgumentError(f"{self.label} {message}")

    def _is_reserved(self, keys: Array) -> Array:
        # As arrays, because NumPy would drop the trailing NULs of a bytes scalar.
        empty, deleted = (np.array(key, self._key_type) for key in self.layout.reserved)
        return np.asarray((keys == empty) | (keys == deleted))

    def _used_buckets(self, keys: Array, values: Array) -> tuple[Array, Array]:
        """The entries in a dense table's checkpoint, which has a row for every bucket."""
        self._check_dtypes(keys, values)
        keys, row = keys.reshape(-1), self.layout.value_shape
        if values.size != len(keys) * math.prod(row):
            message = f"{len(keys)} buckets of shape {list(row)}, got {list(values.shape)}"
            raise InvalidArgumentError(f"the values for {self.label} must fill {message}")
        used = ~self._is_reserved(keys)
        return freeze(keys[used]), freeze(values.reshape(len(keys), *row)[used])


def _resized(array: Array, rows: int) -> Array:
    out = np.zeros((rows, *array.shape[1:]), array.dtype)
    out[: len(array)] = array
    return out
