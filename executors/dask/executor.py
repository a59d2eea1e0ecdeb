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
from .stages import Stage, cluster_graph, split_stages
from .submission import Submission
from .worker import Program, on_worker

# The most tasks of one run that may be in parallel.
_MAX_WIDTH = 16
# For each thread of the cluster: one batch that runs, and others that hide the network's latency.
BATCHES_PER_THREAD = 3


class DaskExecutor:
    """Pays milliseconds for each task, and gains on heavy batches and heavy branches."""

    is_remote = True

    def __init__(self, config: Config | None = None) -> None:
        self._cluster = None if on_worker() else Cluster(config or Config())

    def prepare(self, plan: Plan) -> Runner:
        return straight_line(plan) if self._cluster is None else _Runner(plan, self._cluster)

    def close(self) -> None:
        if self._cluster is not None:
            self._cluster.close()


class _ClusterStage:
    """Runs a stage on the cluster, as a task for each branch or as one task.

    The branches come from estimated costs, so each run is also timed. After a run with too little
    work to pay for more tasks, the next is one task.

    In the program, `stage.whole` has the number `first`, and the branches follow it.
    """

    def __init__(self, cluster: Cluster, program: str, stage: Stage, first: int) -> None:
        submit = partial(Submission, cluster, program, frozenset(stage.whole.outputs))
        self.submit_whole = partial(submit, [stage.whole], first)
        self._submit_branches = (
            partial(submit, stage.branches, first + 1) if stage.branches else self.submit_whole
        )
        self._heavy = True

    def __call__(self, values: Values) -> Values:
        control = CONTROL.get() or RunControl(None)
        control.check()
        submit = self._submit_branches if self._heavy else self.submit_whole
        with closing(submit(values, None)) as submission:
            results, seconds = submission.wait(control)
        self._heavy = seconds * 1e9 > 2 * TASK_COST
        return results


class _Runner:
    """Publishes a plan's cluster stages as one program, and runs all its stages in order."""

    def __init__(self, plan: Plan, cluster: Cluster) -> None:
        self._plan, self._cluster = plan, cluster
        stages = split_stages(plan, min(max(len(cluster.worker_threads()), 2), _MAX_WIDTH))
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
            else _ClusterStage(cluster, program, stage, first)
            for stage, first in zip(stages, firsts, strict=True)
        ]

    def __call__(self, *feeds: Array) -> tuple[Array, ...]:
        values = self._feed_values(feeds)
        try:
            for stage in self._stages:
                values.update(stage(values))
            return self._fetch_values(values)
        finally:
            # An error's traceback holds this frame.
            values.clear()

    def map(self, rows: Iterable[Sequence[Array]]) -> Iterator[tuple[Array, ...]]:
        if len(self._stages) == 1 and isinstance(self._stages[0], _ClusterStage):
            return self._map_in_parallel(self._stages[0], iter(rows))
        # To run ahead would use up state, such as CSV rows, for results that may never be taken.
        return (self._run_one(row) for row in rows)

    def _run_one(self, feeds: Sequence[Array]) -> tuple[Array, ...]:
        context = context_maker(self._plan.config.timeout)()
        with self._cluster.translating_errors():
            return context.run(self, *feeds)

    def _map_in_parallel(
        self, stage: _ClusterStage, rows: Iterator[Sequence[Array]]
    ) -> Iterator[tuple[Array, ...]]:
        """Run each batch as one task. A batch's timeout leaves out its wait for earlier ones."""
        timeout = self._plan.config.timeout
        pending: deque[tuple[Submission, Values]] = deque()

        def pop_oldest() -> tuple[Array, ...]:
            submission, values = pending.popleft()
            with closing(submission):
                return self._fetch_values(values | submission.wait(RunControl(timeout))[0])

        try:
            while True:
                try:
                    # Dask sends them later, and by then the iterator may have reused its arrays.
                    values = self._feed_values([array.copy() for array in next(rows)])
                except Exception as error:
                    while pending:
                        yield pop_oldest()
                    if isinstance(error, StopIteration):
                        return
                    raise
                pending.append((stage.submit_whole(values, timeout), values))
                limit = BATCHES_PER_THREAD * max(len(self._cluster.worker_threads()), 1)
                while pending and (len(pending) >= limit or pending[0][0].done()):
                    yield pop_oldest()
        finally:
            for submission, _ in pending:
                submission.close()

    def _feed_values(self, feeds: Sequence[Array]) -> Values:
        return dict(zip(self._plan.source.feeds, feeds, strict=True))

    def _fetch_values(self, values: Values) -> tuple[Array, ...]:
        """Copy out the fetches: Dask's arrays may be read-only, unaligned or share a buffer."""
        plan = self._plan
        pairs = zip(plan.source.fetches, plan.fetches, strict=True)
        return tuple([(values[r] if r in values else plan.constants[s]).copy() for r, s in pairs])
