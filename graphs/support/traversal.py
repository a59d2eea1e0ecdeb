"""The one depth-first walk. It uses no recursion, so a graph may be any depth."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from .errors import InvalidArgumentError

T = TypeVar("T", bound=Hashable)


def post_order(roots: Iterable[T], sources: Callable[[T], Iterable[T]]) -> list[T]:
    """All that `roots` lead to, each after its sources and otherwise in the order met."""
    done: dict[T, None] = {}
    for root in roots:
        if root in done:
            continue
        # Insertion order makes this both the stack and the set of what is on it.
        path = {root: iter(sources(root))}
        while path:
            item, rest = path.popitem()
            for source in rest:
                if source not in done:
                    path[item] = rest
                    if source in path:
                        raise _cycle(list(path), source)
                    path[source] = iter(sources(source))
                    break
            else:
                done[item] = None
    return list(done)


def _cycle(path: list[T], start: T) -> InvalidArgumentError:
    loop = [repr(item) for item in (start, *reversed(path[path.index(start) :]))]
    shown = loop if len(loop) <= 12 else [*loop[:6], "...", *loop[-5:]]
    return InvalidArgumentError(f"is on a cycle: {' -> '.join(shown)}", node=str(start))
