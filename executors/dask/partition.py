"""Cuts steps into a few groups along their independent branches, in linear time.

The steps are sorted into levels by depth, and successive levels into bands. A band's branches are
its connected pieces, and its gain is the time that running them at once would save. It grows until
a level would join its branches, or has more to gain alone. Only the best bands are cut.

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
from itertools import chain

from ...graphs.ir.dataflow import Dataflow
from ...graphs.ir.node import Node
from ..plan import Plan

# Nanoseconds: about what one more task costs. A step of unknown cost is taken to be worth one.
TASK_COST = 10_000_000
_MAX_CUT_BANDS = 2


def branches(plan: Plan, steps: Sequence[int], width: int) -> list[list[int]]:
    """Groups of the steps, each after those that it waits for, and at most `width` abreast."""
    costs = {number: _cost(plan.source.graph, plan.steps[number].node) for number in steps}
    bands: list[list[int]] = [[]]
    gains = [0]
    pieces = _Pieces(plan, costs, width)
    for level in _levels(plan, steps):
        alone = _Pieces(plan, costs, width).add(level)
        gain = pieces.add(level).gain
        missed = gains[-1] + alone.gain - gain
        if gain < gains[-1] or missed > gain:
            pieces = alone
            bands.append([])
            gains.append(0)
        bands[-1] += level
        gains[-1] = pieces.gain

    best = heapq.nlargest(_MAX_CUT_BANDS, range(len(bands)), key=gains.__getitem__)
    groups: list[list[int]] = [[]]
    for number, band in enumerate(bands):
        if number in best and gains[number] >= TASK_COST:
            groups += [*_Pieces(plan, costs, width).add(band).packed(), []]
        else:
            groups[-1] += band
    return [sorted(group) for group in groups if group]


def _cost(graph: Dataflow, node: Node) -> int:
    op = node.definition
    tensors = chain(map(graph.output, node.inputs), node.outputs)
    sizes = [tensor.shape.num_elements() for tensor in tensors]
    if op is None or not op.builtin or op.calls_functions or None in sizes:
        return TASK_COST
    return 1000 + sum(filter(None, sizes))


def _levels(plan: Plan, steps: Sequence[int]) -> Iterable[list[int]]:
    depths: dict[int, int] = {}
    levels: dict[int, list[int]] = {}
    for number in steps:
        depth = 1 + max([depths.get(other, 0) for other in plan.steps[number].after], default=0)
        depths[number] = depth
        levels.setdefault(depth, []).append(number)
    return levels.values()


class _Pieces:
    """The connected pieces of the steps added so far, as a union-find."""

    def __init__(self, plan: Plan, costs: Mapping[int, int], width: int) -> None:
        self._plan, self._costs, self._width = plan, costs, width
        self._parents: dict[int, int] = {}
        self._loads: dict[int, int] = {}
        self._total = self._largest = 0

    @property
    def gain(self) -> int:
        return self._total - max(self._largest, self._total // self._width)

    def add(self, steps: Iterable[int]) -> _Pieces:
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
        """The pieces in `width` groups of about equal cost."""
        totals = [0] * self._width
        homes = {}
        for root in sorted(self._loads, key=self._loads.__getitem__, reverse=True):
            homes[root] = home = totals.index(min(totals))
            totals[home] += self._loads[root]
        groups: list[list[int]] = [[] for _ in totals]
        for number in self._parents:
            groups[homes[self._root(number)]].append(number)
        return groups

    def _root(self, number: int) -> int:
        parents = self._parents
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number
