"""The context that kernels run in: silent about floating point, and able to stop a run."""

from __future__ import annotations

import math
import weakref
from collections.abc import Callable
from contextvars import Context, ContextVar
from time import monotonic
from typing import Any, NoReturn

import numpy as np

from ..graphs.support.errors import CancelledError, DeadlineExceededError


class RunControl:
    """Says when one run must stop. It is checked between steps, as a kernel cannot be stopped."""

    __slots__ = ("cancelled", "deadline", "timeout")

    def __init__(self, timeout: float | None) -> None:
        self.timeout = timeout
        self.deadline = math.inf if timeout is None else monotonic() + timeout
        self.cancelled = False

    def remaining(self) -> float | None:
        return None if self.timeout is None else max(0.0, self.deadline - monotonic())

    def expired(self) -> DeadlineExceededError:
        return DeadlineExceededError(f"the run took longer than its timeout of {self.timeout:g} s")

    def check(self) -> None:
        if self.timeout is not None and monotonic() >= self.deadline:
            raise self.expired()
        if self.cancelled:
            raise CancelledError("the run was stopped")


class Cancellation:
    """Stops all of a session's runs, at their next step, when it is closed.

    Generated runners never test `requested`, which would slow every call. Instead, the globals
    that they call are replaced by a function that raises.
    """

    def __init__(self) -> None:
        self.requested = False
        self._runners: weakref.WeakKeyDictionary[Any, list[str]] = weakref.WeakKeyDictionary()

    def watch(self, runner: Callable[..., Any], calls: list[str]) -> None:
        """After a request, make a generated function fail at any global that it `calls`."""
        self._runners[runner] = calls
        if self.requested:
            self._stop(runner)

    def request(self) -> None:
        self.requested = True
        # `keyrefs` copies in one step, so other threads may go on planning.
        for reference in self._runners.keyrefs():
            if (runner := reference()) is not None:
                self._stop(runner)

    def _stop(self, runner: Any) -> None:
        runner.__globals__.update(dict.fromkeys(self._runners[runner], raise_closed))


def raise_closed(*_: object) -> NoReturn:
    raise CancelledError("the session was closed during the run")


# None for a run with no timeout and no other tasks, so that it pays for no checks.
CONTROL: ContextVar[RunControl | None] = ContextVar("headrace.control", default=None)

# NumPy keeps its error state in a context variable. Copying a context in which that is set costs
# a tenth of `np.errstate`, and it also hides the caller's graph from kernels that call ops.
_QUIET = Context()
_QUIET.run(np.seterr, all="ignore")
quiet_context = _QUIET.copy


def controlled_context(control: RunControl) -> Context:
    context = quiet_context()
    context.run(CONTROL.set, control)
    return context


def context_maker(timeout: float | None) -> Callable[[], Context]:
    """What gives each run its context. A timeout starts when it is called."""
    return quiet_context if timeout is None else lambda: controlled_context(RunControl(timeout))
