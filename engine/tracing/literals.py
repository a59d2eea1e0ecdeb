"""Keys for the arguments that are not tensors. Equal keys mean that one trace serves both."""

from __future__ import annotations

import struct
import weakref
from collections.abc import Callable, Hashable
from functools import partial
from types import BuiltinMethodType, MethodType
from typing import Any

import numpy as np

from ..building.tensor import Tensor

float_bits = struct.Struct("d").pack


def reference(value: Any, on_death: Callable[[Any], object] | None = None) -> Callable[[], Any]:
    """A weak reference, or a strong one if the value's class allows no other."""
    try:
        return weakref.ref(value, on_death)
    except TypeError:
        return lambda: value


class _Identity:
    """Compares an object by identity, without keeping it alive or trusting a reused address."""

    __slots__ = ("address", "target")

    def __init__(self, value: object) -> None:
        self.address = id(value)
        self.target = reference(value)

    def __eq__(self, other: object) -> bool:
        return type(other) is _Identity and self.target() is other.target() is not None

    def __hash__(self) -> int:
        return self.address


def literal_key(value: Any) -> Hashable:
    """A key that is equal for two arguments if one trace serves both.

    Numbers compare by type and bits, other hashable values by equality, and the rest by identity.
    """
    kind: Any = type(value)
    if value is None or isinstance(value, (int, str, bytes)):
        return kind, value
    if isinstance(value, (float, complex, np.inexact)):
        return kind, float_bits(value.real), float_bits(value.imag)
    if isinstance(value, (slice, range)):
        return kind, literal_key((value.start, value.stop, value.step))
    if isinstance(value, (tuple, set, frozenset)):
        return kind, tuple(map(literal_key, value))
    if isinstance(value, bytearray):
        return kind, bytes(value)
    # Each `obj.step` is a new object.
    if isinstance(value, MethodType):
        return kind, literal_key(value.__func__), _Identity(value.__self__)
    if isinstance(value, BuiltinMethodType):
        return kind, value
    if isinstance(value, partial):
        return kind, literal_key((value.func, value.args, tuple(value.keywords.items())))
    if kind.__eq__ is object.__eq__ or kind is Tensor:
        return _Identity(value)
    try:
        hash(value)
    except TypeError:
        return _Identity(value)
    return kind, value
