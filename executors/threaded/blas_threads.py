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


def _set_threads(library: Any, count: int) -> None:
    # Since 3.8, threadpoolctl obeys only the first thread that sets OpenBLAS's count, but a limit
    # here is set and lifted by different workers.
    getattr(library, "_real_set_num_threads", library.set_num_threads)(count)


class _SharedLimit:
    """Held by worker threads. The first notes the setting, and the last puts it back.

    Some libraries have one setting for each thread, so every holder sets it, and callers never do.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders: set[int] = set()
        self._saved: list[tuple[Any, int]] = []

    def hold(self) -> None:
        if threading.get_ident() in self._holders:
            return
        with self._lock:
            if not self._holders:
                self._saved = [(library, library.num_threads) for library in _libraries()]
            self._holders.add(threading.get_ident())
            for library, _ in self._saved:
                _set_threads(library, 1)

    def drop(self) -> None:
        if threading.get_ident() not in self._holders:
            return
        with self._lock:
            self._holders.remove(threading.get_ident())
            if not self._holders:
                self._restore()

    def _restore(self) -> None:
        for library, count in self._saved:
            _set_threads(library, count)
        self._saved = []

    def reset_in_child(self) -> None:
        """The threads that held the limit do not exist in the child of a fork."""
        self._lock, self._holders = threading.Lock(), set()
        self._restore()


ONE_BLAS_THREAD = _SharedLimit()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=ONE_BLAS_THREAD.reset_in_child)
