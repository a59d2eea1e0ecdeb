"""Finds the line of the user's own code behind a traced op, or behind an exception."""

from __future__ import annotations

import inspect
import sysconfig
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

from ._lru import memoize
from .errors import OpError

# A frame of generated code has no module.
_NOT_THE_USERS = frozenset({__name__.partition(".")[0], "numpy", "scipy", "contextlib", ""})


def call_traced(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call the function that is being traced. `current_line` looks no further out than here."""
    try:
        return function(*args, **kwargs)
    except OpError as error:
        error.line = error.line or failing_line(error)
        raise


def current_line() -> str | None:
    """The innermost `file:line` of the traced code that is running."""
    frame = inspect.currentframe()
    while frame is not None and frame.f_code is not call_traced.__code__:
        if _is_users(frame.f_globals.get("__name__")):
            return f"{frame.f_code.co_filename}:{frame.f_lineno}"
        frame = frame.f_back
    return None


def failing_line(error: BaseException) -> str | None:
    """The innermost `file:line` of a traceback, outside installed packages if it has such a one."""
    installed = tuple(map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))

    def rank(entry: tuple[FrameType, int]) -> bool:
        return not entry[0].f_code.co_filename.startswith(installed)

    entries = traceback.walk_tb(error.__traceback__)
    users = [entry for entry in entries if _is_users(entry[0].f_globals.get("__name__"))]
    if not users:
        return None
    frame, number = max(reversed(users), key=rank)
    return f"{frame.f_code.co_filename}:{number}"


@memoize(256)
def _is_users(module: str | None) -> bool:
    return (module or "").partition(".")[0] not in _NOT_THE_USERS
