"""Static shapes, which may have unknown dimensions, and specs, which add a dtype."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias, overload

from ..support.errors import InvalidArgumentError, RefusedError
from ..support.messages import brief
from .dtypes import DType, DTypeLike, Frozen, as_dtype, float32

Dim: TypeAlias = int | None
Dims: TypeAlias = tuple[Dim, ...]

# As in NumPy.
MAX_RANK = 64

_set = object.__setattr__


class TensorShape(Frozen):
    """A shape in which a size, or the rank itself, may be unknown (None).

    With a known rank it reads like a tuple, and equals the tuple or list of its sizes.
    """

    __slots__ = ("dims",)
    dims: Dims | None

    def __init__(self, dims: ShapeLike = None) -> None:
        if isinstance(dims, TensorShape):
            dims = dims.dims
        elif dims is not None:
            dims = _checked(dims)
        _set(self, "dims", dims)

    @property
    def rank(self) -> int | None:
        return None if self.dims is None else len(self.dims)

    def is_fully_defined(self) -> bool:
        return self.dims is not None and None not in self.dims

    def num_elements(self) -> int | None:
        if self.dims is None or None in self.dims:
            return None
        return math.prod(size for size in self.dims if size is not None)

    def as_list(self) -> list[Dim]:
        return list(self._known())

    def is_compatible_with(self, other: ShapeLike) -> bool:
        """Whether some array fits both shapes."""
        mine, theirs = self.dims, as_shape(other).dims
        if mine is None or theirs is None:
            return True
        return len(mine) == len(theirs) and all(
            a == b or a is None or b is None for a, b in zip(mine, theirs, strict=True)
        )

    def is_subtype_of(self, other: TensorShape) -> bool:
        """Whether every array that fits this shape fits `other`."""
        mine, theirs = self.dims, other.dims
        if theirs is None or mine == theirs:
            return True
        if mine is None or len(mine) != len(theirs):
            return False
        return all(b is None or a == b for a, b in zip(mine, theirs, strict=True))

    def merge_with(self, other: ShapeLike) -> TensorShape:
        """All that the two shapes say together. They must be compatible."""
        other = as_shape(other)
        if other.dims is None or self.dims == other.dims:
            return self
        if self.dims is None:
            return other
        if not self.is_compatible_with(other):
            raise InvalidArgumentError(f"shapes {self} and {other} do not match")
        pairs = zip(self.dims, other.dims, strict=True)
        return TensorShape(b if a is None else a for a, b in pairs)

    def relax(self, other: TensorShape) -> TensorShape:
        """The most specific shape that accepts all that either of the two accepts."""
        if self.dims is None or other.dims is None or len(self.dims) != len(other.dims):
            return UNKNOWN
        pairs = zip(self.dims, other.dims, strict=True)
        return TensorShape(a if a == b else None for a, b in pairs)

    def _known(self) -> Dims:
        if self.dims is None:
            raise InvalidArgumentError("the rank of this shape is not known")
        return self.dims

    def __bool__(self) -> bool:
        return self.dims is not None

    def __len__(self) -> int:
        return len(self._known())

    def __iter__(self) -> Iterator[Dim]:
        return iter(self._known())

    @overload
    def __getitem__(self, key: int) -> Dim: ...
    @overload
    def __getitem__(self, key: slice) -> Dims: ...
    def __getitem__(self, key: int | slice) -> Dim | Dims:
        return self._known()[key]

    def index(self, size: Dim) -> int:
        return tuple(self).index(size)

    def count(self, size: Dim) -> int:
        return tuple(self).count(size)

    def __add__(self, other: Iterable[Dim]) -> TensorShape:
        return TensorShape((*self, *other))

    def __radd__(self, other: Iterable[Dim]) -> TensorShape:
        return TensorShape((*other, *self))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, TensorShape):
            return self.dims == other.dims
        return isinstance(other, (tuple, list)) and self.dims == tuple(other)

    def __hash__(self) -> int:
        return hash(self.dims)

    def __reduce__(self) -> tuple[Any, ...]:
        return TensorShape, (self.dims,)

    def __str__(self) -> str:
        if self.dims is None:
            return "<unknown>"
        sizes = list(self.dims)
        return str(sizes) if len(sizes) <= MAX_RANK else f"{brief(sizes)} of rank {len(sizes):,}"

    def __repr__(self) -> str:
        return f"TensorShape({None if self.dims is None else list(self.dims)})"


ShapeLike: TypeAlias = TensorShape | Iterable[Dim] | None


def _checked(dims: Iterable[Dim]) -> Dims:
    try:
        sizes = tuple([None if size is None else operator.index(size) for size in dims])
    except TypeError:
        message = f"a shape is a list of sizes and None, such as [None, 3], not {brief(dims)}"
        raise InvalidArgumentError(message) from None
    for size in sizes:
        if size is not None and not -1 <= size < 2**63:
            raise InvalidArgumentError(f"shape {brief(list(sizes))} has the impossible size {size}")
    # -1 is TensorFlow's spelling of an unknown size.
    return tuple([None if size == -1 else size for size in sizes]) if -1 in sizes else sizes


def check_rank(rank: int) -> None:
    """Refuse a rank that no array can have. TensorFlow's limit is higher."""
    if rank > MAX_RANK:
        raise RefusedError(f"a tensor cannot have {rank:,} axes; the limit is {MAX_RANK}")


def as_shape(value: ShapeLike) -> TensorShape:
    return value if type(value) is TensorShape else TensorShape(value)


UNKNOWN = TensorShape(None)
SCALAR = TensorShape(())


class TensorSpec(Frozen):
    """The shape and dtype that a tensor must have."""

    __slots__ = ("dtype", "shape")
    dtype: DType
    shape: TensorShape

    def __init__(self, shape: ShapeLike, dtype: DTypeLike = float32) -> None:
        _set(self, "shape", as_shape(shape))
        _set(self, "dtype", as_dtype(dtype))

    def is_subtype_of(self, other: TensorSpec) -> bool:
        """Whether every array that fits this spec fits `other`."""
        return self.dtype is other.dtype and self.shape.is_subtype_of(other.shape)

    def __eq__(self, other: object) -> bool:
        return (
            type(other) is TensorSpec
            and self.dtype is other.dtype
            and self.shape.dims == other.shape.dims
        )

    def __hash__(self) -> int:
        return hash((self.dtype, self.shape.dims))

    def __reduce__(self) -> tuple[Any, ...]:
        return TensorSpec, (self.shape, self.dtype)

    def __str__(self) -> str:
        return f"{self.dtype}{self.shape}"

    def __repr__(self) -> str:
        dims = self.shape.dims
        return f"TensorSpec({None if dims is None else list(dims)}, {self.dtype!r})"
