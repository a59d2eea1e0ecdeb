"""Searches with RE2 through google-re2's private matcher, which no other module may touch.

The public `search` and `finditer` wrap each call in a generator and a match object, and so take
1.5 to 2 times as long on short strings. setup.cfg caps the version of google-re2 for this module.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

SpanSearch: TypeAlias = Callable[[bytes, int, int], Sequence[tuple[int, int]]]


def span_search(regexp: Any) -> SpanSearch:
    """A function like `regexp.search(text, start, stop)`, for a compiled pattern of bytes.

    It returns the span of the match and then that of each group. A span is (-1, -1) if its group
    took no part in the match, and all are if there is no match.
    """
    import re2

    return partial(regexp._regexp.Match, re2._Anchor.UNANCHORED)
