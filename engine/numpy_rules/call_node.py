"""Adds a node that calls NumPy itself, for a function or arguments that no TensorFlow op fits."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ...graphs.support.errors import UnimplementedError
from ...graphs.types.dtypes import DType, as_dtype
from ...kernels.numpy_calls.arguments import Input, encode, leaves
from ...kernels.numpy_calls.calls import bound_call, positional_names
from ...kernels.numpy_calls.table import ALL, TABLE, name_of
from ..building.tensor import Tensor
from ..eager.dispatch import apply
from .operands import Value, as_array, as_view, dtype_of, is_weak, strong, tensor
from .probing import probe

# Parameters whose values have no effect on the size of any result.
_ARRAY_PARAMETERS = frozenset([
    "a", "append", "aweights", "b", "constant_values", "dx", "end_values", "fweights", "initial",
    "mean", "period", "prepend", "q", "range", "rcond", "rtol", "sorter", "to_begin", "to_end",
    "tol", "values", "w", "weights", "where", "x", "y",
])  # fmt: skip
# Whether these give a view depends on the layout in memory, which a stand-in does not have.
_MAY_BE_VIEWS = ("numpy.ravel", "numpy.reshape")


def call_numpy(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Add a node for `function(*args, **kwargs)`, and give its tensors as NumPy nests its arrays.

    `function` is in the table of `kernels/numpy_calls`; a ufunc's method is `(ufunc, name)`.
    """
    name = name_of(function)
    if name is None:
        raise UnimplementedError(f"{function} is not a function that a node may call")
    label = name.replace("numpy.", "np.", 1)
    inputs: list[Value] = []
    args = with_inputs(args, inputs)
    kwargs = {key: with_inputs(value, inputs) for key, value in kwargs.items()}
    if any(dtype_of(x).kind == "O" for x in inputs):
        raise UnimplementedError(f"{label} is not supported on strings")
    options = _options(name, args, kwargs)
    _check_options(label, name, options, inputs)
    arguments = encode(args, kwargs)
    found = probe(
        label,
        bound_call(name, arguments, len(inputs)),
        inputs,
        _hints([*args, *kwargs.values()], inputs),
    )
    if any(dtype.kind not in "biufc" for dtype in found.dtypes):
        raise UnimplementedError(f"{label} on tensors must give numbers or bools")
    varying = ALL if _sized_by_values(name, options, inputs) else TABLE[name].varying
    shapes = [
        [None] * len(shape) if shape is not None and number in varying else shape
        for number, shape in enumerate(found.shapes)
    ]
    is_view = found.has_view or name in _MAY_BE_VIEWS
    outputs = apply(
        "NumPyView" if is_view else "NumPyCall",
        [x if isinstance(x, Tensor) else tensor(x) for x in inputs],
        name=name.split(".", 1)[1].replace(".", "_"),
        function=name,
        arguments=arguments,
        Tout=[as_dtype(dtype) for dtype in found.dtypes],
        output_shapes=shapes,
    )
    return _nested_like(found.result, map(as_view, outputs) if is_view else iter(outputs))


def with_inputs(value: Any, inputs: list[Value]) -> Any:
    """An argument as plain data. Its tensors and arrays move to `inputs`."""
    if isinstance(value, (list, tuple)):
        items = [with_inputs(item, inputs) for item in value]
        return items if isinstance(value, list) else tuple(items)
    if isinstance(value, slice):
        return slice(*with_inputs(leaves(value), inputs))
    if isinstance(value, DType):
        return value.dtype
    if isinstance(value, type):
        return np.dtype(value)
    if isinstance(value, str) or not hasattr(type(value), "__array__"):
        return value
    inputs.append(value if isinstance(value, Tensor) else strong(value))
    return Input(len(inputs) - 1, is_weak(value))


def _options(name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[object, Any]:
    """The arguments whose values may decide a size, by name or, failing that, by position."""
    names = dict(enumerate(positional_names(name)))
    given: dict[Any, Any] = {
        names.get(n, n): value for n, value in enumerate(args) if n >= TABLE[name].arrays
    }
    return {
        key: value for key, value in {**given, **kwargs}.items() if key not in _ARRAY_PARAMETERS
    }


def _tensors_in(value: Any, inputs: list[Value]) -> list[Tensor]:
    found = [inputs[leaf.index] for leaf in leaves(value) if isinstance(leaf, Input)]
    return [x for x in found if isinstance(x, Tensor)]


def _check_options(label: str, name: str, options: dict[object, Any], inputs: list[Value]) -> None:
    for key, value in options.items():
        if key == "order" and name in _MAY_BE_VIEWS and str(value).upper() in ("A", "K"):
            message = f"{label} does not support order={value!r}, as a tensor has no layout"
            raise UnimplementedError(f'{message} in memory: write order="C" or "F"')
        # A flag such as `keepdims` decides the rank or the number of the results.
        if any(x.dtype.kind == "b" and not x.ndim for x in _tensors_in(value, inputs)):
            raise UnimplementedError(
                f"{label} needs a Python bool for argument {key}, not a tensor"
            )


def _sized_by_values(name: str, options: dict[object, Any], inputs: list[Value]) -> bool:
    # A histogram's bins may be the name of a method that counts them from the data.
    estimated = "histogram" in name and isinstance(options.get("bins"), str)
    return estimated or bool(_tensors_in(list(options.values()), inputs))


def _hints(arguments: list[Any], inputs: list[Value]) -> Iterator[int]:
    """Sizes at which an unknown axis may suit the other arguments, such as `kth` or a window."""
    for value in arguments + [x.tolist() for x in inputs if _is_few_integers(x)]:
        if isinstance(value, (list, tuple)):
            yield len(value)
        numbers = [abs(leaf) for leaf in leaves(value) if type(leaf) is int]
        yield from (max(numbers), max(numbers) + 1) if numbers else ()


def _is_few_integers(x: Value) -> bool:
    return isinstance(x, np.ndarray) and x.dtype.kind in "iu" and x.size <= 1024


def _nested_like(model: Any, tensors: Iterator[Tensor]) -> Any:
    if not isinstance(model, (list, tuple)):
        return as_array(next(tensors)) if isinstance(model, np.ndarray) else next(tensors)
    items = [_nested_like(item, tensors) for item in model]
    return getattr(model, "_make", type(model))(items)
