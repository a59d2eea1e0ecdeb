"""Linear algebra and Fourier transforms, for the arguments that a TensorFlow op fits exactly.

Any others go to the call node. So do `inv` and `solve`, whose ops refuse a matrix with a NaN.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ...graphs.support.errors import UnimplementedError
from ...graphs.types.dtypes import COMPLEX, INEXACT, as_dtype, float16, real_dtype
from ..building.tensor import Tensor
from .operands import as_size, axis_of, dims_of, dtype_of, node, size_of, tensor
from .registry import rule

_FLOATS = INEXACT - {float16}


def _require(fits: bool, x: Tensor) -> None:
    if not fits:
        raise UnimplementedError(f"no op takes {x!r} with these arguments")


@rule(np.linalg.det, name="np.linalg.det")
def _det(a: Tensor) -> Tensor:
    _require(a.dtype in _FLOATS, a)
    return node("MatrixDeterminant", a)


def _signal(a: Any, axis: int, norm: Any, dtypes: Any) -> Tensor:
    """The last axis must be known not to be empty, since only NumPy refuses an empty one."""
    x = tensor(a)
    _require(x.dtype in dtypes and norm in (None, "backward") and x.ndim > 0, x)
    _require(axis_of(x, axis) == x.ndim - 1 and bool(dims_of(x)[-1]), x)
    return x


def _declare_complex_transform(function: Any, op: str) -> None:
    @rule(function, name=f"np.fft.{function.__name__}")
    def _transform(a: Any, n: Any = None, axis: int = -1, norm: Any = None) -> Tensor:
        x = _signal(a, axis, norm, COMPLEX)
        _require(n is None, x)
        return node(op, x)


_declare_complex_transform(np.fft.fft, "FFT")
_declare_complex_transform(np.fft.ifft, "IFFT")


@rule(np.fft.rfft, name="np.fft.rfft")
def _rfft(a: Any, n: Any = None, axis: int = -1, norm: Any = None) -> Tensor:
    x = _signal(a, axis, norm, _FLOATS - COMPLEX)
    _require(n is None, x)
    result = as_dtype(np.result_type(dtype_of(x), 1j))
    return node("RFFT", x, np.array([size_of(x, -1)], np.int32), Tcomplex=result)


@rule(np.fft.irfft, name="np.fft.irfft")
def _irfft(a: Any, n: Any = None, axis: int = -1, norm: Any = None) -> Tensor:
    x = _signal(a, axis, norm, COMPLEX)
    terms = size_of(x, -1)
    length = 2 * (terms - 1) if n is None else as_size(n)
    # TensorFlow's kernel does not pad.
    _require(isinstance(length, int) and length > 0 and bool(length // 2 < terms), x)
    return node("IRFFT", x, np.array([length], np.int32), Treal=real_dtype(x.dtype))
