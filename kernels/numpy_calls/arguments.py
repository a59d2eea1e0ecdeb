"""A call's arguments as JSON, in which each array is the number of one of the node's inputs.

    np.percentile(x, (1, 99), axis=0)    [[{"input": 0}, {"tuple": [1, 99]}], {"axis": 0}]

Decoding gives only numbers, strings, None, `...`, slices, numeric dtypes, lists and tuples.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import BOOL, NUMERIC, Array

DTYPES = NUMERIC | BOOL
_DTYPE_NAMES = {dtype.dtype.name: dtype.dtype for dtype in DTYPES}
_SEQUENCES: dict[str, Callable[[list[Any]], Any]] = {
    "tuple": tuple,
    "slice": lambda parts: slice(*parts),
    "complex": lambda parts: complex(*parts),
    "ellipsis": lambda parts: ...,
}
_MAX_DEPTH = 64


@dataclass(frozen=True)
class Input:
    """Stands for an input of the node. If it is `weak`, the function gets a Python number."""

    index: int
    weak: bool = False


def encode(args: Sequence[Any], kwargs: Mapping[str, Any]) -> str:
    named = {key: _encoded(kwargs[key]) for key in sorted(kwargs)}
    return json.dumps([_encoded(list(args)), named])


def _encoded(value: Any) -> Any:
    if value is None or isinstance(value, (bool, int, float, str)):
        return value
    if isinstance(value, Input):
        return {"number" if value.weak else "input": value.index}
    if isinstance(value, (list, range)):
        return [_encoded(item) for item in value]
    if isinstance(value, tuple):
        return {"tuple": _encoded(list(value))}
    if isinstance(value, slice):
        return {"slice": _encoded([value.start, value.stop, value.step])}
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    if value is ...:
        return {"ellipsis": []}
    if isinstance(value, np.dtype) and value.name in _DTYPE_NAMES:
        return {"dtype": value.name}
    raise UnimplementedError(f"a graph cannot hold the argument {brief(value)}")


def decode(text: str, input_count: int) -> tuple[list[Any], dict[str, Any]]:
    """The positional and the keyword arguments, with an `Input` for each array."""

    def decoded(value: Any, depth: int = 0) -> Any:
        if depth > _MAX_DEPTH:
            raise ValueError("they are nested too deeply")
        if type(value) is int and not -(2**63) <= value < 2**64:
            raise ValueError("an integer does not fit in 64 bits")
        if type(value) is list:
            return [decoded(item, depth + 1) for item in value]
        if type(value) is not dict:
            return value
        [(tag, content)] = value.items()
        if tag in ("input", "number") and type(content) is int and 0 <= content < input_count:
            return Input(content, tag == "number")
        if tag == "dtype" and content in _DTYPE_NAMES:
            return _DTYPE_NAMES[content]
        if tag in _SEQUENCES and type(content) is list:
            return _SEQUENCES[tag](decoded(content, depth))
        raise ValueError(f"{brief(value)} stands for nothing")

    try:
        args, kwargs = json.loads(text)
        if type(args) is not list or type(kwargs) is not dict:
            raise ValueError("expected a list and an object")
        return decoded(args), {key: decoded(value) for key, value in kwargs.items()}
    except (ValueError, TypeError, RecursionError) as error:
        raise InvalidArgumentError(f"attr 'arguments' is not valid: {error}") from None


def leaves(value: Any) -> list[Any]:
    """The items of nested lists, tuples and slices, in order."""
    if isinstance(value, slice):
        value = value.start, value.stop, value.step
    if isinstance(value, (list, tuple)):
        return [leaf for item in value for leaf in leaves(item)]
    return [value]


def binder(value: Any) -> Callable[[Sequence[Array]], Any]:
    """A function of the node's inputs that gives `value` with each `Input` filled in."""
    if isinstance(value, Input):
        index = value.index
        return (lambda arrays: arrays[index].item()) if value.weak else lambda arrays: arrays[index]
    if not any(isinstance(leaf, Input) for leaf in leaves(value)):
        return lambda arrays: value
    if isinstance(value, slice):
        bounds = binder(leaves(value))
        return lambda arrays: slice(*bounds(arrays))
    kind, parts = type(value), [binder(item) for item in value]
    return lambda arrays: kind([part(arrays) for part in parts])
