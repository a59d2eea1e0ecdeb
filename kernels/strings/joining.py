"""Ops that join strings: place by place, along axes, by segment and into n-grams."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial, reduce
from typing import cast

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, ListAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, Array, int32, int64
from ...graphs.types.shapes import MAX_RANK, SCALAR, UNKNOWN, Dims, TensorShape
from ..common.arrays import as_splits_type
from ..common.checks import as_int, checked_axis, require_in_range, require_rank
from ..common.shape_rules import with_rank
from . import _joins, op

# The padding alone takes memory in proportion to its square, for each row.
_MAX_PADDING = 4096


def _join_shape(context: ShapeContext) -> TensorShape:
    shaped = [shape for shape in context.shapes if shape.rank]
    if shaped:
        return reduce(TensorShape.merge_with, shaped)
    return UNKNOWN if UNKNOWN in context.shapes else SCALAR


@op(
    "StringJoin(inputs: N * string) -> output: string",
    attrs={"N": IntAttr(minimum=0), "separator": StringAttr("")},
    shape=_join_shape,
    fresh=True,
)
def string_join(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Join tensors of one shape, place by place. A scalar is used in every place."""
    if not attrs["N"]:
        return lambda: np.array(b"", dtype=object)
    return partial(_joins.join, attrs.get_bytes("separator"))


def _distinct_axes(indices: Array, rank: int) -> list[int]:
    if indices.size > MAX_RANK:
        raise InvalidArgumentError(f"reduction_indices has {indices.size:,} axes, for rank {rank}")
    axes = [checked_axis(axis, rank, "reduction index") for axis in indices.ravel().tolist()]
    if len(set(axes)) < len(axes):
        raise InvalidArgumentError(f"reduction_indices has an axis twice: {axes}")
    return axes


def _reduced(dims: Sequence[int | None], axes: list[int], keep_dims: bool) -> Dims:
    return tuple([1 if i in axes else n for i, n in enumerate(dims) if keep_dims or i not in axes])


def _reduce_join_shape(context: ShapeContext) -> TensorShape:
    dims, indices, keep_dims = context.shape(0).dims, context.value(1), context.attrs["keep_dims"]
    if dims is None:
        return UNKNOWN
    if indices is None:
        return TensorShape([None] * len(dims)) if keep_dims else UNKNOWN
    return TensorShape(_reduced(dims, _distinct_axes(indices, len(dims)), keep_dims))


@op(
    "ReduceJoin(inputs: string, reduction_indices: int32) -> output: string",
    attrs={"keep_dims": BoolAttr(False), "separator": StringAttr("")},
    shape=_reduce_join_shape,
    fresh=True,
)
def reduce_join(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Join strings along some axes, one after another in the order in which they are given."""
    separator, keep_dims = attrs.get_bytes("separator"), attrs["keep_dims"]

    def kernel(strings: Array, indices: Array) -> Array:
        axes = _distinct_axes(indices, strings.ndim)
        kept = [axis for axis in range(strings.ndim) if axis not in axes]
        rows = math.prod([strings.shape[axis] for axis in kept])
        splits = np.arange(rows + 1) * (strings.size // max(rows, 1))
        joined = _joins.join_rows(separator, False, strings.transpose(kept + axes[::-1]), splits)
        return joined.reshape(cast("tuple[int, ...]", _reduced(strings.shape, axes, keep_dims)))

    return kernel


def _segment_join_shape(context: ShapeContext) -> TensorShape:
    with_rank("num_segments", context.shape(2), 0)
    dims, id_rank, count = context.shape(0).dims, context.shape(1).rank, context.value(2)
    if dims is None or id_rank is None:
        return UNKNOWN
    return TensorShape([None if count is None else _segment_count(count), *dims[id_rank:]])


def _segment_count(num_segments: Array) -> int:
    count = as_int("num_segments", num_segments)
    if count < 0:
        raise InvalidArgumentError(f"num_segments must not be negative, got {count}")
    return count


@op(
    "UnsortedSegmentJoin(inputs: string, segment_ids: Tindices, num_segments: Tnumsegments)"
    " -> output: string",
    attrs={
        "separator": StringAttr(""),
        "Tindices": TypeAttr(INDEX),
        "Tnumsegments": TypeAttr(INDEX, int32),
    },
    shape=_segment_join_shape,
    fresh=True,
)
def unsorted_segment_join(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Join, in their order, the strings that have the same segment id.

    As in TensorFlow, empty strings at the start of a segment get no separator.
    """
    separator = attrs.get_bytes("separator")

    def kernel(strings: Array, ids: Array, num_segments: Array) -> Array:
        count, inner = _segment_count(num_segments), strings.shape[ids.ndim :]
        if strings.shape[: ids.ndim] != ids.shape:
            shapes = f"{list(strings.shape)} does not start with {list(ids.shape)}"
            raise InvalidArgumentError(f"inputs must have a slice for each segment id: {shapes}")
        require_in_range("segment_ids", ids, count)
        width = math.prod(inner)
        splits = np.zeros(count * width + 1, np.int64)
        places = ids.ravel().astype(np.int64, copy=False)
        if width != 1:
            places = (places[:, None] * width + np.arange(width)).ravel()
        np.cumsum(np.bincount(places, minlength=count * width), out=splits[1:])
        if (places[1:] < places[:-1]).any():
            strings = strings.take(places.argsort(kind="stable"))
        return _joins.join_rows(separator, True, strings, splits).reshape(count, *inner)

    return kernel


def _ngrams_shape(context: ShapeContext) -> list[Dims]:
    with_rank("data", context.shape(0), 1)
    return [(None,), with_rank("data_splits", context.shape(1), 1)]


@op(
    "StringNGrams(data: string, data_splits: Tsplits) -> ngrams: string, ngrams_splits: Tsplits",
    attrs={
        "separator": StringAttr(),
        "ngram_widths": ListAttr(IntAttr(minimum=1)),
        "left_pad": StringAttr(),
        "right_pad": StringAttr(),
        "pad_width": IntAttr(),
        "preserve_short_sequences": BoolAttr(),
        "Tsplits": TypeAttr(INDEX, int64),
    },
    shape=_ngrams_shape,
    fresh=True,
)
def string_ngrams(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The n-grams of each row of a ragged matrix of words: all of one width, then of the next.

    Each row is padded on both sides by `pad_width`, but by less than an n-gram; -1 means as much
    as that allows. With `preserve_short_sequences`, a row too short for any n-gram is joined whole.
    """
    widths, pad_width = attrs["ngram_widths"], attrs["pad_width"]
    pads = [width - 1 if pad_width < 0 else min(pad_width, width - 1) for width in widths]
    short_pad = -1
    # A row that is padded by a whole n-gram less one word is never too short.
    if attrs["preserve_short_sequences"] and all(pad == pad_width for pad in pads):
        if pad_width < 0:
            raise InvalidArgumentError("with no ngram_widths, pad_width must not be negative")
        short_pad = pad_width
    if (padding := max([short_pad, *pads])) > _MAX_PADDING:
        raise InvalidArgumentError(f"the padding must be at most {_MAX_PADDING}, got {padding}")
    texts = [attrs.get_bytes(name) for name in ("separator", "left_pad", "right_pad")]

    def kernel(words: Array, splits: Array) -> tuple[Array, Array]:
        require_rank("data", words, 1)
        require_rank("data_splits", splits, 1)
        # With no words at all, TensorFlow does not even join the padding.
        if not splits.size or not (words.size or splits.any()):
            return np.empty(0, object), np.zeros_like(splits)
        separator, left, right = texts
        ngrams, ends = _joins.ngrams(separator, left, right, widths, pads, short_pad, words, splits)
        return ngrams, as_splits_type(ends, attrs["Tsplits"])

    return kernel
