"""Functions that join, split, repeat, reorder and pad tensors along their axes."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import Array
from ..building.tensor import Tensor
from ..eager.dispatch import apply
from ..tracing.assertions import requiring
from .equivalents import noting
from .indexing import count_up
from .operands import (
    Size,
    Value,
    along,
    as_size,
    as_sizes,
    axes_of,
    axis_of,
    convert,
    copied,
    dims_of,
    dtype_of,
    flat,
    node,
    numpy_dtype,
    promoted,
    reshaped,
    shaped_like,
    size_of,
    sizes_of,
    sliced,
    strong,
    tensor,
    vector,
)
from .registry import rule
from .shapes import at_least, at_least_3d


def _to_common_dtype(arrays: Iterable[Any], dtype: Any) -> list[Tensor]:
    values = [strong(value) for value in arrays]
    if dtype is not None:
        dtype = numpy_dtype(dtype)
        for value in values:
            if not np.can_cast(dtype_of(value), dtype, "same_kind"):
                raise InvalidArgumentError(f"cannot join {dtype_of(value)} values as {dtype}")
    return promoted(values, dtype)


@rule(np.concatenate)
def concatenate(arrays: Any, axis: Any = 0, out: None = None, *, dtype: Any = None) -> Tensor:
    parts = _to_common_dtype(arrays, dtype)
    if axis is None:
        parts, axis = [flat(part) for part in parts], 0
    if parts[0].shape.rank is not None:
        axis = axis_of(parts[0], axis)
    return node("ConcatV2", parts, axis) if len(parts) > 1 else copied(parts[0])


@rule(np.stack)
def _stack(arrays: Any, axis: int = 0, out: None = None, *, dtype: Any = None) -> Tensor:
    return node("Pack", _to_common_dtype(arrays, dtype), axis=axis)


@rule(np.hstack)
def _hstack(tup: Any, *, dtype: Any = None) -> Tensor:
    parts = [at_least(1, part) for part in tup]
    return concatenate(parts, int(parts[0].ndim > 1), dtype=dtype)


@rule(np.vstack)
def _vstack(tup: Any, *, dtype: Any = None) -> Tensor:
    return concatenate([at_least(2, part) for part in tup], dtype=dtype)


@rule(np.dstack)
def _dstack(tup: Any) -> Tensor:
    return concatenate(map(at_least_3d, tup), 2)


@rule(np.column_stack)
def _column_stack(tup: Any) -> Tensor:
    parts = map(tensor, tup)
    return concatenate([x if x.ndim > 1 else reshaped(x, [-1, 1]) for x in parts], 1)


@rule(np.append)
def _append(arr: Any, values: Any, axis: Any = None) -> Tensor:
    return concatenate([arr, values], axis)


@rule(np.array_split)
def _array_split(ary: Any, indices_or_sections: Any, axis: int = 0) -> list[Tensor]:
    x = tensor(ary)
    axis = axis_of(x, axis)
    if isinstance(indices_or_sections, (list, tuple)) or np.ndim(indices_or_sections):
        cuts = as_sizes(indices_or_sections)
    else:
        count = _sections(indices_or_sections)
        each, extra = divmod(size_of(x, axis), count)
        cuts = [as_size(each * i + np.minimum(extra, i)) for i in range(1, count)]
    return [sliced(x, axis, slice(start, stop)) for start, stop in pairwise([0, *cuts, None])]


def _sections(count: Any) -> int:
    if int(count) < 1:
        raise InvalidArgumentError(f"the number of sections must be positive, got {count}")
    return int(count)


@rule(np.split)
def _split(ary: Any, indices_or_sections: Any, axis: int = 0) -> list[Tensor]:
    if isinstance(indices_or_sections, (list, tuple)) or np.ndim(indices_or_sections):
        return _array_split(ary, indices_or_sections, axis)
    return list(apply("Split", axis, ary, num_split=_sections(indices_or_sections)))


def _declare_split(function: Any, axis: int, least_rank: int) -> None:
    @rule(function)
    def _split_axis(ary: Tensor, indices_or_sections: Any) -> list[Tensor]:
        if ary.ndim < least_rank:
            raise InvalidArgumentError(f"np.{function.__name__} needs rank {least_rank} or more")
        return _split(ary, indices_or_sections, min(axis, ary.ndim - 1))


_declare_split(np.vsplit, 0, 2)
_declare_split(np.hsplit, 1, 1)
_declare_split(np.dsplit, 2, 3)


@rule(np.unstack)
def _unstack(x: Tensor, *, axis: int = 0) -> tuple[Tensor, ...]:
    count = dims_of(x)[axis_of(x, axis)]
    if count is None:
        raise UnimplementedError(f"np.unstack needs a known size, but the shape is {x.shape}")
    return tuple(apply("Unpack", x, num=count, axis=axis))


@rule(np.tile)
def _tile(A: Any, reps: Any) -> Tensor:
    counts = as_sizes(reps)
    x = at_least(len(counts), A)
    return node("Tile", x, vector([1] * (x.ndim - len(counts)) + counts))


@rule(np.repeat)
def _repeat(a: Any, repeats: Any, axis: Any = None) -> Tensor:
    x, axis = along(tensor(a), axis)
    counts = strong(repeats)
    if dtype_of(counts).kind not in "biu" or counts.ndim > 1:
        raise InvalidArgumentError(f"np.repeat takes an integer or a vector, not {brief(repeats)}")
    sizes, counts = sizes_of(x), convert(counts, np.int64)
    if not counts.ndim:
        count = as_size(counts)
        multiples = [count if i == axis + 1 else 1 for i in range(x.ndim + 1)]
        sizes[axis] *= count
        return reshaped(node("Tile", node("ExpandDims", x, axis + 1), vector(multiples)), sizes)
    return noting(_repeat_each, np.repeat)(x, counts, axis)


def _repeat_each(x: Tensor, counts: Value, axis: int) -> Tensor:
    counts = node("BroadcastTo", counts, vector([size_of(x, axis)]))
    with requiring([(counts >= 0).all()], "np.repeat takes no negative count"):
        ends = counts.cumsum()
    # The source of each position is the number of runs that have ended by then.
    ended = node("DenseBincount", ends, counts.sum(), np.zeros(0, np.int64))
    return node("GatherV2", x, ended.cumsum(), axis)


@rule(np.flip)
def _flip(m: Tensor, axis: Any = None) -> Tensor:
    return node("ReverseV2", m, np.array(axes_of(m, axis), np.int32))


@rule(np.flipud)
def _flipud(m: Tensor) -> Tensor:
    return _flip(m, 0)


@rule(np.fliplr)
def _fliplr(m: Tensor) -> Tensor:
    return _flip(m, 1)


@rule(np.roll)
def _roll(a: Tensor, shift: Any, axis: Any = None) -> Tensor:
    if axis is None:
        return shaped_like(_roll(flat(a), shift, 0), a)
    shifts, axes = as_sizes(shift), [axis_of(a, number) for number in np.ravel(axis)]
    [count] = np.broadcast_shapes(len(shifts), len(axes))
    shifts, axes = (shifts * count)[:count], (axes * count)[:count]
    return node("Roll", a, vector(shifts), vector(axes))


def _declare_shift(function: Any, sign: int) -> None:
    @rule(function, name=f"np.fft.{function.__name__}")
    def _shift(x: Tensor, axes: Any = None) -> Tensor:
        chosen = range(x.ndim) if axes is None else np.ravel(axes)
        return _roll(x, [sign * (size_of(x, axis) // 2) for axis in chosen], chosen)


_declare_shift(np.fft.fftshift, 1)
_declare_shift(np.fft.ifftshift, -1)


@rule(np.diff)
def _diff(a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Tensor:
    x = tensor(a)
    if n < 0:
        raise InvalidArgumentError(f"np.diff takes no negative order, got {n}")
    axis = axis_of(x, axis)
    if n and (prepend is not None or append is not None):
        edge = vector([1 if i == axis else size for i, size in enumerate(sizes_of(x))])
        parts = [strong(part) for part in (prepend, x, append) if part is not None]
        x = concatenate([p if p.ndim else node("BroadcastTo", p, edge) for p in parts], axis)
    for _ in range(n):
        later, earlier = sliced(x, axis, slice(1, None)), sliced(x, axis, slice(-1))
        x = later != earlier if x.dtype.kind == "b" else later - earlier
    return x


@rule(np.pad)
def _pad(
    array: Tensor, pad_width: Any, mode: Any = "constant", *, constant_values: Any = 0
) -> Tensor:
    widths = np.broadcast_to(np.asarray(pad_width), (array.ndim, 2))
    if widths.dtype.kind != "i" or (widths < 0).any():
        raise InvalidArgumentError(f"np.pad takes widths of 0 or more, got {brief(pad_width)}")
    if mode == "constant":
        return _pad_with(array, widths, strong(constant_values))
    if mode not in ("edge", "wrap", "reflect", "symmetric"):
        raise UnimplementedError(f"np.pad does not support mode={brief(mode)} on tensors")
    if mirror := _mirror_mode(array, widths, mode):
        return node("MirrorPad", array, widths, mode=mirror)
    result = copied(array)
    for axis, (before, after) in enumerate(widths.tolist()):
        if before or after:
            size = size_of(array, axis)
            with requiring([size > 0], f"np.pad cannot extend an empty axis with {mode=}"):
                positions = count_up(size + before + after) - before
            result = node("GatherV2", result, _source_positions(positions, size, mode), axis)
    return result


def _mirror_mode(x: Tensor, widths: Array, mode: str) -> str | None:
    """The mode of MirrorPad that gives this padding, if any. It is faster than a gather."""
    if not 0 < x.ndim <= 5:
        return None
    if mode == "edge" and widths.max() <= 1:
        mode = "symmetric"
    # The op reflects once at most.
    room = np.array([size or 0 for size in dims_of(x)]) - (mode == "reflect")
    fits = mode in ("reflect", "symmetric") and (widths.max(1) <= room).all()
    return mode.upper() if fits else None


def _pad_with(x: Tensor, widths: Array, values: Value) -> Tensor:
    if x.dtype.kind == "O":
        raise UnimplementedError("np.pad does not support constants for strings")
    values = convert(values, dtype_of(x))
    if not values.ndim:
        return node("PadV2", x, widths, values)
    values = np.broadcast_to(values, widths.shape)
    # A corner has the value of the later axis.
    for side in np.ndindex(widths.shape):
        alone = np.zeros_like(widths)
        alone[side] = widths[side]
        x = node("PadV2", x, alone, values[side])
    return x


def _source_positions(positions: Tensor, size: Size, mode: str) -> Tensor:
    """Map positions beyond the ends of an axis to those that a padding mode copies them from."""
    if mode == "edge":
        return positions.clip(0, size - 1)
    if mode == "wrap":
        return positions % size
    period, mirror = (2 * size, 2 * size - 1) if mode == "symmetric" else (2 * size - 2,) * 2
    phase = positions % period
    return node("Minimum", phase, mirror - phase)
