"""Indexing. Integers, slices, None and `...` make one StridedSlice, and arrays then gather."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

import numpy as np

from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...graphs.support.messages import brief
from ..building.tensor import Tensor
from ..building.tensor_facts import SliceOf
from ..eager.dispatch import apply
from ..tracing.assertions import requiring
from .operands import (
    Size,
    Value,
    along,
    as_array,
    as_size,
    axis_of,
    cast,
    convert,
    dims_of,
    dtype_of,
    is_scalar,
    known,
    node,
    size_of,
    sizes_of,
    strong,
    tensor,
    transposed,
    vector,
)
from .registry import rule
from .shapes import broadcast_arrays

_WHOLE = slice(None)
_LONGEST = 2**62
# Each mask of a StridedSlice is a 32-bit attr.
_MAX_ENTRIES = 31


def _entry(item: Any) -> Any:
    """Normalise one item of an index to None, `...`, a slice, an integer, or an index array."""
    if item is None or item is ... or isinstance(item, slice) or type(item) is int:
        return item
    value = strong(item)
    if isinstance(item, (list, tuple)) and 0 in dims_of(value):
        value = convert(value, np.int64)
    if dtype_of(value).kind not in "biu":
        raise InvalidArgumentError(f"an index must hold integers or bools, got {brief(item)}")
    return value if value.ndim or is_mask(value) else as_size(value)


def is_mask(entry: Any) -> bool:
    return isinstance(entry, (Tensor, np.ndarray)) and dtype_of(entry).kind == "b"


def is_array(entry: Any) -> bool:
    return is_mask(entry) or (isinstance(entry, (Tensor, np.ndarray)) and entry.ndim > 0)


def _bound(value: Any, default: int) -> Size:
    size = default if value is None else as_size(value)
    return size if isinstance(size, Tensor) else max(-_LONGEST, min(size, _LONGEST))


def slicer(key: list[Any]) -> Callable[..., Tensor]:
    """Basic indexing, for a key of integers, slices, None and `...`.

    The result reads that part of a tensor, or if it is also given a value, replaces the part.
    """
    if len(key) > _MAX_ENTRIES:
        raise UnimplementedError(f"an index of a tensor has at most {_MAX_ENTRIES} entries")
    rows: list[tuple[Size, Size, Size]] = []
    masks = dict.fromkeys(["begin", "end", "ellipsis", "new_axis", "shrink_axis"], 0)
    for place, entry in enumerate(key):
        if isinstance(entry, slice):
            rows.append((_bound(entry.start, 0), _bound(entry.stop, 0), _bound(entry.step, 1)))
            masks["begin"] |= (entry.start is None) << place
            masks["end"] |= (entry.stop is None) << place
        elif entry is None or entry is ...:
            rows.append((0, 0, 1))
            masks["new_axis" if entry is None else "ellipsis"] |= 1 << place
        else:
            rows.append((entry, 0, 1))
            masks["shrink_axis"] |= 1 << place
    vectors = [vector(column) for column in zip(*rows, strict=True)]
    attrs = {f"{name}_mask": masks[name] for name in masks}

    def apply_key(x: Tensor, *value: Value) -> Tensor:
        op = "TensorStridedSliceUpdate" if value else "StridedSlice"
        return node(op, x, *vectors, *value, **attrs)

    return apply_key


def _axes_used(entry: Any) -> int:
    return entry.ndim if is_mask(entry) else int(entry is not None and entry is not ...)


def items_of(key: Any) -> tuple[Any, ...]:
    return key if isinstance(key, tuple) else (key,)


def entries_of(key: Any) -> list[Any]:
    entries = list(map(_entry, items_of(key)))
    if sum(entry is ... for entry in entries) > 1:
        raise InvalidArgumentError("an index can have only one ellipsis")
    return entries


@rule(operator.getitem, name="indexing")
def _getitem(x: Tensor, key: Any) -> Tensor:
    if (frame := x.graph.facts.frames.get(x)) and (columns := frame.index(key)) is not None:
        return columns
    entries = entries_of(key)
    if any(map(is_array, entries)):
        basic, arrays, place = split_index(x, entries)
        part = slicer(basic)(x) if basic else x
        return _gather(part, dict(coordinates(part, arrays)), place)
    if not entries and x.ref not in x.graph.facts.arrays:
        return x
    apply_key = slicer(entries or [...])
    view = apply_key(x)
    # A single element is a copy, unless the key has `...`.
    if view.output.shape.rank == 0 and not any(entry is ... for entry in entries):
        return view
    as_array(view)
    # To index a scalar is to make a new array of it.
    if view.graph is x.graph and view.graph.is_tracing() and not is_scalar(x):
        view.graph.facts.slices[view] = SliceOf(x, items_of(key), apply_key)
    return view


class AdvancedIndex(NamedTuple):
    """A key that has arrays.

    Attributes:
        basic: The rest of the key, which is applied first. It is empty if that would do nothing.
        arrays: The arrays, by the axis that they then index.
        place: The axis of the result at which those of the broadcast arrays start.
    """

    basic: list[Any]
    arrays: dict[int, Value]
    place: int


def split_index(x: Tensor, entries: list[Any], integers: bool = False) -> AdvancedIndex:
    """With `integers`, those too are among the arrays, with rank 0."""
    spare = x.ndim - sum(map(_axes_used, entries))
    if spare < 0:
        raise InvalidArgumentError(f"{x.ndim - spare} indices are too many for shape {x.shape}")
    arrays: dict[int, Value] = {}
    basic: list[Any] = []
    # Beside an array, a single integer counts as one in deciding where the new axes go.
    advanced: dict[int, int] = {}
    axis = 0
    for place, entry in enumerate(entries):
        if isinstance(entry, (int, Tensor, np.ndarray)):
            advanced[place] = axis
        if is_array(entry) or (integers and place in advanced):
            arrays[axis] = strong(entry)
            added: list[Any] = [_WHOLE] * _axes_used(entry) or [None]
        else:
            added = [_WHOLE] * spare if entry is ... else [entry]
        basic += added
        axis += sum(item is None or isinstance(item, slice) for item in added)
    adjacent = bool(advanced) and max(advanced) - min(advanced) < len(advanced)
    place = advanced[min(advanced)] if adjacent else 0
    return AdvancedIndex([] if all(map(_is_whole, basic)) else basic, arrays, place)


def _is_whole(item: Any) -> bool:
    return isinstance(item, slice) and item.start is item.stop is item.step is None


def coordinates(x: Tensor, arrays: dict[int, Value]) -> Iterator[tuple[int, Value]]:
    """Each axis that an array indexes, with non-negative indices. A mask gives its nonzeros."""
    for axis, array in arrays.items():
        if not is_mask(array):
            yield axis, _wrapped(array, x, axis)
            continue
        mask = array if array.ndim else array[None]
        # NumPy lets an empty mask index an axis of any length.
        with requiring_fit(mask, x, axis, or_empty=True):
            positions = _nonzero(mask) if isinstance(mask, Tensor) else mask.nonzero()
        yield from enumerate(positions, axis)


def requiring_fit(
    mask: Value, x: Tensor, axis: int, or_empty: bool = False
) -> AbstractContextManager[None]:
    pairs = [(n, size_of(x, i)) for i, n in enumerate(sizes_of(mask), axis)]
    fits = [(n == size) | (n == 0) if or_empty else n == size for n, size in pairs]
    message = f"a mask of shape {list(dims_of(mask))} does not fit axis {axis} of {x.shape}"
    return requiring(fits, message)


def _wrapped(indices: Value, x: Tensor, axis: int) -> Value:
    """Negative indices counted from the end. Those out of range stay as they are, and raise."""
    dtype, value = dtype_of(indices), known(indices)
    if dtype.kind in "bu" or (value is not None and (value >= 0).all()):
        return indices if dtype == np.int32 else convert(indices, np.int64)
    wide, size = convert(indices, np.int64), size_of(x, axis)
    wrapped: Value = np.where((wide < 0) & (wide >= -size), wide + size, wide)
    return wrapped


def _gather(x: Tensor, positions: dict[int, Value], place: int) -> Tensor:
    """Advanced indexing: index each axis in `positions` with its array, broadcast together.

    The axes of the broadcast arrays start at axis `place` of the result.
    """
    if len(positions) == 1:
        [(start, indices)] = positions.items()
        picked, rank = node("GatherV2", x, indices, start), indices.ndim
    else:
        columns = broadcast_arrays(*[convert(value, np.int64) for value in positions.values()])
        front = transposed(x, [*positions, *(i for i in range(x.ndim) if i not in positions)])
        picked = node("GatherNd", front, node("Pack", list(columns), axis=-1))
        start, rank = 0, columns[0].ndim
    rest = [axis for axis in range(picked.ndim) if not start <= axis < start + rank]
    return transposed(picked, [*rest[:place], *range(start, start + rank), *rest[place:]])


@rule(np.take)
def _take(a: Any, indices: Any, axis: Any = None, out: None = None, mode: str = "raise") -> Tensor:
    x, axis = along(tensor(a), axis)
    positions = strong(_entry(indices))
    if mode == "raise":
        return node("GatherV2", x, _wrapped(positions, x, axis), axis)
    wide, size = convert(positions, np.int64), size_of(x, axis)
    if mode not in ("wrap", "clip"):
        raise InvalidArgumentError(f"np.take has no mode {brief(mode)}")
    inside = wide % size if mode == "wrap" else np.maximum(np.minimum(wide, size - 1), 0)
    return node("GatherV2", x, inside, axis)


@rule(np.take_along_axis)
def _take_along_axis(arr: Any, indices: Any, axis: Any = -1) -> Tensor:
    x, positions = tensor(arr), strong(indices)
    x, axis = along(x, None) if axis is None else (x, axis_of(x, axis))
    if positions.ndim != x.ndim or dtype_of(positions).kind not in "iu":
        message = f"np.take_along_axis needs integer indices of rank {x.ndim}, got {brief(indices)}"
        raise InvalidArgumentError(message)
    grid = {
        i: _wrapped(positions, x, axis)
        if i == axis
        else count_up(size_of(x, i))[(..., *[None] * (x.ndim - 1 - i))]
        for i in range(x.ndim)
    }
    return _gather(x, grid, 0)


def count_up(size: Size) -> Tensor:
    """`np.arange(size)`, for a size that may be a tensor."""
    return node("Range", np.int64(0), size, 1)


@rule(np.argwhere)
def _argwhere(a: Any) -> Tensor:
    return node("Where", cast(tensor(a), bool))


@rule(np.nonzero)
def _nonzero(a: Any) -> tuple[Tensor, ...]:
    x = tensor(a)
    if not x.ndim:
        raise InvalidArgumentError("np.nonzero takes no scalar")
    if x.ndim == 1:
        # Unlike a slice, this is not copied when it is returned.
        return (node("Squeeze", _argwhere(x), squeeze_dims=[1]),)
    return tuple(apply("Unpack", _argwhere(x), num=x.ndim, axis=1))


@rule(np.flatnonzero)
def _flatnonzero(a: Any) -> Tensor:
    return _nonzero(tensor(a).ravel())[0]
