"""Searches with RE2 through google-re2's private matcher, which no other module may touch.

The public `search` and `finditer` wrap each call in a generator and a match object, and so take
1.5 to 2 times as long on short strings. setup.cfg caps the version of google-re2 for this module.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from ...graphs.support.errors import FailedPreconditionError, InvalidArgumentError
from ...graphs.support.messages import brief

SpanSearch: TypeAlias = Callable[[bytes, int, int], Sequence[tuple[int, int]]]


def _import_re2() -> Any:
    try:
        import re2
    except ImportError as error:
        raise FailedPreconditionError(
            f"this op needs the package google-re2, which cannot be imported ({error}); "
            "run `pip install google-re2`"
        ) from None
    if not (hasattr(re2, "Options") and hasattr(re2, "_Anchor")):
        raise FailedPreconditionError(
            "this op needs the package google-re2, but the module `re2` is another's, such as "
            "pyre2's; uninstall that, and run `pip install --force-reinstall google-re2`"
        )
    return re2


def compile_pattern(pattern: bytes) -> Any:
    """RE2's compiled form of a pattern. Only this needs google-re2 to be installed."""
    re2 = _import_re2()
    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace")[:200]
        raise InvalidArgumentError(f"pattern {brief(pattern)} is not valid: {reason}") from None


def full_match(regexp: Any) -> Callable[[bytes], bool]:
    """A function that says whether a compiled pattern matches the whole of a string."""
    match, anchor = regexp._regexp.Match, _import_re2()._Anchor.ANCHOR_BOTH
    return lambda text: match(anchor, text, 0, len(text))[0][0] >= 0


def span_search(regexp: Any) -> SpanSearch:
    """A function like `regexp.search(text, start, stop)`, for a compiled pattern of bytes.

    It returns the span of the match and then that of each group. A span is (-1, -1) if its group
    took no part in the match, and all are if there is no match.
    """
    return partial(regexp._regexp.Match, _import_re2()._Anchor.UNANCHORED)
