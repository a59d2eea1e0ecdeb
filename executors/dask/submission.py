"""Submits the tasks of one stage of one run, waits for them and cancels them."""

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


class Submission:
    """One task for each of `parts`, submitted when this is made.

    Args:
        program: The name under which the workers hold the parts.
        wanted: The tensors to send back to the client.
        first: The number of `parts[0]` in the program. The others follow it.
        values: The tensors that the client has so far.
        timeout: The seconds that each task may take, from the time that it starts.

    Attributes:
        _tasks: The future of each part.
        _final_tasks: The futures that the client gathers. They have the wanted tensors, or
            belong to a part that no other waits for.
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
        self._final_tasks: list[Any] = []
        depended_on = {number for part in parts for number in part.after}
        try:
            for number, part in enumerate(parts):
                given = Done({ref: values[ref] for ref in part.inputs if ref in values}, {})
                dependencies = [self._tasks[other] for other in part.after]
                arguments = program, first + number, timeout, given, *dependencies
                # A last part that joins several does best where Dask puts it, beside its inputs.
                joins = number == len(parts) - 1 and len(dependencies) > 1
                spread = len(parts) > 1 and not joins
                task = cluster.submit(run_part, *arguments, spread=spread)
                self._tasks.append(task)
                kept = wanted.intersection(part.outputs)
                if 0 < len(kept) < len(part.outputs):
                    self._final_tasks.append(cluster.submit(select, task, kept))
                elif kept or number not in depended_on:
                    self._final_tasks.append(task)
        except BaseException:
            self.close()
            raise

    def done(self) -> bool:
        return all(task.done() for task in self._final_tasks)

    def wait(self, control: RunControl) -> tuple[Values, float]:
        """Return the wanted values and the tasks' total seconds of work, or raise their error."""
        values: Values = {}
        seconds: dict[int, float] = {}
        with self._cluster.translating_errors(), _translating_timeout(control):
            for task in self._first_failure(control) or self._final_tasks:
                outcome: Outcome = task.result(control.remaining())
                if isinstance(outcome, Failed):
                    raise outcome.error()
                values.update(outcome.values)
                seconds.update(outcome.seconds)
        return values, sum(seconds.values())

    def _first_failure(self, control: RunControl) -> list[Any]:
        """Wait for all the tasks, but stop at the first that fails. Returns that one, if any."""
        if len(self._tasks) > 1:
            loop = self._tasks[0].client.loop
            for task in as_completed(self._tasks, loop, timeout=control.remaining()):
                if task.type is Failed or task.status in ("error", "cancelled"):
                    return [task]
        return []

    def close(self) -> None:
        """Cancels what has not finished, and makes the scheduler forget all of it."""
        for task in self._final_tasks + self._tasks[::-1]:
            task.release()


@contextmanager
def _translating_timeout(control: RunControl) -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        if control.timeout is None:
            raise
        raise control.expired() from None
