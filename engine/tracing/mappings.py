"""Gives a traced function a mapping that acts as its argument does, with tensors for the arrays."""

from __future__ import annotations

import copy
from collections import ChainMap, UserDict
from collections.abc import Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import Any, NoReturn

from ...graphs.support.errors import UnimplementedError
from ...graphs.support.messages import brief
from ..building.tensor import Tensor
from ..nest import flatten


def with_items(mapping: Mapping[Any, Any], items: dict[Any, Any]) -> Mapping[Any, Any]:
    """A mapping like this one, which is not a plain dict, that has `items`."""
    if isinstance(mapping, (dict, UserDict, ChainMap)):
        # A subclass may refuse to be copied or changed.
        with suppress(Exception):
            return _changed_copy(mapping, items)
    if not any(isinstance(leaf, Tensor) for leaf in flatten(items)[0]):
        return mapping
    stand_in = _StandIn(mapping, items)
    return MappingProxyType(stand_in) if type(mapping) is MappingProxyType else stand_in


def _changed_copy(mapping: Any, items: dict[Any, Any]) -> Mapping[Any, Any]:
    made: dict[Any, Any] = copy.copy(mapping)
    if made is mapping:
        raise TypeError("the mapping is immutable")
    if type(mapping).__dictoffset__ and vars(mapping) is mapping:
        made.__dict__ = made
    for key, item in items.items():
        made[key] = item
    return made


class _StandIn(dict[Any, Any]):
    """Has the items of a mapping that cannot be copied, and refuses what only that could answer."""

    def __init__(self, original: Mapping[Any, Any], items: dict[Any, Any]) -> None:
        super().__init__(items)
        self._original = original

    def __missing__(self, key: Any) -> NoReturn:
        # This raises the KeyError, unless the original has defaults or other spellings of keys.
        self._original[key]
        self._refuse(f"the key {brief(key)}")

    def __contains__(self, key: object) -> bool:
        return key in self._original

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self._original else default

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_") or not hasattr(self._original, name):
            raise AttributeError(name)
        self._refuse(f"the attribute {name!r}")

    def _refuse(self, what: str) -> NoReturn:
        raise UnimplementedError(
            f"a {type(self._original).__name__} that holds arrays is traced as a dict of its "
            f"items, which lacks {what}: pass a dict, or pass that value as an argument"
        )
