"""The ops that make a tensor list longer or shorter."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.conversion import frozen
from ...graphs.types.dtypes import INDEX, Array, DType
from ...graphs.types.shapes import SCALAR, TensorShape
from ..common.arrays import zeros
from ..common.checks import as_int, require_min_rank, require_rank
from ..common.shape_rules import scalar_shape, unchanged_shape
from . import op
from .list_checks import (
    ELEMENT,
    common_shape,
    known_element_shape,
    require_fit,
    require_length,
    shape_reader,
    unbox,
)
from .tensor_list import TensorList


@op(
    "EmptyTensorList(element_shape: shape_type, max_num_elements: int32) -> handle: variant",
    attrs={"element_dtype": ELEMENT, "shape_type": TypeAttr(INDEX)},
    shape=scalar_shape,
    fresh=True,
)
def empty(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """An empty list. Up to `max_num_elements` can be pushed on it, or any number if that is -1."""
    dtype, read_shape = attrs.get_type("element_dtype"), shape_reader(env, 0)

    def kernel(element_shape: Array, max_num_elements: Array) -> Array:
        limit = as_int("max_num_elements", max_num_elements)
        return TensorList(dtype, read_shape(element_shape), 0, limit=limit).to_tensor()

    return kernel


def _pushed(items: TensorList, item: Array) -> TensorList:
    require_fit("tensor", item.shape, items.element_shape)
    if items.limit != -1 and items.length >= items.limit:
        raise InvalidArgumentError(f"the list is full, as max_num_elements is {items.limit}")
    require_length(items.length + 1)
    return items.with_item(items.length, item)


@op(
    "TensorListPushBack(input_handle: variant, tensor: element_dtype) -> output_handle: variant",
    attrs={"element_dtype": ELEMENT},
    shape=scalar_shape,
    fresh=True,
)
def push_back(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A list like the given one, with `tensor` added at its end."""
    dtype = attrs.get_type("element_dtype")
    return lambda handle, tensor: _pushed(unbox(handle, dtype), frozen(tensor)).to_tensor()


def _boxed(lists: Iterable[TensorList], shape: tuple[int, ...]) -> Array:
    box = np.empty(shape, object)
    box.reshape(-1)[:] = list(lists)
    return box


def _unboxed(handles: Array, dtype: DType) -> list[TensorList]:
    return [unbox(handle, dtype) for handle in handles.reshape(-1, 1)]


@op(
    "TensorListPushBackBatch(input_handles: variant, tensor: element_dtype)"
    " -> output_handles: variant",
    attrs={"element_dtype": ELEMENT},
    shape=unchanged_shape,
    fresh=True,
)
def push_back_batch(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A vector of lists, each with its own row of `tensor` added at its end."""
    dtype = attrs.get_type("element_dtype")

    def kernel(handles: Array, tensor: Array) -> Array:
        require_rank("input_handles", handles, 1)
        require_min_rank("tensor", tensor, 1)
        if len(tensor) != len(handles):
            raise InvalidArgumentError(f"tensor has {len(tensor)} rows for {len(handles)} lists")
        rows, lists = frozen(tensor), enumerate(_unboxed(handles, dtype))
        return _boxed([_pushed(items, rows[n, ...]) for n, items in lists], handles.shape)

    return kernel


def _pop_shapes(context: ShapeContext) -> list[TensorShape]:
    return [SCALAR, known_element_shape(context, 1)]


@op(
    "TensorListPopBack(input_handle: variant, element_shape: int32)"
    " -> output_handle: variant, tensor: element_dtype",
    attrs={"element_dtype": ELEMENT},
    shape=_pop_shapes,
)
def pop_back(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The list without its last element, and that element, which must fit `element_shape`."""
    dtype, read_shape = attrs.get_type("element_dtype"), shape_reader(env, 1)

    def kernel(handle: Array, element_shape: Array) -> tuple[Array, Array]:
        items, shape = unbox(handle, dtype), read_shape(element_shape)
        if not items.length:
            raise InvalidArgumentError("cannot pop from an empty list")
        item = items.get(items.length - 1)
        if item is None:
            item = zeros(common_shape(items, shape), dtype.dtype)
        require_fit("the element", item.shape, shape)
        return items.resized(items.length - 1).to_tensor(), item

    return kernel


@op(
    "TensorListResize(input_handle: variant, size: int32) -> output_handle: variant",
    shape=scalar_shape,
    fresh=True,
)
def resize(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The list cut to `size` elements, or filled up with elements that are not set."""

    def kernel(handle: Array, size: Array) -> Array:
        length = as_int("size", size)
        if length < 0:
            raise InvalidArgumentError(f"size cannot be negative, got {length}")
        return unbox(handle, None).resized(length).to_tensor()

    return kernel


@op(
    "TensorListConcatLists(input_a: variant, input_b: variant) -> output: variant",
    attrs={"element_dtype": ELEMENT},
    shape=lambda context: context.shape(0).merge_with(context.shape(1)),
    fresh=True,
)
def concat_lists(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Each list of `input_a` followed by the one of `input_b`, of the same element shape."""
    dtype = attrs.get_type("element_dtype")

    def joined(first: TensorList, second: TensorList) -> TensorList:
        if first.element_shape != second.element_shape:
            shapes = f"{first.element_shape} and {second.element_shape}"
            raise InvalidArgumentError(f"the lists have the element shapes {shapes}")
        require_length(first.length + second.length)
        result = first.resized(first.length + second.length)
        for index, item in second.set_items():
            result = result.with_item(first.length + index, item)
        return result

    def kernel(input_a: Array, input_b: Array) -> Array:
        if input_a.shape != input_b.shape:
            shapes = f"{list(input_a.shape)} and {list(input_b.shape)}"
            raise InvalidArgumentError(f"input_a and input_b have the shapes {shapes}")
        return _boxed(
            map(joined, _unboxed(input_a, dtype), _unboxed(input_b, dtype)), input_a.shape
        )

    return kernel
