"""Slice and StridedSlice, which give views."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...graphs.ops.attr_specs import IntAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, Array, int16
from ...graphs.types.shapes import UNKNOWN, Dim, Dims, ShapeLike
from ..common.checks import as_ints
from ..common.packing import MOVES, moving_refs
from ..common.type_attrs import ANY_DATA, ANY_INDEX
from . import op
from .common import constant_ints, known_ints, of_rank, propagate_known, require_one_per_axis

_MASKS = ("begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask")


def _slice_dims(dims: Sequence[Dim], begin: Sequence[Dim], size: Sequence[Dim]) -> list[Dim]:
    """The shape of a Slice."""
    require_one_per_axis("begin", begin, dims)
    require_one_per_axis("size", size, dims)
    result = []
    for whole, start, length in zip(dims, begin, size, strict=True):
        end = (start or 0) + max(length or 0, 0)
        if (start or 0) < 0 or (length or 0) < -1 or (whole is not None and end > whole):
            message = f"begin {begin} and size {size} do not lie within shape {list(dims)}"
            raise InvalidArgumentError(message)
        rest = None if whole is None or start is None else whole - start
        result.append(rest if length == -1 else length)
    return result


def _slice_key(begin: Sequence[int], size: Sequence[int]) -> tuple[Any, ...]:
    pairs = zip(begin, size, strict=True)
    return (*[slice(start, None if n == -1 else start + n) for start, n in pairs], ...)


def _slice_shape(context: ShapeContext) -> ShapeLike:
    given = context.shape(0).dims, known_ints(context, 1, "begin"), known_ints(context, 2, "size")
    rank = next((len(entries) for entries in given if entries is not None), None)
    if rank is None:
        return UNKNOWN
    return _slice_dims(*([None] * rank if entries is None else entries for entries in given))


@op(
    "Slice(input: T, begin: Index, size: Index) -> output: T",
    attrs={"T": ANY_DATA, "Index": ANY_INDEX},
    shape=_slice_shape,
    known=propagate_known("Slice"),
)
def slice_(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The block that starts at `begin` and has shape `size`. A size of -1 reaches to the end."""

    def kernel(value: Array, begin: Array, size: Array) -> Any:
        starts, lengths = as_ints("begin", begin), as_ints("size", size)
        _slice_dims(value.shape, starts, lengths)
        return value[_slice_key(starts, lengths)]

    dims = env.shape(0).dims
    starts, lengths = constant_ints(env, 1, "begin"), constant_ints(env, 2, "size")
    if dims is None or starts is None or lengths is None:
        return kernel
    _slice_dims(dims, starts, lengths)
    key = _slice_key(starts, lengths)
    ends = [start + max(length, 0) for start, length in zip(starts, lengths, strict=True)]
    dynamic_ends = [(axis, end) for axis, end in enumerate(ends) if end and dims[axis] is None]

    def specialized(value: Array, begin: Array, size: Array) -> Any:
        for axis, end in dynamic_ends:
            if value.shape[axis] < end:
                return kernel(value, begin, size)
        return value[key]

    return specialized


class _Unknown:
    """An entry of begin, end or strides whose value is not known before a run."""


def _strided_key(masks: Sequence[int], *vectors: Sequence[Any]) -> tuple[Any, ...]:
    """The NumPy index for a StridedSlice. It has one ellipsis, so it gives no scalar."""
    open_begin, open_end, ellipsis, new_axis, shrink = masks
    begin, end, strides = vectors
    if not len(begin) == len(end) == len(strides):
        lengths = f"{len(begin)}, {len(end)} and {len(strides)}"
        raise InvalidArgumentError(f"begin, end and strides must have one length, got {lengths}")
    if ellipsis & (ellipsis - 1):
        raise InvalidArgumentError(f"ellipsis_mask {ellipsis} marks more than one ellipsis")
    key: list[Any] = []
    bit = 1
    for start, stop, step in zip(begin, end, strides, strict=True):
        if ellipsis & bit:
            key.append(...)
        elif new_axis & bit:
            key.append(None)
        elif step == 0:
            raise InvalidArgumentError(f"strides[{len(key)}] cannot be 0")
        elif not shrink & bit:
            start = None if open_begin & bit else start
            key.append(slice(start, None if open_end & bit else stop, step))
        elif step is not _Unknown and step < 0:
            raise InvalidArgumentError(f"strides[{len(key)}] is {step} on an axis that is dropped")
        else:
            key.append(start)
        bit <<= 1
    return tuple(key) if ellipsis & (bit - 1) else (*key, ...)


def _index_dims(dims: Dims, key: Sequence[Any]) -> list[Dim]:
    """The shape of `array[key]`, for an array of shape `dims`."""
    used = sum(entry is not None and entry is not ... for entry in key)
    if used > len(dims):
        raise InvalidArgumentError(f"{used} indices are too many for shape {list(dims)}")
    result: list[Dim] = []
    axis = 0
    for entry in key:
        if entry is None:
            result.append(1)
        elif entry is ...:
            result += dims[axis : axis + len(dims) - used]
            axis += len(dims) - used
        else:
            size = dims[axis]
            if isinstance(entry, slice):
                unknown = _Unknown in (entry.start, entry.stop, entry.step)
                result.append(None if size is None or unknown else len(range(size)[entry]))
            elif size is not None and entry is not _Unknown and not -size <= entry < size:
                message = f"index {entry} is out of range for axis {axis} of shape {list(dims)}"
                raise InvalidArgumentError(message)
            axis += 1
    return result


def _strided_shape(context: ShapeContext) -> ShapeLike:
    names = enumerate(("begin", "end", "strides"), 1)
    given = [known_ints(context, index, name) for index, name in names]
    length = next((len(entries) for entries in given if entries is not None), None)
    masks, dims = [context.attrs[name] for name in _MASKS], context.shape(0).dims
    if dims is None:
        return UNKNOWN
    if length is None:
        return UNKNOWN if any(masks[-2:]) else of_rank(len(dims))
    vectors = [
        [_Unknown if entry is None else entry for entry in entries]
        if entries is not None
        else [_Unknown] * length
        for entries in given
    ]
    return _index_dims(dims, _strided_key(masks, *vectors))


@op(
    "StridedSlice(input: T, begin: Index, end: Index, strides: Index) -> output: T",
    attrs={
        "T": ANY_DATA,
        "Index": TypeAttr(INDEX | {int16}),
        **dict.fromkeys(_MASKS, IntAttr(default=0)),
    },
    shape=_strided_shape,
    known=propagate_known("StridedSlice"),
    **MOVES,
)
@moving_refs
def strided_slice(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The input indexed as in NumPy, where entry `i` is `begin[i]:end[i]:strides[i]`.

    Bit `i` of a mask changes that entry: `begin_mask` and `end_mask` leave out a bound,
    `ellipsis_mask` makes it `...`, `new_axis_mask` makes it `None`, and `shrink_axis_mask` makes
    it the single index `begin[i]`.
    """
    masks = [attrs.get_int(name) for name in _MASKS]

    def key_for(begin: Array, end: Array, strides: Array) -> tuple[Any, ...]:
        return _strided_key(
            masks, as_ints("begin", begin), as_ints("end", end), as_ints("strides", strides)
        )

    def kernel(value: Array, begin: Array, end: Array, strides: Array) -> Any:
        key = key_for(begin, end, strides)
        try:
            return value[key]
        except IndexError:
            _index_dims(value.shape, key)
            raise

    constants = [value for index in (1, 2, 3) if (value := env.constant(index)) is not None]
    if len(constants) < 3:
        return kernel
    fixed = key_for(*constants)

    def specialized(value: Array, begin: Array, end: Array, strides: Array) -> Any:
        try:
            return value[fixed]
        except IndexError:
            return kernel(value, begin, end, strides)

    return specialized
