"""Optional packages, which are imported on first use."""

import importlib
from types import ModuleType

from .errors import FailedPreconditionError


def import_extra(module: str, extra: str, needed_by: str = "this op") -> ModuleType:
    """Import `module`, or say which of headrace's extras installs it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        advice = f'in a clone of headrace, run: pip install ".[{extra}]"'
        message = f"{needed_by} needs {module.partition('.')[0]} ({error}); {advice}"
        raise FailedPreconditionError(message) from None
