"""What the rules share: operands and their dtypes, and sizes that may be unknown.

As in NEP 50, a Python number is "weak": it takes the dtype of the other operand. So is a tensor
that stands for one, such as an unknown size. Arrays and all other tensors are "strong".
"""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...graphs.types.conversion import to_array
from ...graphs.types.dtypes import Array, as_dtype
from ...graphs.types.shapes import Dims
from ..building.builder import active_builder, holds_tensor
from ..building.constants import is_shareable
from ..building.tensor import Tensor
from ..eager.dispatch import apply
from ..tracing.assertions import requiring
from ..tracing.traced_shape import dynamic_size
from .registry import RULES

NumpyDType: TypeAlias = np.dtype[Any]
Value: TypeAlias = Tensor | Array
# A Python number stays one until promotion gives it a dtype.
Operand: TypeAlias = Value | int | float | complex
Size: TypeAlias = Tensor | int

NUMBERS = (int, float, complex)
UNKNOWN_SIZE = (
    "None is not a number. If it is a size from `x.shape` that is not known before a run, "
    "use np.shape(x), which has a tensor in its place"
)


def node(op: str, /, *inputs: Any, **attrs: Any) -> Tensor:
    """Add a node that has one output."""
    made: Tensor = apply(op, *inputs, **attrs)
    return made


def operand(value: Any) -> Operand:
    """An argument as a tensor, an array or a Python number. A list with tensors is stacked."""
    if type(value) in (Tensor, *NUMBERS):
        return value  # type: ignore[no-any-return]
    if value is None:
        raise UnimplementedError(UNKNOWN_SIZE)
    return RULES[np.stack](value) if holds_tensor(value) else to_array(value)


def strong(value: Any) -> Value:
    """As `np.asarray`: the argument as a tensor or an array, which is never weak."""
    made = operand(value)
    if isinstance(made, Tensor):
        return node("Identity", made) if is_weak(made) else made
    return to_array(made)


def tensor(value: Any) -> Tensor:
    """An argument as a strong tensor. Anything else becomes a Const node."""
    made = strong(value)
    if isinstance(made, Tensor):
        return made
    builder = active_builder("a constant")
    if not is_shareable(made) or not builder.graph.is_tracing():
        return node("Const", value=made)
    with builder.graph.lock:
        return builder.graph.tensor_at(builder.constant(made, f"{builder.prefix}Const"))


def weak(made: Tensor) -> Tensor:
    """Mark a new scalar as standing for a Python number."""
    made.graph.facts.weak.add(made.ref)
    return made


def is_weak(value: object) -> bool:
    return value.graph.is_weak(value) if isinstance(value, Tensor) else type(value) in NUMBERS


def known(value: Value) -> Array | None:
    """An array itself, or None for a tensor. Even a Const may be fed, so its value is not used."""
    return None if isinstance(value, Tensor) else value


def dtype_of(value: Operand) -> NumpyDType:
    if not isinstance(value, Tensor):
        return value.dtype if isinstance(value, np.ndarray) else np.dtype(type(value))
    if not value.dtype.supported:
        raise UnimplementedError(f"tensor {value.name!r} has the unsupported dtype {value.dtype}")
    return value.dtype.dtype


def sample(value: Operand) -> Any:
    """A one-element array or a Python number that NumPy promotes as it would this operand."""
    if not isinstance(value, (Tensor, np.ndarray)):
        return value
    one = np.ones(1, dtype_of(value))
    return one.item() if is_weak(value) else one


def common_dtype(*values: Operand) -> NumpyDType:
    """The dtype to which NumPy would promote the operands."""
    if len({dtype_of(value).kind == "O" for value in values}) > 1:
        raise UnimplementedError("strings and numbers cannot be mixed in tensors")
    return np.result_type(*map(sample, values))


def numpy_dtype(dtype: Any) -> NumpyDType:
    """A user's `dtype=` as a NumPy dtype. One that tensors cannot have is refused."""
    return as_dtype(np.dtype(dtype)).dtype


def cast(value: Tensor, dtype: Any) -> Tensor:
    if value.dtype.is_complex and np.dtype(dtype).kind == "b":
        # The op would look at the real part only.
        return node("NotEqual", value, 0)
    return value if dtype_of(value) == dtype else node("Cast", value, DstT=as_dtype(dtype))


def convert(value: Operand, dtype: Any) -> Value:
    """Cast a tensor with a node, or a constant eagerly. A weak integer must fit the dtype."""
    if isinstance(value, Tensor):
        if not is_weak(value) or np.dtype(dtype).kind not in "iu" or dtype_of(value) == dtype:
            return cast(value, dtype)
        limits, wide = np.iinfo(dtype), node("Identity", value)
        if limits.bits < 32:
            wide.graph.prefer_exact_shapes()
        fits = (wide >= limits.min) & (wide <= limits.max)
        with requiring([fits], f"a size does not fit in {np.dtype(dtype)}"):
            return cast(value, dtype)
    with np.errstate(all="ignore"):
        return np.asarray(value, dtype)


def promoted(values: Iterable[Any], dtype: Any = None) -> list[Tensor]:
    """The values as strong tensors of `dtype`, which by default is their common dtype."""
    given = [strong(value) for value in values]
    dtype = common_dtype(*given) if dtype is None else dtype
    return [tensor(convert(value, dtype)) for value in given]


def copied(x: Tensor) -> Tensor:
    """A tensor that an in-place operator can change without changing `x`. Plans drop the node."""
    return node("Identity" if x.dtype.kind == "O" else "Snapshot", x)


def as_view(made: Tensor) -> Tensor:
    """Mark a new tensor that NumPy may return as a view of its op's inputs."""
    made.graph.facts.views.add(made.ref)
    return made


def is_scalar(x: Tensor) -> bool:
    """Whether `x` is like a NumPy scalar, which never changes, and not like an array."""
    return x.output.shape.rank == 0 and x.ref not in x.graph.facts.arrays


def as_array(made: Tensor) -> Tensor:
    """Mark a new tensor that NumPy would return as an array even at rank 0."""
    if made.output.shape.rank == 0:
        made.graph.facts.arrays.add(made.ref)
    return made


def axes_of(x: Value, axis: Any) -> tuple[int, ...]:
    """An `axis=` argument as a tuple of non-negative axes. None means all."""
    if isinstance(axis, tuple) and not axis:
        # This needs no rank.
        return ()
    return tuple(range(x.ndim)) if axis is None else normalize_axis_tuple(axis, x.ndim)


def axis_of(x: Value, axis: Any) -> int:
    return axes_of(x, operator.index(axis))[0]


def shape_vector(x: Tensor) -> Tensor:
    return node("Shape", x, out_type=np.int64)


def dims_of(x: Operand) -> Dims:
    """The sizes, with None for those that are not known."""
    return x.output.shape[: x.ndim] if isinstance(x, Tensor) else np.shape(x)


def size_of(x: Value, axis: int) -> Size:
    """The size of an axis: a number if it is statically known, and otherwise a weak tensor."""
    size = dims_of(x)[axis_of(x, axis)]
    if size is not None:
        return size
    assert isinstance(x, Tensor)
    return dynamic_size(x, axis_of(x, axis))


def size_source(size: Tensor) -> Tensor | None:
    """If `size` is an unknown size, the tensor whose shape it was read from."""
    return size.graph.facts.size_sources.get(size.ref)


def sizes_of(x: Value) -> list[Size]:
    return [size_of(x, axis) for axis in range(x.ndim)]


def product(sizes: Iterable[Size]) -> Size:
    """Multiply sizes. The numbers are multiplied first, to add as few nodes as possible."""
    given = list(sizes)
    total: Size = math.prod(size for size in given if isinstance(size, int))
    for size in given:
        if isinstance(size, Tensor):
            total = size if isinstance(total, int) and total == 1 else total * size
    return total


def element_count(x: Value, axis: Any) -> Size:
    """The product of the sizes of some axes. None means all."""
    return product(size_of(x, number) for number in axes_of(x, axis))


def as_size(value: Any) -> Size:
    """A user's integer, which may be a scalar tensor."""
    if value is None:
        raise UnimplementedError(UNKNOWN_SIZE)
    if not isinstance(value, Tensor):
        return operator.index(value)
    if not value.dtype.is_integer or value.ndim:
        raise InvalidArgumentError(f"expected one integer, got {value!r}")
    return cast(value, np.int64)


def as_sizes(shape: Any) -> list[Size]:
    """A user's shape: one size, or a sequence or a vector of them."""
    several = shape.ndim if isinstance(shape, (Tensor, np.ndarray)) else isinstance(shape, Iterable)
    return [as_size(size) for size in (shape if several else [shape])]


def vector(sizes: Sequence[Size]) -> Value:
    """Sizes as an int64 vector, which is an array if all are statically known."""
    if any(isinstance(size, Tensor) for size in sizes):
        return node("Pack", list(sizes))
    return np.array(sizes, np.int64)


def reshaped(x: Tensor, sizes: Sequence[Size]) -> Tensor:
    return node("Reshape", x, vector(sizes))


def shaped_like(x: Tensor, model: Tensor) -> Tensor:
    return node("Reshape", x, shape_vector(model))


def flat(x: Tensor) -> Tensor:
    return x if x.shape.rank == 1 else reshaped(x, [-1])


def along(x: Tensor, axis: Any) -> tuple[Tensor, int]:
    """The tensor and axis for a function such as `cumsum`, which flattens if `axis` is None."""
    if axis is None or not x.ndim:
        x = flat(x)
    return x, axis_of(x, 0 if axis is None else axis)


def transposed(x: Tensor, order: Sequence[int]) -> Tensor:
    return x if list(order) == list(range(x.ndim)) else node("Transpose", x, list(order))


def sliced(x: Tensor, axis: int, key: Any) -> Tensor:
    """`x` indexed with `key` on one axis."""
    return x[(*[slice(None)] * axis, key)]
