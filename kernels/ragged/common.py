"""What the ragged ops share: conversions between the forms of a row partition."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.types.dtypes import INDEX, Array, int64
from ..common.checks import require_min_rank
from ._rows import longest_row, rows_of_lengths

SPLITS = TypeAttr(INDEX, default=int64)


def check_levels(name: str, levels: Sequence[Array], values: Array) -> None:
    """Check that each of the nested splits, from the outermost in, cuts up the next."""
    require_min_rank("the flat values", values, int(bool(levels)))
    for level in reversed(range(len(levels))):
        count = len(levels[level + 1]) - 1 if level + 1 < len(levels) else len(values)
        longest_row(f"{name}[{level}]", levels[level], count)


def row_ids(splits: Array, count: int) -> Array:
    """The row of each of the `count` items that `splits` cuts up."""
    longest_row("splits", splits, count)
    return rows_of_lengths(splits[1:] - splits[:-1])


def splits_of_lengths(lengths: Array) -> Array:
    splits = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=splits[1:])
    return splits
