"""A picture that can be saved, and that shows itself in a notebook."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, Self, TypeAlias

from ...graphs.support.errors import FailedPreconditionError, InvalidArgumentError
from ...graphs.support.extras import import_extra
from ...graphs.support.files import atomic_write
from ...graphs.support.messages import brief

FileName: TypeAlias = str | os.PathLike[str]

IMAGE_FORMATS = ("svg", "png")
GRAPH_FORMATS = (*IMAGE_FORMATS, "dot")


class Picture:
    """A picture, rendered on demand. `render(format)` gives its bytes in one of `formats`."""

    def __init__(self, render: Callable[[str], bytes], formats: Collection[str]) -> None:
        self._render, self._formats = render, formats

    def save(self, path: FileName) -> None:
        """Write the format that the file's extension asks for, whole or not at all."""
        extension = format_of(path, self._formats)
        with atomic_write(path) as file:
            file.write(self._render(extension))

    def saved_to(self, path: FileName | None) -> Self:
        if path is not None:
            self.save(path)
        return self

    def _repr_svg_(self) -> str | None:
        try:
            return self._render("svg").decode()
        except FailedPreconditionError:
            # The notebook then shows the plain repr.
            return None

    def __repr__(self) -> str:
        return f"<picture to save as {_endings(self._formats)}>"


def format_of(path: FileName, formats: Collection[str]) -> str:
    """The format that a file's extension names, which must be one of `formats`."""
    if not isinstance(path, (str, os.PathLike)):
        raise InvalidArgumentError(f"expected the name of a file, got {brief(path)}")
    extension = Path(path).suffix.lower().removeprefix(".")
    if extension not in formats:
        raise InvalidArgumentError(f"{path}: end the name with {_endings(formats)}")
    return extension


def _endings(formats: Collection[str]) -> str:
    *others, last = [f".{extension}" for extension in formats]
    return f"{', '.join(others)} or {last}" if others else last


def plotting(module: str) -> Any:
    """Import a module of the `plot` extra."""
    return import_extra(module, "plot", "this picture")
