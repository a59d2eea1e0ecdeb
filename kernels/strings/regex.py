"""Matching and replacement by regular expression. RE2 finds the matches, in linear time."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ...graphs.ops.attr_specs import BoolAttr, StringAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support._lru import memoize
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief, counted
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import TensorShape
from ..common.checks import require_rank
from ..common.packing import REWRITES, unpacking
from ..common.shape_rules import unchanged_shape, with_rank
from . import _objects, _text, op
from .re2_spans import compile_pattern, full_match, span_search

# A pattern that matches one character, or a run of them: most patterns that clean text do, and
# they need no call into RE2 for each match.
_ONE_CLASS = re.compile(
    rb"""(?: \[ \^?+ (?: (?<!-)\[:\^?[a-z]+:\] | \\. | \[(?!:) | [^\\\[\]] )++ \]
           | \\[dDsSwWtnr] | \\[pP](?:[A-Z]|\{\^?\w+\}) | \\[^\w\x80-\xff]
           | [^\\\[\](){}|*+?^$\x80-\xff]
         ) (\+?)""",
    re.VERBOSE,
)
# A pattern that matches one text only, such as "<br />".
_LITERAL = re.compile(rb"(?:[^\\\[\](){}|*+?^$.]|\\[^\w\x80-\xff])++")
# What can put a character beyond ASCII in such a class: one itself, a negation, a letter's escape
# or an octal one, and a lone dot.
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]|\[:?\^|\\\w|^\.")
# The native loop reserves this many bytes for each byte of a string.
_MAX_CLASS_REWRITE = 16
_MAX_CACHED_CHARACTERS = 16_384
_MAX_CACHED_PATTERNS = 32
_ESCAPE = re.compile(rb"\\(.?)", re.DOTALL)
_CHARACTER = re.compile(
    rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|.", re.DOTALL
)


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


def _replacing_kernel(pattern: bytes, rewrite: bytes, everywhere: bool, threads: int) -> Kernel:
    regexp = compile_pattern(pattern)
    parts = _parse_rewrite(rewrite, regexp.groups)
    one_class = _ONE_CLASS.fullmatch(pattern)
    plain = len(parts) == 1 and len(rewrite) <= _MAX_CLASS_REWRITE
    if not (one_class and plain and everywhere):
        if len(parts) == 1 and _LITERAL.fullmatch(pattern):
            literal, count = b"".join(_ESCAPE.split(pattern)), -1 if everywhere else 1
            return partial(_text.replace_literal, literal, rewrite, count, threads)
        return partial(_objects.map_strings, _replacer(regexp, parts, everywhere))
    matches = full_match(regexp)
    flags = bytes([matches(bytes([code])) for code in range(128)])
    contains = memoize(_MAX_CACHED_CHARACTERS)(matches) if _BEYOND_ASCII.search(pattern) else None
    return partial(_text.replace_class, flags, contains, bool(one_class[1]), rewrite, threads)


def _matching_kernel(pattern: bytes) -> Kernel:
    return partial(_objects.flag_strings, full_match(compile_pattern(pattern)))


@op(
    "StaticRegexReplace(input: string) -> output: string",
    attrs={"pattern": StringAttr(), "rewrite": StringAttr(), "replace_global": BoolAttr(True)},
    shape=unchanged_shape,
    fresh=True,
    **REWRITES,
)
@unpacking
def static_regex_replace(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    r"""Replace each match of `pattern`, or only the first, with `rewrite`.

    The pattern has RE2's syntax. In `rewrite`, `\1` to `\9` are its groups, `\0` is the whole
    match and `\\` is a backslash.
    """
    pattern, rewrite = attrs.get_bytes("pattern"), attrs.get_bytes("rewrite")
    return _replacing_kernel(pattern, rewrite, attrs["replace_global"], env.threads)


def _regex_shape(context: ShapeContext) -> TensorShape:
    for name, shape in zip(("pattern", "rewrite"), context.shapes[1:], strict=False):
        with_rank(name, shape, 0)
    return context.shape(0)


@op(
    "RegexReplace(input: string, pattern: string, rewrite: string) -> output: string",
    attrs={"replace_global": BoolAttr(True)},
    shape=_regex_shape,
    fresh=True,
    **REWRITES,
)
@unpacking
def regex_replace(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As StaticRegexReplace, with the pattern and the rewrite as scalar inputs."""
    kernel_for = memoize(_MAX_CACHED_PATTERNS)(_replacing_kernel)
    everywhere, threads = attrs["replace_global"], env.threads

    def kernel(strings: Array, pattern: Array, rewrite: Array) -> Any:
        require_rank("pattern", pattern, 0)
        require_rank("rewrite", rewrite, 0)
        return kernel_for(pattern.item(), rewrite.item(), everywhere, threads)(strings)

    return kernel


@op(
    "StaticRegexFullMatch(input: string) -> output: bool",
    attrs={"pattern": StringAttr()},
    shape=unchanged_shape,
    fresh=True,
)
def static_regex_full_match(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Whether `pattern`, in RE2's syntax, matches the whole of each string."""
    return _matching_kernel(attrs.get_bytes("pattern"))


@op(
    "RegexFullMatch(input: string, pattern: string) -> output: bool", shape=_regex_shape, fresh=True
)
def regex_full_match(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As StaticRegexFullMatch, with the pattern as a scalar input."""
    kernel_for = memoize(_MAX_CACHED_PATTERNS)(_matching_kernel)

    def kernel(strings: Array, pattern: Array) -> Any:
        require_rank("pattern", pattern, 0)
        return kernel_for(pattern.item())(strings)

    return kernel
