"""Locks that the child of a fork can use, although another thread held them in the parent."""

from __future__ import annotations

import os
import threading
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

T = TypeVar("T")


class ForkSafeLock:
    """A reentrant lock. In the child of a fork it is free, unless the forking thread holds it.

    Its holder may vanish at any point, so what it guards must be valid after each assignment.
    """

    # The slots hold an RLock's own methods, so that a `with` block runs no Python code of ours.
    # An ExitStack cannot enter such an object.
    __slots__ = ("__enter__", "__exit__", "__weakref__", "acquire", "release")
    if TYPE_CHECKING:

        def __enter__(self) -> bool: ...
        def __exit__(self, *exception: Any) -> None: ...

    def __init__(self) -> None:
        self._renew()
        _LOCKS.add(self)

    def _renew(self) -> None:
        lock = threading.RLock()
        self.__enter__, self.__exit__ = lock.__enter__, lock.__exit__  # type: ignore[method-assign]
        self.acquire, self.release = lock.acquire, lock.release

    def after_fork_in_child(self) -> None:
        if self.acquire(blocking=False):
            self.release()
        else:
            self._renew()


_LOCKS: weakref.WeakSet[ForkSafeLock] = weakref.WeakSet()


def _free_locks() -> None:
    for lock in list(_LOCKS):
        lock.after_fork_in_child()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_free_locks)


class cached_property(Generic[T]):
    """As that of functools, but without the lock that it shares among instances in Python 3.11.

    Threads may each compute the value, and all get the one that was stored first.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value: T = vars(instance).setdefault(self._compute.__name__, self._compute(instance))
        return value
