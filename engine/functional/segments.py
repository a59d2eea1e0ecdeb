"""Reductions by segment id, with the ids in any order, and embedding look-up."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.types.dtypes import INEXACT, bool_, float16, float32, float64, int32, int64
from ..building.arguments import input_dtype
from ..building.tensor import Tensor
from ..eager.dispatch import apply
from ..sparse.tensor import as_operand

__all__ = ["embedding_lookup", "segment_max", "segment_mean", "segment_min", "segment_sum"]


def _ids(name: str, ids: Any) -> Any:
    """Ids of any integer dtype as int32 or int64, which are all that the ops take."""
    ids = as_operand(name, ids, int64 if isinstance(ids, (list, tuple)) else None)
    return ids if input_dtype(ids) is int32 else as_operand(name, ids, int64)


def _operands(data: Any, segment_ids: Any, num_segments: Any) -> tuple[Any, Any, Any]:
    data, ids = as_operand("data", data), _ids("segment_ids", segment_ids)
    if num_segments is None and isinstance(ids, Tensor):
        highest = apply("Max", apply("Reshape", ids, [-1]), 0)
        num_segments = apply("AddV2", apply("Maximum", highest, -1), 1)
    elif num_segments is None:
        num_segments = int(ids.max(initial=-1)) + 1
    return data, ids, num_segments


def segment_sum(
    data: Any, segment_ids: Any, num_segments: Any = None, *, name: str | None = None
) -> Any:
    """Sum rows by id: `result[i] = data[segment_ids == i].sum(0)`. An unused id gives 0.

    Args:
        data: Numbers. The sum keeps their dtype, and booleans are counted as int64.
        segment_ids: An id for each row, in any order. Rows with a negative id are left out.
        num_segments: The number of rows of the result. By default, the highest id plus one.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.segment_sum([1, 2, 4], [2, 0, 2])
        array([2, 0, 5])
    """
    data, ids, count = _operands(data, segment_ids, num_segments)
    if input_dtype(data) is bool_:
        data = apply("Cast", data, DstT=int64)
    return apply("UnsortedSegmentSum", data, ids, count, name=name)


def segment_max(
    data: Any, segment_ids: Any, num_segments: Any = None, *, name: str | None = None
) -> Any:
    """The maximum of rows by id: `result[i] = data[segment_ids == i].max(0)`.

    Args:
        data: Numbers. An unused id gives the lowest finite value of their dtype.
        segment_ids: An id for each row, in any order. Rows with a negative id are left out.
        num_segments: The number of rows of the result. By default, the highest id plus one.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.segment_max([1, 2, 4], [1, 0, 1])
        array([2, 4])
    """
    return apply("UnsortedSegmentMax", *_operands(data, segment_ids, num_segments), name=name)


def segment_min(
    data: Any, segment_ids: Any, num_segments: Any = None, *, name: str | None = None
) -> Any:
    """The minimum of rows by id: `result[i] = data[segment_ids == i].min(0)`.

    Args:
        data: Numbers. An unused id gives the highest finite value of their dtype.
        segment_ids: An id for each row, in any order. Rows with a negative id are left out.
        num_segments: The number of rows of the result. By default, the highest id plus one.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.segment_min([1, 2, 4], [1, 0, 1])
        array([2, 1])
    """
    return apply("UnsortedSegmentMin", *_operands(data, segment_ids, num_segments), name=name)


def segment_mean(
    data: Any, segment_ids: Any, num_segments: Any = None, *, name: str | None = None
) -> Any:
    """Average rows by id: `result[i] = data[segment_ids == i].mean(0)`. An unused id gives 0.

    Args:
        data: Numbers. Floats and complex numbers keep their dtype, and others give float64.
        segment_ids: An id for each row, in any order. Rows with a negative id are left out.
        num_segments: The number of rows of the result. By default, the highest id plus one.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.segment_mean([1, 2, 4], [2, 0, 2])
        array([2. , 0. , 2.5])
    """
    data, ids, count = _operands(data, segment_ids, num_segments)
    dtype = input_dtype(data)
    if dtype is float16:
        mean = segment_mean(apply("Cast", data, DstT=float32), ids, count)
        return apply("Cast", mean, DstT=float16, name=name)
    if dtype not in INEXACT:
        data, dtype = apply("Cast", data, DstT=float64), float64
    total = apply("UnsortedSegmentSum", data, ids, count)
    ones = apply("Fill", apply("Shape", ids), np.int64(1))
    sizes = apply("Maximum", apply("UnsortedSegmentSum", ones, ids, count), 1)
    return apply("RealDiv", total, per_row(apply("Cast", sizes, DstT=dtype), total), name=name)


def per_row(vector: Any, rows: Any) -> Any:
    """A vector, reshaped so that it broadcasts one value to each row of `rows`."""
    rank = rows.shape.rank if isinstance(rows, Tensor) else rows.ndim
    if rank is not None:
        return apply("Reshape", vector, [-1] + [1] * (rank - 1))
    ones = apply("Fill", [apply("Sub", apply("Rank", rows), 1)], np.int32(1))
    return apply("Reshape", vector, apply("ConcatV2", [np.array([-1], np.int32), ones], 0))


def embedding_lookup(table: Any, ids: Any, *, name: str | None = None) -> Any:
    """Look up rows by id: `table[ids]`, except that a negative id is an error.

    To pool the rows of each example, use `hr.sparse.embedding_lookup`.

    Args:
        table: Has one row for each id.
        ids: Integers in `[0, len(table))`, of any shape.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.embedding_lookup([[0, 1], [2, 3], [4, 5]], [2, 0])
        array([[4, 5],
               [0, 1]])
    """
    return apply("GatherV2", table, _ids("ids", ids), 0, name=name)
