"""Ops that move blocks between the spatial axes and the batch or the channels."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, StringAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.ops.registry import KernelFactory, ShapeFunction
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import Dim, Dims, ShapeLike
from ..common.arrays import zeros
from ..common.checks import as_ints, require_rank
from ..common.shape_cache import cached_by_shape
from ..common.shape_rules import with_rank
from ..common.type_attrs import ANY_DATA, INDEX_32
from . import op
from .common import known_ints, of_rank, product, total
from .pad import Pairs, as_pairs, interior, known_pairs


def _divide_exactly(what: str, size: Dim, parts: Dim) -> Dim:
    if size is None or parts is None:
        return None
    if size % parts:
        raise InvalidArgumentError(f"{what}, {size}, is not a multiple of {parts}")
    return size // parts


def _require_blocks(dims: Dims, block: Sequence[Dim], name: str, pairs: Pairs) -> None:
    if any(size is not None and size < 1 for size in block):
        raise InvalidArgumentError(f"block_shape must be positive, got {block}")
    if len(pairs) != len(block):
        raise InvalidArgumentError(f"{name} {pairs} needs a row for each of block_shape {block}")
    if len(dims) <= len(block):
        raise InvalidArgumentError(f"shape {list(dims)} has too few axes for block_shape {block}")


def _space_to_batch_dims(dims: Dims, block: Sequence[Dim], pairs: Pairs) -> list[Any]:
    _require_blocks(dims, block, "paddings", pairs)
    space = [
        _divide_exactly(f"the padded size of axis {axis}", total((dims[axis], *pair)), size)
        for axis, (size, pair) in enumerate(zip(block, pairs, strict=True), 1)
    ]
    return [product((dims[0], *block)), *space, *dims[len(block) + 1 :]]


def _batch_to_space_dims(dims: Dims, block: Sequence[Dim], pairs: Pairs) -> list[Any]:
    _require_blocks(dims, block, "crops", pairs)
    space: list[Dim] = []
    for axis, (size, pair) in enumerate(zip(block, pairs, strict=True), 1):
        whole, cut = product((dims[axis], size)), total(pair)
        if whole is not None and cut is not None and cut > whole:
            raise InvalidArgumentError(f"crops {pair} exceed the size of axis {axis}, {whole}")
        space.append(None if whole is None or cut is None else whole - cut)
    return [
        _divide_exactly("the batch size", dims[0], product(block)),
        *space,
        *dims[len(block) + 1 :],
    ]


def _block_rule(name: str, result: Any) -> ShapeFunction:
    def rule(context: ShapeContext) -> ShapeLike:
        dims = context.shape(0).dims
        block, pairs = known_ints(context, 1, "block_shape"), known_pairs(context, 2, name)
        if dims is None or block is None:
            return of_rank(context.shape(0).rank)
        return list(result(dims, block, [(None, None)] * len(block) if pairs is None else pairs))

    return rule


def _interleave(first: Sequence[int], second: Sequence[int]) -> list[int]:
    return [entry for pair in zip(first, second, strict=True) for entry in pair]


@op(
    "SpaceToBatchND(input: T, block_shape: Tblock_shape, paddings: Tpaddings) -> output: T",
    attrs={"T": ANY_DATA, "Tblock_shape": INDEX_32, "Tpaddings": INDEX_32},
    shape=_block_rule("paddings", _space_to_batch_dims),
    fresh=True,
)
def space_to_batch(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Pads the axes after the first with zeros, and makes a batch of each position in a block."""

    @cached_by_shape
    def lay_out(dims: tuple[int, ...], block_shape: Array, paddings: Array) -> tuple[Any, ...]:
        block, pairs = as_ints("block_shape", block_shape), as_pairs("paddings", paddings)
        shape, count = _space_to_batch_dims(dims, block, pairs), len(block)
        space, rest = shape[1 : count + 1], shape[count + 1 :]
        padded = (dims[0], *map(operator.mul, space, block), *rest)
        split = (dims[0], *_interleave(space, block), math.prod(rest))
        order = (*range(2, 2 * count + 1, 2), 0, *range(1, 2 * count + 2, 2))
        return padded, interior([(0, 0), *pairs]), split, order, shape

    def kernel(value: Array, block_shape: Array, paddings: Array) -> Array:
        padded, inside, split, order, shape = lay_out(value.shape, block_shape, paddings)
        whole = value
        if padded != value.shape:
            whole = zeros(padded, value.dtype)
            whole[inside] = value
        return whole.reshape(split).transpose(order).copy().reshape(shape)

    return kernel


@op(
    "BatchToSpaceND(input: T, block_shape: Tblock_shape, crops: Tcrops) -> output: T",
    attrs={"T": ANY_DATA, "Tblock_shape": INDEX_32, "Tcrops": INDEX_32},
    shape=_block_rule("crops", _batch_to_space_dims),
    fresh=True,
)
def batch_to_space(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Interleaves batches into blocks, and crops the result. It undoes SpaceToBatchND."""

    @cached_by_shape
    def lay_out(dims: tuple[int, ...], block_shape: Array, crops: Array) -> tuple[Any, ...]:
        block, pairs = as_ints("block_shape", block_shape), as_pairs("crops", crops)
        shape, count = _batch_to_space_dims(dims, block, pairs), len(block)
        space, rest = dims[1 : count + 1], shape[count + 1 :]
        split = (*block, shape[0], *space, math.prod(rest))
        order = (count, *_interleave(range(count + 1, 2 * count + 1), range(count)), -1)
        whole = (shape[0], *map(operator.mul, space, block), *rest)
        return split, order, whole, interior([(0, 0), *pairs])

    def kernel(value: Array, block_shape: Array, crops: Array) -> Array:
        split, order, whole, kept = lay_out(value.shape, block_shape, crops)
        return np.ascontiguousarray(
            value.reshape(split).transpose(order).copy().reshape(whole)[kept]
        )

    return kernel


def _declare_square(
    op_name: str,
    name: str,
    index_type: str,
    result: Callable[[Dims, Sequence[Dim], Pairs], list[Any]],
    general: KernelFactory,
) -> None:
    """Declare the older form of an op, for images and square blocks. `name` is its second input."""

    def shape(context: ShapeContext) -> ShapeLike:
        dims, pairs = with_rank("input", context.shape(0), 4), known_pairs(context, 1, name)
        block = [context.attrs["block_size"]] * 2
        return result(dims, block, [(None, None)] * 2 if pairs is None else pairs)

    @op(
        f"{op_name}(input: T, {name}: {index_type}) -> output: T",
        attrs={"T": ANY_DATA, index_type: INDEX_32, "block_size": IntAttr(minimum=2)},
        shape=shape,
        fresh=True,
        doc=f"As {op_name}ND, for an input of rank 4 and square blocks.",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        move, block = general(attrs, env), np.full(2, attrs["block_size"])

        def kernel(value: Array, pairs: Array) -> Any:
            require_rank("input", value, 4)
            return move(value, block, pairs)

        return kernel


_declare_square("SpaceToBatch", "paddings", "Tpaddings", _space_to_batch_dims, space_to_batch)
_declare_square("BatchToSpace", "crops", "Tidx", _batch_to_space_dims, batch_to_space)

_DEPTH_ATTRS = {
    "T": ANY_DATA,
    "block_size": IntAttr(minimum=2),
    "data_format": StringAttr(default="NHWC", choices=("NHWC", "NCHW")),
}


def _space_to_depth_dims(dims: Dims, attrs: AttrSlice) -> list[Any]:
    block, channels = attrs["block_size"], attrs["data_format"].index("C")
    result = list(dims)
    for axis in (1, 2, 3):
        if axis == channels:
            result[axis] = product((dims[axis], block, block))
        else:
            result[axis] = _divide_exactly(f"the size of axis {axis}", dims[axis], block)
    return result


def _depth_to_space_dims(dims: Dims, attrs: AttrSlice) -> list[Any]:
    block, channels = attrs["block_size"], attrs["data_format"].index("C")
    result = [dims[0], *(product((size, block)) for size in dims[1:])]
    result[channels] = _divide_exactly("the number of channels", dims[channels], block * block)
    return result


@op(
    "SpaceToDepth(input: T) -> output: T",
    attrs=_DEPTH_ATTRS,
    shape=lambda context: _space_to_depth_dims(
        with_rank("input", context.shape(0), 4), context.attrs
    ),
    fresh=True,
)
def space_to_depth(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Moves each square block of an image's pixels into the channels of one pixel."""
    block, channels_last = attrs.get_int("block_size"), attrs["data_format"] == "NHWC"

    def kernel(value: Array) -> Array:
        require_rank("input", value, 4)
        shape = _space_to_depth_dims(value.shape, attrs)
        if channels_last:
            split = value.reshape(shape[0], shape[1], block, shape[2], block * value.shape[3])
            return split.swapaxes(2, 3).copy().reshape(shape)
        split = value.reshape(*value.shape[:2], shape[2], block, shape[3], block)
        return split.transpose(0, 3, 5, 1, 2, 4).copy().reshape(shape)

    return kernel


@op(
    "DepthToSpace(input: T) -> output: T",
    attrs=_DEPTH_ATTRS,
    shape=lambda context: _depth_to_space_dims(
        with_rank("input", context.shape(0), 4), context.attrs
    ),
    fresh=True,
)
def depth_to_space(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Spreads each pixel's channels over a square block of pixels. It undoes SpaceToDepth."""
    block, channels_last = attrs.get_int("block_size"), attrs["data_format"] == "NHWC"

    def kernel(value: Array) -> Array:
        require_rank("input", value, 4)
        shape = _depth_to_space_dims(value.shape, attrs)
        if channels_last:
            split = value.reshape(*value.shape[:3], block, block * shape[3])
            return split.swapaxes(2, 3).copy().reshape(shape)
        split = value.reshape(shape[0], block, block, shape[1], *value.shape[2:])
        return split.transpose(0, 3, 4, 1, 5, 2).copy().reshape(shape)

    return kernel
