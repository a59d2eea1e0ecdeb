"""Splits steps into a few groups along their independent branches, in linear time.

A level is the steps at one depth, and a band is a run of successive levels. A band's branches are
its connected components, and its gain is the estimated time saved by running them in parallel. A
band ends before a level that would join its branches, or that gains more as the start of a new
band. Only the bands with the most gain are split, as each further task costs milliseconds.

        a           Three bands, which become four groups:
       / \\
      b   d         [a]   [b c] [d e]   [f]
      c   e
       \\ /
        f
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain

from ...graphs.ir.dataflow import Dataflow
from ...graphs.ir.node import Node, members_of
from ..plan import Plan

# Nanoseconds: about what one more task costs. A step of unknown cost is taken to be worth one.
TASK_COST = 10_000_000
_MAX_SPLIT_BANDS = 2


def split_branches(plan: Plan, steps: Sequence[int], width: int) -> list[list[int]]:
    """Groups of the steps, each after those that it waits for, and at most `width` in parallel."""
    costs = {number: _cost(plan.source.graph, plan.steps[number].node) for number in steps}
    components = partial(_Components, plan, costs, width)
    bands: list[list[int]] = [[]]
    gains = [0]
    current = components()
    for level in _levels(plan, steps):
        alone = components().add(level)
        extended_gain = current.add(level).gain
        lost_by_extending = gains[-1] + alone.gain - extended_gain
        if extended_gain < max(gains[-1], lost_by_extending):
            current = alone
            bands.append([])
            gains.append(0)
        bands[-1] += level
        gains[-1] = current.gain

    best = heapq.nlargest(_MAX_SPLIT_BANDS, range(len(bands)), key=gains.__getitem__)
    groups: list[list[int]] = [[]]
    for number, band in enumerate(bands):
        if number in best and gains[number] >= TASK_COST:
            groups += [*components().add(band).packed(), []]
        else:
            groups[-1] += band
    return [sorted(group) for group in groups if group]


def _cost(graph: Dataflow, node: Node) -> int:
    """Estimated nanoseconds: for each op in the step, a call and one for each element."""
    op = node.definition
    tensors = chain(map(graph.output, node.inputs), node.outputs)
    sizes = [tensor.shape.num_elements() for tensor in tensors]
    if op is None or not op.builtin or op.calls_functions or None in sizes:
        return TASK_COST
    return len(members_of(node)) * (1000 + sum(filter(None, sizes)))


def _levels(plan: Plan, steps: Sequence[int]) -> Iterable[list[int]]:
    depths: dict[int, int] = {}
    levels: dict[int, list[int]] = {}
    for number in steps:
        depth = 1 + max([depths.get(other, 0) for other in plan.steps[number].after], default=0)
        depths[number] = depth
        levels.setdefault(depth, []).append(number)
    return levels.values()


class _Components:
    """The connected components of the steps added so far, as a union-find.

    Attributes:
        _parents: For each step, another in its component. A component's root is its own parent.
        _loads: The cost of each component, by its root.
        _total: The cost of all the components, and `_largest` is that of the costliest.
    """

    def __init__(self, plan: Plan, costs: Mapping[int, int], width: int) -> None:
        self._plan, self._costs, self._width = plan, costs, width
        self._parents: dict[int, int] = {}
        self._loads: dict[int, int] = {}
        self._total = self._largest = 0

    @property
    def gain(self) -> int:
        """The time saved by running the components on `width` workers instead of one."""
        return self._total - max(self._largest, self._total // self._width)

    def add(self, steps: Iterable[int]) -> _Components:
        parents, loads = self._parents, self._loads
        for number in steps:
            joined = {self._root(n) for n in self._plan.steps[number].after if n in parents}
            root = max(joined, key=loads.__getitem__, default=number)
            load = self._costs[number] + sum([loads.pop(other) for other in joined])
            parents.update(dict.fromkeys([number, *joined], root))
            loads[root] = load
            self._total += self._costs[number]
            self._largest = max(self._largest, load)
        return self

    def packed(self) -> list[list[int]]:
        """The steps in `width` groups of about equal cost, with no component divided."""
        totals = [0] * self._width
        group_of = {}
        for root in sorted(self._loads, key=self._loads.__getitem__, reverse=True):
            group_of[root] = lightest = totals.index(min(totals))
            totals[lightest] += self._loads[root]
        groups: list[list[int]] = [[] for _ in totals]
        for number in self._parents:
            groups[group_of[self._root(number)]].append(number)
        return groups

    def _root(self, number: int) -> int:
        parents = self._parents
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number
