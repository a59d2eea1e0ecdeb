"""Undoes what a trace did to its arguments and to random generators."""

from __future__ import annotations

import operator
import random
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from types import MemberDescriptorType
from typing import Any

import numpy as np

from ...graphs.ops.attrs import attr_key
from .object_state import MAX_VALUES, PLAIN, Wrapper, can_change, parts_of
from .pitfalls import reachable

_UNSET = object()


class Generators:
    """The states of NumPy's and Python's global generators, and of those that `roots` lead to."""

    def __init__(self, roots: list[Any]) -> None:
        # Each module has the functions of its hidden generator.
        self._generators: list[Any] = [random, np.random, *filter(_is_generator, reachable(roots))]
        self._states = list(map(_state, self._generators))

    def drew(self) -> bool:
        return attr_key(self._states) != attr_key(list(map(_state, self._generators)))

    def restore(self) -> None:
        for generator, state in zip(self._generators, self._states, strict=True):
            if attr_key(state) == attr_key(_state(generator)):
                continue
            if hasattr(generator, "setstate"):
                generator.setstate(state)
            elif hasattr(generator, "set_state"):
                generator.set_state(state)
            else:
                getattr(generator, "bit_generator", generator).state = state


def _is_generator(value: object) -> bool:
    kinds = np.random.Generator, np.random.RandomState, np.random.BitGenerator, random.Random
    return issubclass(type(value), kinds) and not isinstance(value, random.SystemRandom)


def _state(generator: Any) -> Any:
    if hasattr(generator, "getstate"):
        return generator.getstate()
    if hasattr(generator, "get_state"):
        return generator.get_state(legacy=False)
    return getattr(generator, "bit_generator", generator).state


class Objects:
    """The attributes and items of some objects and of those that they hold, arrays included."""

    def __init__(self, roots: Iterable[Any]) -> None:
        self._undo: list[Callable[[], object]] = []
        seen, values = set(), list(roots)
        for value in values:
            if type(value) in PLAIN or id(value) in seen or _is_generator(value):
                continue
            seen.add(id(value))
            self._keep(value)
            if len(values) <= MAX_VALUES:
                values += parts_of(value)

    def _keep(self, value: Any) -> None:
        kind, undo = type(value), self._undo
        if issubclass(kind, np.ndarray):
            if value.flags.writeable:
                undo.append(partial(_restore_array, value, value.copy()))
            return
        if issubclass(kind, (list, bytearray)):
            undo.append(partial(operator.setitem, value, slice(None), list(value)))
        elif issubclass(kind, (dict, set, deque)):
            undo.append(
                partial(_refill, value, dict(value) if issubclass(kind, dict) else [*value])
            )
        if not can_change(value) or issubclass(kind, Wrapper):
            return
        if kind.__dictoffset__:
            undo.append(partial(_refill, vars(value), dict(vars(value))))
        for slot in _slots(kind):
            undo.append(partial(_restore_slot, value, slot, _slot_value(value, slot)))

    def restore(self) -> None:
        for undo in self._undo:
            undo()


def _restore_array(array: Any, saved: Any) -> None:
    # An array that is mapped from a file is better not written to without need.
    if array.dtype.hasobject or array.tobytes() != saved.tobytes():
        array[...] = saved


def _refill(container: Any, saved: Any) -> None:
    keyed = isinstance(saved, dict)
    now = [*container, *container.values()] if keyed else [*container]
    then = [*saved, *saved.values()] if keyed else saved
    if len(now) != len(then) or not all(map(operator.is_, now, then)):
        container.clear()
        (container.extend if isinstance(container, deque) else container.update)(saved)


def _slots(kind: type) -> Iterator[Any]:
    for base in kind.__mro__:
        if "__slots__" in vars(base):
            yield from (x for x in vars(base).values() if type(x) is MemberDescriptorType)


def _slot_value(owner: object, slot: Any) -> object:
    with suppress(AttributeError):
        return slot.__get__(owner)
    return _UNSET


def _restore_slot(owner: object, slot: Any, saved: object) -> None:
    if saved is not _UNSET:
        slot.__set__(owner, saved)
    elif _slot_value(owner, slot) is not _UNSET:
        slot.__delete__(owner)
