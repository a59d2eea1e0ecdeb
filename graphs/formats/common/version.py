"""The mark that says that headrace wrote a file, and in which version of its format."""

from __future__ import annotations

import re
from collections.abc import Sized

from ...support.errors import InvalidArgumentError, UnimplementedError
from ...support.messages import brief

# Version 2 added signatures.
FORMAT_VERSION = 2

_MARK = re.compile(rb"headrace graph format ([0-9]{1,9})")
_MARK_WITHIN = 64


def version_needed(signatures: Sized) -> int:
    """The oldest version that holds a graph, so that as many releases as possible can open it."""
    return 2 if signatures else 1


def version_mark(version: int) -> str:
    """The first entry of a GraphDef's `debug_info.files`, which has no effect in TensorFlow."""
    return f"headrace graph format {version}"


def check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise InvalidArgumentError(f"{brief(version)} is not a version of headrace's format")
    if version > FORMAT_VERSION:
        raise UnimplementedError(
            f"the file is in version {version} of headrace's format, and this release reads up to "
            f"version {FORMAT_VERSION}: upgrade headrace"
        )


def check_mark(start: bytes) -> bool:
    """Whether the bytes begin with the mark. It refuses a newer version, which may not parse."""
    found = _MARK.search(start, 0, _MARK_WITHIN)
    if found:
        check_version(int(found[1]))
    return found is not None
