"""Inverses, and solutions of dense and triangular systems."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import Dim, Dims, TensorShape
from ..common.shape_rules import broadcast, merge_dims, with_rank
from .common import (
    adjoint,
    finite_part,
    matrices,
    matrix_op,
    not_invertible,
    same_batch,
    same_square,
    square,
)

_ADJOINT = {"adjoint": BoolAttr(False)}
_TRIANGULAR = {"lower": BoolAttr(True), **_ADJOINT}


def _solution(batch: Dims, rows: Dim, unknowns: Dim, rhs: Dims, broadcasts: bool) -> list[Dims]:
    rhs_batch, rhs_rows, columns = matrices("rhs", rhs)
    merge_dims("the numbers of rows of matrix and rhs", rows, rhs_rows)
    if broadcasts:
        return [(*broadcast(TensorShape(batch), TensorShape(rhs_batch)), unknowns, columns)]
    return [(*same_batch(batch, rhs_batch), unknowns, columns)]


def _square_sizes(attrs: AttrSlice, matrix: Dims, rhs: Dims, broadcasts: bool) -> list[Dims]:
    batch, order = square("matrix", matrix)
    return _solution(batch, order, order, rhs, broadcasts)


def _inverting(solve: Callable[..., Array], attrs: AttrSlice) -> Kernel:
    flip = attrs.get_bool("adjoint")

    def kernel(matrix: Array, *rhs: Array) -> Array:
        if np.isnan(matrix).any():
            raise not_invertible()
        try:
            return solve(adjoint(matrix) if flip else matrix, *rhs)
        except np.linalg.LinAlgError:
            raise not_invertible() from None

    return kernel


@matrix_op("MatrixInverse(input: T) -> output: T", same_square, _ADJOINT)
def matrix_inverse(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The inverse of each matrix, or of its `adjoint`. A singular matrix is an error."""
    return _inverting(np.linalg.inv, attrs)


@matrix_op(
    "MatrixSolve(matrix: T, rhs: T) -> output: T",
    partial(_square_sizes, broadcasts=False),
    _ADJOINT,
)
def matrix_solve(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Solve `matrix @ output == rhs`, or the same for its `adjoint`. It must not be singular."""
    return _inverting(np.linalg.solve, attrs)


def _least_squares_sizes(attrs: AttrSlice, matrix: Dims, rhs: Dims, l2: Dims) -> list[Dims]:
    with_rank("l2_regularizer", TensorShape(l2), 0)
    return _solution(*matrices("matrix", matrix), rhs, broadcasts=False)


def _by_normal_equations(matrix: Array, rhs: Array, l2: float) -> Array:
    # The Gram matrix squares the condition number, which float32 cannot afford.
    a = matrix.astype(np.promote_types(matrix.dtype, np.float64))
    ah, tall = adjoint(a), a.shape[-2] >= a.shape[-1]
    gram = (ah @ a if tall else a @ ah) + l2 * np.eye(min(a.shape[-2:]))
    try:
        np.linalg.cholesky(gram)
        return np.linalg.solve(gram, ah @ rhs) if tall else ah @ np.linalg.solve(gram, rhs)
    except np.linalg.LinAlgError:
        advice = "set fast=False, or a larger l2_regularizer"
        raise InvalidArgumentError(f"a matrix is rank deficient; {advice}") from None


def _by_pseudoinverse(matrix: Array, rhs: Array, l2: float) -> Array:
    a, bad = finite_part(matrix)
    out: Array = np.linalg.pinv(a, np.finfo(a.dtype).eps * min(a.shape[-2:])) @ rhs
    out[bad] = np.nan
    return out


@matrix_op(
    "MatrixSolveLs(matrix: T, rhs: T, l2_regularizer: float64) -> output: T",
    _least_squares_sizes,
    {"fast": BoolAttr(True)},
)
def matrix_solve_ls(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The least-squares solution of `matrix @ output == rhs` that has the smallest norm.

    `fast` solves the normal equations, which need full rank or a positive `l2_regularizer`.
    Without it, any rank will do and `l2_regularizer` is ignored.
    """
    solve = _by_normal_equations if attrs["fast"] else _by_pseudoinverse

    def kernel(matrix: Array, rhs: Array, l2: Array) -> Array:
        if not l2 >= 0:
            raise InvalidArgumentError(f"l2_regularizer must be at least 0, got {l2}")
        return solve(matrix, rhs, float(l2))

    return kernel


def _copy_for_batch(rhs: Array, matrix: Array) -> Array:
    batch = np.broadcast_shapes(matrix.shape[:-2], rhs.shape[:-2])
    return np.broadcast_to(rhs, (*batch, *rhs.shape[-2:])).copy()


def _substitute(a: Array, x: Array, lower: bool) -> None:
    """Solve a triangular system in place. Halving it puts most of the work in matrix products."""
    half = a.shape[-1] // 2
    if not half:
        x /= a
        return
    first, second = (np.s_[:half], np.s_[half:]) if lower else (np.s_[half:], np.s_[:half])
    _substitute(a[..., first, first], x[..., first, :], lower)
    x[..., second, :] -= a[..., second, first] @ x[..., first, :]
    _substitute(a[..., second, second], x[..., second, :], lower)


@matrix_op(
    "MatrixTriangularSolve(matrix: T, rhs: T) -> output: T",
    partial(_square_sizes, broadcasts=True),
    _TRIANGULAR,
)
def matrix_triangular_solve(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As MatrixSolve, reading only the `lower` or the upper triangle. The batch axes broadcast.

    A zero on the diagonal gives infinity or NaN.
    """
    lower, flip = attrs.get_bool("lower"), attrs.get_bool("adjoint")

    def kernel(matrix: Array, rhs: Array) -> Array:
        x = _copy_for_batch(rhs, matrix)
        _substitute(adjoint(matrix) if flip else matrix, x, lower != flip)
        return x

    return kernel


def _banded_sizes(attrs: AttrSlice, matrix: Dims, rhs: Dims) -> list[Dims]:
    batch, bands, order = matrices("matrix", matrix)
    if bands == 0:
        raise InvalidArgumentError(f"matrix must hold a diagonal, got shape {list(matrix)}")
    return _solution(batch, order, order, rhs, broadcasts=True)


@matrix_op("BandedTriangularSolve(matrix: T, rhs: T) -> output: T", _banded_sizes, _TRIANGULAR)
def banded_triangular_solve(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As MatrixTriangularSolve, for a band in MatrixDiagPartV3's layout "LEFT_RIGHT".

    A zero on the diagonal is an error.
    """
    lower, flip = attrs.get_bool("lower"), attrs.get_bool("adjoint")

    def kernel(matrix: Array, rhs: Array) -> Array:
        out = _copy_for_batch(rhs, matrix)
        # An upper triangle is a lower one with its rows and columns in reverse order.
        band, x = (matrix, out) if lower else (matrix[..., ::-1, ::-1], out[..., ::-1, :])
        if not band[..., 0, :].all():
            raise not_invertible()
        width, order = band.shape[-2:]
        for i in reversed(range(order)) if flip else range(order):
            # band[d, i] is the element in row i and column i - d.
            reach = min(width - 1, i)
            row, before = band[..., reach:0:-1, i, None], x[..., i - reach : i, :]
            if flip:
                x[..., i, :] /= band[..., 0, i, None].conj()
                before -= row.conj() * x[..., i, None, :]
            else:
                x[..., i, :] = (x[..., i, :] - (row * before).sum(-2)) / band[..., 0, i, None]
        return out

    return kernel
