"""Products of matrices, and of batches of them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from ...graphs.ops.attr_specs import AttrSpec, BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError, RefusedError
from ...graphs.types.dtypes import NUMERIC, Array, DType
from ...graphs.types.shapes import UNKNOWN, Dims, ShapeLike, TensorShape
from ..common.checks import require_min_rank, require_rank
from ..common.shape_rules import broadcast, merge_dims, with_min_rank, with_rank
from . import op
from .matmul import matrix_product


def _product_dims(a: Dims, b: Dims, flip_a: bool, flip_b: bool) -> Dims:
    rows, inner_a = (a[-1], a[-2]) if flip_a else a[-2:]
    inner_b, columns = (b[-1], b[-2]) if flip_b else b[-2:]
    merge_dims(f"the inner sizes of shapes {list(a)} and {list(b)}", inner_a, inner_b)
    return rows, columns


def _matmul_shape(context: ShapeContext) -> ShapeLike:
    a, b = with_rank("a", context.shape(0), 2), with_rank("b", context.shape(1), 2)
    return _product_dims(a, b, context.attrs["transpose_a"], context.attrs["transpose_b"])


@op(
    "MatMul(a: T, b: T) -> product: T",
    attrs={
        "transpose_a": BoolAttr(False),
        "transpose_b": BoolAttr(False),
        "T": TypeAttr(NUMERIC),
        "grad_a": BoolAttr(False),
        "grad_b": BoolAttr(False),
    },
    shape=_matmul_shape,
    fresh=True,
)
def matmul(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The product of two matrices, either of which may be transposed first."""
    flip_a, flip_b = attrs.get_bool("transpose_a"), attrs.get_bool("transpose_b")
    product = matrix_product(attrs["T"], env.threads)

    def kernel(a: Array, b: Array) -> Array:
        if a.ndim != 2 or b.ndim != 2:
            require_rank("a", a, 2)
            require_rank("b", b, 2)
        try:
            return product(a.T if flip_a else a, b.T if flip_b else b)
        except ValueError:
            _product_dims(a.shape, b.shape, flip_a, flip_b)  # raises a clearer error
            raise

    return kernel


def _batch_dims(x: Dims, y: Dims, attrs: AttrSlice, broadcasts: bool) -> Dims:
    first, second = TensorShape(x[:-2]), TensorShape(y[:-2])
    if not broadcasts and not first.is_compatible_with(second):
        raise InvalidArgumentError(f"shapes {list(x)} and {list(y)} have different batch sizes")
    batch = broadcast(first, second) if broadcasts else first.merge_with(second)
    return (*batch, *_product_dims(x, y, attrs["adj_x"], attrs["adj_y"]))


def _batch_shape(context: ShapeContext, broadcasts: bool) -> ShapeLike:
    x, y = with_min_rank("x", context.shape(0), 2), with_min_rank("y", context.shape(1), 2)
    return UNKNOWN if x is None or y is None else _batch_dims(x, y, context.attrs, broadcasts)


def _conjugate_transpose(x: Array) -> Array:
    return x.mT.conj()


def _batch_kernel(
    attrs: AttrSlice, env: KernelEnv, dtype: DType, broadcasts: bool
) -> Callable[[Array, Array], Array]:
    flip_x, flip_y = attrs.get_bool("adj_x"), attrs.get_bool("adj_y")
    product = matrix_product(dtype, env.threads)
    adjoint = _conjugate_transpose if dtype.is_complex else attrgetter("mT")

    def kernel(x: Array, y: Array) -> Array:
        if x.ndim < 2 or y.ndim < 2:
            require_min_rank("x", x, 2)
            require_min_rank("y", y, 2)
        left, right = adjoint(x) if flip_x else x, adjoint(y) if flip_y else y
        if not broadcasts and x.shape[:-2] != y.shape[:-2]:
            _batch_dims(x.shape, y.shape, attrs, broadcasts)
        try:
            if y.ndim == 2 < x.ndim and x.size and left.flags.c_contiguous:
                # One tall product is much faster than many short ones.
                tall = product(left.reshape(-1, left.shape[-1]), right)
                return tall.reshape((*left.shape[:-1], right.shape[1]))
            return product(left, right)
        except ValueError:
            _batch_dims(x.shape, y.shape, attrs, broadcasts)  # raises a clearer error
            raise

    return kernel


_FLAGS: dict[str, AttrSpec] = dict.fromkeys(["adj_x", "adj_y", "grad_x", "grad_y"], BoolAttr(False))


@op(
    "BatchMatMul(x: T, y: T) -> output: T",
    attrs={"T": TypeAttr(NUMERIC), **_FLAGS},
    shape=partial(_batch_shape, broadcasts=False),
    fresh=True,
)
def batch_matmul(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Multiply the matrices in the last two axes. The other axes must be equal."""
    return _batch_kernel(attrs, env, attrs["T"], broadcasts=False)


@op(
    "BatchMatMulV2(x: T, y: T) -> output: T",
    attrs={"T": TypeAttr(NUMERIC), **_FLAGS},
    shape=partial(_batch_shape, broadcasts=True),
    fresh=True,
)
def batch_matmul_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Multiply the matrices in the last two axes. The other axes broadcast.

    `adj_x` and `adj_y` transpose an operand first, and conjugate it if it is complex.
    """
    return _batch_kernel(attrs, env, attrs["T"], broadcasts=True)


def _mixed_shape(context: ShapeContext) -> ShapeLike:
    _product_dtype(context.attrs)
    return _batch_shape(context, broadcasts=True)


def _product_dtype(attrs: AttrSlice) -> DType:
    dtype = attrs.get_type("Tout")
    for name in ("Ta", "Tb"):
        if attrs[name].is_complex and not dtype.is_complex:
            raise RefusedError(f"{name} is {attrs[name]}, so Tout must be complex, not {dtype}")
    return dtype


@op(
    "BatchMatMulV3(x: Ta, y: Tb) -> output: Tout",
    attrs={"Ta": TypeAttr(NUMERIC), "Tb": TypeAttr(NUMERIC), "Tout": TypeAttr(NUMERIC), **_FLAGS},
    shape=_mixed_shape,
    fresh=True,
)
def batch_matmul_v3(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As BatchMatMulV2, after casting both operands to `Tout`."""
    dtype = _product_dtype(attrs)
    kernel = _batch_kernel(attrs, env, dtype, broadcasts=True)
    if attrs["Ta"] is attrs["Tb"] is dtype:
        return kernel
    return lambda x, y: kernel(x.astype(dtype.dtype), y.astype(dtype.dtype))
