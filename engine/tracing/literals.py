"""Keys for the arguments that are not tensors. Equal keys mean that one trace serves both."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from .object_state import PLAIN, State, float_bits


def literal_key(value: Any) -> Hashable:
    """A key that is equal for two arguments if one trace serves both.

    Numbers compare by type and bits, and other objects by their `State`.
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
    return State(value)


def mapping_key(mapping: Mapping[Any, Any]) -> Hashable:
    """What tells apart two mappings that have the same items: their types and their settings."""
    named = vars(mapping).items() if type(mapping).__dictoffset__ else ()
    factory = mapping.default_factory if isinstance(mapping, defaultdict) else None
    settings = tuple([item for item in named if type(item[1]) in PLAIN or type(item[1]) is float])
    return type(mapping), literal_key((factory, settings))
