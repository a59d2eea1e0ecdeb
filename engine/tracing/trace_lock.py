"""Makes threads take turns at tracing a function, except where waiting would never end."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from threading import get_ident
from time import monotonic

from ...graphs.support.locks import ForkSafeLock
from .function_type import FunctionType

_POLL_SECONDS = 0.01
_PATIENCE_SECONDS = 1.0
# For each thread that is waiting, the lock that it waits for.
_WAITING: dict[int, TraceLock] = {}


class TraceLock:
    """Lets threads share a trace. It guards no data, so a thread may also go on without it.

    A trace runs the user's code, which can wait for another thread in two ways:

    - For another function's lock, as when two functions call each other. That shows as a cycle.
    - By means that are not seen here, such as a thread pool. So a thread waits only briefly for a
      trace of another type, which it could not use anyway.
    """

    def __init__(self) -> None:
        self._lock = ForkSafeLock()
        self.holder: tuple[int, FunctionType] | None = None

    @contextmanager
    def turn(self, wanted: FunctionType) -> Iterator[None]:
        if not (self._lock.acquire(blocking=False) or self._wait(wanted)):
            yield
            return
        outer, self.holder = self.holder, (get_ident(), wanted)
        try:
            yield
        finally:
            self.holder = outer
            self._lock.release()

    def _wait(self, wanted: FunctionType) -> bool:
        """Acquire the lock, or return False if its holder may be waiting for this thread."""
        thread, start = get_ident(), monotonic()
        _WAITING[thread] = self
        try:
            while not self._leads_to(thread):
                if self._lock.acquire(timeout=_POLL_SECONDS):
                    return True
                holder = self.holder
                if holder and holder[1] != wanted and monotonic() - start > _PATIENCE_SECONDS:
                    break
            return False
        finally:
            del _WAITING[thread]

    def _leads_to(self, thread: int) -> bool:
        """Whether the holder waits, directly or through others, for a lock that `thread` holds."""
        lock: TraceLock | None = self
        for _ in range(len(_WAITING)):
            if lock is None or (holder := lock.holder) is None:
                break
            if holder[0] == thread:
                return True
            lock = _WAITING.get(holder[0])
        return False
