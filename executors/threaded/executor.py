"""Runs independent steps in parallel, on a pool of threads.

The roots go to the pool and the caller only waits, so a timeout or Ctrl-C returns immediately. A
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
from ...graphs.support import _pool as native_pool
from ...graphs.support.blas_threads import ONE_BLAS_THREAD
from ...graphs.types.dtypes import Array
from ..config import Config, thread_count
from ..plan import Plan
from ..run_control import CONTROL, RunControl, controlled_context, raise_closed
from ..single_threaded import straight_line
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
    """What all runs of one plan share. Steps are known by their index in the plan.

    Attributes:
        dependency_counts: For each step, how many steps it waits for.
        roots: The steps that wait for none.
        dependents: For each step, the steps that wait for it.
        temporaries: For each step, the slots that it reads or writes and that a run may free.
        use_counts: For each slot, how many steps have it among their temporaries. The order of
            steps varies, so a slot is freed when a run has counted its uses down to zero.
        costs: For each step, a running estimate of its seconds. It is None until the step has
            been timed, which counts as costly.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.cancellation = plan.resources.cancellation
        self.dependency_counts = [len(step.after) for step in plan.steps]
        self.roots = [number for number, count in enumerate(self.dependency_counts) if not count]
        self.dependents: list[list[int]] = [[] for _ in plan.steps]
        for number, step in enumerate(plan.steps):
            for earlier in step.after:
                self.dependents[earlier].append(number)
        freed = {slot for step in plan.steps for slot in step.frees}
        self.temporaries = [list(freed.intersection(s.inputs + s.outputs)) for s in plan.steps]
        counts = Counter(slot for slots in self.temporaries for slot in slots)
        self.use_counts = [counts[slot] for slot in range(plan.size)]
        self.costs: list[float | None] = [None] * len(plan.steps)


class _Run:
    """The state of one run. A task is a list of ready steps that one thread works through.

    Attributes:
        _values: The array in each slot, or None before it is computed and after it is freed.
        _dependency_counts: For each step, how many of those that it waits for are unfinished.
        _use_counts: For each slot, how many of the steps that use it are unfinished.
        _tasks: How many tasks are queued or running. The run ends when there are none.
        _error: The first error of a step, which `wait` raises.
        _control: Has the deadline, and tells the other tasks to stop after an error.
        _context: The context that each task gets a copy of.
        _lock: Guards the three counts and `_error`.
        _done: Locked until the last task ends. The caller blocks on it.
        _abandoned: The executor's runs whose caller has left, after a timeout or Ctrl-C, while a
            task was still running. The last task of such a run frees its values.
    """

    def __init__(
        self, schedule: _Schedule, pool: Pool, abandoned: set[RunControl], feeds: Sequence[Array]
    ) -> None:
        self._schedule, self._pool, self._abandoned = schedule, pool, abandoned
        self._values = schedule.plan.start(feeds)
        self._dependency_counts = schedule.dependency_counts.copy()
        self._use_counts = schedule.use_counts.copy()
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
                self._submit(self._split(self._schedule.roots))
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
        """Group ready steps into tasks: one for all the cheap ones, then one for each other."""
        costs = self._schedule.costs
        cheap, tasks = [], []
        for number in ready:
            cost = costs[number]
            if cost is not None and cost < _COSTLY:
                cheap.append(number)
            else:
                tasks.append([number])
        return [cheap, *tasks] if cheap else tasks

    def _submit(self, tasks: list[list[int]]) -> None:
        for task in tasks:
            self._pool.submit(partial(self._context.copy().run, self._work, task))
            self._tasks += 1

    def _work(self, stack: list[int]) -> None:
        """Run one task, with BLAS limited to one thread while the run has other tasks."""
        error = None
        native_pool.enter()
        try:
            # The submitter holds the lock until it has counted all the tasks that it submits.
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
        native_pool.leave()
        ONE_BLAS_THREAD.drop()
        with self._lock:
            if error is not None and not self._control.cancelled:
                self._error, self._control.cancelled = error, True
            error = None
            self._tasks -= 1
            if self._tasks == 0:
                self._end()

    def _step(self, stack: list[int]) -> None:
        """Run the top step of `stack`, and push or submit the steps that this makes ready."""
        schedule, values = self._schedule, self._values
        if schedule.cancellation.requested:
            raise_closed()
        number = stack.pop()
        start = perf_counter()
        schedule.plan.steps[number].run(values)
        took, cost = perf_counter() - start, schedule.costs[number]
        schedule.costs[number] = took if cost is None else (cost + took) / 2

        ready = []
        with self._lock:
            for slot in schedule.temporaries[number]:
                self._use_counts[slot] -= 1
                if not self._use_counts[slot]:
                    values[slot] = None
            for dependent in schedule.dependents[number]:
                self._dependency_counts[dependent] -= 1
                if not self._dependency_counts[dependent]:
                    ready.append(dependent)
            if len(ready) == 1 and not stack:
                stack += ready
            elif ready:
                tasks = self._split(ready)
                cost = schedule.costs[tasks[0][0]]
                # A costly step stays only if it would hold up nothing else.
                if not stack or (cost is not None and cost < _COSTLY):
                    stack += tasks.pop(0)
                self._submit(tasks)

    def _end(self) -> None:
        if self._control in self._abandoned:
            self._abandoned.discard(self._control)
            self._values.clear()
        self._done.release()
