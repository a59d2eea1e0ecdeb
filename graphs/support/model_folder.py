"""Confines the files that a model's restore and init ops read to the model's own folder."""

from __future__ import annotations

import os
from pathlib import Path

from .errors import PermissionDeniedError
from .messages import brief


class ModelFolder:
    """The loader shares one with its session, under this class as the key. Others have no root."""

    def __init__(self, root: Path | None = None) -> None:
        self._root = root

    def resolve(self, name: bytes) -> Path:
        """The path that a node names, if it is inside the folder once links are followed."""
        text = os.fsdecode(name)
        if self._root is None:
            message = "only the restore and init ops of a SavedModel may read a file, as it loads"
            raise PermissionDeniedError(f"cannot read {brief(text)}: {message}")
        if "\0" in text or not Path(os.path.realpath(text)).is_relative_to(self._root.resolve()):
            raise PermissionDeniedError(f"{brief(text)} is outside the model's folder")
        return Path(text)
