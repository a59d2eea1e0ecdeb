"""Keeps BLAS to one thread while several steps run at once, or they would fight for the cores."""

from __future__ import annotations

import os
import threading
from functools import cache
from typing import Any


@cache
def _libraries() -> list[Any]:
    from threadpoolctl import ThreadpoolController

    return list(ThreadpoolController().select(user_api="blas").lib_controllers)


class _SharedLimit:
    """The setting belongs to the process, so the first run sets it and the last restores it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders = 0
        self._saved: list[tuple[Any, int]] = []

    def acquire(self) -> None:
        with self._lock:
            if not self._holders:
                self._saved = [(library, library.num_threads) for library in _libraries()]
                for library, _ in self._saved:
                    library.set_num_threads(1)
            self._holders += 1

    def release(self) -> None:
        with self._lock:
            self._holders -= 1
            if not self._holders:
                self._restore()

    def _restore(self) -> None:
        for library, count in self._saved:
            library.set_num_threads(count)
        self._saved = []

    def reset_in_child(self) -> None:
        """The runs that held the limit do not exist in the child of a fork."""
        self._lock, self._holders = threading.Lock(), 0
        self._restore()


ONE_BLAS_THREAD = _SharedLimit()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=ONE_BLAS_THREAD.reset_in_child)
