"""What the stateful and the stateless ops share: their checks, shapes and the draw of classes."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.kernel_api import ShapeContext
from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...graphs.types.dtypes import INDEX, Array, DType, int64
from ...graphs.types.shapes import Dims, TensorShape
from ..common.checks import as_int, as_ints, require_rank
from ..common.shape_rules import shape_from_input, with_rank

CLASS_TYPE = TypeAttr(INDEX, default=int64)
# A truncated normal number is drawn again unless it is nearer to 0 than this.
TRUNCATION = 2
# TensorFlow's numbers for the input `alg`.
PHILOX, _THREEFRY, _AUTO_SELECT = 1, 2, 3


def require_philox(alg: Array) -> None:
    number = as_int("alg", alg)
    if number == _THREEFRY:
        raise UnimplementedError("alg 2, ThreeFry, is not supported; Philox (1) is")
    if number not in (PHILOX, _AUTO_SELECT):
        raise InvalidArgumentError(f"alg must be Philox (1) or automatic (3), got {number}")


def as_sizes(shape: Array) -> list[int]:
    sizes = as_ints("shape", shape)
    if min(sizes, default=0) < 0:
        raise InvalidArgumentError(f"shape cannot have a negative size, got {sizes}")
    return sizes


def as_bounds(minval: Array, maxval: Array, sizes: list[int]) -> tuple[int, int]:
    """A range that is not empty. If nothing is drawn from it, any bounds will do."""
    low, high = as_int("minval", minval), as_int("maxval", maxval)
    if 0 in sizes:
        return 0, 1
    if low >= high:
        raise InvalidArgumentError(f"minval must be less than maxval, got {low} and {high}")
    return low, high


def bounded_shape(context: ShapeContext) -> TensorShape:
    """The shape rule of an op whose first input is the shape, and whose last two are bounds."""
    with_rank("minval", context.shape(-2), 0)
    with_rank("maxval", context.shape(-1), 0)
    return shape_from_input(context, 0)


def _sample_count(num_samples: Array) -> int:
    count = as_int("num_samples", num_samples)
    if count < 0:
        raise InvalidArgumentError(f"num_samples cannot be negative, got {count}")
    return count


def classes_shape(context: ShapeContext) -> Dims:
    rows, _ = with_rank("logits", context.shape(0), 2)
    with_rank("num_samples", context.shape(1), 0)
    count = context.value(1)
    return rows, None if count is None else _sample_count(count)


def _by_row(table: Array) -> Array:
    """Keys that sort by row and then by value, as complex numbers do."""
    keys = np.empty(table.shape, np.complex128)
    keys.real, keys.imag = np.arange(len(table))[:, None], table
    return keys.reshape(-1)


def draw_classes(
    logits: Array, num_samples: Array, uniform: Callable[[int], Array], dtype: DType
) -> Array:
    """Invert each row's cumulative distribution, at float64 numbers from `uniform(count)`.

    A logit that is not finite has no weight. As in TensorFlow, a row with no other kind gives the
    number of classes.
    """
    require_rank("logits", logits, 2)
    (rows, classes), count = logits.shape, _sample_count(num_samples)
    if not classes:
        raise InvalidArgumentError(f"logits must have a class, got shape {list(logits.shape)}")
    if not rows * count:
        return np.empty((rows, count), dtype.dtype)
    finite = np.where(np.isfinite(logits), logits, np.float64(-np.inf))
    finite -= finite.max(1, keepdims=True, initial=np.finfo(np.float64).min)
    totals = np.exp(finite, out=finite).cumsum(1)
    targets = uniform(rows * count).reshape(rows, count) * totals[:, -1:]
    found = _by_row(totals).searchsorted(_by_row(targets), "right").reshape(rows, count)
    found -= classes * np.arange(rows)[:, None]
    return found.astype(dtype.dtype, copy=False)
