"""The state of a session's stateful nodes: cursors, open files, random generators."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar

T = TypeVar("T")


class Resources:
    """One object for each node that asks, keyed by the calls that lead to it and its name."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._held: dict[tuple[str, ...], Any] = {}

    def get(self, path: tuple[str, ...], make: Callable[[], T]) -> T:
        with self._lock:
            if path not in self._held:
                self._held[path] = make()
            held: T = self._held[path]
            return held

    def close(self) -> None:
        with self._lock:
            held, self._held = self._held, {}
        # An ExitStack closes the rest even if one fails.
        with ExitStack() as stack:
            for resource in held.values():
                if hasattr(resource, "close"):
                    stack.callback(resource.close)
