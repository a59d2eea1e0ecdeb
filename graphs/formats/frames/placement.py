"""Decides, from the outputs backwards, which branch of which If each node goes into.

Each Merge starts as a cond of its own, so that a run needs no more than it did in TensorFlow. Two
conds become one when their branches share a node that must not, or should not, run twice.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from typing import NamedTuple

from ..common.limits import MAX_NESTING
from .branches import Branches, Gate
from .guards import Guard, Predicate
from .unions import Member
from .workspace import TOO_DEEP, Cause, changes_state, fault, role, sources

# How many copies of nodes there may be, for each node of the graph.
_MAX_GROWTH = 16


class Cond(Member):
    """A future If or Case. Those with the same `path` lie in like branches, and can be united."""

    def __init__(self, merge: str, predicate: Predicate, parent: Scope | None, path: int) -> None:
        super().__init__()
        self.merge, self.predicate, self.parent, self.path = merge, predicate, parent, path
        self.level: int = parent.cond.level + 1 if parent else 1


class Scope(NamedTuple):
    """One branch of a cond. None stands for what is outside all of them."""

    cond: Cond
    branch: int


def current(scope: Scope | None) -> Scope | None:
    return scope and Scope(scope.cond.leader(), scope.branch)


def home(scope: Scope | None, guard: Guard) -> Scope | None:
    """The innermost of a scope and those around it whose branch a node with `guard` needs."""
    while scope and guard.branch_of(scope.cond.predicate) != scope.branch:
        scope = scope.cond.parent
    return current(scope)


def entered_cond(scope: Scope | None, gate: Gate) -> Cond | None:
    """The cond whose branch the gate leads into, unless no Merge ends that branch."""
    while scope and (scope.cond.predicate, scope.branch) != gate[:2]:
        scope = scope.cond.parent
    return scope.cond.leader() if scope else None


class Placement:
    """Places `roots` and all that they need.

    Args:
        apart: Merge nodes that share an If only with those at the same depth, as one If for them
            all would need its own result.

    Attributes:
        scopes: Where each node goes.
        conds: One for each Merge in each of its scopes.
        failures: The conds that cannot be made.
        verbatim: The nodes that stay as they were, being part of what cannot be converted.
    """

    def __init__(self, branches: Branches, roots: Iterable[str], apart: Collection[str]) -> None:
        self._branches, self._apart = branches, apart
        self.scopes: dict[str, list[Scope | None]] = {}
        self.conds: list[Cond] = []
        self.failures: list[tuple[Cond, Cause]] = []
        self.verbatim: dict[str, Cause] = {}
        self._paths: dict[Hashable, int] = {}
        self._spare = _MAX_GROWTH * len(branches.nodes)
        self._wanted: dict[str, list[Scope | None]] = defaultdict(list)
        for name in roots:
            self._wanted[name].append(None)
        for name, cause in branches.kept.items():
            self._keep(name, cause)
        for name in reversed(branches.order):
            if name in self._wanted:
                self.scopes[name] = self._scopes_of(name)
                for scope in self.scopes[name]:
                    self._place(name, scope)

    def _scopes_of(self, name: str) -> list[Scope | None]:
        branches = self._branches
        guard, node = branches.guards[name], branches.nodes[name]
        scopes = list({home(scope, guard): None for scope in self._wanted.pop(name)})
        if len(scopes) == 1 or name in branches.copyable:
            return scopes
        alike: dict[Hashable, Scope | None] = {}
        for scope in scopes:
            _unite(alike.setdefault(scope and (scope.cond.path, scope.branch), scope), scope)
        scopes = list(alike.values())
        self._spare -= len(scopes) - 1
        if len(scopes) > 1 and (self._spare < 0 or changes_state(node)):
            cause = fault(node, "is shared by branches that cannot be made into one")
            self.failures += [(scope.cond, cause) for scope in scopes if scope]
            return [scope for scope in scopes if not scope]
        return scopes

    def _place(self, name: str, scope: Scope | None) -> None:
        branches = self._branches
        if name in branches.faults or name in branches.kept:
            cause = branches.faults.get(name, branches.kept.get(name))
            if scope:
                self.failures.append((scope.cond, cause))
                return
            if name in branches.gates or role(branches.nodes[name]):
                self._keep(name, cause)
        if not scope and name in self.verbatim and name not in branches.switches:
            return
        join, cond = branches.joins.get(name), None
        if join and join.predicate:
            depth = branches.depths[name] if name in self._apart else None
            key = scope and (scope.cond.path, scope.branch), join.predicate, depth
            cond = Cond(name, join.predicate, scope, self._paths.setdefault(key, len(self._paths)))
            self.conds.append(cond)
            if cond.level > MAX_NESTING:
                self.failures.append((cond, fault(branches.nodes[name], TOO_DEEP)))
                return
        for source, branch in branches.needs(name):
            self._wanted[source].append(
                Scope(cond, branch) if cond and branch is not None else scope
            )

    def _keep(self, name: str, cause: Cause) -> None:
        """Leave a node as it was, with the branches that lead to it."""
        branches, pending = self._branches, [name]
        while pending:
            name = pending.pop()
            if name not in self.verbatim:
                self.verbatim[name] = cause
                pending += [
                    source
                    for source in sources(branches.nodes[name])
                    if not branches.is_unconditional(source) or source in branches.switches
                ]


def _unite(first: Scope | None, second: Scope | None) -> None:
    while first and second and first.cond.unite(second.cond):
        first, second = first.cond.parent, second.cond.parent
