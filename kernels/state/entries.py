"""The keys and values of a hash table that does not change, on Unique's table."""

from __future__ import annotations

import weakref
from typing import NamedTuple

import numpy as np

from ...graphs.support.errors import FailedPreconditionError, InvalidArgumentError
from ...graphs.support.messages import brief
from ...graphs.types.conversion import freeze, frozen
from ...graphs.types.dtypes import Array
from ..unique._unique import KeyTable, first_indices, take_rows
from ..unique.ops import require_key_limit

# By the id of a frozen array of keys. An entry goes when its array does.
_INDEXES: dict[int, tuple[weakref.ref[Array], KeyTable]] = {}


class Entries(NamedTuple):
    """Distinct keys and a value for each, both frozen. `positions` finds a key's row."""

    keys: Array
    values: Array
    positions: KeyTable

    def find(self, keys: Array, default: Array) -> Array:
        return take_rows(self.values, self.positions.find(keys), default)


def entries_of(keys: Array, values: Array, last_wins: bool = False) -> Entries:
    """Index a vector of keys. One that repeats must have the same value, unless `last_wins`."""
    require_pairs(keys, values)
    require_key_limit("the table", len(keys))
    keys, values = frozen(keys), frozen(values)
    known = _INDEXES.get(id(keys))
    index = _remember(keys, KeyTable(keys)) if known is None else known[1]
    if len(index) == len(keys):
        return Entries(keys, values, index)
    ids = index.find(keys)
    first = first_indices(ids, len(index))
    keys, kept = freeze(keys[first]), values[first]
    if last_wins:
        kept[ids] = values
    elif (differs := (kept[ids] != values) & (values == values)).any():  # NaN may repeat.
        at = np.argwhere(differs)[0, 0]
        both = (brief(array[row, ...].tolist()) for array, row in ((kept, ids[at]), (values, at)))
        message = f"the key {brief(keys.item(ids[at]))} has two values, {' and '.join(both)}"
        raise FailedPreconditionError(message)
    return Entries(keys, freeze(kept), _remember(keys, index))


def require_pairs(keys: Array, values: Array) -> None:
    if keys.ndim != 1 or values.shape[:1] != keys.shape:
        shapes = f"{list(keys.shape)} and {list(values.shape)}"
        raise InvalidArgumentError(f"expected a vector of keys and a value for each, got {shapes}")


def _remember(keys: Array, index: KeyTable) -> KeyTable:
    number, indexes = id(keys), _INDEXES
    indexes[number] = weakref.ref(keys, lambda _: indexes.pop(number, None)), index
    return index
