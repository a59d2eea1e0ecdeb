"""Optional packages and large parts of headrace, which are imported on first use."""

import importlib
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

from .errors import FailedPreconditionError


def import_extra(module: str, extra: str, needed_by: str = "this op") -> ModuleType:
    """Import `module`, or say which of headrace's extras installs it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        advice = f'in a clone of headrace, run: pip install ".[{extra}]"'
        message = f"{needed_by} needs {module.partition('.')[0]} ({error}); {advice}"
        raise FailedPreconditionError(message) from None


def late(module: str, name: str) -> Callable[..., Any]:
    """The function `name` of `headrace.MODULE`, which is imported at the first call."""
    find = cache(lambda: getattr(importlib.import_module(f"headrace.{module}"), name))
    return lambda *args: find()(*args)
