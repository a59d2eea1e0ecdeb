"""The largest values of each row, and other questions of rank within a row."""

from __future__ import annotations

from functools import partial

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, REAL, Array, DType, int16, int32
from ...graphs.types.shapes import UNKNOWN, Dims, ShapeLike, TensorShape
from ..common.checks import as_int, require_min_rank
from ..common.shape_rules import merge_dims, with_min_rank, with_rank
from ..common.type_attrs import INDEX_32
from . import op
from ._top_k import top_k_rows

# From this length, it pays to see whether a vector is in order before selecting from it.
_LONG_VECTOR = 1 << 14


def _check_k(k: int, dims: Dims) -> None:
    if k < 0:
        raise InvalidArgumentError(f"k cannot be negative, got {k}")
    if dims[-1] is not None and k > dims[-1]:
        raise InvalidArgumentError(f"k is {k}, more than the last size of shape {list(dims)}")


def _top_k_shapes(shape: TensorShape, k: int | None) -> list[ShapeLike]:
    dims = with_min_rank("input", shape, 1)
    if dims is None:
        return [UNKNOWN] * 2
    if k is not None:
        _check_k(k, dims)
    return [(*dims[:-1], k)] * 2


def _known_scalar(context: ShapeContext, index: int, name: str) -> int | None:
    with_rank(name, context.shape(index), 0)
    value = context.value(index)
    return None if value is None else int(value)


def _top_k_kernel(index_dtype: DType, threads: int) -> Kernel:
    index_type = index_dtype.dtype
    longest = np.iinfo(index_type).max + 1

    def kernel(x: Array, k: Array) -> tuple[Array, Array]:
        count = as_int("k", k)
        if not x.ndim or not 0 <= count <= x.shape[-1] <= longest:
            require_min_rank("input", x, 1)
            _check_k(count, x.shape)
            raise InvalidArgumentError(f"rows of {x.shape[-1]} are too long for {index_type}")
        values, indices = top_k_rows(x, count, threads)
        return values, indices.astype(index_type, copy=False)

    return kernel


@op(
    "TopKV2(input: T, k: Tk) -> values: T, indices: index_type",
    attrs={
        "sorted": BoolAttr(True),
        "T": TypeAttr(REAL),
        "Tk": TypeAttr(INDEX | {int16}, default=int32),
        "index_type": TypeAttr(INDEX | {int16}, default=int32),
    },
    shape=lambda context: _top_k_shapes(context.shape(0), _known_scalar(context, 1, "k")),
    fresh=True,
)
def top_k_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The `k` largest values along the last axis, largest first, and their positions.

    Of equal values the earlier comes first, and NaN counts as the largest. The result is in order
    whatever `sorted` says.
    """
    return _top_k_kernel(attrs["index_type"], env.threads)


@op(
    "TopK(input: T) -> values: T, indices: int32",
    attrs={"k": IntAttr(minimum=0), "sorted": BoolAttr(True), "T": TypeAttr(REAL)},
    shape=lambda context: _top_k_shapes(context.shape(0), context.attrs["k"]),
    fresh=True,
)
def top_k(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """An old form of TopKV2, with `k` as an attr."""
    kernel, k = _top_k_kernel(int32, env.threads), np.array(attrs["k"])
    return lambda x: kernel(x, k)


def _nth_dims(shape: TensorShape, n: int | None) -> Dims | None:
    dims = with_min_rank("input", shape, 1)
    length = None if dims is None else dims[-1]
    if n is not None and (n < 0 or (length is not None and n >= length)):
        raise InvalidArgumentError(f"n is {n}, which is not in the last axis of shape {shape}")
    return None if dims is None else dims[:-1]


@op(
    "NthElement(input: T, n: int32) -> values: T",
    attrs={"reverse": BoolAttr(False), "T": TypeAttr(REAL)},
    shape=lambda context: _nth_dims(context.shape(0), _known_scalar(context, 1, "n")),
    fresh=True,
)
def nth_element(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Element `n` of each row in ascending order, or descending with `reverse`.

    NaN counts as the largest.
    """
    reverse = attrs.get_bool("reverse")

    def kernel(x: Array, n: Array) -> Array:
        place = as_int("n", n)
        _nth_dims(TensorShape(x.shape), place)
        place = -1 - place if reverse else place
        if x.ndim == 1 and len(x) >= _LONG_VECTOR:
            for row in x, x[::-1]:
                # The first test rules out most vectors at little cost.
                if (row[:64] <= row[1:65]).all() and (row[:-1] <= row[1:]).all():
                    return row[place, ...].copy()
        return np.partition(x, place)[..., place].copy()

    return kernel


def _in_top_k_dims(predictions: TensorShape, targets: TensorShape) -> Dims:
    (batch, _), (count,) = (
        with_rank("predictions", predictions, 2),
        with_rank("targets", targets, 1),
    )
    return (merge_dims("the rows of predictions and the length of targets", batch, count),)


def _in_top_k(predictions: Array, targets: Array, k: int) -> Array:
    _in_top_k_dims(TensorShape(predictions.shape), TensorShape(targets.shape))
    found: Array = (targets >= 0) & (targets < predictions.shape[1])
    if predictions.size:
        scores = predictions[np.arange(len(targets)), targets * found]
        found &= np.count_nonzero(predictions > scores[:, None], 1) < k
        found &= np.isfinite(predictions).all(1)
    return found


def _in_top_k_v2_shape(context: ShapeContext) -> Dims:
    with_rank("k", context.shape(2), 0)
    return _in_top_k_dims(context.shape(0), context.shape(1))


@op(
    "InTopKV2(predictions: float32, targets: T, k: T) -> precision: bool",
    attrs={"T": INDEX_32},
    shape=_in_top_k_v2_shape,
    fresh=True,
)
def in_top_k_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """For each row, whether fewer than `k` classes score higher than its target class.

    It is false for a target that is out of range, and for a row with a score that is not finite.
    """
    return lambda predictions, targets, k: _in_top_k(predictions, targets, as_int("k", k))


@op(
    "InTopK(predictions: float32, targets: T) -> precision: bool",
    attrs={"k": IntAttr(), "T": INDEX_32},
    shape=lambda context: _in_top_k_dims(*context.shapes),
    fresh=True,
)
def in_top_k(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As InTopKV2, with `k` as an attr."""
    return partial(_in_top_k, k=attrs.get_int("k"))
