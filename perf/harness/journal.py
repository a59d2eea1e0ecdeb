"""The files through which a worker process reports, and its time limit.

A peer that hangs in native code cannot be interrupted from Python. So the limit is an alarm that
ends the worker; the parent reads who was running, and starts a worker that goes on without it.
"""

import pickle
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .results import Section

Key = tuple[str, str, str]  # table, case, contender


class Journal:
    """A private folder that holds the results so far, and who ran last."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def save(self, section: Section) -> None:
        (self.folder / "section").write_bytes(pickle.dumps(section))

    def load(self) -> Section | None:
        path = self.folder / "section"
        return pickle.loads(path.read_bytes()) if path.exists() else None

    @contextmanager
    def limit(self, key: Key, seconds: float) -> Iterator[None]:
        """End this process if the block takes longer than `seconds`."""
        (self.folder / "running").write_bytes(pickle.dumps(key))
        previous = signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *previous)

    def running(self) -> Key:
        """The contender that was started last."""
        running: Key = pickle.loads((self.folder / "running").read_bytes())
        return running

    def overdue(self) -> set[Key]:
        """The contenders to leave out, since they overran their limit."""
        path = self.folder / "overdue"
        return pickle.loads(path.read_bytes()) if path.exists() else set()

    def set_overdue(self, overdue: set[Key]) -> None:
        (self.folder / "overdue").write_bytes(pickle.dumps(overdue))
