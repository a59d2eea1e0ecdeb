"""The files that a dataset's `paths` argument names."""

from __future__ import annotations

import glob
import os
from collections.abc import Iterable
from typing import Any

from ...graphs.support.errors import InvalidArgumentError, NotFoundError
from ...graphs.support.messages import brief
from ...kernels.common.sources import STDIN, file_size

Path = str | os.PathLike[str]


def several(values: Any) -> tuple[Any, ...]:
    single = isinstance(values, (str, bytes)) or not isinstance(values, Iterable)
    return (values,) if single else tuple(values)


def expand_paths(paths: Path | Iterable[Path]) -> tuple[str, ...]:
    """The files that paths and glob patterns name. Each must exist."""
    found: list[str] = []
    if hasattr(paths, "read"):
        raise InvalidArgumentError("paths takes names of files, or '-', but not an open file")
    for item in several(paths):
        if not isinstance(item, (str, bytes, os.PathLike)):
            raise InvalidArgumentError(f"paths must hold paths, but has {brief(item)}")
        path = os.path.expanduser(os.fsdecode(item))
        # A file whose name has brackets in it is itself, not a pattern.
        if path == STDIN or os.path.lexists(path) or glob.escape(path) == path:
            file_size(path)
            found.append(path)
        elif matches := sorted(filter(os.path.isfile, glob.glob(path, recursive=True))):
            found += matches
        else:
            raise NotFoundError(f"no file matches {path}")
    if not found:
        raise InvalidArgumentError("paths is empty")
    return tuple(found)
