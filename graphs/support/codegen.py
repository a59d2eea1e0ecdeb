"""Compiles the functions that headrace generates to take work out of its hottest calls."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any


def define(lines: Iterable[str], scope: dict[str, Any]) -> Callable[..., Any]:
    """Compile one `def` whose globals are `scope`. Values go in the scope, never in the lines."""
    defined: dict[str, Any] = {}
    exec(compile("\n".join(lines), "<headrace>", "exec"), scope, defined)
    function: Callable[..., Any] = defined.popitem()[1]
    return function
