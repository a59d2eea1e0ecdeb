"""Keeps BLAS to one thread where its own threads would compete with ours for the cores."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any


@cache
def _libraries() -> list[Any]:
    from threadpoolctl import ThreadpoolController

    return list(ThreadpoolController().select(user_api="blas").lib_controllers)


def _set_threads(library: Any, count: int) -> None:
    # Since 3.8, threadpoolctl ignores all but the first thread that sets OpenBLAS's count, until
    # that thread's control is cleared. Here, different threads set a limit and lift it.
    clear_control = getattr(library, "clear_controlling_thread", lambda force: None)
    clear_control(force=True)
    library.set_num_threads(count)
    clear_control(force=True)


class _SharedLimit:
    """A limit of one BLAS thread, which lasts while any thread holds it.

    The first holder saves the setting, and the last restores it. Some libraries have a setting for
    each thread, so every holder sets it.

    Attributes:
        _holders: The ids of the threads that hold the limit.
        _saved: Each library, with its count from before the limit.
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

    @contextmanager
    def held(self) -> Iterator[None]:
        """Hold the limit for a block, unless it is in force already."""
        if self._holders:
            yield
            return
        try:
            self.hold()
            yield
        finally:
            self.drop()

    def _restore(self) -> None:
        for library, count in self._saved:
            _set_threads(library, count)
        self._saved = []

    def before_fork(self) -> None:
        """Wait until no thread is inside threadpoolctl, whose own lock the child will need."""
        self._lock.acquire()

    def after_fork_in_parent(self) -> None:
        self._lock.release()

    def after_fork_in_child(self) -> None:
        """Lift the limit, as the threads that held it do not exist in the child."""
        self._lock, self._holders = threading.Lock(), set()
        self._restore()


ONE_BLAS_THREAD = _SharedLimit()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=ONE_BLAS_THREAD.before_fork,
        after_in_parent=ONE_BLAS_THREAD.after_fork_in_parent,
        after_in_child=ONE_BLAS_THREAD.after_fork_in_child,
    )
