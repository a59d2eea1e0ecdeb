"""What the ragged ops share: conversions between the forms of a row partition."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, Array, DType, int32, int64
from ..common.checks import require_min_rank
from ._rows import longest_row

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
    return np.arange(len(splits) - 1).repeat(splits[1:] - splits[:-1])


def splits_of_lengths(lengths: Array) -> Array:
    splits = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=splits[1:])
    return splits


def as_splits_type(splits: Array, dtype: DType) -> Array:
    """Convert int64 splits, unless they count more items than `dtype` can."""
    if dtype is int32 and splits[-1] >= 2**31:
        raise InvalidArgumentError(f"{splits[-1]:,} values are too many for splits of int32")
    return splits.astype(dtype.dtype, copy=False)
