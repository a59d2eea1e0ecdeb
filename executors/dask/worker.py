"""The worker's side: a plan that is bound once, and the tasks that run its parts.

A plan travels as a worker plug-in, which the scheduler gives once to each worker, also to one that
joins later. Scattered data would be lost with its worker, and Dask drops a result's idle replicas.
"""

from __future__ import annotations

import asyncio
import pickle
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from time import perf_counter
from typing import Any

import cloudpickle
from distributed import Reschedule, WorkerPlugin, get_worker

from ...graphs.ir.dataflow import Subgraph
from ...graphs.ir.node import Ref
from ...graphs.ops.registry import CARRIED_OPS
from ...graphs.support.errors import CancelledError, FailedPreconditionError, UnavailableError
from ..config import Config
from ..planner import bind_plan
from ..resources import Resources
from ..run_control import CONTROL, RunControl, quiet_context
from . import internals
from .function_scan import user_ops
from .parts import Part, part_runner
from .task_results import Done, Failed, Outcome

_THREAD = threading.local()


def on_worker() -> bool:
    """Whether this thread is running a task. If it waited for the cluster, it could deadlock."""
    return getattr(_THREAD, "working", False)


@contextmanager
def _working() -> Iterator[None]:
    _THREAD.working = True
    try:
        yield
    finally:
        _THREAD.working = False


def versions() -> dict[str, str | None]:
    """What must be the same in the client and in each of the cluster's processes."""
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    return {"Python": python, "headrace": str(sys.modules["headrace"].__version__)}


def check_versions(
    process: str, found: dict[str, str | None], wanted: dict[str, str | None]
) -> None:
    for name, version in wanted.items():
        if found[name] != version:
            has = f"{name} {found[name]}" if found[name] else f"no {name}"
            raise FailedPreconditionError(
                f"the Dask {process} has {has}, but the client has "
                f"{version or 'none'}: install the same on each"
            )


class Program(WorkerPlugin):
    """A graph and its parts, as a plug-in that binds the kernels on each worker.

    They stay pickled until the worker's versions of Python and headrace have been checked.

    Attributes:
        failed: Why this worker could not load the program. Each task returns it.
        context: The context that kernels run in, which knows the user's ops.
        runner: Gives the function that runs a part, from the part's number.
    """

    def __init__(self, source: Subgraph, parts: Sequence[Part], optimize: bool) -> None:
        self._versions = versions()
        self.failed: Failed | None = None
        self._released: set[Any] = set()
        self._withdrawn = False
        nodes = source.graph.nodes.values()
        ops = user_ops(nodes)
        try:
            self._data = cloudpickle.dumps((source, parts, ops, optimize))
        except Exception as error:
            direct = [node.definition for node in nodes if node.definition]
            names = [op.name for op in dict.fromkeys([*direct, *ops.values()]) if not _pickles(op)]
            message = f"cannot be pickled for Dask's workers: {error}"
            for node in nodes:
                if not _pickles(node.attrs):
                    raise FailedPreconditionError(message, node=node.place.node) from error
            raise FailedPreconditionError(message, op=", ".join(names) or "the graph") from error

    async def setup(self, worker: Any) -> None:
        # On a thread, so that the worker goes on answering the scheduler.
        await asyncio.to_thread(self._load, worker.address)

    def _load(self, address: str) -> None:
        try:
            check_versions(f"worker {address}", versions(), self._versions)
            with _working():
                self._bind(*self._unpickled(address))
        except BaseException as error:
            self.failed = Failed(error)
        del self._data

    def _unpickled(self, address: str) -> Any:
        try:
            return pickle.loads(self._data)
        except (Exception, SystemExit) as error:
            raise FailedPreconditionError(
                f"the Dask worker {address} cannot load the graph's ops: {error}; a module that "
                "declares an op must be importable on each worker"
            ) from error

    def _bind(self, source: Subgraph, parts: Sequence[Part], ops: Any, optimize: bool) -> None:
        self.context = quiet_context()
        self.context.run(CARRIED_OPS.set, ops)
        # Dask gives each task one core.
        config = Config(threads=1, optimize=optimize)
        self._resources = Resources()
        plan = bind_plan(source, config, self._resources, self.context.copy())
        self.runner = cache(lambda number: part_runner(plan, parts[number]))

    def transition(self, key: Any, start: str, finish: str, **details: Any) -> None:
        # A released task's next transition is to "forgotten", unless it is wanted again.
        if finish == "released":
            self._released.add(key)
        else:
            self._released.discard(key)

    def is_cancelled(self, key: Any) -> bool:
        """Whether a running task is no longer wanted."""
        # A withdrawn program hears of no more transitions.
        return self._withdrawn or key in self._released

    def teardown(self, worker: Any) -> None:
        self._withdrawn = True
        if self.failed is None:
            self._resources.close()


def _pickles(value: object) -> bool:
    try:
        cloudpickle.dumps(value)
    except Exception:
        return False
    return True


class _TaskControl(RunControl):
    """Stops a cancelled task between two steps, as Dask itself cannot interrupt one."""

    __slots__ = ("_key", "_program")

    def __init__(self, timeout: float | None, program: Program, key: Any) -> None:
        super().__init__(timeout)
        self._program, self._key = program, key

    def check(self) -> None:
        if self._program.is_cancelled(self._key):
            self.cancelled = True
        super().check()


def run_part(program_name: str, number: int, timeout: float | None, *given: Outcome) -> Outcome:
    """The task that runs part `number` of a program.

    `given` has the values from the client, and then the outcomes of the parts that it depends on.
    """
    worker = get_worker()
    program = internals.find_worker_plugin(worker, program_name)
    if not isinstance(program, Program):
        message = "the Dask cluster has dropped this session's plan: open a new session"
        return Failed(UnavailableError(message))
    values, seconds = {}, {}
    for outcome in (program.failed, *given):
        if isinstance(outcome, Failed):
            return outcome
        if outcome is not None:
            values.update(outcome.values)
            seconds.update(outcome.seconds)
    run = program.runner(number)
    control = _TaskControl(timeout, program, worker.get_current_task())
    context = program.context.copy()
    context.run(CONTROL.set, control)
    start = perf_counter()
    try:
        with _working():
            results = context.run(run, values)
    except BaseException as error:
        if control.cancelled and isinstance(error, CancelledError):
            # The scheduler may have come to want this task again.
            raise Reschedule from None
        return Failed(error)
    return Done(results, {**seconds, number: perf_counter() - start})


def select(outcome: Outcome, wanted: frozenset[Ref]) -> Outcome:
    """The task that picks the outputs that the client wants, so that the rest are not sent."""
    if isinstance(outcome, Failed):
        return outcome
    return Done({ref: outcome.values[ref] for ref in wanted}, outcome.seconds)
