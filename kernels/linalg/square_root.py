"""The matrix square root. It needs SciPy, as NumPy has no Schur decomposition."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.extras import import_extra
from ...graphs.types.dtypes import Array
from .common import adjoint, finite_part, matrix_op, same_square


def _triangular_root(t: Array) -> Array:
    """Solve `root @ root == t` for one diagonal after another, from the main one up."""
    root, index = np.zeros_like(t), np.arange(t.shape[-1])
    # Adding 0 turns an imaginary part of -0 into 0, so that the root of -1 is i.
    main = root[..., index, index] = np.sqrt(t[..., index, index] + 0)
    for d in range(1, len(index)):
        rest = t.diagonal(d, -2, -1) - (root[..., :-d, :] * root[..., d:].mT).sum(-1)
        solved = rest / (main[..., :-d] + main[..., d:])
        root[..., index[:-d], index[d:]] = np.where(rest == 0, 0, solved)
    return root


@matrix_op("MatrixSquareRoot(input: T) -> output: T", same_square)
def matrix_square_root(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The principal square root of each matrix, or NaN if it has none in its dtype. Needs SciPy."""

    def kernel(x: Array) -> Array:
        schur = import_extra("scipy.linalg", "special").schur
        x, bad = finite_part(x)
        t, z = np.vectorize(schur, signature="(n,n)->(n,n),(n,n)")(x.astype(np.complex128))
        root: Array = z @ _triangular_root(t) @ adjoint(z)
        if x.dtype.kind == "f":
            # Rounding may make a zero eigenvalue negative, which leaves a small imaginary part.
            noise = np.sqrt(np.finfo(x.dtype).eps * x.shape[-1]) * np.abs(root).max((-2, -1))
            bad |= np.abs(root.imag).max((-2, -1)) > noise
            root = root.real.copy()
        root[bad] = np.nan
        return root

    return kernel
