"""Describes an object's attributes, so that a function is traced again when one is rebound."""

from __future__ import annotations

import io
import logging
import struct
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum
from functools import partial
from itertools import islice
from pathlib import PurePath
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from ...graphs.support._lru import memoize

PLAIN = frozenset({int, bool, str, bytes, type(None)})
float_bits = struct.Struct("d").pack

# These bound the cost of a call. Objects are opened breadth first, until this many values are met.
MAX_VALUES = 2048
# A longer container is known by its identity, its length and its first items.
MAX_ITEMS = 256
_FIRST_ITEMS = 8

_CONTAINERS = (list, tuple, set, frozenset, deque, dict)
# Their attributes are caches or bookkeeping, which change with no change of meaning.
_OPAQUE = (
    type, ModuleType, FunctionType, Enum, PurePath, io.IOBase, logging.Filterer, threading.Thread,
    np.dtype, np.ufunc, type(np.sum), staticmethod,
)  # fmt: skip
_PACKAGE = __name__.partition(".")[0]


class Wrapper:
    """One of this package's objects that stands for a user's. The rest are never opened."""

    __slots__ = ()

    def wrapped(self) -> list[Any]:
        raise NotImplementedError


class State:
    """What an object and those that it holds are now. It is hashable, and keeps none of them alive.

    Attributes:
        _items: A flat description. It has an object's address, and never an array's elements.
        _guards: A reference for each such address, which may be reused once its object is dead.
    """

    __slots__ = ("_guards", "_hash", "_items")

    def __init__(self, value: object) -> None:
        items: list[Any] = []
        guards: list[Callable[[], Any]] = []
        seen: dict[int, int] = {}
        values = [value]
        for item in values:
            kind = type(item)
            if kind in PLAIN:
                items += kind, item
            elif kind is np.ndarray:
                items.append(id(item))
                guards.append(weakref.ref(item))
            elif isinstance(item, float):
                items += kind, float_bits(item)
            elif id(item) in seen:
                items.append(seen[id(item)])
            else:
                seen[id(item)] = len(seen)
                describe, get_parts = _rule(kind)
                if len(values) > MAX_VALUES and get_parts is not None:
                    describe, get_parts = _unopened, None
                parts = get_parts(item) if get_parts else ()
                items += kind, len(parts), describe(item, guards)
                values += parts
        self._items, self._guards = tuple(items), guards
        self._hash = hash(self._items)

    def is_alive(self) -> bool:
        """Whether the object could have this state again."""
        for guard in self._guards:  # noqa: SIM110 - a generator would double the cost
            if guard() is None:
                return False
        return True

    def __eq__(self, other: object) -> bool:
        return (
            type(other) is State
            and self._items == other._items
            and self.is_alive()
            and other.is_alive()
        )

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        # Addresses mean nothing in another process, so a copy is an object that equals no other.
        return object, ()


class Watcher:
    """Gives one object's `State`, without describing it again while it is flat and unchanged.

    A flat object has only a `__dict__`, of values that hold no others. Their addresses then tell
    whether one was rebound, for as long as each of them is alive.
    """

    def __init__(self) -> None:
        self._last: tuple[State, list[Any], list[object]] | None = None

    def state(self, value: object) -> State:
        if (last := self._last) is not None:
            named = value.__dict__
            if [*named, *map(id, named.values())] == last[1] and last[0].is_alive():
                return last[0]
        named = dict(vars(value)) if _has_only_a_dict(type(value)) else {}
        state, self._last = State(value), None
        # The state guards the addresses of arrays and functions. Scalars are kept here.
        scalars = [item for item in named.values() if _is_scalar(item)]
        guarded = [item for item in named.values() if type(item) in (np.ndarray, FunctionType)]
        if named and len(scalars) + len(guarded) == len(named):
            addresses = [*named, *map(id, named.values())]
            # Another thread may have rebound an attribute meanwhile.
            if addresses == [*vars(value), *map(id, vars(value).values())]:
                self._last = state, addresses, scalars
        return state


@memoize(1024)
def _has_only_a_dict(kind: Any) -> bool:
    slotted = any(vars(base).get("__slots__") for base in kind.__mro__)
    plain = kind.__dictoffset__ and not slotted and not issubclass(kind, Wrapper)
    return bool(plain) and _rule(kind).describe is _by_address


def _is_scalar(value: object) -> bool:
    return type(value) in PLAIN or isinstance(value, (float, np.number, np.bool_))


def parts_of(value: object) -> list[Any]:
    """What a value holds: the names and values of its attributes, and a container's items."""
    get_parts = _rule(type(value)).parts
    return get_parts(value) if get_parts else []


def can_change(value: object) -> bool:
    """Whether a value may come to have another `State`."""
    if isinstance(value, partial):
        return any(map(can_change, [value.func, *value.args, *value.keywords.values()]))
    if isinstance(value, (tuple, Wrapper)):
        return any(map(can_change, parts_of(value)))
    return _rule(type(value)).parts is not None


def is_ours(module: object) -> bool:
    """Whether a module's name is one of this package's."""
    return str(module).partition(".")[0] == _PACKAGE


class _Rule(NamedTuple):
    """How to describe the values of one type: each one itself, and what it holds, if anything."""

    describe: Callable[[Any, list[Any]], Any]
    parts: Callable[[Any], list[Any]] | None


@memoize(1024)
def _rule(kind: Any) -> _Rule:
    if issubclass(kind, np.generic | bytearray):
        return _Rule(lambda value, _: (getattr(value, "dtype", None), _bytes(value)), None)
    if kind is MethodType:
        return _Rule(_by_parts, lambda method: [method.__func__, method.__self__])
    if issubclass(kind, partial):
        return _Rule(_by_parts, lambda call: [call.func, call.args, call.keywords])
    if issubclass(kind, Wrapper):
        return _Rule(_by_parts if _compares_by_value(kind) else _by_address, kind.wrapped)
    if issubclass(kind, _OPAQUE) or hasattr(kind, "__array__") or is_ours(kind.__module__):
        opened = False
    else:
        slots = [
            member
            for base in kind.__mro__
            if "__slots__" in vars(base)
            for member in vars(base).values()
            if type(member) is MemberDescriptorType
        ]
        opened = bool(slots or kind.__dictoffset__)
    if issubclass(kind, _CONTAINERS):
        return _Rule(
            _container, (lambda x: _items(x) + _attributes(slots, x)) if opened else _items
        )
    if not opened:
        return _Rule(_by_value if _compares_by_value(kind) else _by_address, None)
    if not _compares_by_value(kind):
        describe = _by_address if kind.__weakrefoffset__ else _by_parts
    else:
        # Any other `__new__` may keep a value where no attribute shows it.
        describe = _by_hash if kind.__new__ is object.__new__ else _by_value
    return _Rule(describe, partial(_attributes, slots))


def _compares_by_value(kind: Any) -> bool:
    """Whether a type is hashable and has an `==` of its own that gives a bool."""
    own = kind.__eq__ is not object.__eq__ and kind.__hash__ is not None
    return own and not hasattr(kind, "__array__")


def _bytes(value: Any) -> bytes:
    return bytes(value) if isinstance(value, bytearray) else value.tobytes()


def _attributes(slots: Iterable[Any], value: object) -> list[Any]:
    # Asking a slotted object for its `__dict__` could run its `__getattr__`.
    named = vars(value) if type(value).__dictoffset__ else {}
    parts = ["\0".join(map(str, named)), *named.values()] if named else []
    for slot in slots:
        with suppress(AttributeError):
            parts += slot.__get__(value), slot.__name__
    return parts


def _items(container: Any) -> list[Any]:
    count = MAX_ITEMS if len(container) <= MAX_ITEMS else _FIRST_ITEMS
    if isinstance(container, dict):
        return [*islice(container, count), *islice(dict.values(container), count)]
    return [*islice(container, count)]


def _container(value: Any, guards: list[Any]) -> Any:
    return None if len(value) <= MAX_ITEMS else (len(value), _unopened(value, guards))


def _unopened(value: Any, guards: list[Any]) -> int:
    """The address of a value that is not described in full.

    If it allows no weak reference, it is kept only where it seems to hold plain data. Other parts
    may lead back to the object that owns it.
    """
    if type(value).__weakrefoffset__ or _is_data(value, depth=2):
        return _by_address(value, guards)
    return id(value)


def _is_data(value: object, depth: int) -> bool:
    if isinstance(value, _CONTAINERS):
        return depth > 0 and all(_is_data(item, depth - 1) for item in _items(value))
    return _is_scalar(value) or isinstance(value, np.ndarray)


def _by_parts(value: object, guards: list[Any]) -> None:
    return None


def _by_address(value: object, guards: list[Any]) -> int:
    guards.append(reference(value))
    return id(value)


def _by_hash(value: object, guards: list[Any]) -> int:
    try:
        return hash(value)
    except TypeError:
        return _unopened(value, guards)


def _by_value(value: object, guards: list[Any]) -> Any:
    try:
        # The hash is kept too, as the value may be changed later.
        return hash(value), value
    except TypeError:
        return _by_address(value, guards)


def reference(value: Any, on_death: Callable[[Any], object] | None = None) -> Callable[[], Any]:
    """A weak reference, or a strong one if the value's class allows no other."""
    try:
        return weakref.ref(value, on_death)
    except TypeError:
        return lambda: value
