"""Finds the dtypes and shapes of a call's results, by making the call on stand-ins for its tensors.

Where all sizes are known, the stand-ins have them, and so the results' shapes are exact. Otherwise
a few small sizes are tried, and only the ranks are kept.
"""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import Dims
from ...kernels.numpy_calls.arguments import leaves
from ...kernels.numpy_calls.calls import NUMPY_ERRORS
from ..building.tensor import Tensor
from .operands import NumpyDType, Value, dims_of, dtype_of, is_scalar

# A probe costs one call of NumPy. Past this many elements, long axes count as unknown.
_MAX_ELEMENTS = 2**25
_LONG_AXIS = 16


class Probed(NamedTuple):
    """`result` is what NumPy gave for some stand-ins. A shape of None has an unknown rank."""

    result: Any
    dtypes: list[NumpyDType]
    shapes: list[Dims | None]
    has_view: bool


def probe(
    name: str, call: Callable[[Sequence[Array]], Any], inputs: list[Value], hints: Iterable[int]
) -> Probed:
    """Describe `call(inputs)`. `hints` are sizes that its other arguments may require."""
    dims = [dims_of(x) for x in inputs]
    if _elements(inputs, dims, 1) > _MAX_ELEMENTS:
        dims = [tuple([None if (n or 0) > _LONG_AXIS else n for n in shape]) for shape in dims]
    exact = all(None not in shape for shape in dims)
    # 1 comes first, since a function such as `cov` drops axes of that size.
    sizes = sorted({1, 2, 3, *hints, *[n for x in inputs for n in dims_of(x) if n]} - {0})
    found: list[Probed] = []
    errors: list[Exception] = []
    for size in sizes[: 1 if exact else None]:
        if len(found) < 2 and _elements(inputs, dims, size) <= _MAX_ELEMENTS:
            shapes = [tuple([size if n is None else n for n in shape]) for shape in dims]
            found += _first_success(call, inputs, shapes, errors)
    if not found and exact and errors:
        raise InvalidArgumentError(f"{name}: {errors[0]}") from errors[0]
    if not found or found[0].dtypes != found[-1].dtypes:
        cause = f" (for some sizes NumPy says: {errors[-1]})" if errors and not found else ""
        raise UnimplementedError(
            f"{name} needs the sizes of its tensors with these arguments{cause}"
        )
    if exact:
        return found[0]
    ranks = zip(*[[len(shape or ()) for shape in one.shapes] for one in found], strict=True)
    return found[0]._replace(
        shapes=[(None,) * seen[0] if seen[0] == seen[-1] else None for seen in ranks],
        has_view=any(one.has_view for one in found),
    )


def _elements(inputs: list[Value], dims: list[Dims], unknown: int) -> int:
    shapes = [shape for x, shape in zip(inputs, dims, strict=True) if isinstance(x, Tensor)]
    return sum(math.prod([unknown if n is None else n for n in shape]) for shape in shapes)


def _first_success(
    call: Callable[[Sequence[Array]], Any],
    inputs: list[Value],
    shapes: list[tuple[int, ...]],
    errors: list[Exception],
) -> Iterator[Probed]:
    """The result for the first stand-ins that NumPy accepts, if any. Its errors join `errors`."""
    for fill in (_regular, _irregular, np.zeros):
        arrays = [
            fill(shape, dtype_of(x))[() if is_scalar(x) else ...] if isinstance(x, Tensor) else x
            for x, shape in zip(inputs, shapes, strict=True)
        ]
        try:
            with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                result = call(arrays)
        except NUMPY_ERRORS as error:
            errors.append(error)
            continue
        parts = [np.asarray(leaf) for leaf in leaves(result)]
        has_view = any(np.may_share_memory(part, x) for part in parts for x in arrays)
        yield Probed(result, [x.dtype for x in parts], [x.shape for x in parts], has_view)
        return


def _regular(shape: tuple[int, ...], dtype: NumpyDType) -> Array:
    """Ones, or identity matrices, which are positive definite and quick to factorise."""
    if len(shape) > 1 and shape[-1] == shape[-2]:
        return np.broadcast_to(np.eye(shape[-1], dtype=dtype), shape)
    # A lone integer may be a count, of which 1 is often a special case.
    return np.full(shape, 2 if not shape and dtype.kind in "iu" else 1, dtype)


def _irregular(shape: tuple[int, ...], dtype: NumpyDType) -> Array:
    """Values with no pattern, which have full rank however they are reshaped."""
    values = abs(np.sin(np.arange(1.0, math.prod(shape) + 1) ** 2))
    return np.asarray(values if dtype.kind in "fc" else values * 100).astype(dtype).reshape(shape)
