"""Guards: the branches that must all be taken for a tensor to have a value."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple


class Predicate(NamedTuple):
    """What some Switch nodes select by. They are numbered in topological order."""

    number: int
    branches: int
    is_bool: bool


class Guard:
    """A set of (predicate, branch) pairs, as a linked list with the latest predicate first.

    Equal sets are one object. The guard of a nested branch is one link on top of the outer one,
    so the usual operations take constant time at any depth.
    """

    __slots__ = ("branch", "predicate", "rest", "size")

    def __init__(self, predicate: Predicate, branch: int, rest: Guard | None) -> None:
        self.predicate, self.branch = predicate, branch
        self.rest: Guard = rest or self
        self.size: int = rest.size + 1 if rest else 0

    def links(self) -> Iterator[Guard]:
        link = self
        while link.size:
            yield link
            link = link.rest

    def branch_of(self, predicate: Predicate) -> int | None:
        link = self
        while link.predicate.number > predicate.number:
            link = link.rest
        return link.branch if link.predicate is predicate else None


_NO_PREDICATE = Predicate(-1, 0, False)
ALWAYS = Guard(_NO_PREDICATE, 0, None)
# Of a tensor that needs two branches of one predicate.
NEVER = Guard(_NO_PREDICATE, 0, None)


class Guards:
    """Makes guards, and remembers what it has worked out."""

    def __init__(self) -> None:
        self._links: dict[tuple[Predicate, int, Guard], Guard] = {}
        self._combined: dict[tuple[Guard, Guard, bool], Guard] = {}

    def link(self, predicate: Predicate, branch: int, rest: Guard = ALWAYS) -> Guard:
        key = predicate, branch, rest
        if key not in self._links:
            self._links[key] = Guard(*key)
        return self._links[key]

    def union(self, first: Guard, second: Guard) -> Guard:
        return NEVER if first is NEVER or second is NEVER else self._combine(first, second, True)

    def intersection(self, first: Guard, second: Guard) -> Guard:
        return self._combine(first, second, False)

    def _combine(self, a: Guard, b: Guard, union: bool) -> Guard:
        """Merge two sorted lists, as far as the tail that they share."""
        steps: list[tuple[tuple[Guard, Guard, bool], Guard | None]] = []
        while (result := self._combined.get(key := (a, b, union))) is None:
            if a.predicate.number < b.predicate.number:
                a, b = b, a
            if a is b or b is ALWAYS:
                result = a if union else b
                break
            shared = a.predicate is b.predicate
            agree = shared and a.branch == b.branch
            if union and shared and not agree:
                return NEVER
            steps.append((key, a if union or agree else None))
            a, b = a.rest, b.rest if shared else b
        for key, kept in reversed(steps):
            if kept:
                result = self.link(kept.predicate, kept.branch, result)
            self._combined[key] = result
        return result
