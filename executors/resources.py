"""The state of a session's stateful nodes: cursors, files, generators, variables and tables."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import ExitStack
from typing import Any, TypeVar

from ..graphs.support.locks import ForkSafeLock
from .run_control import Cancellation

T = TypeVar("T")


class Resources:
    """One object for each node that asks, keyed by the calls that lead to it and its name.

    Variables and tables are `shared` by name instead. They are kept by `parent`, if there is one.
    `cancellation` stops the runs of every plan that uses this state.
    """

    def __init__(self, parent: Resources | None = None) -> None:
        self.cancellation = Cancellation()
        self._parent = parent
        self._lock = ForkSafeLock()
        self._held: dict[Hashable, Any] = {}

    def get(self, path: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            if path not in self._held:
                self._held[path] = make()
            held: T = self._held[path]
            return held

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        # No path starts with None.
        return (self._parent or self).get((None, key), make)

    def find_shared(self, key: Hashable) -> Any:
        """What `shared` has made for this key, or None."""
        return self._held.get((None, key))

    def close(self) -> None:
        with self._lock:
            held, self._held = self._held, {}
        # An ExitStack closes the rest even if one fails.
        with ExitStack() as stack:
            for resource in held.values():
                if hasattr(resource, "close"):
                    stack.callback(resource.close)
