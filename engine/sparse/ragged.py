"""Takes nested lists of unequal lengths apart into the entries of a sparse tensor."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

import numpy as np

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import Array

# NumPy's limit on a rank. It also stops a list that holds itself.
_MAX_DEPTH = 64


def _is_row(item: Any) -> bool:
    return np.iterable(item) and not isinstance(item, (str, bytes, Mapping))


def ragged_entries(rows: Iterable[Any]) -> tuple[Array, list[Any], list[int]]:
    """The indices, the values and the dense shape."""
    if not _is_row(rows):
        raise InvalidArgumentError(f"rows must be a list of lists, got {brief(rows)}")
    items = list(rows)
    indices, sizes = np.arange(len(items))[:, None], [len(items)]
    # The top level always holds rows, even when it is empty.
    while len(sizes) == 1 or (items and _is_row(items[0])):
        if len(sizes) == _MAX_DEPTH:
            raise InvalidArgumentError(f"rows are nested more than {_MAX_DEPTH} deep")
        for position, item in enumerate(items):
            if type(item) is not list and not _is_row(item):
                place = "".join(f"[{i}]" for i in indices[position])
                raise InvalidArgumentError(f"rows{place} must be a list, got {brief(item)}")
        lists = [item if type(item) is list else list(item) for item in items]
        lengths = np.fromiter(map(len, lists), np.int64, len(lists))
        items = list(chain.from_iterable(lists))
        places = np.arange(len(items)) - (lengths.cumsum() - lengths).repeat(lengths)
        indices = np.column_stack([indices.repeat(lengths, 0), places])
        sizes.append(int(lengths.max(initial=0)))
    return indices, items, sizes
