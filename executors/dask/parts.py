"""A part of a plan, and how it runs: with the single-threaded executor, in any process."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np

from ...graphs.ir.node import Ref
from ...graphs.types.dtypes import Array
from ..plan import Plan
from ..single_threaded import straight_line

Values: TypeAlias = dict[Ref, Array]
PartRunner: TypeAlias = Callable[[Mapping[Ref, Array]], Values]


class Part(NamedTuple):
    """Some of a plan's nodes, which run together as one task or in the client.

    Attributes:
        nodes: Their names, in the order to run them.
        inputs: The tensors that they read from outside the part, other than constants.
        outputs: Their tensors that are fetched, or read by another part.
        after: The indices of the parts of the same stage that must finish first.
    """

    nodes: tuple[str, ...]
    inputs: tuple[Ref, ...]
    outputs: tuple[Ref, ...]
    after: tuple[int, ...]


def part_runner(plan: Plan, part: Part) -> PartRunner:
    """A function from a part's inputs to its outputs. It shares the plan's bound kernels."""
    by_name = {step.node.name: step for step in plan.steps}
    steps = [by_name[name] for name in part.nodes]
    slots: dict[Ref, int] = {}
    for step in steps:
        slots.update(zip(step.node.inputs, step.inputs, strict=True))
        slots.update(zip(step.node.refs, step.outputs, strict=True))
    feeds = tuple([slots[ref] for ref in part.inputs])
    fetches = tuple([slots[ref] for ref in part.outputs])
    live = {*feeds, *fetches, *plan.constants}
    for number, step in reversed(list(enumerate(steps))):
        frees = [slot for slot in dict.fromkeys(step.inputs + step.outputs) if slot not in live]
        live.update(frees)
        steps[number] = step._replace(frees=tuple(frees))
    copies = (False,) * len(fetches)
    runner = straight_line(
        replace(plan, steps=tuple(steps), feeds=feeds, fetches=fetches, copies=copies)
    )

    def run(values: Mapping[Ref, Array]) -> Values:
        results = runner(*[_read_only_view(values[ref]) for ref in part.inputs])
        return dict(zip(part.outputs, results, strict=True))

    return run


def _read_only_view(array: Array) -> Array:
    """An aligned, read-only view, so that no fused step overwrites what Dask keeps for a retry.

    Arrays often arrive unaligned, and one copy costs less than every kernel's slow path.
    """
    view: Array = np.require(array, requirements="A").view()
    view.flags.writeable = False
    return view
