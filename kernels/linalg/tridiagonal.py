"""Products and solutions for matrices that are given as three diagonals."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array, float16
from ...graphs.types.shapes import Dims
from ..common.shape_rules import merge_dims
from .common import INEXACT, matrices, matrix_op, same_batch


def _result_sizes(rhs: Dims, count: int, **diagonals: Dims) -> list[Dims]:
    batch, order, columns = matrices("rhs", rhs)
    for name, dims in diagonals.items():
        own_batch, rows, length = matrices(name, dims)
        if rows not in (count, None):
            raise InvalidArgumentError(
                f"{name} must have shape [..., {count}, n], got {list(dims)}"
            )
        order = merge_dims(f"the length of {name} and the number of rows of rhs", length, order)
        batch = same_batch(own_batch, batch)
    return [(*batch, order, columns)]


@matrix_op(
    "TridiagonalMatMul(superdiag: T, maindiag: T, subdiag: T, rhs: T) -> output: T",
    lambda attrs, a, b, c, rhs: _result_sizes(rhs, 1, superdiag=a, maindiag=b, subdiag=c),
    types=INEXACT - {float16},
)
def tridiagonal_matmul(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A tridiagonal matrix times `rhs`. Each diagonal has shape `[..., 1, n]`.

    The last of `superdiag` and the first of `subdiag` are ignored.
    """

    def kernel(above: Array, main: Array, below: Array, rhs: Array) -> Array:
        out: Array = main.mT * rhs
        out[..., :-1, :] += above.mT[..., :-1, :] * rhs[..., 1:, :]
        out[..., 1:, :] += below.mT[..., 1:, :] * rhs[..., :-1, :]
        return out

    return kernel


def _eliminate(diagonals: Array, rhs: Array, pivoting: bool, scaled: bool) -> Array:
    """Gaussian elimination in the whole batch. The result's first axis is the row.

    Each row holds its element on the diagonal, the two after that, and then its right-hand sides.
    `scaled` compares pivots relative to the size of their rows.
    """
    rows = np.concatenate([diagonals[..., ::-1, :].mT, rhs], -1)
    rows = np.moveaxis(rows, -2, 0).copy()
    rows[0, ..., 0] = rows[-1, ..., 2] = 0
    rows[0, ..., :3] = rows[0][..., [1, 2, 0]]
    scales = np.abs(rows[..., :3]).sum(-1, keepdims=True) if scaled else np.ones(len(rows))
    scales[scales == 0] = 1
    scale = scales[0]
    for i in range(len(rows) - 1):
        top, bottom = rows[i], rows[i + 1]
        if pivoting:
            pivot, rival = np.abs(top[..., :1]), np.abs(bottom[..., :1])
            swap = rival * scale > pivot * scales[i + 1]
            top, bottom = np.where(swap, bottom, top), np.where(swap, top, bottom)
            rows[i], scale = top, np.where(swap, scale, scales[i + 1])
        rest = bottom - np.where(bottom[..., :1] == 0, 0, bottom[..., :1] / top[..., :1]) * top
        rest[..., :2], rest[..., 2] = rest[..., 1:3], 0
        rows[i + 1] = rest
    return rows


@matrix_op(
    "TridiagonalSolve(diagonals: T, rhs: T) -> output: T",
    lambda attrs, diagonals, rhs: _result_sizes(rhs, 3, diagonals=diagonals),
    {"partial_pivoting": BoolAttr(True), "perturb_singular": BoolAttr(False)},
    types=INEXACT - {float16},
)
def tridiagonal_solve(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Solve a tridiagonal system. `diagonals` stacks those of TridiagonalMatMul, as `[..., 3, n]`.

    A zero pivot gives NaN, unless `perturb_singular` replaces it with a tiny one.
    """
    pivoting, perturb = attrs.get_bool("partial_pivoting"), attrs.get_bool("perturb_singular")
    if perturb and not pivoting:
        raise InvalidArgumentError("perturb_singular needs partial_pivoting")

    def kernel(diagonals: Array, rhs: Array) -> Array:
        rows = _eliminate(diagonals, rhs, pivoting, perturb)
        pivots, x = rows[..., :1], rows[..., 3:]
        if perturb:
            limits, largest = np.finfo(rhs.dtype), np.abs(rows[..., :3]).max((0, -1))[..., None]
            pivots = np.where(pivots == 0, np.maximum(limits.eps * largest, limits.tiny), pivots)
        after = later = np.zeros_like(x[0])
        for row, pivot, values in zip(rows[::-1], pivots[::-1], x[::-1], strict=True):
            values[...] = (values - row[..., 1:2] * after - row[..., 2:3] * later) / pivot
            after, later = values, after
        out = np.moveaxis(x, 0, -2).copy()
        out[(pivots == 0).any((0, -1))] = np.nan
        return out

    return kernel
