"""Cuts a deep graph into columns, as a newspaper does its text.

Most models are long chains, which Graphviz alone draws as a thin ribbon. Each cut is made where
few edges cross it. Each function is set apart, and cut in the same way.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from .boxes import Box

# A column is about as wide as this many ranks are high, for each box that it has side by side.
_BOX_ASPECT = 2.6
_PAGE_ASPECT = 1.5
_MIN_RANKS = 7


def ranks(boxes: Sequence[Box]) -> dict[Box, int]:
    """Each box's row: just above its first reader. Edges that close a cycle are ignored."""
    rank: dict[Box, int] = {}
    readers = defaultdict(list)
    for box in boxes:
        earlier = [source for source in box.sources if source in rank]
        rank[box] = 1 + max((rank[source] for source in earlier), default=-1)
        for source in earlier:
            readers[source].append(box)
    for box in reversed(boxes):
        rank[box] = min((rank[reader] - 1 for reader in readers[box]), default=rank[box])
    return rank


def is_wide(boxes: Sequence[Box]) -> bool:
    """Whether the graph is better drawn from left to right."""
    widths = Counter(ranks(_bodies(boxes).get(0, [])).values())
    return max(widths.values(), default=0) > max(12, 2 * len(widths))


def _bodies(boxes: Sequence[Box]) -> dict[int, list[Box]]:
    """The boxes of the graph itself, under 0, and of each function that is open."""
    bodies = defaultdict(list)
    for box in boxes:
        if not box.is_function:
            bodies[box.path[0].function if box.path else 0].append(box)
    return bodies


def columns(boxes: Sequence[Box]) -> list[list[Box]]:
    """The boxes of each column. Collapsed functions come last, in columns of their own."""
    bodies, rank = _bodies(boxes), ranks(boxes)
    depths = [1 + max(rank[box] for box in body) for body in bodies.values()]
    # The page holds all the ranks, in columns somewhat wider than the mean rank.
    width = _BOX_ASPECT * (0.8 + len(boxes) / max(sum(depths), 1))
    height = max(_MIN_RANKS, math.sqrt(sum(depths) * width / _PAGE_ASPECT))
    closed = [box for box in boxes if box.is_function]
    return [
        column
        for body, depth in zip(bodies.values(), depths, strict=True)
        for column in _cut(body, rank, depth, max(1, round(depth / height)))
    ] + [closed[start : start + _MIN_RANKS] for start in range(0, len(closed), _MIN_RANKS)]


def _cut(boxes: list[Box], rank: dict[Box, int], depth: int, count: int) -> list[list[Box]]:
    """Cut `depth` rows into `count` columns of like height, parting few edges and scopes."""

    def cost(cut: int, ideal: float) -> float:
        above, below = (
            [box for box in boxes if (rank[box] < cut) is side] for side in (True, False)
        )
        crossing = {source for box in below for source in box.sources if rank[source] < cut}
        split = {box.path for box in above} & {box.path for box in below}
        return len(crossing) + len(split) + 0.7 * abs(cut - ideal)

    cuts = []
    for number in range(1, count):
        ideal = depth * number / count
        near = range(round(ideal) - 2, round(ideal) + 3)
        cuts.append(min((cost(cut, ideal), cut) for cut in near)[1])
    found = defaultdict(list)
    for box in boxes:
        found[sum(rank[box] >= cut for cut in cuts)].append(box)
    return [found[number] for number in sorted(found)]
