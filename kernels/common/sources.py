"""The paths that readers of data take: regular files, pipes and standard input."""

from __future__ import annotations

import os
import stat

from ...graphs.support.files import file_error

STDIN = "-"


def label(path: str) -> str:
    return "standard input" if path == STDIN else path


def file_size(path: str) -> int | None:
    """The size of a regular file, or None for a pipe or the like."""
    if path == STDIN:
        return None
    try:
        status = os.stat(path)
    except (OSError, ValueError) as error:
        raise file_error(f"cannot read {path}", error) from None
    return status.st_size if stat.S_ISREG(status.st_mode) else None
