"""`x[key] = value`, `ufunc.at`, and the functions that write to an array.

A basic key makes one TensorStridedSliceUpdate, a mask with one value a SelectV2, and any other key
a scatter.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np

from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...graphs.support.messages import brief
from ...graphs.types.shapes import TensorShape
from ..building.builder import holds_tensor
from ..building.tensor import Tensor
from ..tracing.assertions import requiring
from .in_place import replace, target
from .indexing import (
    AdvancedIndex,
    coordinates,
    count_up,
    entries_of,
    is_array,
    is_mask,
    items_of,
    requiring_fit,
    slicer,
    split_index,
)
from .operands import (
    Size,
    Value,
    axis_of,
    common_dtype,
    convert,
    dims_of,
    dtype_of,
    flat,
    is_scalar,
    node,
    operand,
    reshaped,
    sample,
    shape_vector,
    shaped_like,
    size_of,
    sizes_of,
    strong,
    tensor,
    transposed,
    vector,
)
from .registry import rule

# TensorFlow's op for a ufunc's `at`, and the kinds of dtype for which it gives NumPy's result.
_SCATTERS: dict[np.ufunc, tuple[str, str]] = {
    np.add: ("TensorScatterAdd", "iufc"),
    np.subtract: ("TensorScatterSub", "iufc"),
    np.minimum: ("TensorScatterMin", "iu"),
    np.maximum: ("TensorScatterMax", "iu"),
}


@rule(operator.setitem, name="item assignment")
def _setitem(x: Tensor, key: Any, value: Any) -> None:
    assign(target(x, "item assignment"), key, value)


def assign(x: Tensor, key: Any, value: Any) -> None:
    """`x[key] = value`, for a `target`."""
    if _is_slice_of(value, x, key):
        # This ends `x[key] += y`, which has changed `x` already.
        x.graph.check_readable(value)
        return
    entries, value = entries_of(key), _assigned(value, x)
    if not any(map(is_array, entries)):
        apply_key = slicer(entries or [...])
        replace(x, apply_key(x, _fitting(value, dims_of(apply_key(x)))))
        return
    index = split_index(x, entries, integers=True)
    new = _selected(x, index, value)
    replace(x, _scattered(x, index, _update, value) if new is None else new)


def _is_slice_of(value: Any, x: Tensor, key: Any) -> bool:
    link = value.graph.facts.slices.get(value) if isinstance(value, Tensor) else None
    if link is None or link.base is not x or len(link.key) != len(items_of(key)):
        return False
    return all(map(_same_item, link.key, items_of(key)))


def _same_item(a: Any, b: Any) -> bool:
    if type(a) is type(b) is slice:
        return all(map(_same_item, (a.start, a.stop, a.step), (b.start, b.stop, b.step)))
    # An array may have changed since it was used.
    return a == b if type(a) is type(b) is int else a is b and not isinstance(a, np.ndarray)


def _assigned(value: Any, x: Tensor) -> Value:
    """A value in the dtype of `x`. As in NumPy any cast will do, but a Python number must fit."""
    dtype = dtype_of(x)
    if dtype.kind == "O" or isinstance(value, Tensor) or holds_tensor(value):
        value = operand(value)
        common_dtype(x, value)
    return convert(value, dtype)


def _fitting(value: Value, dims: tuple[int | None, ...]) -> Value:
    """`value`, without extra leading axes of size 1, and checked to broadcast to `dims`."""
    given = dims_of(value)
    extra = max(len(given) - len(dims), 0)
    pairs = zip(reversed(given), reversed((1,) * extra + dims), strict=False)
    if any(mine not in (1, None, theirs) and theirs is not None for mine, theirs in pairs):
        shapes = f"{TensorShape(given)} to a part of shape {TensorShape(dims)}"
        raise InvalidArgumentError(f"cannot assign a value of shape {shapes}")
    return node("Squeeze", value, squeeze_dims=list(range(extra))) if extra else value


def _spread(value: Value, sizes: list[Size]) -> Tensor:
    """`value` broadcast to `sizes`, as an assignment does it."""
    dims = tuple([size if isinstance(size, int) else None for size in sizes])
    value = _fitting(value, dims)
    if None not in dims and dims_of(value) == dims:
        return tensor(value)
    return node("BroadcastTo", value, vector(sizes))


def _selected(x: Tensor, index: AdvancedIndex, value: Value) -> Tensor | None:
    """The new `x`, if the key is one mask and the value is the same wherever that holds."""
    (axis, mask), *others = index.arrays.items()
    rest = x.ndim - axis - mask.ndim
    if index.basic or others or not is_mask(mask) or value.ndim > rest or 0 in dims_of(mask):
        return None
    if value.ndim:
        value = _spread(value, sizes_of(x)[-rest:])
    with requiring_fit(mask, x, axis):
        return node("SelectV2", mask[(..., *[None] * rest)] if rest else mask, value, x)


def _update(x: Tensor, indices: Tensor, updates: Tensor) -> Tensor:
    return node("TensorScatterUpdate", x, indices, updates)


def _scattered(
    x: Tensor, index: AdvancedIndex, scatter: Callable[..., Tensor], *values: Value
) -> Tensor:
    """The new `x`, from `scatter(part, indices, *updates)`, which is like TensorScatterUpdate."""
    apply_key = slicer(index.basic)
    part = apply_key(x) if index.basic else x
    found = {axis: convert(at, np.int64) for axis, at in coordinates(part, index.arrays)}
    batch = _broadcast_sizes(list(found.values()))
    kept = [axis for axis in range(part.ndim) if axis not in found]
    sizes, rank, place = [size_of(part, axis) for axis in kept], len(batch), index.place

    # A scatter indexes leading axes, so each whole axis before an array gets a range.
    ranged = [axis for axis in kept if axis < max(found, default=0)] if found else kept[:1]
    columns = {axis: at[(..., *[None] * len(ranged))] for axis, at in found.items()}
    for number, axis in enumerate(ranged):
        columns[axis] = count_up(sizes[number])[(..., *[None] * (len(ranged) - 1 - number))]
    grid = batch + sizes[: len(ranged)]
    if len(columns) == 1:
        indices = tensor(columns[0][..., None])
    else:
        indices = node("Pack", [_spread(columns[axis], grid) for axis in sorted(columns)], axis=-1)

    order = [*range(place, place + rank), *range(place), *range(place + rank, rank + len(kept))]
    picked = [*sizes[:place], *batch, *sizes[place:]]
    new = scatter(part, indices, *[transposed(_spread(value, picked), order) for value in values])
    return apply_key(x, new) if index.basic else new


def _broadcast_sizes(arrays: list[Value]) -> list[Size]:
    shapes: list[Any] = list(map(dims_of, arrays))
    if not any(None in shape for shape in shapes):
        return list(np.broadcast_shapes(*shapes))
    sizes = reduce(partial(node, "BroadcastArgs"), [shape_vector(tensor(a)) for a in arrays])
    return [sizes[axis] for axis in range(max(map(len, shapes)))]


def _declare_at(ufunc: np.ufunc) -> None:
    name = f"np.{ufunc.__name__}.at"
    op, kinds = _SCATTERS.get(ufunc, ("", ""))

    def by_numpy(x: Tensor, indices: Tensor, *operands: Tensor) -> Tensor:
        return node("TensorScatterUfunc", x, indices, list(operands), ufunc=ufunc.__name__)

    @rule((ufunc, "at"), name=name)
    def _at(a: Any, key: Any, *operands: Any) -> None:
        x, values = target(a, name), list(map(strong, operands))
        # NumPy refuses the dtypes that it has no loop for.
        ufunc.at(sample(x), [], *map(sample, values))
        dtype, wide = dtype_of(x), common_dtype(x, *values)
        # Sums of integers wrap around, so it does not matter when they are narrowed.
        wraps = "f" in kinds and dtype.kind in "iu" and wide.kind in "iu"
        scatter: Callable[..., Tensor] = by_numpy
        if dtype.kind in kinds and (wide == dtype or wraps):
            scatter, values = partial(node, op), [convert(value, dtype) for value in values]
        entries = entries_of(key)
        if any(map(is_array, entries)):
            index = split_index(x, entries, integers=True)
        else:
            # With a new axis in front, even one element can be scattered to.
            index = AdvancedIndex([None, *entries], {0: np.zeros((), np.int64)}, 0)
        replace(x, _scattered(x, index, scatter, *values))


for _ufunc in {value for value in vars(np).values() if isinstance(value, np.ufunc)}:
    if _ufunc.nout == 1 and _ufunc.nin < 3 and not _ufunc.signature:
        _declare_at(_ufunc)


@rule(np.ndarray.fill, name="fill")
def _fill(a: Tensor, value: Any) -> None:
    if np.ndim(value):
        raise InvalidArgumentError(f"fill takes one value, got {brief(value)}")
    assign(target(a, "fill"), ..., value)


def copy_to(x: Tensor, src: Any, casting: Any = "same_kind", where: Any = True) -> None:
    """`np.copyto`, for a `target`."""
    value = operand(src)
    # NumPy judges the cast. Its own result is of no use.
    np.copyto(np.empty(1, dtype_of(x)), sample(value), casting)
    if where is True:
        assign(x, ..., value)
        return
    mask, sizes = strong(where), sizes_of(x)
    if not is_mask(mask):
        raise InvalidArgumentError(f"where= must hold bools, got {brief(where)}")
    value = _assigned(value, x)
    replace(
        x, node("SelectV2", _spread(mask, sizes), _spread(value, sizes) if value.ndim else value, x)
    )


def _cycle(values: Any, x: Tensor) -> tuple[Size, Callable[[Tensor], Value]]:
    """The number of `values`, and what gives their items at some positions, repeated without end.

    NumPy writes nothing if there are none, so the caller must not use the items then.
    """
    given = _assigned(values, x)
    if all(size == 1 for size in dims_of(given)):
        return 1, lambda positions: given.reshape(())
    row = flat(tensor(given))
    count = size_of(row, 0)
    if _may_be_zero(count):
        # A gather needs an item to pick.
        row = node("ConcatV2", [row, flat(x)[:1]], 0)
    return count, lambda positions: node("GatherV2", row, positions % count, 0)


def _may_be_zero(count: Size) -> bool:
    return isinstance(count, Tensor) or count == 0


def _unless_none(at: Tensor, count: Size) -> Tensor:
    """The positions `at`, or none of them if there are no values to write."""
    return at[: size_of(at, 0) * count] if _may_be_zero(count) else at


@rule(np.put)
def _put(a: Any, ind: Any, v: Any, mode: str = "raise") -> None:
    x, at = target(a, "np.put"), flat(tensor(strong(*entries_of((ind,)))))
    count, items = _cycle(v, x)
    row, positions = flat(x), _unless_none(tensor(convert(at, np.int64)), count)
    size = size_of(row, 0)
    if mode == "wrap":
        positions = positions % size
    elif mode == "clip":
        positions = positions.clip(0, size - 1)
    elif mode != "raise":
        raise InvalidArgumentError(f"np.put has no mode {brief(mode)}")
    values = items(count_up(size_of(positions, 0)))
    new = _scattered(row, AdvancedIndex([], {0: positions}, 0), _update, values)
    replace(x, new if row is x else shaped_like(new, x))


def _masked_write(a: Any, mask: Any, values: Any, what: str) -> tuple[Tensor, Tensor]:
    """The target and the mask, in its shape. An array of values must cast safely to it."""
    x = target(a, what)
    if isinstance(values, np.ndarray) or (isinstance(values, Tensor) and not is_scalar(values)):
        np.copyto(np.empty(1, dtype_of(x)), sample(values), "safe")
    return x, reshaped(tensor(convert(strong(mask), bool)), sizes_of(x))


@rule(np.putmask)
def _putmask(a: Any, mask: Any, values: Any) -> None:
    x, chosen = _masked_write(a, mask, values, "np.putmask")
    count, items = _cycle(values, x)
    if _may_be_zero(count):
        chosen = chosen & (count > 0)
    positions = shaped_like(count_up(size_of(flat(x), 0)), x)
    replace(x, node("SelectV2", chosen, items(positions), x))


@rule(np.place)
def _place(arr: Any, mask: Any, vals: Any) -> None:
    x, chosen = _masked_write(arr, mask, vals, "np.place")
    count, items = _cycle(vals, x)
    enough = [~chosen.any() | (count > 0)] if _may_be_zero(count) else []
    with requiring(enough, "np.place needs at least one value"):
        positions = shaped_like(chosen.cumsum() - 1, x)
    replace(x, node("SelectV2", chosen, items(positions), x))


@rule(np.fill_diagonal)
def _fill_diagonal(a: Any, val: Any, wrap: bool = False) -> None:
    x = target(a, "np.fill_diagonal")
    if wrap:
        raise UnimplementedError("np.fill_diagonal does not support wrap=True on tensors")
    if x.ndim < 2:
        raise InvalidArgumentError(f"np.fill_diagonal needs rank 2 or more, got shape {x.shape}")
    first, *others = sizes_of(x)
    equal = [size == first for size in others] if x.ndim > 2 else []
    with requiring(equal, "np.fill_diagonal needs equal sizes at rank 3 or more"):
        shortest: Any = np.minimum(first, others[0])
        at = count_up(shortest)
    count, items = _cycle(val, x)
    at = _unless_none(at, count)
    assign(x, (at,) * x.ndim, items(at))


@rule(np.put_along_axis)
def _put_along_axis(arr: Any, indices: Any, values: Any, axis: Any) -> None:
    x, at = target(arr, "np.put_along_axis"), strong(indices)
    if axis is None:
        raise UnimplementedError("np.put_along_axis does not support axis=None: use np.put")
    if at.ndim != x.ndim or dtype_of(at).kind not in "iu":
        message = f"np.put_along_axis needs integer indices of rank {x.ndim}, got {brief(indices)}"
        raise InvalidArgumentError(message)
    key: list[Value] = [
        count_up(size)[(..., *[None] * (x.ndim - 1 - i))] for i, size in enumerate(sizes_of(x))
    ]
    key[axis_of(x, axis)] = at
    assign(x, tuple(key), values)
