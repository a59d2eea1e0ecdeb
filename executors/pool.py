"""The threads of the threaded executor."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import TypeAlias

_Queue: TypeAlias = SimpleQueue[Callable[[], object] | None]


class _Local(threading.local):
    is_worker = False


_LOCAL = _Local()


def on_worker() -> bool:
    """Whether this thread belongs to a pool. If so it must not wait for one, or it may deadlock."""
    return _LOCAL.is_worker


def _serve(queue: _Queue) -> None:
    _LOCAL.is_worker = True
    while task := queue.get():
        task()
        del task


class Pool:
    """Threads that start on first use, and again in the child of a fork.

    A ThreadPoolExecutor would double the cost of a hand-off, and hangs after a fork.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        # By process id, so that a child never meets its parent's queue.
        self._crews: dict[int, tuple[_Queue, list[threading.Thread]]] = {}

    def submit(self, task: Callable[[], object]) -> None:
        """Queue a task, which must not raise."""
        queue, _ = self._crews.get(os.getpid()) or self._start()
        queue.put(task)

    def _start(self) -> tuple[_Queue, list[threading.Thread]]:
        mine: tuple[_Queue, list[threading.Thread]] = SimpleQueue(), []
        queue, threads = crew = self._crews.setdefault(os.getpid(), mine)
        if crew is mine:
            for number in range(self._size):
                name = f"headrace-{number}"
                thread = threading.Thread(target=_serve, args=(queue,), name=name, daemon=True)
                thread.start()
                threads.append(thread)
        return crew

    def close(self, wait: bool) -> None:
        """End the threads once the queued tasks are done."""
        queue, threads = self._crews.pop(os.getpid(), (SimpleQueue(), []))
        for _ in threads:
            queue.put(None)
        if wait and not on_worker():
            for thread in threads:
                thread.join()
