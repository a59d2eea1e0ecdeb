"""What the ops on tensor lists share: reading element shapes, and checking lists."""

from __future__ import annotations

from collections.abc import Callable

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.kernel_api import KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import DATA, Array, DType, variant
from ...graphs.types.shapes import UNKNOWN, TensorShape
from ..common.checks import as_ints
from .tensor_list import TensorList

ELEMENT = TypeAttr(DATA | {variant})
MAX_LENGTH = 2**31 - 1


def _parse_shape(sizes: Array) -> TensorShape:
    """A vector with -1 for each unknown size, or the scalar -1 for an unknown rank."""
    if sizes.ndim == 0 and sizes == -1:
        return UNKNOWN
    return TensorShape(as_ints("element_shape, unless it is -1,", sizes))


def shape_reader(env: KernelEnv, index: int) -> Callable[[Array], TensorShape]:
    constant = env.constant(index)
    if constant is None:
        return _parse_shape
    shape = _parse_shape(constant)
    return lambda sizes: shape


def known_element_shape(context: ShapeContext, index: int) -> TensorShape:
    sizes = context.partial(index)
    return UNKNOWN if sizes is None or sizes.ndim != 1 else TensorShape(sizes.tolist())


def unbox(handle: Array, dtype: DType | None) -> TensorList:
    held = handle.item()
    if type(held) is not TensorList:
        raise InvalidArgumentError("input_handle is not a tensor list")
    if held.dtype is not dtype and dtype is not None:
        raise InvalidArgumentError(f"the list holds {held.dtype}, not {dtype}")
    return held


def require_fit(what: str, sizes: tuple[int, ...], shape: TensorShape) -> None:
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


def common_shape(items: TensorList, shape: TensorShape) -> tuple[int, ...]:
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


def mixed_shapes_error(found: tuple[int, ...], expected: tuple[int, ...]) -> InvalidArgumentError:
    message = f"cannot stack an element of shape {list(found)} among those of {list(expected)}"
    return InvalidArgumentError(message)


def require_length(length: int) -> None:
    if length > MAX_LENGTH:
        raise InvalidArgumentError(f"a list holds at most {MAX_LENGTH:,} elements")
