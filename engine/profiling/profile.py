"""Where the time of a run went."""

from __future__ import annotations

import numbers
from collections import defaultdict
from typing import Any

from ...executors.plan import Plan
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.files import atomic_write
from ...graphs.support.messages import brief, counted
from ..drawing.colours import family_of
from ..drawing.output import FileName, Picture, format_of
from ..drawing.pictures import BOXES, time_picture
from ..drawing.text import duration, shown
from .chrome_trace import chrome_trace
from .tables import tables
from .timeline import timeline_picture
from .timing import OpTime, StepTime, Timing

TOP = 15


class Profile:
    """The time and output bytes of each step of one run. `Session.profile` makes it.

    Attributes:
        results: The fetches, as `Session.run` gives them, from the last run.
        seconds: How long the run took, from the call to its return.
        runs: How many runs were made. This is the fastest.
        by_node: A `(name, op, nodes, start, seconds, bytes, thread)` for each step, slowest first.
        by_op: An `(op, steps, seconds, bytes)` for each op, slowest first.
        fallbacks: A `(name, node, reason)` for each node at which a pass failed.
    """

    def __init__(self, plan: Plan, timing: Timing) -> None:
        self._plan, self._steps = plan, timing.steps
        self.results: Any = timing.results
        self.seconds = timing.seconds
        self.runs = timing.runs
        self.fallbacks = list(plan.fallbacks)
        self.by_node: list[StepTime] = sorted(timing.steps, key=lambda step: -step.seconds)
        groups = defaultdict(list)
        for step, time in zip(plan.steps, timing.steps, strict=True):
            groups[f"({family_of(step.node)})" if len(time.nodes) > 1 else time.op].append(time)
        sums = [
            OpTime(op, len(times), sum(t.seconds for t in times), sum(t.bytes for t in times))
            for op, times in groups.items()
        ]
        self.by_op: list[OpTime] = sorted(sums, key=lambda op: -op.seconds)

    def table(self, top: int | None = TOP) -> str:
        """The `top` slowest nodes and ops, or with None all of them, as text."""
        if top is not None and (not isinstance(top, numbers.Integral) or top < 1):
            raise InvalidArgumentError(f"top must be a whole number above 0, got {brief(top)}")
        parts = [self._summary(), tables(self.by_node, self.by_op, top)]
        if self.fallbacks:
            heading = f"{counted(len(self.fallbacks), 'fallback')} in the optimiser:"
            parts.append("\n  ".join([heading, *map(str, self.fallbacks[:top])]))
        return "\n\n".join(parts)

    def draw(
        self, path: FileName | None = None, *, boxes: int = BOXES, scope: str | None = None
    ) -> Picture:
        """The plan, coloured by time. The arguments are those of `hr.draw`."""
        seconds = {step.name: step.seconds for step in self._steps}
        return time_picture(self._plan, seconds, self._summary(), boxes, scope).saved_to(path)

    def timeline(self, path: FileName | None = None) -> Picture:
        """The steps against time, with a lane for each thread. `path` ends in .svg or .png."""
        families = [family_of(step.node) for step in self._plan.steps]
        return timeline_picture(self._steps, families, self.seconds, self._summary()).saved_to(path)

    def save_trace(self, path: FileName) -> None:
        """Write a Chrome trace, which Perfetto opens, to a .json file."""
        format_of(path, ["json"])
        with atomic_write(path) as file:
            file.write(chrome_trace(self._steps))

    def _summary(self) -> str:
        executor = self._plan.config.executor
        name = shown(executor if isinstance(executor, str) else type(executor).__name__, 40)
        busy = duration(sum(step.seconds for step in self._steps))
        which = "one run, with no warm-up" if self.runs == 1 else f"fastest of {self.runs:,} runs"
        steps = counted(len(self._steps), "step")
        return f"{duration(self.seconds)} on {name}, with {busy} in {steps} ({which})"

    def __str__(self) -> str:
        return self.table()

    def __repr__(self) -> str:
        return f"<hr.Profile of {self._summary()}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.table())
