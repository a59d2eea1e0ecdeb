"""`hr.call`: plain Python as a node, for code that cannot be traced."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import DATA, Array
from ...graphs.types.shapes import TensorSpec
from ...kernels.control.python_call import PYTHON_CALL, PYTHON_EFFECT, Fed, PythonCall, read_only
from ..building.mode import executing_eagerly
from ..building.results import result_notes
from ..building.tensor import Tensor
from ..eager.dispatch import apply
from ..nest import Branch, Structure, flatten, pack


def call(
    function: Callable[..., Any],
    /,
    *args: Any,
    outputs: Any,
    name: str | None = None,
    **kwargs: Any,
) -> Any:
    """`function(*args, **kwargs)` as plain Python: in a graph, it is called in each run.

    Tensors among the arguments arrive as read-only arrays, and other values as they are. The node
    is never folded or merged, and cannot be saved: for that, declare an op with `hr.op`.

    Args:
        function: Any callable.
        args: Its arguments, in which tensors may be nested.
        kwargs: Its keyword arguments, likewise.
        outputs: What it returns, which is checked: a `TensorSpec`, or a tuple or a dict of them.
        name: The name of the node, while a graph is being built.

    Example:
        >>> @hr.function
        ... def digits(x):
        ...     count = lambda x: [len(str(n)) for n in x]
        ...     return hr.call(count, x * 10, outputs=hr.TensorSpec([None], hr.int64))
        >>> digits(np.array([7, 42]))
        array([2, 3])
    """
    return call_python(function, args, kwargs, outputs, name)


def call_python(
    function: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any],
    outputs: Any,
    name: str | None = None,
) -> Any:
    if not callable(function):
        raise InvalidArgumentError(f"hr.call takes a function, got {brief(function)}")
    specs, structure = _checked_outputs(outputs)
    keys = structure and (structure.keys or range(len(specs)))
    title = function_name(function)
    tensors: list[Tensor] = []
    pairs = [*((None, value) for value in args), *kwargs.items()]
    if executing_eagerly():
        eager = PythonCall(function, title, (), specs, keys)
        returned = function(*map(read_only, args), **{k: read_only(v) for k, v in kwargs.items()})
        results = list(map(eager.accept, range(len(specs)), eager.results(returned)))
        return pack(structure, [x if x.flags.writeable else x.copy() for x in results])
    arguments = tuple([(keyword, _argument(value, tensors)) for keyword, value in pairs])
    results = apply(
        PYTHON_CALL if specs else PYTHON_EFFECT,
        tensors,
        call=PythonCall(function, title, arguments, specs, keys),
        Tout=[spec.dtype for spec in specs],
        name=name or title,
        **result_notes(structure),
    )
    return pack(structure, results)


def function_name(function: Any) -> str:
    while isinstance(function, partial):
        function = function.func
    name = getattr(function, "__name__", None)
    return (isinstance(name, str) and name.strip("<>")) or type(function).__name__


def _checked_outputs(outputs: Any) -> tuple[tuple[TensorSpec, ...], Branch | None]:
    specs, structure = flatten(outputs)
    flat = structure is None or (
        isinstance(outputs, (tuple, list, Mapping))
        and not any(structure.children)
        and all(type(key) is str for key in structure.keys or ())
    )
    if not flat or not all(type(spec) is TensorSpec for spec in specs):
        raise InvalidArgumentError(
            "outputs must be an hr.TensorSpec, or a tuple or a dict of them by name, got "
            + brief(outputs)
        )
    for spec in specs:
        if spec.dtype not in DATA:
            raise InvalidArgumentError(f"plain Python cannot give {spec.dtype} tensors")
    return tuple(specs), structure


def _argument(value: Any, tensors: list[Tensor]) -> Any:
    """`Fed` for a value that holds tensors, which are added to `tensors`. An array is copied."""
    leaves, structure = flatten(value)
    places = [place for place, leaf in enumerate(leaves) if isinstance(leaf, Tensor)]
    if not places:
        return value.copy() if isinstance(value, np.ndarray) else value
    tensors += [leaves[place] for place in places]
    if structure is None:
        return Fed()
    fixed = [None if isinstance(leaf, Tensor) else _argument(leaf, []) for leaf in leaves]
    if len(places) == len(leaves) and structure.kind is dict and not any(structure.children):
        return Fed(len(places), partial(_as_dict, structure.keys))
    return Fed(len(places), partial(_as_nest, structure, fixed, places))


def _as_dict(keys: Any, arrays: Sequence[Array]) -> dict[Any, Array]:
    return dict(zip(keys, arrays))  # noqa: B905 - strict costs a tenth


def _as_nest(
    structure: Structure, fixed: list[Any], places: list[int], arrays: Sequence[Array]
) -> Any:
    leaves = list(map(read_only, fixed))
    for place, array in zip(places, arrays, strict=True):
        leaves[place] = array
    return pack(structure, leaves)
