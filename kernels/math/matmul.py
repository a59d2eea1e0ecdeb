"""Matrix products for every dtype, through the float loop wherever that is exact and faster."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from ...graphs.types.dtypes import Array, DType
from ..common.checks import greatest, least
from ..common.float16 import compute_in_float32
from ..product._product import float_product, numpy_product

# Below this many multiplications, NumPy's plain integer loop beats converting the operands.
_SMALL_PRODUCT = 20_000


def matrix_product(dtype: DType, threads: int) -> Callable[..., Array]:
    """A function like `np.matmul`, for operands of rank 2 or more."""
    if dtype.is_floating:
        return compute_in_float32(dtype, partial(float_product, threads), 2)
    return partial(_integer_product, threads) if dtype.is_integer else numpy_product


def _magnitude(array: Array) -> int:
    return max(greatest(array), -least(array))


def _integer_product(threads: int, a: Array, b: Array) -> Array:
    # float64 holds every partial sum exactly while they stay below 2**53.
    if (
        min(a.shape[-2], b.shape[-1]) >= 4
        and min(a.size * b.shape[-1], b.size * a.shape[-2]) > _SMALL_PRODUCT
        and _magnitude(a) * _magnitude(b) * a.shape[-1] < 2**53
    ):
        product = float_product(threads, a.astype(np.float64), b.astype(np.float64))
        return product.astype(np.int64).astype(a.dtype, copy=False)
    return numpy_product(a, b)
