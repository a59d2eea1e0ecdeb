"""Declares ops on the matrices in the last two axes of their inputs."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.ops.registry import KernelFactory
from ...graphs.ops.signature import flat_dtypes, parse_signature
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import COMPLEX, FLOAT, Array, DType
from ...graphs.types.shapes import UNKNOWN, Dim, Dims, TensorShape
from ..common.shape_rules import merge_dims
from . import op

INEXACT = FLOAT | COMPLEX

# Checks the sizes of the inputs, which follow the attrs, and gives those of each output.
SizeRule: TypeAlias = Callable[..., Sequence[Dims]]
# Makes an array from a shape and a dtype, as `np.zeros` does.
Filler: TypeAlias = Callable[[Any, Any], Array]


def matrix_op(
    signature: str,
    sizes: SizeRule,
    attrs: Mapping[str, AttrSpec] | None = None,
    *,
    types: Collection[DType] = INEXACT,
    if_empty: Sequence[Filler] = (),
) -> Callable[[KernelFactory], KernelFactory]:
    """Like `op`, for a kernel that is given only inputs that passed `sizes` and are not empty.

    `sizes` is the shape function too. For an empty input the outputs are zeros, or what `if_empty`
    makes for each. The kernel gets float16 as float32, and its results are cast to their dtypes.
    """
    specs = {**(attrs or {}), "T": TypeAttr(types)}
    outputs = parse_signature(signature, specs).outputs
    fillers: Sequence[Filler] = if_empty or [np.zeros] * len(outputs)
    single = len(outputs) == 1

    def shape(context: ShapeContext) -> Any:
        known = [shape.dims for shape in context.shapes]
        shapes = [UNKNOWN] * len(outputs) if None in known else sizes(context.attrs, *known)
        return shapes[0] if single else shapes

    def declare(factory: KernelFactory) -> KernelFactory:
        @op(signature, attrs=specs, shape=shape, fresh=True, doc=factory.__doc__)
        def checked(attrs: AttrSlice, env: KernelEnv) -> Kernel:
            compute = factory(attrs, env)
            dtypes = [dtype.dtype for dtype in flat_dtypes(outputs, attrs)]

            def kernel(*inputs: Array) -> Any:
                shapes = sizes(attrs, *[x.shape for x in inputs])
                if all(x.size for x in inputs):
                    found = compute(*map(_widened, inputs))
                    results = list(map(np.asarray, [found] if single else found, dtypes))
                else:
                    results = [f(s, t) for f, s, t in zip(fillers, shapes, dtypes, strict=True)]
                return results[0] if single else results

            return kernel

        return checked

    return declare


def _widened(x: Array) -> Array:
    return x.astype(np.float32) if x.dtype == np.float16 else x


def matrices(name: str, dims: Dims) -> tuple[Dims, Dim, Dim]:
    """The sizes of the batch, and the numbers of rows and columns."""
    if len(dims) < 2:
        raise InvalidArgumentError(f"{name} must have rank 2 or more, got shape {list(dims)}")
    return dims[:-2], dims[-2], dims[-1]


def square(name: str, dims: Dims) -> tuple[Dims, Dim]:
    """The sizes of the batch, and the order of its square matrices."""
    batch, rows, columns = matrices(name, dims)
    return batch, merge_dims(f"the numbers of rows and columns of {name}", rows, columns)


def same_square(attrs: AttrSlice, dims: Dims) -> list[Dims]:
    batch, order = square("input", dims)
    return [(*batch, order, order)]


def same_batch(first: Dims, second: Dims) -> Dims:
    if first == second:
        return first
    if not TensorShape(first).is_compatible_with(second):
        raise InvalidArgumentError(f"batch shapes {list(first)} and {list(second)} must be equal")
    return tuple(TensorShape(first).merge_with(second))


def adjoint(x: Array) -> Array:
    """The conjugate transpose of each matrix."""
    return x.mT.conj()


def finite_part(x: Array) -> tuple[Array, Array]:
    """`x` with zeros for each matrix that is not finite, and a mask of those over the batch.

    LAPACK's iterations fail on such a matrix, or never end.
    """
    bad = np.asarray(~np.isfinite(x).all((-2, -1)))
    return np.where(bad[..., None, None], 0, x) if bad.any() else x, bad


def not_invertible() -> InvalidArgumentError:
    return InvalidArgumentError("an input matrix is not invertible")
