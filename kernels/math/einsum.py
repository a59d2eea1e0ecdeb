"""Einsum, as views of the operands and one matrix product.

Each label of a two-operand equation has one of four roles. In `bij,bjkx->bik`, `b` is a batch
label, `i` and `k` are free, `j` is contracted, and `x` is summed away beforehand.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support._lru import memoize
from ...graphs.types.dtypes import NUMERIC, Array, DType, float16, float32
from ...graphs.types.shapes import UNKNOWN, ShapeLike
from ..common.float16 import compute_in_float32
from ..common.shape_cache import MAX_LAYOUTS
from . import op
from .einsum_equation import Equation, Label, Labels, label_axes, parse_equation
from .matmul import matrix_product

Shape: TypeAlias = tuple[int, ...]
Step: TypeAlias = Callable[[Array], Array]


def _einsum_shape(context: ShapeContext) -> ShapeLike:
    equation = parse_equation(context.attrs["equation"], len(context.inputs))
    shapes = []
    for term, shape in zip(equation.inputs, context.shapes, strict=True):
        if shape.dims is None and "..." in term:
            return UNKNOWN
        shapes.append((None,) * len(term) if shape.dims is None else shape.dims)
    _, output, sizes = label_axes(equation, shapes)
    return [sizes[label] for label in output]


@op(
    "Einsum(inputs: N * T) -> output: T",
    attrs={"equation": StringAttr(), "N": IntAttr(minimum=1), "T": TypeAttr(NUMERIC)},
    shape=_einsum_shape,
    fresh=True,
)
def einsum(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Sums of products of one or two tensors, by an equation such as `"bij,bjk->bik"`.

    A label that an input repeats takes a diagonal, and one that the output repeats makes one. Only
    the axes under `...` broadcast.
    """
    dtype, count = attrs.get_type("T"), attrs.get_int("N")
    equation = parse_equation(attrs.get_string("equation"), count)

    @memoize(MAX_LAYOUTS)
    def plan(*shapes: Shape) -> Callable[..., Array]:
        return _plan(equation, shapes, float32 if dtype is float16 else dtype, env.threads)

    if count == 1:
        return compute_in_float32(dtype, lambda x: plan(x.shape)(x))
    return compute_in_float32(dtype, lambda x, y: plan(x.shape, y.shape)(x, y), 2)


def _plan(
    equation: Equation, shapes: Sequence[Shape], dtype: DType, threads: int
) -> Callable[..., Array]:
    inputs, output, sizes = label_axes(equation, shapes)
    distinct = tuple(dict.fromkeys(output))
    compute: Callable[..., Array]
    if len(inputs) == 1:
        compute = _unary_step(inputs[0], distinct)
    else:
        compute = _contraction(inputs, shapes, distinct, dtype, threads)
    if distinct == output:
        return compute
    shape: Any = [sizes[label] for label in output]
    diagonal = _arrange(output, distinct)

    def on_diagonal(*operands: Array) -> Array:
        out = np.zeros(shape, dtype.dtype)
        diagonal(out)[...] = compute(*operands)
        return out

    return on_diagonal


def _arrange(labels: Labels, wanted: Labels) -> Step:
    """Take diagonals, sum away what is not wanted, and order the rest. Without a sum, a view."""
    if len(labels) == len(wanted):
        order = [labels.index(label) for label in wanted]
        return lambda x: x.transpose(order)
    have, want = [labels.index(label) for label in labels], [labels.index(w) for w in wanted]
    return lambda x: np.asarray(np.einsum(x, have, want))


def _unary_step(labels: Labels, output: Labels) -> Step:
    arrange = _arrange(labels, output)
    return arrange if set(labels) - set(output) else lambda x: arrange(x).copy()


def _as_matrices(
    labels: Labels, shape: Shape, batch: Labels, rows: Labels, columns: Labels
) -> tuple[Step, Shape]:
    """How to see an operand as a batch of matrices, and the shape of that batch."""
    size = dict(zip(labels, shape, strict=True))
    wanted = batch + rows + columns
    sides = [math.prod([size[label] for label in side]) for side in (rows, columns)]
    matrices = (*[size[label] for label in batch], *sides)
    if wanted == labels:
        return lambda x: x.reshape(matrices), matrices
    arrange = _arrange(labels, wanted)
    if len(rows) == len(columns) == 1:
        return arrange, matrices
    return lambda x: arrange(x).reshape(matrices), matrices


def _contraction(
    inputs: Sequence[Labels], shapes: Sequence[Shape], output: Labels, dtype: DType, threads: int
) -> Callable[[Array, Array], Array]:
    first, second = inputs
    if output and output[-1] in first and output[-1] not in second and set(output) - set(first):
        # The other way round, the product comes out in the output's order.
        swapped = _contraction(inputs[::-1], shapes[::-1], output, dtype, threads)
        return lambda x, y: swapped(y, x)
    batch = tuple([label for label in output if label in first and label in second])
    rows = tuple([label for label in output if label not in second])
    columns = tuple([label for label in output if label not in first])
    inner = tuple(
        dict.fromkeys(label for label in first if label in second and label not in output)
    )
    left, left_shape = _as_matrices(first, shapes[0], batch, rows, inner)
    right, right_shape = _as_matrices(second, shapes[1], batch, inner, columns)
    product: Any = matrix_product(dtype, threads) if inner else np.multiply

    size: dict[Label, int] = dict(zip(first + second, shapes[0] + shapes[1], strict=True))
    size.update(zip(batch, np.broadcast_shapes(left_shape[:-2], right_shape[:-2]), strict=True))
    product_labels = batch + rows + columns
    product_shape = [size[label] for label in product_labels]
    if product_labels == output:
        return lambda x, y: product(left(x), right(y)).reshape(product_shape)
    if dtype.is_floating and inner and len(rows) == 1 and columns == output[-1:]:
        # The product can write its rows straight to their places.
        shape, as_product = [size[label] for label in output], _arrange(output, product_labels)

        def in_place(x: Array, y: Array) -> Array:
            out = np.empty(shape, x.dtype)
            product(left(x), right(y), as_product(out))
            return out

        return in_place
    ordered = _arrange(product_labels, output)
    return lambda x, y: ordered(product(left(x), right(y)).reshape(product_shape)).copy()
