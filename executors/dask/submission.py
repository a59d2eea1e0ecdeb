"""One trip to the cluster: the tasks of one stage of one run."""

# Much of distributed has no annotations.
# mypy: allow-untyped-calls

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from distributed import as_completed

from ...graphs.ir.node import Ref
from ..run_control import RunControl
from .cluster import Cluster
from .parts import Part, Values
from .task_results import Done, Failed, Outcome
from .worker import run_part, select


class Trip:
    """Submits `parts`, which the program numbers from `first` on, to compute `wanted`.

    `timeout` is for each task, from the time that it starts.
    """

    def __init__(
        self,
        cluster: Cluster,
        program: str,
        wanted: frozenset[Ref],
        parts: Sequence[Part],
        first: int,
        values: Values,
        timeout: float | None,
    ) -> None:
        self._cluster = cluster
        self._tasks: list[Any] = []
        self._ends: list[Any] = []
        followed = {number for part in parts for number in part.after}
        try:
            for number, part in enumerate(parts):
                given = Done({ref: values[ref] for ref in part.inputs if ref in values}, {})
                before = [self._tasks[other] for other in part.after]
                arguments = program, first + number, timeout, given, *before
                # A last part that joins several does best where Dask puts it, beside its inputs.
                joins = number == len(parts) - 1 and len(before) > 1
                spread = len(parts) > 1 and not joins
                task = cluster.submit(run_part, *arguments, spread=spread)
                self._tasks.append(task)
                kept = wanted.intersection(part.outputs)
                if 0 < len(kept) < len(part.outputs):
                    self._ends.append(cluster.submit(select, task, kept))
                elif kept or number not in followed:
                    self._ends.append(task)
        except BaseException:
            self.close()
            raise

    def done(self) -> bool:
        return all(task.done() for task in self._ends)

    def wait(self, control: RunControl) -> tuple[Values, float]:
        """The wanted values, and the seconds of work that they took."""
        values: Values = {}
        seconds: dict[int, float] = {}
        with self._cluster.reaching(), _in_time(control):
            for task in self._first_failure(control) or self._ends:
                outcome: Outcome = task.result(control.remaining())
                if isinstance(outcome, Failed):
                    raise outcome.error()
                values.update(outcome.values)
                seconds.update(outcome.seconds)
        return values, sum(seconds.values())

    def _first_failure(self, control: RunControl) -> list[Any]:
        """Watches all the tasks, so that one branch's error need not wait for the others."""
        if len(self._tasks) > 1:
            loop = self._tasks[0].client.loop
            for task in as_completed(self._tasks, loop, timeout=control.remaining()):
                if task.type is Failed or task.status in ("error", "cancelled"):
                    return [task]
        return []

    def close(self) -> None:
        """Cancels what has not finished, and makes the scheduler forget all of it."""
        for task in self._ends + self._tasks[::-1]:
            task.release()


@contextmanager
def _in_time(control: RunControl) -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        if control.timeout is None:
            raise
        raise control.expired() from None
