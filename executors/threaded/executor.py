"""Runs independent steps at the same time, on a pool of threads.

The roots go to the pool and the caller only waits, so a timeout or Ctrl-C returns at once. A
thread that finishes a step keeps the cheap steps that this made ready, since a hand-off costs more
than they do, and gives the costly ones to the pool. Cost is a running estimate of a step's time.

        a           The thread that ran a goes on with b, which is cheap.
      / | \\         It hands C and D to the pool.
     b  C  D        Without b, it would keep C and hand over only D.
"""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from time import perf_counter

from ...graphs.ops.kernel_api import Runner
from ...graphs.types.dtypes import Array
from ..config import Config, thread_count
from ..plan import Plan
from ..run_control import CONTROL, RunControl, controlled_context
from ..single_threaded import straight_line
from .blas_threads import ONE_BLAS_THREAD
from .pool import Pool, on_worker

# Seconds. About what it takes to wake another thread and pass it the GIL.
_COSTLY = 50e-6


class ThreadedExecutor:
    """Pays a hand-off on every run, and gains where heavy kernels are independent."""

    def __init__(self, config: Config | None = None) -> None:
        self._pool = Pool(thread_count(config or Config()))
        self._abandoned: set[RunControl] = set()

    def prepare(self, plan: Plan) -> Runner:
        schedule = _Schedule(plan)
        inline = cache(lambda: straight_line(plan))

        def run(*feeds: Array) -> tuple[Array, ...]:
            if on_worker() or not plan.steps:
                return inline()(*feeds)
            return _Run(schedule, self._pool, self._abandoned, feeds).wait()

        return run

    def close(self) -> None:
        # The last kernel of a run that timed out may never end.
        self._pool.close(wait=not self._abandoned)


class _Schedule:
    """What all runs of one plan share."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.waits = [len(step.after) for step in plan.steps]
        self.roots = [number for number, count in enumerate(self.waits) if not count]
        self.followers: list[list[int]] = [[] for _ in plan.steps]
        for number, step in enumerate(plan.steps):
            for earlier in step.after:
                self.followers[earlier].append(number)
        # Any user of a slot may be the last one here, so each run counts them down.
        temporary = {slot for step in plan.steps for slot in step.frees}
        self.uses = [list(temporary.intersection(s.inputs + s.outputs)) for s in plan.steps]
        counts = Counter(slot for slots in self.uses for slot in slots)
        self.users = [counts[slot] for slot in range(plan.size)]
        # A step is costly until it has been timed.
        self.costs: list[float | None] = [None] * len(plan.steps)


class _Run:
    """The state of one run. `_lock` guards the counts."""

    def __init__(
        self, schedule: _Schedule, pool: Pool, abandoned: set[RunControl], feeds: Sequence[Array]
    ) -> None:
        self._schedule, self._pool, self._abandoned = schedule, pool, abandoned
        self._values = schedule.plan.start(feeds)
        self._waits, self._users = schedule.waits.copy(), schedule.users.copy()
        self._control = CONTROL.get() or RunControl(None)
        self._context = controlled_context(self._control)
        self._lock, self._done = threading.Lock(), threading.Lock()
        self._tasks = 0
        self._error: BaseException | None = None

    def wait(self) -> tuple[Array, ...]:
        control = self._control
        self._done.acquire()
        try:
            with self._lock:
                self._hand_over(self._split(self._schedule.roots))
            remaining = control.remaining()
            if not self._done.acquire(timeout=-1 if remaining is None else remaining):
                raise control.expired()
        except BaseException:
            control.cancelled = True
            with self._lock:
                if self._tasks:
                    self._abandoned.add(control)
                else:
                    self._values.clear()
            raise
        try:
            if self._error is not None:
                raise self._error
            return self._schedule.plan.finish(self._values)
        finally:
            # An error's traceback holds this object.
            self._error = None
            self._values.clear()

    def _split(self, ready: list[int]) -> list[list[int]]:
        """Tasks for some steps: first one for all the cheap steps, then one for each other."""
        costs = self._schedule.costs
        cheap, tasks = [], []
        for number in ready:
            cost = costs[number]
            if cost is not None and cost < _COSTLY:
                cheap.append(number)
            else:
                tasks.append([number])
        return [cheap, *tasks] if cheap else tasks

    def _hand_over(self, tasks: list[list[int]]) -> None:
        for task in tasks:
            self._pool.submit(partial(self._context.copy().run, self._work, task))
            self._tasks += 1

    def _work(self, stack: list[int]) -> None:
        error = None
        try:
            # Taking the lock waits until the tasks that came with this one are counted.
            with self._lock:
                alone = self._tasks == 1
            while stack:
                if alone:
                    ONE_BLAS_THREAD.drop()
                else:
                    ONE_BLAS_THREAD.hold()
                self._step(stack)
                alone = self._tasks == 1
        except BaseException as caught:
            error = caught
        ONE_BLAS_THREAD.drop()
        with self._lock:
            if error is not None and not self._control.cancelled:
                self._error, self._control.cancelled = error, True
            error = None
            self._tasks -= 1
            if self._tasks == 0:
                self._end()

    def _step(self, stack: list[int]) -> None:
        schedule, values = self._schedule, self._values
        number = stack.pop()
        start = perf_counter()
        schedule.plan.steps[number].run(values)
        took, cost = perf_counter() - start, schedule.costs[number]
        schedule.costs[number] = took if cost is None else (cost + took) / 2

        ready = []
        with self._lock:
            for slot in schedule.uses[number]:
                self._users[slot] -= 1
                if not self._users[slot]:
                    values[slot] = None
            for follower in schedule.followers[number]:
                self._waits[follower] -= 1
                if not self._waits[follower]:
                    ready.append(follower)
            if len(ready) == 1 and not stack:
                stack += ready
            elif ready:
                tasks = self._split(ready)
                cost = schedule.costs[tasks[0][0]]
                # A costly step stays only if it would hold up nothing else.
                if not stack or (cost is not None and cost < _COSTLY):
                    stack += tasks.pop(0)
                self._hand_over(tasks)

    def _end(self) -> None:
        if self._control in self._abandoned:
            self._abandoned.discard(self._control)
            self._values.clear()
        self._done.release()
