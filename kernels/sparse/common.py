"""What the sparse ops share: checks of a tensor's entries, their order, and their groups.

A `prefix` comes before "indices", "values" and "shape" in a message, to name the op's input.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import Dim, TensorShape
from ..common.checks import require_rank
from ..common.shape_rules import merge_dims, with_rank
from . import _sparse


def entry_dims(prefix: str, shapes: Sequence[TensorShape]) -> tuple[Dim, Dim]:
    """The number of entries and the rank, from the shapes of the indices, values and shape."""
    count, rank = with_rank(f"{prefix}indices", shapes[0], 2)
    (values,) = with_rank(f"{prefix}values", shapes[1], 1)
    (sizes,) = with_rank(f"{prefix}shape", shapes[2], 1)
    return (
        merge_dims(f"the lengths of {prefix}indices and {prefix}values", count, values),
        merge_dims(f"the width of {prefix}indices and the length of the shape", rank, sizes),
    )


def dense_sizes(prefix: str, indices: Array, values: Array | None, shape: Array) -> list[int]:
    """Check that the shapes of the three arrays agree, and return the dense shape."""
    if indices.ndim != 2 or shape.shape != indices.shape[1:]:
        require_rank(f"{prefix}indices", indices, 2)
        raise InvalidArgumentError(
            f"the dense shape must be a vector of {indices.shape[1]} sizes, one for each column "
            f"of {prefix}indices; it has shape {list(shape.shape)}"
        )
    if values is not None and values.shape != indices.shape[:1]:
        raise InvalidArgumentError(
            f"{prefix}values must be a vector of {len(indices)} values, one for each row of "
            f"{prefix}indices; it has shape {list(values.shape)}"
        )
    sizes: list[int] = shape.tolist()
    if sizes and min(sizes) < 0:
        raise InvalidArgumentError(f"the dense shape {sizes} has a negative size")
    return sizes


def checked_sizes(prefix: str, indices: Array, values: Array | None, shape: Array) -> list[int]:
    """As `dense_sizes`, and also check that every index is in bounds."""
    sizes = dense_sizes(prefix, indices, values, shape)
    at = _sparse.first_outside(indices, shape)
    if at >= 0:
        entry = f"{prefix}indices[{at}] = {indices[at].tolist()}"
        raise InvalidArgumentError(f"{entry} is outside the dense shape {sizes}")
    return sizes


def require_groups(prefix: str, rank: Dim) -> None:
    """Require rank 2 or more, for an op that groups entries by all but the last dimension."""
    if rank is not None and rank < 2:
        raise InvalidArgumentError(f"{prefix}shape must have rank 2 or more, got rank {rank}")


def require_ordered(prefix: str, indices: Array) -> None:
    """Refuse entries that are not in row-major order, or that repeat an index."""
    at = _sparse.first_unordered(indices, True)
    if at < 0:
        return
    if np.array_equal(indices[at], indices[at - 1]):
        raise InvalidArgumentError(f"{prefix}indices[{at}] = {indices[at].tolist()} is repeated")
    raise _out_of_order(prefix, indices, at, "", "reorder() or SparseReorder")


def _out_of_order(prefix: str, indices: Array, at: int, by: str, fix: str) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"{prefix}indices[{at}] = {indices[at].tolist()} is out of order{by}, after "
        f"{indices[at - 1].tolist()}; sort the entries first, with {fix}"
    )


def group_starts(prefix: str, indices: Array, dims: Sequence[int]) -> Array:
    """Where each run of entries that agree on `dims` starts, followed by the number of entries."""
    starts, at = _sparse.find_runs(indices, dims)
    if at >= 0:
        dims = list(dims)
        fix = "reorder()" if dims == list(range(len(dims))) else f"reorder({dims})"
        raise _out_of_order(prefix, indices, at, f" by dimensions {dims}", fix)
    return starts


def sort_entries(indices: Array) -> tuple[Array, Array | None]:
    """The indices in row-major order, and the stable permutation, or None if already sorted."""
    if _sparse.first_unordered(indices, False) < 0:
        return indices, None
    packed = _sparse.sort_packed(indices)
    if packed is not None:
        return packed
    order = np.lexsort(indices.T[::-1])
    return indices.take(order, 0), order


def in_order(indices: Array, values: Array) -> tuple[Array, Array]:
    """The entries in row-major order: the same arrays, if they are in that order already."""
    indices, order = sort_entries(indices)
    return indices, values if order is None else values.take(order)


def flat_positions(indices: Array, sizes: Sequence[int], dims: Iterable[int]) -> Array:
    """Each entry's place in a flattened array of the dimensions `dims`, whose size fits int64."""
    strides, step = [0] * len(sizes), 1
    # With no entries a size may be 0, and the product of the others is then unbounded.
    for dim in sorted(dims, reverse=True) if len(indices) else ():
        strides[dim] = step
        step *= sizes[dim]
    return _sparse.offsets(indices, strides)


def string_ranks(*tensors: Array) -> tuple[list[bytes], list[Array]]:
    """The distinct strings of some vectors in byte order, and each string's place among them."""
    lists = [tensor.tolist() for tensor in tensors]
    distinct = sorted(set().union(*lists))
    rank = dict(zip(distinct, range(len(distinct)), strict=True)).__getitem__
    return distinct, [np.fromiter(map(rank, items), np.int64, len(items)) for items in lists]
