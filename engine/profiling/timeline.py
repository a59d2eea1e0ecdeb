"""Draws a run against time: one lane for each thread, and under them the slowest steps."""

from __future__ import annotations

import io
from collections.abc import Sequence
from functools import partial
from typing import Any

from ..drawing.colours import INK, MUTED, PAINTS, RULE
from ..drawing.output import IMAGE_FORMATS, Picture, plotting
from ..drawing.text import duration, shown, time_unit
from .timing import StepTime

_SLOWEST = 10
# More bars than this would make a large SVG, so they become one image within it.
_MAX_SHAPES = 2_000
# Inches.
_WIDTH, _RIGHT, _TOP, _BOTTOM, _GAP = 11.0, 0.4, 1.2, 0.6, 0.4
_LANE, _ALL_LANES, _ROW, _CHARACTER = 0.45, 8.0, 0.27, 0.075
# Without these, matplotlib reads `$x$` as a formula.
_PLAIN = {"parse_math": False, "usetex": False}


def timeline_picture(
    steps: Sequence[StepTime], families: Sequence[str], seconds: float, summary: str
) -> Picture:
    """`families` has a key of `PAINTS` for each step."""
    family = {step.name: name for step, name in zip(steps, families, strict=True)}
    return Picture(partial(_render, steps, family, seconds, summary), IMAGE_FORMATS)


def _render(
    steps: Sequence[StepTime],
    family: dict[str, str],
    seconds: float,
    summary: str,
    file_format: str,
) -> bytes:
    slowest = sorted(steps, key=lambda step: -step.seconds)[:_SLOWEST]
    names = [shown(step.name, 48) for step in slowest]
    left = max(1.5, 0.4 + _CHARACTER * max(map(len, names), default=0))
    wide = _WIDTH - left - _RIGHT
    threads = 1 + max((step.thread for step in steps), default=0)
    upper, lower = min(threads * _LANE, _ALL_LANES), max(len(slowest), 1) * _ROW
    height = _TOP + upper + _GAP + lower + _BOTTOM
    figure = plotting("matplotlib.figure").Figure(figsize=(_WIDTH, height), facecolor="white")
    inches = figure.dpi_scale_trans
    size, unit = time_unit(seconds)

    def panel(bottom: float, tall: float, labels: list[str]) -> Any:
        axes = figure.add_axes((left / _WIDTH, bottom / height, wide / _WIDTH, tall / height))
        axes.set(xlim=(0, seconds / size), ylim=(max(len(labels), 1) - 0.5, -0.5), axisbelow=True)
        axes.set_yticks(range(len(labels)), labels, **_PLAIN)
        axes.tick_params(length=0, labelsize=10, labelcolor=INK, pad=6)
        axes.grid(axis="x", color=RULE, linewidth=0.5)
        axes.spines[:].set_visible(False)
        return axes

    def bars(axes: Any, row: int, some: Sequence[StepTime]) -> None:
        paints = [PAINTS[family[step.name]] for step in some]
        axes.broken_barh(
            [(step.start / size, step.seconds / size) for step in some],
            (row - 0.4, 0.8),
            facecolors=[paint.fill for paint in paints],
            edgecolors=[paint.line for paint in paints],
            linewidth=0.6,
            rasterized=len(steps) > _MAX_SHAPES,
        )

    lanes = panel(_BOTTOM + lower + _GAP, upper, [f"thread {n}" for n in range(threads)])
    lanes.tick_params(labelbottom=False)
    for thread in range(threads):
        bars(lanes, thread, [step for step in steps if step.thread == thread])
    for step in steps:
        fits = step.seconds / seconds * wide / _CHARACTER - 0.5
        if fits >= 3 and len(text := shown(step.op, 40)) <= fits:
            middle = (step.start + step.seconds / 2) / size
            lanes.text(middle, step.thread, text, ha="center", va="center", size=9, **_PLAIN)

    rows = panel(_BOTTOM, lower, names)
    rows.set_xlabel(f"time since the run began ({unit})", color=MUTED)
    for row, step in enumerate(slowest):
        bars(rows, row, [step])
        text = f"  {duration(step.seconds)}  {shown(step.op, 36)}  "
        end = step.start + step.seconds
        # On the side that has more room, or inside a bar that leaves none.
        x, side = (end, "left") if seconds - end >= step.start else (step.start, "right")
        if step.seconds > seconds / 2:
            x, side = step.start, "left"
        rows.text(x / size, row, text, ha=side, va="center", size=9, color=INK, **_PLAIN)

    write = partial(figure.text, transform=inches, **_PLAIN)
    write(0.25, height - 0.4, "Timeline", size=15, weight="bold", color=INK)
    write(0.25, height - 0.67, summary, size=10, color=MUTED)
    write(left - 0.08, _BOTTOM + lower + 0.07, "slowest steps", ha="right", weight="bold")
    patch, used = plotting("matplotlib.patches").Patch, set(family.values())
    keys = [patch(fc=p.fill, ec=p.line, label=name) for name, p in PAINTS.items() if name in used]
    if keys:
        where = {"loc": "lower right", "bbox_to_anchor": (1, 1), "ncols": len(keys)}
        lanes.legend(handles=keys, frameon=False, handlelength=1, columnspacing=1.2, **where)
    image = io.BytesIO()
    figure.savefig(image, format=file_format, dpi=130)
    return image.getvalue()
