"""Gives dtypes to the arguments of an op call, by TensorFlow's rule that nothing is promoted.

An array or a tensor keeps its dtype. A Python number or list has none, and takes the one that the
op's other arguments or attrs demand.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import REQUIRED, TypeAttr
from ...graphs.ops.registry import OpDef
from ...graphs.ops.signature import Arg
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.support.messages import brief
from ...graphs.types import dtypes
from ...graphs.types.conversion import dtype_of, is_python_value, to_array
from ...graphs.types.dtypes import Array, DType
from .tensor import Tensor


def convert_inputs(
    op: OpDef, inputs: Sequence[Any], packed: Container[int] = ()
) -> tuple[list[Any], dict[str, Any]]:
    """Convert a call's arguments to a flat list of arrays and tensors.

    Also gives the attrs that list arguments imply, such as `N` for their length. Strings that are
    packed stay so at the positions `packed`.
    """
    pairs = list(_flattened(op, inputs))
    flat = [value for _, value in pairs]
    bound: dict[str | None, DType] = {}
    untyped: dict[str | None, list[int]] = {}
    for position, (arg, value) in enumerate(pairs):
        python = is_python_value(value)
        if python and arg.type_attr:
            untyped.setdefault(arg.type_attr, []).append(position)
        elif not isinstance(value, Tensor):
            flat[position] = _converted(
                arg, value, arg.dtype if python else None, position in packed
            )
        if arg.type_attr and not python:
            bound.setdefault(arg.type_attr, input_dtype(flat[position]))
    for attr, positions in untyped.items():
        group = [pairs[position] for position in positions]
        dtype = bound.get(attr) or _default_dtype(op.attrs[attr or ""], group)
        for position in positions:
            flat[position] = _converted(*pairs[position], dtype)
    return flat, _length_attrs(op, inputs, flat)


def input_dtype(value: Array | Tensor) -> DType:
    return value.dtype if isinstance(value, Tensor) else dtype_of(value)


def _flattened(op: OpDef, inputs: Sequence[Any]) -> Iterator[tuple[Arg, Any]]:
    for arg, value in zip(op.inputs, inputs, strict=True):
        if not arg.length_attr:
            yield arg, value
        elif isinstance(value, (list, tuple)):
            for item in value:
                yield arg, item
        else:
            raise InvalidArgumentError(f"input {arg.name!r} must be a list, got {brief(value)}")


def _converted(arg: Arg, value: Any, dtype: DType | None, packed: bool = False) -> Any:
    try:
        return to_array(value, dtype, packed)
    except OpError as error:
        raise type(error)(f"input {arg.name!r}: {error.message}") from None


def _default_dtype(spec: Any, group: list[tuple[Arg, Any]]) -> DType:
    """The dtype for Python values that no array or tensor in the call gives one to.

    The first that the op allows and the values fit wins: the attr's default if that is an integer
    dtype, then NumPy's choice, then the common integers and floats.
    """
    assert isinstance(spec, TypeAttr)
    arrays = [_converted(arg, value, None) for arg, value in group]
    natural = dtypes.as_dtype(np.result_type(*{a.dtype for a in arrays if a.size} or arrays[:1]))
    choices = [natural, dtypes.int64, dtypes.int32, dtypes.float64, dtypes.float32]
    if spec.default is not REQUIRED and spec.default.is_integer and natural is not dtypes.bool_:
        choices.insert(0, spec.default)
    for dtype in choices:
        if dtype in spec.allowed:
            with suppress(OpError):
                for array in arrays:
                    to_array(array, dtype)
                return dtype
    return natural


def _length_attrs(op: OpDef, inputs: Sequence[Any], flat: list[Any]) -> dict[str, Any]:
    """The attr of each list argument: its length, or the dtypes of its items."""
    attrs: dict[str, Any] = {}
    lengths: dict[str, tuple[str, int]] = {}
    start = 0
    for arg, value in zip(op.inputs, inputs, strict=True):
        count = len(value) if arg.length_attr else 1
        if arg.length_attr:
            other, expected = lengths.setdefault(arg.length_attr, (arg.name, count))
            if count != expected:
                message = f"input {arg.name!r} has {count} tensors, but {other!r} has {expected}"
                raise InvalidArgumentError(message)
            items = flat[start : start + count]
            attrs[arg.length_attr] = count if arg.number_attr else [*map(input_dtype, items)]
        start += count
    return attrs


def shaped_result(op: OpDef, groups: Sequence[Any]) -> Any:
    """What a call gives back: its one output argument alone, or else a tuple of them."""
    return groups[0] if len(op.outputs) == 1 else tuple(groups) or None


def given_attrs(attrs: Mapping[str, Any]) -> dict[str, Any]:
    """The attrs without those given as None, which asks for the default."""
    return {name: value for name, value in attrs.items() if value is not None}
