"""A tensor that stores only some of its entries."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NoReturn, Self

import numpy as np

from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import ShapeContext
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.support.messages import brief, counted
from ...graphs.types.conversion import to_array
from ...graphs.types.dtypes import Array, DType, DTypeLike, Frozen, as_dtype, int64, string
from ...graphs.types.shapes import TensorShape
from ...kernels.sparse.common import checked_sizes, entry_dims, in_order
from ..building.arguments import input_dtype
from ..building.builder import holds_tensor
from ..building.tensor import Tensor
from ..eager.dispatch import apply
from ..nest import Composite
from .groups import GroupIterable, checked_dims
from .ragged import ragged_entries

_PARTS = ("indices", "values", "dense_shape")


class SparseTensor(Frozen, Composite):
    """The entry at `indices[i]` has `values[i]`, and the rest of `dense_shape` is not stored.

    The parts are arrays, which are checked and not copied, or else tensors of a graph. The entries
    may be in any order; `group` and some ops need the order that `reorder` gives.

    Args:
        indices: Integers, with a row for each entry and a column for each dimension.
        values: A vector with one number, boolean or string for each entry.
        dense_shape: The size of each dimension.
    """

    __slots__ = _PARTS
    indices: Any
    values: Any
    dense_shape: Any

    def __init__(self, indices: Any, values: Any, dense_shape: Any) -> None:
        parts = [
            as_operand("indices", indices, int64),
            as_operand("values", values),
            as_operand("dense_shape", dense_shape, int64),
        ]
        if any(isinstance(part, Tensor) for part in parts):
            parts = [p if isinstance(p, Tensor) else apply("Const", value=p) for p in parts]
            entry_dims("", [TensorShape(part.shape) for part in parts])
        else:
            if parts[0].shape == (0,):
                parts[0] = parts[0].reshape(0, parts[2].size)
            checked_sizes("", *parts)
        self._set(parts)

    def _set(self, parts: Sequence[Any]) -> None:
        for name, part in zip(_PARTS, parts, strict=True):
            object.__setattr__(self, name, part)

    def components(self) -> tuple[Any, Any, Any]:
        return self.indices, self.values, self.dense_shape

    @classmethod
    def from_components(cls, components: Sequence[Any]) -> Self:
        made = object.__new__(cls)
        made._set(components)
        return made

    @property
    def dtype(self) -> DType:
        return input_dtype(self.values)

    @property
    def shape(self) -> TensorShape:
        """The dense shape. In a graph, as much of it as is known before a run."""
        if not isinstance(self.dense_shape, Tensor):
            return TensorShape(self.dense_shape.tolist())
        sizes = ShapeContext(AttrSlice({}), [self.dense_shape.output]).partial(0)
        static = TensorShape(None if sizes is None else sizes.tolist())
        return self.dense_shape.graph.shape_from_vector(self.dense_shape, static)

    @classmethod
    def from_dense(cls, dense: Any) -> Self:
        """The entries of an array or tensor that are not zero, false or the empty string."""
        dense = as_operand("dense", dense)
        zero = _zero(input_dtype(dense))
        indices = apply("Where", apply("NotEqual", dense, zero))
        values = apply("GatherNd", dense, indices)
        return cls.from_components([indices, values, apply("Shape", dense, out_type=int64)])

    @classmethod
    def from_ragged(cls, rows: Iterable[Any], dtype: DTypeLike | None = None) -> Self:
        """The values of nested lists of any lengths. Each size is that of the longest list."""
        indices, items, sizes = ragged_entries(rows)
        return cls(
            indices, as_operand("rows", items, None if dtype is None else as_dtype(dtype)), sizes
        )

    @classmethod
    def from_scipy(cls, matrix: Any) -> Self:
        """The stored entries of a SciPy sparse array or matrix, ordered, with repeats added up."""
        if not hasattr(matrix, "tocoo"):
            raise InvalidArgumentError(f"expected a SciPy sparse array, got {brief(matrix)}")
        coo = matrix.tocoo(copy=True)
        coo.sum_duplicates()
        return cls(*in_order(np.column_stack(coo.coords), coo.data), coo.shape)

    def to_scipy(self) -> Any:
        """A copy as a `scipy.sparse.coo_array`."""
        indices, values, dense_shape = self._arrays("to_scipy")
        from scipy.sparse import coo_array

        try:
            return coo_array((values, tuple(indices.T)), tuple(dense_shape.tolist()), copy=True)
        except (TypeError, ValueError) as error:
            raise InvalidArgumentError(f"SciPy cannot hold {self!r}: {error}") from None

    def to_dense(self, default_value: Any = None) -> Any:
        """The whole array, with `default_value` or else zero elsewhere. No index may repeat."""
        indices, values, dense_shape = self.reorder().components()
        default = _zero(self.dtype) if default_value is None else default_value
        default = as_operand("default_value", default, self.dtype)
        return apply("SparseToDense", indices, dense_shape, values, default)

    def reorder(self, dims: int | Iterable[int] | None = None) -> Self:
        """The same tensor with its entries in row-major order, or else sorted by `dims` first."""
        indices, values, dense_shape = self.components()
        if dims is None:
            indices, values = apply("SparseReorder", indices, values, dense_shape)
        else:
            rank = len(self._arrays("reorder(dims)")[2])
            first = checked_dims(dims, rank)
            columns = first + [dim for dim in range(rank) if dim not in first]
            keys, values = in_order(indices.take(columns, 1), values)
            indices = keys.take(np.argsort(columns), 1)
        return type(self)(indices, values, dense_shape)

    def group(self, dims: int | Iterable[int]) -> GroupIterable:
        """The runs of entries that agree on `dims`. The entries must be ordered by `dims`."""
        indices, values, _ = self._arrays("group")
        return GroupIterable(indices, values, dims)

    def _arrays(self, what: str) -> tuple[Array, Array, Array]:
        if isinstance(self.indices, Tensor):
            message = f"{what} needs values, and this SparseTensor is part of a graph"
            raise InvalidArgumentError(f"{message}: fetch it or return it first")
        return self.components()

    def __array__(self, dtype: Any = None, copy: Any = None) -> NoReturn:
        raise InvalidArgumentError("a SparseTensor is not an array: use its to_dense() or .values")

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_components, (self.components(),)

    def __repr__(self) -> str:
        if isinstance(self.values, Tensor):
            return f"<hr.SparseTensor {self.values.name!r} {self.dtype}{self.shape}>"
        return f"<hr.SparseTensor {self.dtype}{self.shape}, {counted(len(self.values), 'value')}>"


def _zero(dtype: DType) -> Array:
    return np.array(b"" if dtype is string else 0, dtype.dtype)


def as_operand(name: str, value: Any, dtype: DType | None = None) -> Any:
    """The argument `name` as an array or a tensor, cast to `dtype` if that is of a fitting kind."""
    if holds_tensor(value):
        value = apply("Identity", value)
    if isinstance(value, Tensor):
        if dtype is None or dtype is value.dtype:
            return value
        if value.dtype.kind not in {"c": "biufc", "f": "biuf", "i": "iu"}.get(dtype.kind, ""):
            raise InvalidArgumentError(f"{name}: expected {dtype} values, got {value.dtype}")
        return apply("Cast", value, DstT=dtype)
    try:
        return to_array(value, dtype)
    except OpError as error:
        raise type(error)(f"{name}: {error.message}") from None
