"""Disjoint sets, for the loops and conds that turn out to be one."""

from __future__ import annotations

from typing import Any, Self


class Member:
    """An element of a union-find structure. Any member of a set can stand for it."""

    def __init__(self) -> None:
        self.above: Any = self

    def leader(self) -> Self:
        member = self
        while member.above is not member:
            member.above = member.above.above
            member = member.above
        return member

    def unite(self, other: Self) -> bool:
        """Join the two sets. Says whether they were apart."""
        mine, theirs = self.leader(), other.leader()
        theirs.above = mine
        return mine is not theirs
