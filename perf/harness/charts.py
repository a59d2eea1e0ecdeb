"""A small SVG chart of a table."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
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


@contextmanager
def _chart(labels: list[str], title: str, path: Path) -> Iterator[Axes]:
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(8, 1.3 + 0.2 * len(labels)), layout="constrained")
        axes = figure.subplots()
        yield axes
        axes.set_yticks(range(len(labels)), labels)
        axes.set_ylim(len(labels) - 0.4, -0.6)
        axes.set_title(title)
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.spines[["top", "right"]].set_visible(False)
        path.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def draw(table: Table, path: Path) -> None:
    with _chart(list(table.rows), table.title, path) as axes:
        (_draw_ratio if table.chart == "ratio" else _draw_values)(table, axes)


def draw_spreads(ratios: Mapping[str, Collection[float]], path: Path) -> None:
    """A row for each kind of work, with a dot for each of its cases."""
    with _chart(list(ratios), "Speed on the peer, with a dot for each case", path) as axes:
        for place, values in enumerate(ratios.values()):
            colors = ["tab:blue" if value >= 1 else "tab:orange" for value in values]
            axes.scatter(list(values), [place] * len(values), 14, colors, alpha=0.6)
        axes.axvline(1, color="black", linewidth=0.8)
        axes.grid(color="0.92")
        axes.set_axisbelow(True)
        _use_ratio_scale(axes)


def _use_ratio_scale(axes: Axes) -> None:
    axes.set_xscale("log")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_major_formatter("{x:g}x")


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
        _use_ratio_scale(axes)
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
