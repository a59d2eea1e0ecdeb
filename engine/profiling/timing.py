"""Times the steps of a plan, by giving the executor a copy whose kernels read the clock.

So any executor that calls the plan's kernels can be profiled, and other runs pay nothing.
"""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable
from dataclasses import replace
from threading import get_ident
from time import perf_counter
from typing import Any, NamedTuple

from ...executors.plan import Plan, Step
from ...executors.registry import Executor
from ...graphs.ir.function import effect_of
from ...graphs.ir.kernel_call import flat_results
from ...graphs.ir.node import members_of
from ...graphs.ops.traits import STATE
from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...graphs.support.messages import brief
from ..drawing.boxes import op_text

# By default there are 3 to 21 runs, and past the third none starts once a second has gone by.
_MIN_RUNS, _MAX_RUNS, _ENOUGH_SECONDS = 3, 21, 1.0
# A kernel may give a scalar string or list as a bare object, which an array holds by reference.
_REFERENCE_BYTES = 8
_ELSEWHERE = (
    "does not call the plan's kernels in this process, so they cannot be timed: profile on "
    "'single_threaded' or 'threaded'"
)


class StepTime(NamedTuple):
    """One step of a run. `nodes` names the nodes that it stands for, and `name` is the last.

    `start` is in seconds since the run began, and `bytes` is the size of the outputs. Threads are
    numbered from 0, in the order in which they began work.
    """

    name: str
    op: str
    nodes: tuple[str, ...]
    start: float
    seconds: float
    bytes: int
    thread: int


class OpTime(NamedTuple):
    """The sums over the steps of one op."""

    op: str
    steps: int
    seconds: float
    bytes: int


class Timing(NamedTuple):
    """The fastest of `runs`, with its steps in the plan's order, and the last run's results."""

    steps: list[StepTime]
    seconds: float
    runs: int
    results: Any


def refuse_cluster(executor: Executor) -> None:
    """Raise if the kernels run elsewhere. A trial run would tell too, but would use up a batch."""
    if getattr(executor, "is_remote", False):
        raise UnimplementedError(f"the Dask executor {_ELSEWHERE}")


def time_plan(plan: Plan, prepare: Callable[[Plan], Callable[[], Any]], runs: int | None) -> Timing:
    """`prepare` gives the function that runs a plan once."""
    if runs is None:
        has_state = any(effect_of(step.node) & STATE for step in plan.steps)
        least, most = (1, 1) if has_state else (_MIN_RUNS, _MAX_RUNS)
    elif isinstance(runs, numbers.Integral) and runs >= 1:
        least = most = runs
    else:
        raise InvalidArgumentError(f"runs must be a whole number above 0, got {brief(runs)}")
    marks: list[Any] = []
    steps = [step._replace(kernel=_timed(step, n, marks)) for n, step in enumerate(plan.steps)]
    run = prepare(replace(plan, steps=tuple(steps)))

    made, began = 0, perf_counter()
    fastest: tuple[float, float, list[Any]] = math.inf, began, []
    while made < least or (made < most and perf_counter() - began < _ENOUGH_SECONDS):
        marks[:] = [None] * len(steps)
        # The last results go first, so that each run has the same memory to use.
        results = None
        start = perf_counter()
        results = run()
        fastest = min(fastest, (perf_counter() - start, start, marks.copy()))
        made += 1
        if None in marks:
            raise UnimplementedError(f"the graph ran once, but this executor {_ELSEWHERE}")
    seconds, start, times = fastest
    return Timing(_step_times(plan, times, start), seconds, made, results)


def _timed(step: Step, number: int, marks: list[Any]) -> Callable[..., Any]:
    kernel, node = step.kernel, step.node

    def timed(*inputs: Any) -> Any:
        start = perf_counter()
        result = kernel(*inputs)
        end = perf_counter()
        size = 0
        for array in flat_results(node, result):
            size += getattr(array, "nbytes", _REFERENCE_BYTES)
        marks[number] = start, end, get_ident(), size
        return result

    return timed


def _step_times(plan: Plan, marks: list[Any], origin: float) -> list[StepTime]:
    lanes = {ident: n for n, ident in enumerate(dict.fromkeys(mark[2] for mark in sorted(marks)))}
    times = []
    for step, (start, end, ident, size) in zip(plan.steps, marks, strict=True):
        name, op = step.node.name, op_text(step.node)
        nodes = tuple([member.name for member in members_of(step.node)])
        times.append(StepTime(name, op, nodes, start - origin, end - start, size, lanes[ident]))
    return times
