"""Runs a plan on the caller's thread, as one generated function with a line for each step.

    def run(v0, v1):
        try:
            v2 = k0(v0, c3)
            v4 = k1(v2, v1); del v2
            return (v4, )
        except BaseException as error:
            ...

Only numbers reach that source, never a user's text. A failing step is found from its line in the
traceback, which costs nothing while all is well.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ..graphs.ops.kernel_api import Runner
from ..graphs.support.codegen import define
from ..graphs.support.errors import CancelledError, DeadlineExceededError, OpError
from ..graphs.support.gc_pause import without_collection
from ..graphs.support.kernel_errors import release_frames
from .config import Config
from .plan import Plan, Step, node_failure, returns_one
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

    # A run that can be stopped takes a second form, made when first needed, that checks each step.
    return _generate(plan, failed, cache(lambda: _generate(plan, failed, None)))


@without_collection()
def _generate(
    plan: Plan,
    failed: Callable[[BaseException], BaseException],
    checking_form: Callable[[], Runner] | None,
) -> Runner:
    scope: dict[str, Any] = {f"c{slot}": array for slot, array in plan.constants.items()}
    scope.update(
        control=CONTROL.get, checking_form=checking_form, failed=failed, asarray=np.asarray
    )
    names = {slot: f"c{slot}" for slot in plan.constants} | {
        slot: f"v{slot}" for slot in plan.feeds
    }
    feeds = ", ".join(names[slot] for slot in plan.feeds)
    check = "" if checking_form else "check(); "
    lines = [
        f"def run({feeds}):",
        f"    if control() is not None: return checking_form()({feeds})"
        if checking_form
        else "    check = control().check",
        "    try:",
    ]

    # Reusing locals keeps the frame, which is cleared on every call, as small as the plan is wide.
    spare: list[str] = []
    temporaries = []
    for number, step in enumerate(plan.steps):
        scope[f"k{number}"] = step.kernel
        for slot in step.outputs:
            if not spare:
                spare.append(f"v{slot}")
                temporaries.append(f"v{slot}")
            names[slot] = spare.pop()
        freed = [names[slot] for slot in step.frees]
        release = f"; del {', '.join(freed)}" if freed else ""
        lines.append(f"        {check}{_call(number, step, names)}{release}")
        spare += freed

    pairs = zip(plan.fetches, plan.copies, strict=True)
    results = "".join(f"{names[slot]}{'.copy()' if copy else ''}, " for slot, copy in pairs)
    lines += [
        f"        {check}return ({results})",
        "    except BaseException as error:",
        # The traceback keeps this frame, but must not keep its arrays.
        f"        {' = '.join([*temporaries, *(names[slot] for slot in plan.feeds), 'None'])}",
        "        raise failed(error)",
    ]
    return define(lines, scope)


def _call(number: int, step: Step, names: dict[int, str]) -> str:
    call = f"k{number}({', '.join([names[slot] for slot in step.inputs])})"
    targets = [names[slot] for slot in step.outputs]
    if not targets:
        return call
    line = f"{', '.join(targets)}{'' if returns_one(step.node) else ','} = {call}"
    # A ufunc gives a scalar for 0-d inputs, so whatever may be 0-d is made an array again.
    for name, output in zip(targets, step.node.outputs, strict=True):
        if not output.shape.dims:
            line += f"; {name} = asarray({name}{', object' if output.dtype.kind == 'O' else ''})"
    return line
