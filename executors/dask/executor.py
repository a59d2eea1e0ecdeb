"""Runs plans on a dask.distributed cluster, as a few coarse tasks for each run."""

from __future__ import annotations

import weakref
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial

from ...graphs.ops.kernel_api import Runner
from ...graphs.types.dtypes import Array
from ..config import Config
from ..plan import Plan
from ..run_control import CONTROL, RunControl, context_maker
from ..single_threaded import straight_line
from .cluster import Cluster
from .partition import TASK_COST
from .parts import Part, Values, part_runner
from .stages import Stage, cluster_graph, cut
from .submission import Trip
from .worker import Program, on_worker

_MAX_WIDTH = 16
# For each thread of the cluster: one batch that runs, and others that hide the trips to the client.
BATCHES_PER_THREAD = 3


class DaskExecutor:
    """Pays milliseconds for each task, and gains on heavy batches and heavy branches."""

    _is_remote = True

    def __init__(self, config: Config | None = None) -> None:
        self._cluster = None if on_worker() else Cluster(config or Config())

    def prepare(self, plan: Plan) -> Runner:
        return straight_line(plan) if self._cluster is None else _Runner(plan, self._cluster)

    def close(self) -> None:
        if self._cluster is not None:
            self._cluster.close()


class _Remote:
    """A stage on the cluster. Its parts have numbers in the program, from `first` on."""

    def __init__(self, cluster: Cluster, program: str, stage: Stage, first: int) -> None:
        trip = partial(Trip, cluster, program, frozenset(stage.whole.outputs))
        self.whole = partial(trip, [stage.whole], first)
        self._branches = self.whole
        if len(stage.branches) > 1:
            self._branches = partial(trip, stage.branches, first + 1)
        self._heavy = True

    def __call__(self, values: Values) -> Values:
        control = CONTROL.get() or RunControl(None)
        control.check()
        with closing((self._branches if self._heavy else self.whole)(values, None)) as trip:
            results, seconds = trip.wait(control)
        # The cut rests on guesses, so work that proved light is one task the next time.
        self._heavy = seconds * 1e9 > 2 * TASK_COST
        return results


class _Runner:
    def __init__(self, plan: Plan, cluster: Cluster) -> None:
        self._plan, self._cluster = plan, cluster
        stages = cut(plan, min(max(len(cluster.slots()), 2), _MAX_WIDTH))
        parts: list[Part] = []
        firsts = []
        for stage in stages:
            firsts.append(len(parts))
            parts += [] if stage.in_client else [stage.whole, *stage.branches]
        program = ""
        if parts:
            source = cluster_graph(plan, stages)
            program = cluster.publish(Program(source, parts, plan.config.optimize))
            weakref.finalize(self, cluster.withdraw, program)
        self._stages = [
            part_runner(plan, stage.whole)
            if stage.in_client
            else _Remote(cluster, program, stage, first)
            for stage, first in zip(stages, firsts, strict=True)
        ]

    def __call__(self, *feeds: Array) -> tuple[Array, ...]:
        values = self._fed(feeds)
        try:
            for stage in self._stages:
                values.update(stage(values))
            return self._fetched(values)
        finally:
            # An error's traceback holds this frame.
            values.clear()

    def map(self, rows: Iterable[Sequence[Array]]) -> Iterator[tuple[Array, ...]]:
        if len(self._stages) == 1 and isinstance(self._stages[0], _Remote):
            return self._spread(self._stages[0], iter(rows))
        # To run ahead would use up state, such as CSV rows, for results that may never be taken.
        return (self._run_alone(row) for row in rows)

    def _run_alone(self, feeds: Sequence[Array]) -> tuple[Array, ...]:
        context = context_maker(self._plan.config.timeout)()
        with self._cluster.reaching():
            return context.run(self, *feeds)

    def _spread(
        self, stage: _Remote, rows: Iterator[Sequence[Array]]
    ) -> Iterator[tuple[Array, ...]]:
        """One task for each batch. Its timeout leaves out the wait for the batches before it."""
        timeout = self._plan.config.timeout
        pending: deque[tuple[Trip, Values]] = deque()

        def oldest() -> tuple[Array, ...]:
            trip, values = pending.popleft()
            with closing(trip):
                return self._fetched(values | trip.wait(RunControl(timeout))[0])

        try:
            while True:
                try:
                    # Dask sends them later, and by then the iterator may have reused its arrays.
                    values = self._fed([array.copy() for array in next(rows)])
                except Exception as error:
                    while pending:
                        yield oldest()
                    if isinstance(error, StopIteration):
                        return
                    raise
                pending.append((stage.whole(values, timeout), values))
                limit = BATCHES_PER_THREAD * max(len(self._cluster.slots()), 1)
                while pending and (len(pending) >= limit or pending[0][0].done()):
                    yield oldest()
        finally:
            for trip, _ in pending:
                trip.close()

    def _fed(self, feeds: Sequence[Array]) -> Values:
        return dict(zip(self._plan.source.feeds, feeds, strict=True))

    def _fetched(self, values: Values) -> tuple[Array, ...]:
        """Copies, as what Dask gives may be read-only, unaligned or a part of one buffer."""
        plan = self._plan
        pairs = zip(plan.source.fetches, plan.fetches, strict=True)
        return tuple([(values[r] if r in values else plan.constants[s]).copy() for r, s in pairs])
