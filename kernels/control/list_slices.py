"""The ops that move many elements at once between a tensor list and a tensor."""

from __future__ import annotations

from itertools import accumulate, pairwise

import numpy as np

from ...graphs.ops.attr_specs import ShapeAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief
from ...graphs.types.conversion import frozen
from ...graphs.types.dtypes import INDEX, Array
from ...graphs.types.shapes import UNKNOWN, TensorShape
from ..common.arrays import zeros
from ..common.checks import as_int, as_ints, require_in_range, require_min_rank, require_rank
from ..common.shape_rules import scalar_shape
from . import op
from .list_checks import (
    ELEMENT,
    MAX_LENGTH,
    common_shape,
    known_element_shape,
    mixed_shapes_error,
    require_fit,
    shape_reader,
    unbox,
)
from .tensor_list import TensorList

_WITH_SHAPE = {"element_dtype": ELEMENT, "shape_type": TypeAttr(INDEX)}


def _gather_shape(context: ShapeContext) -> TensorShape:
    element = known_element_shape(context, 2)
    return TensorShape((context.shape(1).num_elements(), *element)) if element else UNKNOWN


@op(
    "TensorListGather(input_handle: variant, indices: int32, element_shape: int32)"
    " -> values: element_dtype",
    attrs={"element_dtype": ELEMENT},
    shape=_gather_shape,
    fresh=True,
)
def gather(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The elements at `indices`, which must have one shape, as the rows of a tensor."""
    dtype, read_shape = attrs.get_type("element_dtype"), shape_reader(env, 2)

    def kernel(handle: Array, indices: Array, element_shape: Array) -> Array:
        items, indices = unbox(handle, dtype), indices.reshape(-1)
        require_in_range("indices", indices, items.length)
        shape, rows = read_shape(element_shape), items.rows
        if rows is not None and items.root is None and len(rows) == items.length and indices.size:
            require_fit("each element", rows.shape[1:], shape)
            return rows[indices]
        found = list(map(items.get, indices.tolist()))
        first = next((item for item in found if item is not None), None)
        sizes = common_shape(items, shape) if first is None else first.shape
        require_fit("each element", sizes, shape)
        result = zeros((len(found), *sizes), dtype.dtype)
        for position, item in enumerate(found):
            if item is not None:
                if item.shape != sizes:
                    raise mixed_shapes_error(item.shape, sizes)
                result[position, ...] = item
        return result

    return kernel


def _scattered(items: TensorList, tensor: Array, indices: Array, limit: int) -> Array:
    require_min_rank("tensor", tensor, 1)
    require_rank("indices", indices, 1)
    if len(indices) != len(tensor):
        raise InvalidArgumentError(f"tensor has {len(tensor)} rows for {len(indices)} indices")
    require_in_range("indices", indices, MAX_LENGTH if limit < 0 else limit)
    require_fit("each row", tensor.shape[1:], items.element_shape)
    rows = frozen(tensor)
    # A loop's input is unstacked in this way, so it must not cost a step for each row.
    if items.root is None and items.rows is None and (indices == np.arange(len(rows))).all():
        length = max(items.length, len(rows))
        items = TensorList(items.dtype, items.element_shape, length, rows, limit=items.limit)
    else:
        for row, index in enumerate(indices.tolist()):
            items = items.with_item(index, rows[row, ...])
    return items.to_tensor()


@op(
    "TensorListScatterIntoExistingList(input_handle: variant, tensor: element_dtype,"
    " indices: int32) -> output_handle: variant",
    attrs={"element_dtype": ELEMENT},
    shape=scalar_shape,
    fresh=True,
)
def scatter_into(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A list like the given one, with the rows of `tensor` at `indices`. It grows if it has to."""
    dtype = attrs.get_type("element_dtype")

    def kernel(handle: Array, tensor: Array, indices: Array) -> Array:
        items = unbox(handle, dtype)
        return _scattered(items, tensor, indices, items.limit)

    return kernel


@op(
    "TensorListScatterV2(tensor: element_dtype, indices: int32, element_shape: shape_type,"
    " num_elements: int32) -> output_handle: variant",
    attrs=_WITH_SHAPE,
    shape=scalar_shape,
    fresh=True,
)
def scatter_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A list of `num_elements` with the rows of `tensor` at `indices`; for -1, the shortest."""
    dtype, read_shape = attrs.get_type("element_dtype"), shape_reader(env, 2)

    def kernel(tensor: Array, indices: Array, element_shape: Array, num_elements: Array) -> Array:
        length = as_int("num_elements", num_elements)
        if length < -1:
            raise InvalidArgumentError(f"num_elements must be -1 or more, got {length}")
        items = TensorList(dtype, read_shape(element_shape), max(length, 0))
        return _scattered(items, tensor, indices, length)

    return kernel


@op(
    "TensorListScatter(tensor: element_dtype, indices: int32, element_shape: shape_type)"
    " -> output_handle: variant",
    attrs=_WITH_SHAPE,
    shape=scalar_shape,
    fresh=True,
)
def scatter(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The shortest list that has the rows of `tensor` at `indices`."""
    kernel, shortest = scatter_v2(attrs, env), np.array(-1, np.int32)
    return lambda tensor, indices, element_shape: kernel(tensor, indices, element_shape, shortest)


def _any_length(shape: TensorShape) -> TensorShape:
    """An element shape with its first size left open."""
    if shape.dims == ():
        raise InvalidArgumentError("the elements must be at least vectors, not scalars")
    return TensorShape((None, *shape[1:])) if shape else UNKNOWN


@op(
    "TensorListSplit(tensor: element_dtype, element_shape: shape_type, lengths: int64)"
    " -> output_handle: variant",
    attrs=_WITH_SHAPE,
    shape=scalar_shape,
    fresh=True,
)
def split(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A list whose element `i` has the next `lengths[i]` rows of `tensor`."""
    dtype, read_shape = attrs.get_type("element_dtype"), shape_reader(env, 1)

    def kernel(tensor: Array, element_shape: Array, lengths: Array) -> Array:
        require_min_rank("tensor", tensor, 1)
        shape, sizes = read_shape(element_shape), as_ints("lengths", lengths)
        require_fit("tensor", tensor.shape, _any_length(shape))
        if min(sizes, default=0) < 0 or sum(sizes) != len(tensor):
            message = f"lengths must not be negative, and must add up to the {len(tensor)} rows"
            raise InvalidArgumentError(f"{message} of tensor; got {brief(sizes)}")
        items, rows = TensorList(dtype, shape, len(sizes)), frozen(tensor)
        for index, (start, end) in enumerate(pairwise(accumulate(sizes, initial=0))):
            items = items.with_item(index, rows[start:end])
        return items.to_tensor()

    return kernel


def _concatenated(
    items: TensorList, stated: TensorShape, leading: list[int]
) -> tuple[Array, Array]:
    """`leading` has the lengths of the elements that are not set."""
    shape = _any_length(stated).merge_with(_any_length(items.element_shape))
    found = dict(items.set_items())
    for item in found.values():
        require_min_rank("each element", item, 1)
        require_fit("an element", item.shape, shape)
        if not shape or None in shape[1:]:
            shape = TensorShape((None, *item.shape[1:]))
    if not shape or None in shape[1:]:
        raise InvalidArgumentError(
            f"no element is set, and the element shape {shape} is not complete"
        )
    # As in TensorFlow, elements of one length tell that of the others.
    known = {s[0] for s in (items.element_shape, stated) if s and s[0] is not None}
    known = known or {len(item) for item in found.values()}
    lengths = np.full(items.length, known.pop() if len(known) == 1 else -1, np.int64)
    lengths[: len(leading)] = leading[: items.length]
    lengths[list(found)] = [len(item) for item in found.values()]
    if (lengths < 0).any():
        index = int((lengths < 0).argmax())
        raise InvalidArgumentError(f"element {index} is not set, and its length is not known")
    starts = list(accumulate(lengths.tolist(), initial=0))
    result = zeros((starts[-1], *[size or 0 for size in shape[1:]]), items.dtype.dtype)
    for index, item in found.items():
        result[starts[index] : starts[index + 1]] = item
    return result, lengths


def _concat_shapes(element: TensorShape) -> list[TensorShape]:
    return [_any_length(element), TensorShape([None])]


@op(
    "TensorListConcat(input_handle: variant) -> tensor: element_dtype, lengths: int64",
    attrs={"element_dtype": ELEMENT, "element_shape": ShapeAttr(default=None)},
    shape=lambda context: _concat_shapes(context.attrs["element_shape"]),
    fresh=True,
)
def concat(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The elements joined along their first axis, and the length of each."""
    dtype, shape = attrs.get_type("element_dtype"), attrs.get_shape("element_shape")
    return lambda handle: _concatenated(unbox(handle, dtype), shape, [])


@op(
    "TensorListConcatV2(input_handle: variant, element_shape: shape_type, leading_dims: int64)"
    " -> tensor: element_dtype, lengths: int64",
    attrs=_WITH_SHAPE,
    shape=lambda context: _concat_shapes(known_element_shape(context, 1)),
    fresh=True,
)
def concat_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As `TensorListConcat`. `leading_dims` may give the lengths of elements that are not set."""
    dtype, read_shape = attrs.get_type("element_dtype"), shape_reader(env, 1)

    def kernel(handle: Array, element_shape: Array, leading_dims: Array) -> tuple[Array, Array]:
        leading = as_ints("leading_dims", leading_dims)
        return _concatenated(unbox(handle, dtype), read_shape(element_shape), leading)

    return kernel
