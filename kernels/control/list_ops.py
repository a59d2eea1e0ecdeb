"""Tensor lists, with which loops read and collect one tensor in each step.

A list copies what it is given, so it never shares memory with a feed.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.conversion import frozen
from ...graphs.types.dtypes import DATA, INDEX, Array, DType, int32, variant
from ...graphs.types.shapes import UNKNOWN, TensorShape
from ..common.arrays import zeros
from ..common.checks import as_int, as_ints, require_min_rank
from ..common.shape_rules import scalar_shape
from . import op
from .tensor_list import TensorList

_ELEMENT = TypeAttr(DATA | {variant})
_MAX_LENGTH = 2**31 - 1


def _parse_shape(sizes: Array) -> TensorShape:
    """A vector with -1 for each unknown size, or the scalar -1 for an unknown rank."""
    if sizes.ndim == 0 and sizes == -1:
        return UNKNOWN
    return TensorShape(as_ints("element_shape, unless it is -1,", sizes))


def _shape_reader(env: KernelEnv, index: int) -> Callable[[Array], TensorShape]:
    constant = env.constant(index)
    if constant is None:
        return _parse_shape
    shape = _parse_shape(constant)
    return lambda sizes: shape


def _known_element_shape(context: ShapeContext, index: int) -> TensorShape:
    sizes = context.partial(index)
    return UNKNOWN if sizes is None or sizes.ndim != 1 else TensorShape(sizes.tolist())


def _unbox(handle: Array, dtype: DType | None) -> TensorList:
    held = handle.item()
    if type(held) is not TensorList:
        raise InvalidArgumentError("input_handle is not a tensor list")
    if held.dtype is not dtype and dtype is not None:
        raise InvalidArgumentError(f"the list holds {held.dtype}, not {dtype}")
    return held


def _require_fit(what: str, sizes: tuple[int, ...], shape: TensorShape) -> None:
    dims = shape.dims
    if dims is None or dims == sizes:
        return
    if len(dims) == len(sizes):
        for dim, size in zip(dims, sizes, strict=True):
            if dim != size and dim is not None:
                break
        else:
            return
    raise InvalidArgumentError(f"{what} has shape {list(sizes)}, but the element shape is {shape}")


def _out_of_range(index: int, items: TensorList) -> InvalidArgumentError:
    return InvalidArgumentError(f"index {index} is not in a list of length {items.length}")


def _common_shape(items: TensorList, shape: TensorShape) -> tuple[int, ...]:
    """The one shape of the elements, from what is stated or else from an element that is set."""
    shape = shape.merge_with(items.element_shape)
    if not shape.is_fully_defined():
        first = items.get(0)
        if first is None:
            first = next((item for _, item in items.tree_items()), None)
        if first is None:
            message = (
                f"no element of the list is set, and the element shape {shape} is not complete"
            )
            raise InvalidArgumentError(message)
        shape = shape.merge_with(first.shape)
    return tuple([size or 0 for size in shape])


@op(
    "TensorListFromTensor(tensor: element_dtype, element_shape: shape_type)"
    " -> output_handle: variant",
    attrs={"element_dtype": _ELEMENT, "shape_type": TypeAttr(INDEX)},
    shape=scalar_shape,
    fresh=True,
)
def from_tensor(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A list of the rows of `tensor`."""
    dtype, read_shape = attrs.get_type("element_dtype"), _shape_reader(env, 1)

    def kernel(tensor: Array, element_shape: Array) -> Array:
        require_min_rank("tensor", tensor, 1)
        shape = read_shape(element_shape)
        _require_fit("each row", tensor.shape[1:], shape)
        if len(tensor) > _MAX_LENGTH:
            raise InvalidArgumentError(f"a list holds at most {_MAX_LENGTH:,} elements")
        return TensorList(dtype, shape, len(tensor), frozen(tensor)).to_tensor()

    return kernel


@op(
    "TensorListReserve(element_shape: shape_type, num_elements: int32) -> handle: variant",
    attrs={"element_dtype": _ELEMENT, "shape_type": TypeAttr(INDEX)},
    shape=scalar_shape,
    fresh=True,
)
def reserve(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A list of `num_elements` elements that are not set yet, and so read as zeros."""
    dtype, read_shape = attrs.get_type("element_dtype"), _shape_reader(env, 0)

    def kernel(element_shape: Array, num_elements: Array) -> Array:
        length = as_int("num_elements", num_elements)
        if length < 0:
            raise InvalidArgumentError(f"num_elements cannot be negative, got {length}")
        return TensorList(dtype, read_shape(element_shape), length).to_tensor()

    return kernel


@op(
    "TensorListGetItem(input_handle: variant, index: int32, element_shape: Tshape)"
    " -> item: element_dtype",
    attrs={"element_dtype": _ELEMENT, "Tshape": TypeAttr(INDEX, default=int32)},
    shape=lambda context: _known_element_shape(context, 2),
)
def get_item(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The element at `index`, which must fit `element_shape`."""
    dtype, read_shape = attrs.get_type("element_dtype"), _shape_reader(env, 2)

    def kernel(handle: Array, index: Array, element_shape: Array) -> Array:
        items, position = _unbox(handle, dtype), as_int("index", index)
        if not 0 <= position < items.length:
            raise _out_of_range(position, items)
        item, shape = items.get(position), read_shape(element_shape)
        if item is None:
            return zeros(_common_shape(items, shape), dtype.dtype)
        _require_fit("the element", item.shape, shape)
        return item

    return kernel


@op(
    "TensorListSetItem(input_handle: variant, index: int32, item: element_dtype)"
    " -> output_handle: variant",
    attrs={"element_dtype": _ELEMENT, "resize_if_index_out_of_bounds": BoolAttr(False)},
    shape=scalar_shape,
    fresh=True,
)
def set_item(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A list like the given one, but with `item` at `index`."""
    dtype, grows = attrs.get_type("element_dtype"), attrs["resize_if_index_out_of_bounds"]

    def kernel(handle: Array, index: Array, item: Array) -> Array:
        items, position = _unbox(handle, dtype), as_int("index", index)
        if not 0 <= position < (_MAX_LENGTH if grows else items.length):
            raise _out_of_range(position, items)
        _require_fit("item", item.shape, items.element_shape)
        own = item.copy()
        own.setflags(write=False)
        return items.with_item(position, own).to_tensor()

    return kernel


def _stack_shape(context: ShapeContext) -> TensorShape:
    element, length = _known_element_shape(context, 1), context.attrs["num_elements"]
    return TensorShape((length, *element)) if element else UNKNOWN


@op(
    "TensorListStack(input_handle: variant, element_shape: int32) -> tensor: element_dtype",
    attrs={"element_dtype": _ELEMENT, "num_elements": IntAttr(-1, minimum=-1)},
    shape=_stack_shape,
    fresh=True,
)
def stack(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The elements, which must have one shape, as the rows of a tensor."""
    dtype, read_shape = attrs.get_type("element_dtype"), _shape_reader(env, 1)
    expected = attrs.get_int("num_elements")

    def kernel(handle: Array, element_shape: Array) -> Array:
        items = _unbox(handle, dtype)
        if expected not in (-1, items.length):
            raise InvalidArgumentError(f"the list has length {items.length}, not {expected}")
        sizes = _common_shape(items, read_shape(element_shape))
        result, rows = zeros((items.length, *sizes), dtype.dtype), items.rows
        if rows is not None and rows.shape[1:] == sizes:
            result[: len(rows)] = rows
        elif rows is not None and sum(i < len(rows) for i, _ in items.tree_items()) < len(rows):
            raise _mixed_shapes_error(rows.shape[1:], sizes)
        for position, item in items.tree_items():
            if item.shape != sizes:
                raise _mixed_shapes_error(item.shape, sizes)
            result[position, ...] = item
        return result

    return kernel


def _mixed_shapes_error(found: tuple[int, ...], expected: tuple[int, ...]) -> InvalidArgumentError:
    message = f"cannot stack an element of shape {list(found)} among those of {list(expected)}"
    return InvalidArgumentError(message)


@op("TensorListLength(input_handle: variant) -> length: int32", shape=scalar_shape, fresh=True)
def length(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The number of elements in a list."""
    return lambda handle: np.array(_unbox(handle, None).length, np.int32)
