"""The threads of the threaded executor."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from queue import SimpleQueue

from ...graphs.support.errors import CancelledError


class _Local(threading.local):
    is_worker = False


_LOCAL = _Local()


def on_worker() -> bool:
    """Whether this thread belongs to a pool. If so it must not wait for one, or it may deadlock."""
    return _LOCAL.is_worker


class _Crew:
    """The threads of one process. `lock` keeps a task from being queued behind their last."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.queue: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self.threads: list[threading.Thread] = []

    def serve(self) -> None:
        _LOCAL.is_worker = True
        while task := self.queue.get():
            task()
            del task


class Pool:
    """Threads that start on first use, and again in the child of a fork.

    A ThreadPoolExecutor would double the cost of a hand-off, and hangs after a fork.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._closed = False
        # By process id, so that a child never meets its parent's queue or lock.
        self._crews: dict[int, _Crew] = {}

    def _crew(self) -> _Crew:
        pid = os.getpid()
        return self._crews.get(pid) or self._crews.setdefault(pid, _Crew())

    def submit(self, task: Callable[[], object]) -> None:
        """Queue a task, which must not raise."""
        crew = self._crew()
        with crew.lock:
            if self._closed:
                raise CancelledError("the session was closed during the run")
            while len(crew.threads) < self._size:
                name = f"headrace-{len(crew.threads)}"
                thread = threading.Thread(target=crew.serve, name=name, daemon=True)
                thread.start()
                crew.threads.append(thread)
            crew.queue.put(task)

    def close(self, wait: bool) -> None:
        """End the threads once the queued tasks are done."""
        crew = self._crew()
        with crew.lock:
            self._closed = True
            for _ in crew.threads:
                crew.queue.put(None)
        if wait and not on_worker():
            for thread in crew.threads:
                thread.join()
