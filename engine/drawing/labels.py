"""The text of a graph's picture, as Graphviz's HTML-like labels. A user's text is escaped here."""

from __future__ import annotations

import html
from collections.abc import Iterable, Mapping, Sequence

from .boxes import Box
from .colours import FOLDED, INK, MUTED, Paint
from .text import duration, shown, told_apart

_WIDTH = 34
_NAME = 32
_TOOLTIP = 300
_LEGEND_ROW = 8


def escaped(text: str, limit: int) -> str:
    """Shorten and escape text for a label or a string, in which Graphviz expands backslashes."""
    return html.escape(shown(text, limit)).replace("\\", "\\\\") or " "


def tooltip(text: str) -> str:
    """A `tooltip` attribute. Graphviz expands the backslashes in one twice."""
    doubled = escaped(text, _TOOLTIP).replace("\\", "\\\\")
    return f'tooltip="{doubled}"'


def font(text: str, size: int, colour: str = INK, limit: int = _WIDTH, bold: bool = False) -> str:
    inner = f"<b>{escaped(text, limit)}</b>" if bold else escaped(text, limit)
    return f'<font point-size="{size}" color="{colour}">{inner}</font>'


def _table(rows: Iterable[str], padding: int = 0) -> str:
    cells = "".join(f"<tr><td>{row}</td></tr>" for row in rows)
    return f'<table border="0" cellspacing="0" cellpadding="{padding}">{cells}</table>'


def short_names(boxes: Sequence[Box]) -> dict[str, str]:
    """The text to show for each name of a box, a scope or a function in one picture."""
    names = [name for box in boxes for name in (box.title, *box.calls)]
    return told_apart([*names, *(scope.name for box in boxes for scope in box.path)], _NAME)


def box_label(box: Box, total: float, short: Mapping[str, str]) -> str:
    """A box's name, op, type, and time or constants. Its time is shown as a share of `total`."""
    soft = MUTED if box.seconds is None else INK
    rows = [font(short[box.title], 14, limit=_NAME, bold=True)]
    both = f"{box.op}  {box.result}".strip()
    lines = [both] if len(both) <= 28 else [box.op, box.result]
    rows += [font(line, 12, limit=44) for line in lines if line]
    rows += [font(f"calls {name}", 11, soft, 44) for name in _few([short[n] for n in box.calls])]
    if box.seconds is not None:
        share = f"{duration(box.seconds)} · {box.seconds / (total or 1):.0%}"
        rows.append(font(share, 13, bold=box.seconds >= total / 20))
    else:
        for word, colour, folded in (("with", MUTED, False), ("folded", FOLDED, True)):
            if texts := [shown(text, 22) for text, kind in box.constants if kind is folded]:
                rows.append(font(f"{word} {', '.join(_few(texts))}", 11, colour, limit=44))
    return _table(rows)


def _few(items: list[str]) -> list[str]:
    return items if len(items) <= 3 else [*items[:2], f"{len(items) - 2:,} more"]


def heading(title: str, notes: Sequence[str], swatches: Sequence[tuple[str, Paint]]) -> str:
    """The title, the lines under it and the legend."""
    rows = [font(title, 20, limit=80, bold=True)]
    rows += [font(note, 13, MUTED, limit=200) for note in notes]
    cells = [
        f'<td border="1" bgcolor="{fill}" color="{line}">{font(f" {name} ", 12)}</td>'
        for name, (fill, line) in swatches
    ]
    for start in range(0, len(cells), _LEGEND_ROW):
        row = "".join(cells[start : start + _LEGEND_ROW])
        rows.append(f'<table border="0" cellspacing="4" cellpadding="3"><tr>{row}</tr></table>')
    return _table([*rows, " "], padding=2)
