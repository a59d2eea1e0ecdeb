"""A profile's tables, as plain text."""

from __future__ import annotations

from collections.abc import Sequence

from ..drawing.text import byte_size, duration, shown
from .timing import OpTime, StepTime


def tables(steps: Sequence[StepTime], ops: Sequence[OpTime], top: int | None) -> str:
    """The first `top` rows of each, and one row for the rest."""
    by_node = [(shown(step.name, 60), shown(step.op, 44)) for step in steps[:top]]
    by_op = [(f"{op.steps:,}", shown(op.op, 44)) for op in ops[:top]]
    lines = _table(("node", "op"), by_node, steps, numeric=3)
    return "\n".join([*lines, "", *_table(("steps", "op"), by_op, ops, numeric=4)])


def _table(
    heads: tuple[str, str],
    names: list[tuple[str, str]],
    items: Sequence[StepTime | OpTime],
    numeric: int,
) -> list[str]:
    """The first `numeric` columns are set to the right."""
    total = sum(item.seconds for item in items) or 1

    def figures(some: Sequence[StepTime | OpTime]) -> tuple[str, ...]:
        seconds = sum(item.seconds for item in some)
        return duration(seconds), f"{seconds / total:.1%}", byte_size(sum(i.bytes for i in some))

    rows: list[tuple[str, ...]] = [("time", "share", "output", *heads)]
    rows += [(*figures([item]), *cells) for item, cells in zip(items, names, strict=False)]
    if rest := items[len(names) :]:
        more = f"({len(rest):,} more)"
        rows.append((*figures(rest), *((more, "") if numeric == 3 else ("", more))))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    setters = [str.rjust] * numeric + [str.ljust] * (len(widths) - numeric)
    return [
        "  ".join(fit(cell, n) for fit, cell, n in zip(setters, row, widths, strict=True)).rstrip()
        for row in rows
    ]
