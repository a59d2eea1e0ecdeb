"""A small SVG chart of a table."""

from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from .layout import column_text, quantity
from .results import Table

# Text stays text, which keeps the files small; fixed ids keep their diffs small.
_STYLE: Any = {"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9, "text.parse_math": False}


def draw(table: Table, path: Path) -> None:
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(8, 1.3 + 0.2 * len(table.rows)), layout="constrained")
        axes = figure.subplots()
        (_draw_ratio if table.chart == "ratio" else _draw_values)(table, axes)
        axes.set_yticks(range(len(table.rows)), list(table.rows))
        axes.set_ylim(len(table.rows) - 0.4, -0.6)
        axes.set_title(table.title)
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.spines[["top", "right"]].set_visible(False)
        path.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def _points(table: Table, column: str) -> tuple[list[int], list[float]]:
    values = enumerate(table.value(case, column) for case in table.rows)
    known = {place: value for place, value in values if value is not None}
    return list(known), list(known.values())


def _draw_ratio(table: Table, axes: Axes) -> None:
    """Bars that start where the two sides are level."""
    label, ratio = next(iter(table.ratios.items()))
    places, values = _points(table, label)
    level = 0 if ratio.saving else 1
    colors = ["tab:blue" if value >= level else "tab:orange" for value in values]
    bars = axes.barh(places, [value - level for value in values], left=level, color=colors)
    axes.bar_label(bars, [column_text(table, label, value) for value in values], padding=3)
    axes.axvline(level, color="black", linewidth=0.8)
    if ratio.saving:
        axes.xaxis.set_major_formatter("{x:.0%}")
    else:
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.xaxis.set_major_formatter("{x:g}x")
    axes.margins(x=0.12)
    axes.set_xlabel(label)


def _draw_values(table: Table, axes: Axes) -> None:
    """One mark per contender and case."""
    for number, name in enumerate(table.contenders):
        places, values = _points(table, name)
        axes.plot(values, places, "osD^v<>"[number % 7], label=name)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: quantity(x, table.unit)))
    axes.grid(color="0.9")
    axes.set_xlabel("median (less is better)")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
