"""Discrete Fourier transforms: four kinds, over the last 1, 2 or 3 axes or over chosen ones."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.conversion import as_parts
from ...graphs.types.dtypes import Array, DType, complex64
from ...graphs.types.shapes import MAX_RANK, UNKNOWN, Dim, Dims, ShapeLike
from ..common.checks import as_ints, checked_axis
from ..common.shape_cache import cached_by_shape
from ..common.shape_rules import with_rank
from ..common.type_attrs import COMPLEX_64, PART_32, require_same_precision
from . import op

_REAL, _COMPLEX = "Treal", "Tcomplex"


class _Kind(NamedTuple):
    """`takes` and `gives` are type attrs. `function` is a name, so numpy.fft loads on first use."""

    name: str
    function: str
    takes: str
    gives: str
    doc: str


_KINDS = [
    _Kind("FFT", "fftn", _COMPLEX, _COMPLEX, "The discrete Fourier transform over {}."),
    _Kind("IFFT", "ifftn", _COMPLEX, _COMPLEX, "The inverse Fourier transform over {}."),
    _Kind(
        "RFFT", "rfftn", _REAL, _COMPLEX,
        "The Fourier transform of a real signal over {}.\n\n"
        "Of the last axis, only the `fft_length[-1] // 2 + 1` distinct terms are kept.",
    ),
    _Kind(
        "IRFFT", "irfftn", _COMPLEX, _REAL,
        "The real signal that has a given Fourier transform over {}.\n\n"
        "Of the last axis, only `fft_length[-1] // 2 + 1` terms are read.",
    ),
]  # fmt: skip


def _axes(rank: int, count: int, listed: Sequence[int]) -> list[int]:
    """The listed axes, or else the last `count`, or else all."""
    if not listed:
        if rank < max(count, 1):
            raise InvalidArgumentError(f"input must have rank {count or 1} or more, got {rank}")
        return list(range(rank))[-count:]
    axes = [checked_axis(axis, rank) for axis in listed]
    if len(set(axes)) < len(axes):
        raise InvalidArgumentError(f"axes {list(listed)} names an axis twice, for rank {rank}")
    if count and count != len(axes):
        raise InvalidArgumentError(f"fft_length has {count} values, but axes has {len(axes)}")
    return axes


def _lay_out(
    kind: _Kind, count: int | None, dims: Dims, lengths: Dims = (), listed: Sequence[int] = ()
) -> tuple[Dims, list[int], Dims]:
    """The length and the number of each transformed axis, and the shape of the result."""
    axes = _axes(len(dims), count or len(lengths), listed)
    if any(length is not None and length < 0 for length in lengths):
        raise InvalidArgumentError(f"fft_length cannot be negative, got {list(lengths)}")
    sizes: list[Dim] = list(lengths) or [dims[axis] for axis in axes]
    if kind.gives == _REAL and not lengths and sizes[-1]:
        sizes[-1] = 2 * (sizes[-1] - 1)
    shape = list(dims)
    for axis, size in zip(axes, sizes, strict=True):
        shape[axis] = size
    if kind.takes == _REAL and sizes[-1]:
        shape[axes[-1]] = sizes[-1] // 2 + 1
    return tuple(sizes), axes, tuple(shape)


def _require_length(name: str, length: Dim, count: int | None) -> None:
    """Check the length of `fft_length` or `axes`, for an op over `count` axes or chosen ones."""
    if length is not None and (length != count if count else length > MAX_RANK):
        wanted = count or f"at most {MAX_RANK}"
        raise InvalidArgumentError(f"{name} must have length {wanted}, got {length:,}")


def _transform(kind: _Kind, dtype: DType) -> Callable[..., Array]:
    function: Callable[..., Array] = getattr(np.fft, kind.function)
    if dtype is not complex64 or kind.name.startswith("I"):
        return function

    def in_single_precision(x: Array, sizes: Sequence[int], axes: Sequence[int]) -> Array:
        # Unless it has to scale the result, NumPy works in float64, and takes four times as long.
        out = function(x, sizes, axes, norm="forward")
        as_parts(out)[...] *= math.prod(sizes)
        return out

    return in_single_precision


def _declare(kind: _Kind, count: int | None) -> None:
    real = _REAL in (kind.takes, kind.gives)
    vectors = ["fft_length", "axes"] if count is None else ["fft_length"] if real else []
    inputs = "".join(f", {name}: int32" for name in vectors)
    suffix = {1: "", None: "ND"}.get(count, f"{count}D")
    doc = kind.doc.format({1: "the last axis", None: "`axes`"}.get(count, f"the last {count} axes"))
    if vectors:
        doc += "\n\nThe input is cropped, or padded with zeros, to fit `fft_length`."
    if count is None:
        doc += " If that is empty, the input's own sizes count. Empty `axes` are the last ones."

    def shape(context: ShapeContext) -> ShapeLike:
        if real:
            require_same_precision(context.attrs, _REAL, _COMPLEX)
        given: list[Any] = []
        for number, name in enumerate(vectors, 1):
            (length,) = with_rank(name, context.shape(number), 1)
            _require_length(name, length, count)
            values = context.partial(number)
            given.append(values.tolist() if values is not None else [None] * (count or 1))
        dims = context.shape(0).dims
        if dims is None:
            return UNKNOWN
        if count is None and (context.partial(1) is None or None in given[1]):
            return [None] * len(dims)
        return _lay_out(kind, count, dims, *given)[2]

    @op(
        f"{kind.name}{suffix}(input: {kind.takes}{inputs}) -> output: {kind.gives}",
        attrs={_REAL: PART_32, _COMPLEX: COMPLEX_64} if real else {_COMPLEX: COMPLEX_64},
        shape=shape,
        fresh=True,
        doc=doc,
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        if real:
            require_same_precision(attrs, _REAL, _COMPLEX)
        transform, dtype = _transform(kind, attrs[_COMPLEX]), attrs.get_type(kind.gives).dtype

        @cached_by_shape
        def layout(dims: Dims, *arrays: Array) -> Any:
            given: list[Any] = []
            for name, array in zip(vectors, arrays, strict=True):
                _require_length(name, array.size, count)
                given.append(as_ints(name, array))
            return _lay_out(kind, count, dims, *given)

        def kernel(x: Array, *arrays: Array) -> Array:
            sizes, axes, dims = layout(x.shape, *arrays)
            # NumPy refuses to transform no values.
            return transform(x, sizes, axes) if x.size and all(dims) else np.zeros(dims, dtype)

        return kernel


for _kind in _KINDS:
    for _count in (1, 2, 3, None):
        _declare(_kind, _count)
