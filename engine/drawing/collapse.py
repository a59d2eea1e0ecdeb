"""Brings any number of boxes down to a number that can be laid out and read.

Scopes start closed, as one box each, and are opened while there is room: the slowest first, and
otherwise the outermost. Scopes that differ only in a number, such as `dense` and `dense_1`, open
together. One that holds nearly everything always opens. If too many boxes remain, runs of
neighbours in the graph's order are merged.
"""

from __future__ import annotations

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from ...graphs.support.errors import NotFoundError
from ...graphs.support.messages import brief, counted, suggestion
from .boxes import Box, Scope, shared_path
from .text import told_apart

# The most boxes that are drawn, whatever is asked for.
MAX_BOXES = 500
# The most boxes outside any scope that are drawn one by one, unless more are asked for.
_MAX_LOOSE = 150
_NUMBER = re.compile(r"_?[0-9]{1,9}$")

Path: TypeAlias = tuple[Scope, ...]


def inside(boxes: Sequence[Box], scope: str) -> list[Box]:
    """The boxes of one name scope or function, after those from outside it that they read."""
    parts = scope.strip("/").split("/")

    def holds(box: Box) -> bool:
        names = "/".join(level.name for level in box.path).split("/")
        return names[: len(parts)] == parts

    kept = dict.fromkeys(filter(holds, boxes))
    if not kept:
        known = dict.fromkeys("/".join(s.name for s in b.path[: len(parts)]) for b in boxes)
        raise NotFoundError(f"there is no scope {brief(scope)}{suggestion(scope, known)}")
    outer = dict.fromkeys(source for box in kept for source in box.sources if source not in kept)
    for box in outer:
        box.title, box.path, box.sources, box.constants = box.name, (), {}, []
        box.family = "input"
    return [*outer, *kept]


def collapse(boxes: Sequence[Box], max_boxes: int) -> list[Box]:
    """Close scopes, and then join neighbours if need be, to leave about `max_boxes` boxes."""
    merged = _merge(_by_scope(boxes, max_boxes))
    if len(merged) <= max(max_boxes, _MAX_LOOSE):
        return merged
    size = math.ceil(len(merged) / max_boxes)
    runs = [merged[start : start + size] for start in range(0, len(merged), size)]
    short = told_apart([box.title for run in runs for box in (run[0], run[-1])], 14)
    return _merge([(_run_box(run, short), run) for run in runs])


def _by_scope(boxes: Sequence[Box], max_boxes: int) -> list[tuple[Box, list[Box]]]:
    """Each box to draw, with the boxes that it stands for: itself, or a closed scope's contents."""
    contents: dict[Path, list[Box]] = defaultdict(list)
    for box in boxes:
        for depth in range(len(box.path) + 1):
            contents[box.path[:depth]].append(box)
    opened = _opened(contents, max_boxes)
    groups = []
    # A closed scope takes the place of its last box, which is after all that it reads.
    for box in boxes:
        paths = (box.path[:depth] for depth in range(1, len(box.path) + 1))
        closed = next((path for path in paths if path not in opened), None)
        if closed is None or len(contents[closed]) == 1:
            groups.append((_unframed(box, contents), [box]))
        elif box is contents[closed][-1]:
            groups.append((_scope_box(closed, contents[closed]), contents[closed]))
    return groups


def _opened(contents: dict[Path, list[Box]], max_boxes: int) -> set[Path]:
    """The scopes to open, chosen greedily. `contents` has each scope's boxes, at any depth."""
    children: dict[Path, list[Path]] = defaultdict(list)
    for path in contents:
        if path:
            children[path[:-1]].append(path)

    def entries(path: Path) -> int:
        return len(children[path]) + sum(len(box.path) == len(path) for box in contents[path])

    queue: list[tuple[bool, float, int, int, list[Path]]] = []
    opened: set[Path] = set()

    def open_all(paths: list[Path]) -> None:
        opened.update(paths)
        alike = defaultdict(list)
        for child in (child for path in paths for child in children[path]):
            alike[child[-1].function or _NUMBER.sub("", child[-1].name)].append(child)
        for group in alike.values():
            held = [box for path in group for box in contents[path]]
            order = group[0][0].function > 0, -(_seconds(held) or 0), len(group[0]), len(held)
            heapq.heappush(queue, (*order, group))

    def work(path: Path) -> int:
        return sum(box.family != "input" for box in contents[path])

    count, nearly_all = entries(()), 0.9 * work(())
    open_all([()])
    while queue:
        in_function, *_, paths = heapq.heappop(queue)
        # Functions stand apart from the graph, so they crowd it less.
        limit = min(2 * max_boxes, max(max_boxes, _MAX_LOOSE)) if in_function else max_boxes
        more = sum(entries(path) - 1 for path in paths)
        if not more or count + more <= limit or max(map(work, paths)) > nearly_all:
            count += more
            open_all(paths)
    return opened


def _unframed(box: Box, contents: dict[Path, list[Box]]) -> Box:
    """Move scopes of one or two boxes from a box's path to its title, so that they get no frame."""
    path = tuple(
        scope
        for depth, scope in enumerate(box.path, 1)
        if scope.function or len(contents[box.path[:depth]]) > 2
    )
    names = [scope.name for scope in box.path[len(path) :]]
    title = "/".join(names if names[-1:] == [box.title] else [*names, box.title])
    box.path, box.title = path, title
    return box


def _scope_box(path: Path, members: list[Box]) -> Box:
    box = _summary("/".join(scope.name for scope in path), members)
    box.title, box.path = f"{path[-1].name}/", path[:-1]
    if path[-1].function:
        box.title, box.op, box.result = path[-1].name, f"function of {box.op}", ""
        box.is_output, box.is_function = False, True
    return box


def _run_box(members: list[Box], short: Mapping[str, str]) -> Box:
    if len(members) == 1:
        return members[0]
    first, last = members[0], members[-1]
    box = _summary(f"{first.name} to {last.name}", members)
    box.title = f"{short[first.title]} to {short[last.title]}"
    box.path = shared_path(members)
    return box


def _summary(name: str, members: list[Box]) -> Box:
    nodes = sum(box.nodes for box in members)
    fused = sum(box.nodes for box in members if box.family == "fused")
    return Box(
        name=name,
        title=name,
        op=counted(nodes, "node") + (f", {fused:,} fused" if fused else ""),
        family="unsupported" if any(b.family == "unsupported" for b in members) else "collapsed",
        result=members[-1].result,
        nodes=nodes,
        seconds=_seconds(members),
        is_output=any(box.is_output for box in members),
    )


def _seconds(boxes: Iterable[Box]) -> float | None:
    times = [box.seconds for box in boxes if box.seconds is not None]
    return sum(times) if times else None


def _merge(groups: list[tuple[Box, list[Box]]]) -> list[Box]:
    """Give each new box the edges of those that it stands for."""
    merged_into = {member: box for box, members in groups for member in members}
    for box, members in groups:
        edges = [edge for member in members for edge in member.sources.items()]
        box.sources = {}
        for source, control in edges:
            if merged_into[source] is not box:
                box.link(merged_into[source], control)
    return [box for box, _ in groups]
