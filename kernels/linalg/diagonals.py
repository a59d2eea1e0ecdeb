"""Ops that read, set or build the diagonals of matrices.

V1 of an op takes the main diagonal. V2 takes a band `k`: one diagonal, or the lowest and the
highest, counted upward from the main one. A band is stored as rows, the highest diagonal first,
and the shorter ones are padded on the right. V3 adds `align`, which chooses that side.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.ops.registry import ShapeFunction
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, Array
from ...graphs.types.shapes import UNKNOWN, Dims, ShapeLike, TensorShape
from ..common.arrays import filled, zeros
from ..common.checks import as_int, require_min_rank, require_rank
from ..common.shape_rules import merge_dims, with_min_rank
from ..common.type_attrs import ANY_DATA
from . import op
from .common import INEXACT, matrices


class _Band(NamedTuple):
    lowest: int
    highest: int

    @property
    def stacked(self) -> tuple[int, ...]:
        """The axis that counts the diagonals. A single one has none."""
        return (self.highest - self.lowest + 1,) if self.highest > self.lowest else ()

    def dims_in(self, dims: Dims) -> Dims:
        """The shape in which this band of some matrices is stored."""
        batch, rows, columns = matrices("input", dims)
        if rows is None or columns is None:
            return (*batch, *self.stacked, None)
        for k in self:
            if k and not -rows < k < columns:
                raise InvalidArgumentError(f"a matrix of {rows} by {columns} has no diagonal {k}")
        longest = min(rows + min(self.highest, 0), columns - max(self.lowest, 0))
        return (*batch, *self.stacked, longest)

    def places(self, rows: int, columns: int, align: str) -> Iterator[tuple[slice, slice]]:
        """Where each diagonal lies in the flattened matrix, and in the flattened band."""
        longest = min(rows + min(self.highest, 0), columns - max(self.lowest, 0))
        above, below = align.split("_")
        for number, k in enumerate(range(self.highest, self.lowest - 1, -1)):
            length = max(min(rows + min(k, 0), columns - max(k, 0)), 0)
            corner = k if k >= 0 else -k * columns
            start = number * longest
            if (above if k >= 0 else below) == "RIGHT":
                start += longest - length
            step = columns + 1
            yield slice(corner, corner + length * step, step), slice(start, start + length)


_MAIN = _Band(0, 0)


def _as_band(k: Array | None) -> _Band:
    if k is None:
        return _MAIN
    if k.ndim > 1 or k.size not in (1, 2):
        raise InvalidArgumentError(f"k must hold one or two numbers, got shape {list(k.shape)}")
    band = _Band(k.item(0), k.item(-1))
    if band.lowest > band.highest:
        raise InvalidArgumentError(f"k must be in ascending order, got {k.tolist()}")
    return band


def _padded(shape: Dims, like: Array, padding: Array | None) -> Array:
    sizes = [size or 0 for size in shape]
    if padding is None:
        return zeros(sizes, like.dtype)
    require_rank("padding_value", padding, 0)
    return filled(sizes, padding)


def _write_band(out: Array, diagonal: Array, band: _Band, align: str) -> Array:
    """Set a band of `out`, which is in C order."""
    if out.size and diagonal.size:
        rows, columns = out.shape[-2:]
        target = out.reshape(-1, rows * columns)
        source = diagonal.reshape(len(target), -1)
        for in_matrix, in_band in band.places(rows, columns, align):
            target[:, in_matrix] = source[:, in_band]
    return out


def _diag_part(align: str, x: Array, k: Array | None = None, padding: Array | None = None) -> Array:
    band = _as_band(k)
    out = _padded(band.dims_in(x.shape), x, padding)
    if out.size and x.size:
        rows, columns = x.shape[-2:]
        source = x.reshape(-1, rows * columns)
        target = out.reshape(len(source), -1)
        for in_matrix, in_band in band.places(rows, columns, align):
            target[:, in_band] = source[:, in_matrix]
    return out


def _diag_part_shape(context: ShapeContext) -> ShapeLike:
    dims, arguments = context.shape(0).dims, [x.value for x in context.inputs[1:2]]
    if dims is None or any(value is None for value in arguments):
        return UNKNOWN
    return _as_band(arguments[0] if arguments else None).dims_in(dims)


def _set_diag(align: str, x: Array, diagonal: Array, k: Array | None = None) -> Array:
    band = _as_band(k)
    if diagonal.shape != (wanted := band.dims_in(x.shape)):
        message = f"diagonal must have shape {list(wanted)}, got {list(diagonal.shape)}"
        raise InvalidArgumentError(message)
    return _write_band(x.copy(), diagonal, band, align)


def _set_diag_shape(context: ShapeContext) -> ShapeLike:
    return with_min_rank("input", context.shape(0), 2)


def _diag_dims(
    dims: Dims, k: Array | None = None, num_rows: Array | None = None, num_cols: Array | None = None
) -> Dims:
    band = _as_band(k)
    rank = 1 + len(band.stacked)
    with_min_rank("diagonal", TensorShape(dims), rank)
    for count in band.stacked:
        merge_dims("the numbers of diagonals in k and in diagonal", count, dims[-2])
    batch, length = dims[:-rank], dims[-1]
    if length is None:
        return (*batch, None, None)
    rows = -1 if num_rows is None else as_int("num_rows", num_rows)
    columns = -1 if num_cols is None else as_int("num_cols", num_cols)
    least = length - min(band.highest, 0), length + max(band.lowest, 0)
    if rows == columns == -1:
        return (*batch, max(least), max(least))
    rows, columns = least[0] if rows == -1 else rows, least[1] if columns == -1 else columns
    if min(rows - least[0], columns - least[1]) != 0:
        needed = f"at least {least[0]} by {least[1]}, with one of the two exact"
        raise InvalidArgumentError(
            f"the diagonals need a matrix of {needed}; got {rows} by {columns}"
        )
    return (*batch, rows, columns)


def _diag(align: str, diagonal: Array, *arguments: Array) -> Array:
    k, rows, columns, padding = arguments or (None,) * 4
    out = _padded(_diag_dims(diagonal.shape, k, rows, columns), diagonal, padding)
    return _write_band(out, diagonal, _as_band(k), align)


def _diag_shape(context: ShapeContext) -> ShapeLike:
    dims, arguments = context.shape(0).dims, [x.value for x in context.inputs[1:4]]
    if dims is None or any(value is None for value in arguments):
        return UNKNOWN
    return _diag_dims(dims, *arguments)


_ALIGN = StringAttr("RIGHT_LEFT", choices=["LEFT_RIGHT", "RIGHT_LEFT", "LEFT_LEFT", "RIGHT_RIGHT"])


def _declare_versions(
    signature: str, band_inputs: str, kernel: Kernel, shape: ShapeFunction, doc: str, band_doc: str
) -> None:
    """`signature` has a gap for the version, and one for the inputs that V2 adds."""

    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        return partial(kernel, attrs.get("align", "LEFT_LEFT"))

    band_doc += (
        "\n\n`k` is one diagonal or the lowest and the highest, where 1 is above the main one. "
        "A band is stored as rows, the highest diagonal first. "
    )
    sides = "`align` gives the side of the shorter ones: those above, then those below."
    versions: list[tuple[str, str, dict[str, AttrSpec], str]] = [
        ("", "", {}, doc),
        ("V2", band_inputs, {}, band_doc + "The shorter ones are aligned to the left."),
        ("V3", band_inputs, {"align": _ALIGN}, band_doc + sides),
    ]
    for version, inputs, attrs, text in versions:
        specs = {"T": ANY_DATA, **attrs}
        op(signature.format(version, inputs), attrs=specs, shape=shape, fresh=True, doc=text)(
            factory
        )


_declare_versions(
    "MatrixDiag{}(diagonal: T{}) -> output: T",
    ", k: int32, num_rows: int32, num_cols: int32, padding_value: T",
    _diag,
    _diag_shape,
    "Square matrices with these main diagonals, and zeros elsewhere.",
    "Matrices with the band `k`, and `padding_value` elsewhere. A size of -1 is inferred.",
)
_declare_versions(
    "MatrixDiagPart{}(input: T{}) -> diagonal: T",
    ", k: int32, padding_value: T",
    _diag_part,
    _diag_part_shape,
    "The main diagonal of each matrix.",
    "The band `k` of each matrix, filled out with `padding_value`.",
)
_declare_versions(
    "MatrixSetDiag{}(input: T, diagonal: T{}) -> output: T",
    ", k: int32",
    _set_diag,
    _set_diag_shape,
    "`input`, with the main diagonal of each matrix replaced.",
    "`input`, with the band `k` of each matrix replaced.",
)


def _doubled(shape: TensorShape) -> ShapeLike:
    dims = with_min_rank("diagonal", shape, 1)
    return UNKNOWN if dims is None else dims * 2


@op(
    "Diag(diagonal: T) -> output: T",
    attrs={"T": TypeAttr(INEXACT | INDEX)},
    shape=lambda context: _doubled(context.shape(0)),
    fresh=True,
)
def diag(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A tensor of twice the rank, with `output[*i, *i] = diagonal[*i]` and zeros elsewhere."""

    def kernel(diagonal: Array) -> Array:
        require_min_rank("diagonal", diagonal, 1)
        return np.diagflat(diagonal).reshape(diagonal.shape * 2)

    return kernel


def _halved(shape: TensorShape) -> TensorShape:
    if shape.dims is None:
        return UNKNOWN
    half = len(shape) // 2
    first, second = TensorShape(shape[:half]), shape[half:]
    if not first.is_compatible_with(second):
        raise InvalidArgumentError(f"the shape of input must have two equal halves, got {shape}")
    return first.merge_with(second)


@op(
    "DiagPart(input: T) -> diagonal: T",
    attrs={"T": TypeAttr(INEXACT | INDEX)},
    shape=lambda context: _halved(context.shape(0)),
    fresh=True,
)
def diag_part(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A tensor of half the rank, with `diagonal[*i] = input[*i, *i]`."""

    def kernel(x: Array) -> Array:
        _halved(TensorShape(x.shape))
        shape = x.shape[: x.ndim // 2]
        return x.reshape(-1)[:: math.prod(shape) + 1].reshape(shape).copy()

    return kernel
