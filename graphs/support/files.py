"""File handling that every reader and writer shares."""

from __future__ import annotations

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .errors import (
    DataLossError,
    InvalidArgumentError,
    NotFoundError,
    OpError,
    PermissionDeniedError,
    ResourceExhaustedError,
)

_BY_ERRNO: dict[int | None, type[OpError]] = {
    errno.ENOENT: NotFoundError,
    errno.EACCES: PermissionDeniedError,
    errno.EPERM: PermissionDeniedError,
    errno.EROFS: PermissionDeniedError,
    errno.ENOSPC: ResourceExhaustedError,
    errno.EMFILE: ResourceExhaustedError,
    errno.EIO: DataLossError,
}


def file_error(name: str | os.PathLike[str], error: OSError | ValueError) -> OpError:
    """Our error for the system's complaint about a file. A NUL in a path is a ValueError."""
    kind = _BY_ERRNO.get(getattr(error, "errno", None), InvalidArgumentError)
    return kind(f"{name}: {getattr(error, 'strerror', None) or error}")


@contextmanager
def file_errors(path: str | os.PathLike[str]) -> Iterator[None]:
    """Raise the system's complaints about a file as our errors."""
    try:
        yield
    except OSError as error:
        raise file_error(path, error) from None


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a file that appears whole when the block ends, or not at all."""
    with file_errors(path):
        if os.path.exists(path) and not os.path.isfile(path):
            # A pipe or a device must not be replaced by a file.
            with open(path, "wb") as file:
                yield file
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                yield file
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
