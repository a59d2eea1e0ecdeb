"""Determinants and factorisations."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import COMPLEX, INDEX, Array, float16, int32
from ...graphs.types.shapes import Dim, Dims
from .common import (
    INEXACT,
    adjoint,
    finite_part,
    matrices,
    matrix_op,
    not_invertible,
    same_square,
    square,
)

# TensorFlow's SVD uses Jacobi rotations below this width, and from there on LAPACK's method.
_JACOBI_COLUMNS = 16


def _determinant_sizes(attrs: AttrSlice, dims: Dims) -> list[Dims]:
    return [square("input", dims)[0]]


@matrix_op("MatrixDeterminant(input: T) -> output: T", _determinant_sizes, if_empty=[np.ones])
def matrix_determinant(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The determinant of each matrix."""
    return np.linalg.det


@matrix_op(
    "LogMatrixDeterminant(input: T) -> sign: T, log_abs_determinant: T",
    lambda attrs, dims: _determinant_sizes(attrs, dims) * 2,
    if_empty=[np.ones, np.zeros],
)
def log_matrix_determinant(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The sign of each determinant, and the logarithm of its absolute value."""

    def kernel(x: Array) -> tuple[Array, Array]:
        sign, logarithm = np.linalg.slogdet(x)
        return np.where(np.isnan(logarithm), np.nan, sign), logarithm

    return kernel


def _cholesky(x: Array) -> Array:
    try:
        return np.linalg.cholesky(x)
    except np.linalg.LinAlgError:
        # NumPy does not say which matrix failed.
        return np.stack(list(map(_cholesky, x))) if x.ndim > 2 else np.tril(np.full_like(x, np.nan))


@matrix_op("Cholesky(input: T) -> output: T", same_square)
def cholesky(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The lower triangular `L` with `L @ adjoint(L) == input`. Only the lower triangle is read.

    For a matrix that is not positive definite, the triangle is NaN.
    """
    return _cholesky


def _lu_sizes(attrs: AttrSlice, dims: Dims) -> list[Dims]:
    batch, order = square("input", dims)
    return [(*batch, order, order), (*batch, order)]


def _lu(x: Array) -> tuple[Array, Array]:
    """Crout's order: each step finishes a column of L and a row of U, in the whole batch."""
    order = x.shape[-1]
    a = x.reshape(-1, order, order).copy()
    each = np.arange(len(a))
    rows = np.tile(np.arange(order), (len(a), 1))
    for j in range(order):
        a[:, j:, j] -= np.matvec(a[:, j:, :j], a[:, :j, j])
        pivot = j + np.abs(a[:, j:, j]).argmax(1)
        for table in (a, rows):
            table[each, pivot], table[:, j] = table[:, j].copy(), table[each, pivot]
        a[:, j, j + 1 :] -= np.matvec(a[:, :j, j + 1 :].mT, a[:, j, :j])
        a[:, j + 1 :, j] /= a[:, j, j, None]
    if not (np.abs(a.diagonal(0, 1, 2)) > 0).all():
        raise not_invertible()
    return a.reshape(x.shape), rows.reshape(x.shape[:-1])


@matrix_op(
    "Lu(input: T) -> lu: T, p: output_idx_type",
    _lu_sizes,
    {"output_idx_type": TypeAttr(INDEX, default=int32)},
)
def lu(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`L @ U == input[p]`, by partial pivoting. `lu` holds both, without the unit diagonal of `L`.

    A singular matrix is an error.
    """
    return _lu


def _identity(shape: tuple[int, ...], dtype: Any) -> Array:
    out = np.zeros(shape, dtype)
    if out.ndim >= 2 and out.size:
        out[...] = np.eye(*shape[-2:], dtype=dtype)
    return out


def _smaller(rows: Dim, columns: Dim) -> Dim:
    return None if rows is None or columns is None else min(rows, columns)


def _qr_sizes(attrs: AttrSlice, dims: Dims) -> list[Dims]:
    batch, rows, columns = matrices("input", dims)
    inner = rows if attrs["full_matrices"] else _smaller(rows, columns)
    return [(*batch, rows, inner), (*batch, inner, columns)]


@matrix_op(
    "Qr(input: T) -> q: T, r: T",
    _qr_sizes,
    {"full_matrices": BoolAttr(False)},
    if_empty=[_identity, np.zeros],
)
def qr(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`q @ r == input`, with orthonormal columns in `q` and an upper triangular `r`.

    With `full_matrices`, `q` is square.
    """
    full = attrs.get_bool("full_matrices")
    return lambda x: np.linalg.qr(x, "complete" if full else "reduced")


def _svd_sizes(attrs: AttrSlice, dims: Dims) -> list[Dims]:
    batch, rows, columns = matrices("input", dims)
    inner, full = _smaller(rows, columns), attrs["full_matrices"]
    vectors = [(*batch, size, size if full else inner) for size in (rows, columns)]
    return [(*batch, inner), *(vectors if attrs["compute_uv"] else [(), ()])]


def _fix_signs(u: Array, vh: Array, count: int) -> None:
    """Turn each pair of singular vectors so that the largest element of the right one is positive.

    Jacobi rotations start from the identity, so they tend to give the same signs.
    """
    right = vh[..., :count, :]
    phase = np.sign(np.take_along_axis(right, np.abs(right).argmax(-1, keepdims=True), -1))
    right *= phase.conj()
    u[..., :count] *= phase.mT


@matrix_op(
    "Svd(input: T) -> s: T, u: T, v: T",
    _svd_sizes,
    {"compute_uv": BoolAttr(True), "full_matrices": BoolAttr(False)},
    if_empty=[np.zeros, _identity, _identity],
)
def svd(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`u @ diag(s) @ adjoint(v) == input`, with the singular values `s` in descending order.

    The sign of each pair of vectors may differ from TensorFlow's. Without `compute_uv`, `u` and `v`
    are the scalar 0. A matrix that is not finite gives NaN.
    """
    vectors, full = attrs.get_bool("compute_uv"), attrs.get_bool("full_matrices")

    def kernel(x: Array) -> Sequence[Any]:
        x, bad = finite_part(x)
        if not vectors:
            return np.where(bad[..., None], np.nan, np.linalg.svdvals(x)), 0, 0
        u, s, vh = np.linalg.svd(x, full)
        if x.shape[-1] < _JACOBI_COLUMNS:
            _fix_signs(u, vh, s.shape[-1])
        u[bad] = s[bad] = vh[bad] = np.nan
        return s, u, adjoint(vh)

    return kernel


def _eigen_sizes(attrs: AttrSlice, dims: Dims) -> list[Dims]:
    batch, order = square("input", dims)
    return [(*batch, order), (*batch, order, order) if attrs["compute_v"] else ()]


def _require_finite(x: Array) -> None:
    if not np.isfinite(x).all():
        raise InvalidArgumentError("a matrix that holds NaN or infinity has no eigendecomposition")


@matrix_op("SelfAdjointEigV2(input: T) -> e: T, v: T", _eigen_sizes, {"compute_v": BoolAttr(True)})
def self_adjoint_eig(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The eigenvalues in ascending order, and unit eigenvectors as columns, of arbitrary sign.

    Only the lower triangle is read. Without `compute_v`, `v` is the scalar 0.
    """
    vectors = attrs.get_bool("compute_v")

    def kernel(x: Array) -> Sequence[Any]:
        _require_finite(np.tril(x))
        return np.linalg.eigh(x) if vectors else (np.linalg.eigvalsh(x), 0)

    return kernel


@matrix_op(
    "Eig(input: T) -> e: Tout, v: Tout",
    _eigen_sizes,
    {"compute_v": BoolAttr(True), "Tout": TypeAttr(COMPLEX)},
    types=INEXACT - {float16},
)
def eig(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The eigenvalues of each matrix, and unit eigenvectors as columns, of arbitrary phase.

    They come by ascending magnitude for a complex matrix, and in no set order for a real one.
    Without `compute_v`, `v` is the scalar 0.
    """
    vectors = attrs.get_bool("compute_v")

    def kernel(x: Array) -> Sequence[Any]:
        _require_finite(x)
        e, v = np.linalg.eig(x) if vectors else (np.linalg.eigvals(x), 0)
        if x.dtype.kind == "f":
            return e, v
        order = np.abs(e).argsort(stable=True)
        e = np.take_along_axis(e, order, -1)
        return e, np.take_along_axis(v, order[..., None, :], -1) if isinstance(v, np.ndarray) else v

    return kernel
