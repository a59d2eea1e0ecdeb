"""Writes boxes in Graphviz's language. Its identifiers are numbers, never a user's text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, pairwise

from ...graphs.support.messages import counted
from .boxes import Box, shared_path
from .colours import INK, MUTED, PAINTS, RULE, Paint, heat
from .columns import columns, is_wide
from .labels import box_label, font, heading, short_names, tooltip
from .text import duration

# Layout takes far more than linear time in the edges.
MAX_EDGES = 800
_MANY_EDGES = 250

_FONT = 'fontname="Helvetica,Arial,sans-serif"'
_STYLE = [
    f'graph [{_FONT}, labelloc=t, nodesep=0.2, ranksep=0.26, pad=0.2, bgcolor="white"]',
    f'node [{_FONT}, shape=box, style="filled,rounded", margin="0.1,0.045", height=0.3]',
    f'edge [color="{MUTED}", arrowsize=0.65]',
]
_CONNECTOR = (
    f'shape=circle, style=filled, fixedsize=true, width=0.3, fontsize=12, fillcolor="{INK}", '
    'fontcolor="white", penwidth=0'
)


def write_dot(boxes: Sequence[Box], title: str, notes: Sequence[str], total: float) -> str:
    """The DOT source of a picture. `total` is the time of all the steps, drawn or not."""
    ids = {box: number for number, box in enumerate(boxes)}
    edges = [(source, box) for box in boxes for source in box.sources]
    if len(edges) > MAX_EDGES:
        notes = [*notes, f"The longest {counted(len(edges) - MAX_EDGES, 'edge')} are left out."]
        edges = sorted(edges, key=lambda edge: abs(ids[edge[0]] - ids[edge[1]]))[:MAX_EDGES]
    wide = is_wide(boxes)
    parts = [list(boxes)] if wide else columns(boxes)
    links, connectors = _links(edges, ids, parts)

    slowest = max((box.seconds or 0 for box in boxes), default=0)
    short = short_names(boxes)

    def statement(box: Box) -> str:
        fill, line = heat((box.seconds or 0) / slowest) if slowest else PAINTS[box.family]
        shape = ', shape=box3d, style=filled, margin="0.14,0.08"' if _is_collapsed(box) else ""
        return (
            f"n{ids[box]} [label=<{box_label(box, total, short)}>, {tooltip(box.name)}, "
            f'fillcolor="{fill}", color="{line}", penwidth={2.5 if box.is_output else 1}{shape}]'
        )

    keys = _legend_lines(boxes, edges, any(connectors))
    label = heading(title, [*notes, *keys], _swatches(boxes, slowest))
    lines = [*_STYLE, f"graph [label=<{label}>, rankdir={'LR' if wide else 'TB'}]"]
    if wide:
        lines.append("graph [ranksep=1.5]")
    if len(edges) > _MANY_EDGES:
        lines.append("graph [splines=line, nslimit=1, nslimit1=1, mclimit=0.1]")
    if len(parts) > 1:
        across = len(parts) if len(parts) <= 4 else round(1.3 * len(parts) ** 0.5)
        lines.append(f'graph [pack=16, packmode="array_it{across}"]')
    numbers = count()
    for part, ends in zip(parts, connectors, strict=True):
        stack = pairwise(box for box in part if box.is_function and not wide)
        links += [f"n{ids[above]} -> n{ids[below]} [style=invis]" for above, below in stack]
        lines.append(f'subgraph cluster_{next(numbers)} {{ label=""; peripheries=0; tooltip=" "')
        lines += [*_framed(part, 0, statement, numbers, short), *ends, "}"]
    return "digraph headrace {\n" + "".join(f"  {line}\n" for line in lines + links) + "}\n"


def _is_collapsed(box: Box) -> bool:
    return box.nodes > 1 and box.family in ("collapsed", "unsupported")


def _links(
    edges: list[tuple[Box, Box]], ids: dict[Box, int], parts: list[list[Box]]
) -> tuple[list[str], list[list[str]]]:
    """The DOT statements of the edges, and those of each column's connectors.

    An edge between columns is cut in two, and both halves end at a dot with the same number.
    """
    column_of = {box: number for number, part in enumerate(parts) for box in part}
    marks: dict[Box, int] = {}
    links = []
    connectors: list[dict[str, str]] = [{} for _ in parts]
    for source, box in sorted(edges, key=lambda edge: column_of[edge[0]]):
        tail = f"n{ids[source]}"
        if column_of[source] != column_of[box]:
            if source not in marks:
                marks[source] = len(marks) + 1
                links.append(f"{tail} -> {tail}_{column_of[source]}")
            for column in (column_of[source], column_of[box]):
                tip = tooltip(source.name)
                connectors[column][tail] = (
                    f"{tail}_{column} [label={marks[source]}, {tip}, {_CONNECTOR}]"
                )
            tail += f"_{column_of[box]}"
        links.append(f"{tail} -> n{ids[box]}{' [style=dashed]' if box.sources[source] else ''}")
    return links, [list(ends.values()) for ends in connectors]


def _framed(
    boxes: list[Box],
    depth: int,
    statement: Callable[[Box], str],
    numbers: Iterator[int],
    short: Mapping[str, str],
) -> Iterator[str]:
    """The boxes, with a cluster for each scope below `depth`."""
    scopes = defaultdict(list)
    for box in boxes:
        if len(box.path) == depth:
            yield statement(box)
        else:
            scopes[box.path[depth]].append(box)
    for scope, members in scopes.items():
        inner = depth + 1
        if scope.function:
            fill, line = "#faf8ff", PAINTS["control"].line
            label = font(f"function {short[scope.name]}", 14, line, limit=48, bold=True)
        else:
            fill, line = "#5b6b7d0d", RULE
            # A scope that holds nothing but another shares its frame.
            inner = len(shared_path(members))
            names = [f"{short[level.name]}/" for level in members[0].path[depth:inner]]
            label = font("".join(names), 13, MUTED, limit=66)
        yield (
            f"subgraph cluster_{next(numbers)} {{ label=<{label}>; labeljust=l; peripheries=1; "
            f'margin=7; style="filled,rounded"; fillcolor="{fill}"; color="{line}"'
        )
        yield from _framed(members, inner, statement, numbers, short)
        yield "}"


def _swatches(boxes: Sequence[Box], slowest: float) -> list[tuple[str, Paint]]:
    if slowest:
        return [(duration(slowest * n / 4) if n else "no time", heat(n / 4)) for n in range(5)]
    families = {box.family for box in boxes}
    swatches = [(family, paint) for family, paint in PAINTS.items() if family in families]
    return swatches if len(swatches) > 1 else []


def _legend_lines(boxes: Sequence[Box], edges: list[tuple[Box, Box]], is_cut: bool) -> list[str]:
    """A line that explains the marks that this picture uses."""
    used = {
        "heavy border: output": any(box.is_output for box in boxes),
        "with: constant inputs": any(box.constants and box.seconds is None for box in boxes),
        "dashed: control edge": any(box.sources[source] for source, box in edges),
        "equal numbers: one edge": is_cut,
    }
    line = "  ·  ".join(key for key, is_used in used.items() if is_used)
    return [line] if line else []
