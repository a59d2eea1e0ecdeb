"""Runs a plan on the caller's thread, as one generated function with a line for each step.

    def run(v0, v1):
        try:
            v2 = k0(v0, c3)
            v4 = k1(v2, v1)
            v2 = k2(v2, v4); del v4
            return (v2, )
        except BaseException as error:
            ...

Only numbers reach that source, never a user's text. A failing step is found from its line in the
traceback, which costs nothing while all is well.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import compress
from typing import Any

import numpy as np

from ..graphs.ir.kernel_call import node_failure, returns_one
from ..graphs.ops.kernel_api import Output, Runner
from ..graphs.ops.traits import packed_outputs
from ..graphs.support.codegen import define
from ..graphs.support.errors import CancelledError, DeadlineExceededError, OpError
from ..graphs.support.kernel_errors import release_frames
from .config import Config
from .plan import Plan, Step
from .run_control import CONTROL

_FIRST_STEP_LINE = 4


class SingleThreadedExecutor:
    """No queue and no lock: the least cost per node, and the steadiest times."""

    def __init__(self, config: Config | None = None) -> None:
        pass

    def prepare(self, plan: Plan) -> Runner:
        return straight_line(plan)

    def close(self) -> None:
        pass


def straight_line(plan: Plan, function: str | None = None) -> Runner:
    """Generate the runner. `function` is the name to give in errors, if the plan is a body."""

    def failed(error: BaseException) -> BaseException:
        assert error.__traceback__ is not None
        number = error.__traceback__.tb_lineno - _FIRST_STEP_LINE
        stopped = isinstance(error, (CancelledError, DeadlineExceededError))
        if stopped or not 0 <= number < len(plan.steps):
            release_frames(error)
            return error
        error = node_failure(error, plan.steps[number].node)
        return error.inside(function) if function and isinstance(error, OpError) else error

    # A run that can be stopped uses a second version, which checks before each step.
    return _generate(plan, failed, cache(lambda: _generate(plan, failed, None)))


def _generate(
    plan: Plan,
    failed: Callable[[BaseException], BaseException],
    checking_version: Callable[[], Runner] | None,
) -> Runner:
    scope: dict[str, Any] = {f"c{slot}": array for slot, array in plan.constants.items()}
    scope.update(
        control=CONTROL.get, checking_version=checking_version, failed=failed, asarray=np.asarray
    )
    kernels = {f"k{number}": step.kernel for number, step in enumerate(plan.steps)}
    scope.update(kernels)
    names = {slot: f"c{slot}" for slot in plan.constants} | {
        slot: f"v{slot}" for slot in plan.feeds
    }
    feeds = ", ".join(names[slot] for slot in plan.feeds)
    check = "" if checking_version else "check(); "
    lines = [
        f"def run({feeds}):",
        f"    if control() is not None: return checking_version()({feeds})"
        if checking_version
        else "    check = control().check",
        "    try:",
    ]

    # Reusing locals keeps the frame, which is cleared on every call, as small as the plan is wide.
    spare: list[str] = []
    temporaries = []
    for number, step in enumerate(plan.steps):
        call = f"k{number}({', '.join(map(names.__getitem__, step.inputs))})"
        # An output that takes over the local of a freed input saves a `del`.
        freed = [names[slot] for slot in step.frees if slot in names]
        released = len(freed)
        for slot in step.outputs:
            if not freed and not spare:
                spare.append(f"v{slot}")
                temporaries.append(f"v{slot}")
            names[slot] = (freed or spare).pop()
        line = f"        {check}{_assignment(step, names, call)}"
        if len(step.frees) > released:
            freed += [names[slot] for slot in sorted(set(step.frees).intersection(step.outputs))]
        if freed:
            line += f"; del {', '.join(freed)}"
            spare += freed
        lines.append(line)

    pairs = zip(plan.fetches, plan.copies, strict=True)
    results = "".join(f"{names[slot]}{'.copy()' if copy else ''}, " for slot, copy in pairs)
    lines += [
        f"        {check}return ({results})",
        "    except BaseException as error:",
        # The traceback keeps this frame, but must not keep its arrays.
        f"        {' = '.join([*temporaries, *(names[slot] for slot in plan.feeds), 'None'])}",
        "        raise failed(error)",
    ]
    runner = define(lines, scope)
    # Every runner calls `control`, so this also stops a loop whose functions have no steps.
    plan.resources.cancellation.watch(runner, ["control", *kernels])
    return runner


def _assignment(step: Step, names: dict[int, str], call: str) -> str:
    """Stores a call's results. Whatever may be 0-d is boxed, as `run_kernel` does."""
    node, packed = step.node, packed_outputs(step.node.attrs) or ()
    boxed = [not x.shape.dims and port not in packed for port, x in enumerate(node.outputs)]
    targets = [names[slot] for slot in step.outputs]
    if returns_one(node):
        return f"{targets[0]} = {_boxed(call, node.outputs[0]) if boxed[0] else call}"
    line = f"{', '.join(targets)}, = {call}" if targets else call
    for name, output in compress(zip(targets, node.outputs, strict=True), boxed):
        line += f"; {name} = {_boxed(name, output)}"
    return line


def _boxed(value: str, output: Output) -> str:
    return f"asarray({value}{', object' if output.dtype.kind == 'O' else ''})"
