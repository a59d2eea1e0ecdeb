"""Tensor lists, with which loops read and collect one tensor in each step.

A list copies what it is given, so it never shares memory with a feed.
"""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.conversion import freeze, frozen
from ...graphs.types.dtypes import INDEX, Array, int32
from ...graphs.types.shapes import UNKNOWN, TensorShape
from ..common.arrays import zeros
from ..common.checks import as_int, require_min_rank
from ..common.shape_rules import scalar_shape
from ..native._rows import compact
from . import op
from .list_checks import (
    ELEMENT,
    MAX_LENGTH,
    common_shape,
    known_element_shape,
    mixed_shapes_error,
    require_fit,
    require_length,
    shape_reader,
    unbox,
)
from .tensor_list import TensorList


def _out_of_range(index: int, items: TensorList) -> InvalidArgumentError:
    return InvalidArgumentError(f"index {index} is not in a list of length {items.length}")


@op(
    "TensorListFromTensor(tensor: element_dtype, element_shape: shape_type)"
    " -> output_handle: variant",
    attrs={"element_dtype": ELEMENT, "shape_type": TypeAttr(INDEX)},
    shape=scalar_shape,
    fresh=True,
)
def from_tensor(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A list of the rows of `tensor`."""
    dtype, read_shape = attrs.get_type("element_dtype"), shape_reader(env, 1)

    def kernel(tensor: Array, element_shape: Array) -> Array:
        require_min_rank("tensor", tensor, 1)
        shape = read_shape(element_shape)
        require_fit("each row", tensor.shape[1:], shape)
        require_length(len(tensor))
        rows = frozen(tensor) if tensor.flags.c_contiguous else freeze(compact(tensor, env.threads))
        return TensorList(dtype, shape, len(tensor), rows).to_tensor()

    return kernel


@op(
    "TensorListReserve(element_shape: shape_type, num_elements: int32) -> handle: variant",
    attrs={"element_dtype": ELEMENT, "shape_type": TypeAttr(INDEX)},
    shape=scalar_shape,
    fresh=True,
)
def reserve(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A list of `num_elements` elements that are not set yet, and so read as zeros."""
    dtype, read_shape = attrs.get_type("element_dtype"), shape_reader(env, 0)

    def kernel(element_shape: Array, num_elements: Array) -> Array:
        length = as_int("num_elements", num_elements)
        if length < 0:
            raise InvalidArgumentError(f"num_elements cannot be negative, got {length}")
        return TensorList(dtype, read_shape(element_shape), length).to_tensor()

    return kernel


@op(
    "TensorListGetItem(input_handle: variant, index: int32, element_shape: Tshape)"
    " -> item: element_dtype",
    attrs={"element_dtype": ELEMENT, "Tshape": TypeAttr(INDEX, default=int32)},
    shape=lambda context: known_element_shape(context, 2),
)
def get_item(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The element at `index`, which must fit `element_shape`."""
    dtype, read_shape = attrs.get_type("element_dtype"), shape_reader(env, 2)

    def kernel(handle: Array, index: Array, element_shape: Array) -> Array:
        items, position = unbox(handle, dtype), as_int("index", index)
        if not 0 <= position < items.length:
            raise _out_of_range(position, items)
        item, shape = items.get(position), read_shape(element_shape)
        if item is None:
            return zeros(common_shape(items, shape), dtype.dtype)
        require_fit("the element", item.shape, shape)
        return item

    return kernel


@op(
    "TensorListSetItem(input_handle: variant, index: int32, item: element_dtype)"
    " -> output_handle: variant",
    attrs={"element_dtype": ELEMENT, "resize_if_index_out_of_bounds": BoolAttr(False)},
    shape=scalar_shape,
    fresh=True,
)
def set_item(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A list like the given one, but with `item` at `index`."""
    dtype, grows = attrs.get_type("element_dtype"), attrs["resize_if_index_out_of_bounds"]

    def kernel(handle: Array, index: Array, item: Array) -> Array:
        items, position = unbox(handle, dtype), as_int("index", index)
        if not 0 <= position < (MAX_LENGTH if grows else items.length):
            raise _out_of_range(position, items)
        require_fit("item", item.shape, items.element_shape)
        own = item.copy()
        own.setflags(write=False)
        return items.with_item(position, own).to_tensor()

    return kernel


def _stack_shape(context: ShapeContext) -> TensorShape:
    element, length = known_element_shape(context, 1), context.attrs["num_elements"]
    return TensorShape((length, *element)) if element else UNKNOWN


@op(
    "TensorListStack(input_handle: variant, element_shape: int32) -> tensor: element_dtype",
    attrs={"element_dtype": ELEMENT, "num_elements": IntAttr(-1, minimum=-1)},
    shape=_stack_shape,
    fresh=True,
)
def stack(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The elements, which must have one shape, as the rows of a tensor."""
    dtype, read_shape = attrs.get_type("element_dtype"), shape_reader(env, 1)
    expected = attrs.get_int("num_elements")

    def kernel(handle: Array, element_shape: Array) -> Array:
        items = unbox(handle, dtype)
        if expected not in (-1, items.length):
            raise InvalidArgumentError(f"the list has length {items.length}, not {expected}")
        sizes = common_shape(items, read_shape(element_shape))
        rows = items.rows
        if items.root is None and rows is not None and rows.shape == (items.length, *sizes):
            return compact(rows, env.threads)
        result = zeros((items.length, *sizes), dtype.dtype)
        if rows is not None and rows.shape[1:] == sizes:
            result[: len(rows)] = rows
        elif rows is not None and sum(i < len(rows) for i, _ in items.tree_items()) < len(rows):
            raise mixed_shapes_error(rows.shape[1:], sizes)
        for position, item in items.tree_items():
            if item.shape != sizes:
                raise mixed_shapes_error(item.shape, sizes)
            result[position, ...] = item
        return result

    return kernel


@op("TensorListLength(input_handle: variant) -> length: int32", shape=scalar_shape, fresh=True)
def length(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The number of elements in a list."""
    return lambda handle: np.array(unbox(handle, None).length, np.int32)


@op(
    "TensorListElementShape(input_handle: variant) -> element_shape: shape_type",
    attrs={"shape_type": TypeAttr(INDEX)},
    shape=lambda context: UNKNOWN,
    fresh=True,
)
def element_shape_of(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The shape that a list was made for: -1 for each unknown size, or for an unknown rank."""
    dtype = attrs.get_type("shape_type").dtype

    def kernel(handle: Array) -> Array:
        dims = unbox(handle, None).element_shape.dims
        return np.array(-1 if dims is None else [-1 if d is None else d for d in dims], dtype)

    return kernel
