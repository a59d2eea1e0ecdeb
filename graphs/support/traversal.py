"""The one depth-first walk. It uses no recursion, so a graph may be any depth."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from .errors import InvalidArgumentError

T = TypeVar("T", bound=Hashable)


def post_order(roots: Iterable[T], sources: Callable[[T], Iterable[T]]) -> list[T]:
    """All that `roots` lead to, each after its sources and otherwise in the order met."""
    done: dict[T, None] = {}
    # The items that are being visited, outermost first, and what is left of each one's sources.
    path: dict[T, None] = {}
    stack = [iter(roots)]
    while stack:
        for item in stack[-1]:
            if item not in done:
                if item in path:
                    raise _cycle(list(path), item)
                path[item] = None
                stack.append(iter(sources(item)))
                break
        else:
            stack.pop()
            if path:
                done[path.popitem()[0]] = None
    return list(done)


def _cycle(path: list[T], start: T) -> InvalidArgumentError:
    loop = [repr(item) for item in (start, *reversed(path[path.index(start) :]))]
    shown = loop if len(loop) <= 12 else [*loop[:6], "...", *loop[-5:]]
    return InvalidArgumentError(f"is on a cycle: {' -> '.join(shown)}", node=str(start))
