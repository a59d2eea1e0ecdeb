"""The threads of the threaded executor."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from queue import SimpleQueue

from ..run_control import raise_closed


class _Local(threading.local):
    is_worker = False


_LOCAL = _Local()


def on_worker() -> bool:
    """Whether this thread belongs to a pool. If so it must not wait for one, or it may deadlock."""
    return _LOCAL.is_worker


class _WorkerThreads:
    """A pool's threads in one process.

    Attributes:
        queue: The tasks that have not started. A None makes the thread that takes it exit.
        threads: The threads that have been started.
        lock: Makes `submit` and `close` exclude each other. Otherwise a task could be queued
            after the Nones, and never run.
    """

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
        self._by_process: dict[int, _WorkerThreads] = {}

    def _workers(self) -> _WorkerThreads:
        pid = os.getpid()
        return self._by_process.get(pid) or self._by_process.setdefault(pid, _WorkerThreads())

    def submit(self, task: Callable[[], object]) -> None:
        """Queue a task, which must not raise."""
        workers = self._workers()
        with workers.lock:
            if self._closed:
                raise_closed()
            while len(workers.threads) < self._size:
                name = f"headrace-{len(workers.threads)}"
                thread = threading.Thread(target=workers.serve, name=name, daemon=True)
                thread.start()
                workers.threads.append(thread)
            workers.queue.put(task)

    def close(self, wait: bool) -> None:
        """End the threads once the queued tasks are done."""
        workers = self._workers()
        with workers.lock:
            self._closed = True
            for _ in workers.threads:
                workers.queue.put(None)
        if wait and not on_worker():
            for thread in workers.threads:
                thread.join()
