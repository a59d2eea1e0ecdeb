"""Pieces of error messages, short however large the thing that they describe."""

from __future__ import annotations

import difflib
import reprlib
from collections.abc import Collection, Iterable
from itertools import islice

# difflib takes tens of microseconds for each candidate.
_MAX_CANDIDATES = 2_000

_REPR = reprlib.Repr()
_REPR.maxstring, _REPR.maxother = 160, 80


def brief(value: object) -> str:
    """A repr of bounded length, on one line."""
    return " ".join(_REPR.repr(value).split("\n"))


def listing(names: Collection[str], limit: int = 8) -> str:
    """The first few names, and how many more there are."""
    shown = ", ".join(brief(name) for name in islice(names, limit)) or "none"
    return shown if len(names) <= limit else f"{shown} and {len(names) - limit:,} more"


def suggestion(name: object, names: Iterable[str], cutoff: float = 0.6) -> str:
    """A clause that offers the nearest of `names`, or nothing if none is near."""
    by_lower = {known.lower(): known for known in islice(names, _MAX_CANDIDATES)}
    near = difflib.get_close_matches(str(name)[:200].lower(), by_lower, n=1, cutoff=cutoff)
    return f" (did you mean {by_lower[near[0]]!r}?)" if near else ""


def counted(count: int, noun: str) -> str:
    """Such as "1 input" or "2 inputs"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """The text, with control characters spelled out."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
