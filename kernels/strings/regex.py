"""Replacement by regular expression. RE2 finds the matches, in linear time."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ...graphs.ops.attr_specs import BoolAttr, StringAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support._lru import memoize
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief, counted
from ..common.shape_rules import unchanged_shape
from . import _text, op
from .re2_spans import span_search
from .text import attr_bytes

# A pattern that matches one character, or a run of them: most patterns that clean text do, and
# they need no call into RE2 for each match.
_ONE_CLASS = re.compile(
    rb"""(?: \[ \^?+ (?: (?<!-)\[:\^?[a-z]+:\] | \\. | \[(?!:) | [^\\\[\]] )++ \]
           | \\[dDsSwWtnr] | \\[pP](?:[A-Z]|\{\^?\w+\}) | \\[^\w\x80-\xff]
           | [^\\\[\](){}|*+?^$\x80-\xff]
         ) (\+?)""",
    re.VERBOSE,
)
# The native loop reserves this many bytes for each byte of a string.
_MAX_CLASS_REWRITE = 16
_MAX_CACHED_CHARACTERS = 16_384
_ESCAPE = re.compile(rb"\\(.?)", re.DOTALL)
_CHARACTER = re.compile(
    rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|.", re.DOTALL
)


def _compile(pattern: bytes) -> Any:
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace")[:200]
        raise InvalidArgumentError(f"pattern {brief(pattern)} is not valid: {reason}") from None


def _parse_rewrite(rewrite: bytes, groups: int) -> list[bytes | int]:
    """The text to insert, with a number in place of each reference to a group."""
    parts: list[bytes | int] = []
    for place, piece in enumerate(_ESCAPE.split(rewrite)):
        if place % 2 == 0 or piece == b"\\":
            parts.append(piece)
        elif piece.isdigit() and int(piece) <= groups:
            parts.append(int(piece))
        else:
            raise InvalidArgumentError(
                f"in rewrite {brief(rewrite)}, a backslash must come before another or before the "
                f"number of a group; the pattern has {counted(groups, 'group')}"
            )
    return parts


def _replacer(regexp: Any, parts: list[bytes | int], everywhere: bool) -> Callable[[bytes], bytes]:
    """RE2's own rule for replacing, which differs from Python's `sub` on empty matches."""
    search = span_search(regexp)

    def replace(text: bytes) -> bytes:
        pieces: list[bytes] = []
        size, at, copied = len(text), 0, 0
        while at <= size:
            spans = search(text, at, size)
            start, stop = spans[0]
            if start < 0:
                break
            if pieces and stop == copied:
                # An empty match right after another match does not count.
                character = _CHARACTER.match(text, at)
                at = character.end() if character else size + 1
                continue
            pieces.append(text[copied:start])
            for part in parts:
                pieces.append(text[slice(*spans[part])] if isinstance(part, int) else part)
            at = copied = stop
            if not everywhere:
                break
        return b"".join([*pieces, text[copied:]]) if pieces else text

    return replace


@op(
    "StaticRegexReplace(input: string) -> output: string",
    attrs={"pattern": StringAttr(), "rewrite": StringAttr(), "replace_global": BoolAttr(True)},
    shape=unchanged_shape,
    fresh=True,
)
def static_regex_replace(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    r"""Replace each match of `pattern`, or only the first, with `rewrite`.

    The pattern has RE2's syntax. In `rewrite`, `\1` to `\9` are its groups, `\0` is the whole
    match and `\\` is a backslash.
    """
    pattern, rewrite = attr_bytes(attrs, "pattern"), attr_bytes(attrs, "rewrite")
    regexp = _compile(pattern)
    parts = _parse_rewrite(rewrite, regexp.groups)
    one_class = _ONE_CLASS.fullmatch(pattern)
    plain = len(parts) == 1 and len(rewrite) <= _MAX_CLASS_REWRITE
    if not (one_class and plain and attrs["replace_global"]):
        return partial(_text.map_strings, _replacer(regexp, parts, attrs["replace_global"]))

    @memoize(_MAX_CACHED_CHARACTERS)
    def contains(character: bytes) -> bool:
        return regexp.fullmatch(character) is not None

    flags = bytes([contains(bytes([code])) for code in range(128)])
    return partial(_text.replace_class, flags, contains, bool(one_class[1]), rewrite)
