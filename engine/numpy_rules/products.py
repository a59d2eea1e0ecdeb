"""Products of vectors, matrices and tensors."""

from __future__ import annotations

import operator
import string
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

import numpy as np

from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ..building.tensor import Tensor
from ..tracing.control_flow import cond
from .operands import (
    Size,
    as_view,
    axes_of,
    cast,
    dims_of,
    flat,
    node,
    numpy_dtype,
    promoted,
    size_of,
    sizes_of,
    vector,
)
from .registry import rule


def _on_promoted(
    product: Callable[..., Tensor], values: Iterable[Any], dtype: Any = None
) -> Tensor:
    """Apply `product` to the values in their common dtype.

    The ops take no bools, so those are multiplied as floats: a sum is true if it is not zero.
    """
    tensors = promoted(values, None if dtype is None else numpy_dtype(dtype))
    if tensors[0].dtype.kind != "b":
        return product(*tensors)
    return cast(product(*[cast(x, np.float32) for x in tensors]), bool)


def _matrix_product(x: Tensor, y: Tensor) -> Tensor:
    if not x.ndim or not y.ndim:
        raise InvalidArgumentError("a matrix product takes no scalars: use *")
    left = node("ExpandDims", x, 0) if x.ndim == 1 else x
    right = node("ExpandDims", y, 1) if y.ndim == 1 else y
    result = node("MatMul" if left.ndim == right.ndim == 2 else "BatchMatMulV2", left, right)
    added = [axis for axis, given in ((-2, x), (-1, y)) if given.ndim == 1]
    return node("Squeeze", result, squeeze_dims=added) if added else result


@rule(np.matmul, np.linalg.matmul)
def _matmul(x: Any, y: Any, *, dtype: Any = None) -> Tensor:
    return _on_promoted(_matrix_product, (x, y), dtype)


def _contract(a: Tensor, b: Tensor, a_axes: Any, b_axes: Any) -> Tensor:
    """The sum of products over pairs of axes, as `np.tensordot`."""
    left, right = string.ascii_letters[: a.ndim], [*string.ascii_letters[a.ndim :][: b.ndim]]
    for i, j in zip(axes_of(a, a_axes), axes_of(b, b_axes), strict=True):
        right[j] = left[i]
    kept = "".join([label for label in (*left, *right) if (label in left) != (label in right)])
    return node("Einsum", [a, b], equation=f"{left},{''.join(right)}->{kept}")


@rule(np.dot)
def _dot(a: Any, b: Any, out: None = None) -> Tensor:
    def product(x: Tensor, y: Tensor) -> Tensor:
        if not x.ndim or not y.ndim:
            return x * y
        return _matrix_product(x, y) if y.ndim <= 2 else _contract(x, y, -1, -2)

    return _on_promoted(product, (a, b))


@rule(np.inner)
def _inner(a: Any, b: Any) -> Tensor:
    return _on_promoted(
        lambda x, y: _contract(x, y, -1, -1) if x.ndim and y.ndim else x * y, (a, b)
    )


@rule(np.vdot)
def _vdot(a: Any, b: Any) -> Tensor:
    return _on_promoted(lambda x, y: _matrix_product(flat(x).conj(), flat(y)), (a, b))


@rule(np.tensordot)
def _tensordot(a: Any, b: Any, axes: Any = 2) -> Tensor:
    if not isinstance(axes, Iterable):
        axes = range(-operator.index(axes), 0), range(axes)
    return _on_promoted(lambda x, y: _contract(x, y, *axes), (a, b))


@rule(np.outer)
def _outer(a: Any, b: Any, out: None = None) -> Tensor:
    x, y = map(flat, promoted((a, b)))
    return x[:, None] * y


def _terms(subscripts: str) -> tuple[list[str], str]:
    """The input terms and the output term of einsum's subscripts, even if that is implicit."""
    inputs, arrow, output = subscripts.replace(" ", "").partition("->")
    if not arrow:
        once = sorted(label for label in inputs if label.isalpha() and inputs.count(label) == 1)
        output = ("..." if "..." in inputs else "") + "".join(once)
    if any(output.count(label) > 1 for label in output if label.isalpha()):
        raise InvalidArgumentError(f"np.einsum: the output of {subscripts!r} repeats a label")
    return inputs.split(","), output


def _labels(term: str, x: Tensor) -> list[str]:
    """A label for each axis. Those under the ellipsis are dots."""
    before, dots, after = term.partition("...")
    labels = [*before, *"." * (x.ndim - len(before + after) if dots else 0), *after]
    if len(labels) != x.ndim:
        raise InvalidArgumentError(f"np.einsum: shape {x.shape} does not fit {term!r}")
    return labels


def _broadcast_labels(terms: list[str], tensors: Iterable[Tensor]) -> Iterable[Tensor]:
    """Broadcast each axis of size 1 to its label's size, as NumPy does and Einsum does not."""
    pairs = [(_labels(term, x), x) for term, x in zip(terms, tensors, strict=True)]
    for number, (labels, x) in enumerate(pairs):
        wanted = {}
        for axis, label in enumerate(labels):
            # The other operands' axes that have this label, and whose size may be other than 1.
            others = [
                (y, place)
                for theirs, y in pairs[:number] + pairs[number + 1 :]
                for place, other in enumerate(theirs)
                if other == label != "." and dims_of(y)[place] != 1
                if y is not x or place != axis
            ]
            if others and dims_of(x)[axis] in (1, None):
                wanted[axis] = _broadcast_size([size_of(y, n) for y, n in [*others, (x, axis)]])
        yield _broadcast_axes(x, wanted) if wanted else x


def _is_one(size: Size) -> Any:
    # With `==`, the result would stand for a Python bool, and `reduce_retracing` would give up.
    return node("Equal", size, 1) if isinstance(size, Tensor) else np.bool_(size == 1)


def _broadcast_size(sizes: list[Size]) -> Size:
    """The first of the sizes that is not 1, with the statically known ones taken first."""
    unknown = [size for size in sizes if isinstance(size, Tensor)]
    known = [size for size in sizes if isinstance(size, int) and size != 1]
    return known[0] if known else reduce(lambda a, b: node("SelectV2", _is_one(a), b, a), unknown)


def _broadcast_axes(x: Tensor, wanted: dict[int, Size]) -> Tensor:
    sizes = sizes_of(x)
    shape = vector([wanted.get(axis, size) for axis, size in enumerate(sizes)])
    if any(dims_of(x)[axis] == 1 for axis in wanted):
        return node("BroadcastTo", x, shape)
    # An unknown size is seldom 1, so the copy is made only in the runs that need it.
    short = reduce(operator.or_, [_is_one(sizes[n]) & ~_is_one(s) for n, s in wanted.items()])
    made: Tensor = cond(short, lambda: node("BroadcastTo", x, shape), lambda: x, name="broadcast")
    return made


@rule(np.einsum)
def _einsum(subscripts: Any, *operands: Any, optimize: Any = False, dtype: Any = None) -> Tensor:
    if not isinstance(subscripts, str):
        raise UnimplementedError("np.einsum on tensors needs its subscripts as a string")
    terms, output = _terms(subscripts)
    if len(terms) != len(operands):
        raise InvalidArgumentError(f"np.einsum: {subscripts!r} needs {len(terms)} operands")

    def product(*tensors: Tensor) -> Tensor:
        # The op takes two operands at most, so the rest join from left to right.
        result, *rest = _broadcast_labels(terms, tensors)
        term = terms[0]
        while len(rest) > 1:
            later = terms[-len(rest) :]
            both, needed = f"{term},{later[0]}", "".join([*later[1:], output])
            kept = "".join(dict.fromkeys(c for c in both if c.isalpha() and c in needed))
            term = ("..." if "..." in both else "") + kept
            result = node("Einsum", [result, rest.pop(0)], equation=f"{both}->{term}")
        inputs = f"{term},{terms[-1]}" if rest else term
        result = node("Einsum", [result, *rest], equation=f"{inputs}->{output}")
        # NumPy's einsum gives a view of a lone operand where it can.
        return result if rest else as_view(result)

    return _on_promoted(product, operands, dtype)
