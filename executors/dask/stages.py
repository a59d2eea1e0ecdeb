"""Cuts a plan into stages, which take turns in the client and on the cluster.

Nodes that hold state run in the client, where the session owns that state. So every task is a pure
function of its inputs, and Dask may repeat it. Each node takes the earliest stage that it can.

    ReadCSV -> MatMul -> Shape -> RandomUniform -> Mul
    client     cluster            client           cluster
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...graphs.ir.dataflow import Dataflow, Subgraph
from ...graphs.ir.function import effect_of
from ...graphs.ir.node import Ref, is_constant
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.registry import find_op
from ...graphs.ops.traits import STATE
from ..plan import Plan
from .partition import branches
from .parts import Part

# After this many trips to the cluster, the rest of a run stays in the client.
MAX_TRIPS = 4


class Stage(NamedTuple):
    """Steps that run in one place. `branches` is `whole` again, as tasks that may overlap."""

    in_client: bool
    whole: Part
    branches: tuple[Part, ...]


def cut(plan: Plan, width: int) -> list[Stage]:
    held = {step.node.name for step in plan.steps if effect_of(step.node) & STATE}
    # The even turns are the client's.
    turns: list[int] = []
    members: dict[int, list[int]] = {}
    for number, step in enumerate(plan.steps):
        turn = max([turns[other] for other in step.after], default=0)
        if (turn % 2 == 0) != (step.node.name in held):
            turn = min(turn + 1, 2 * MAX_TRIPS)
        turns.append(turn)
        members.setdefault(turn, []).append(number)

    order = sorted(members)
    wholes = _parts(plan, [members[turn] for turn in order], plan.source.fetches)
    stages = []
    for turn, whole in zip(order, wholes, strict=True):
        in_client = turn % 2 == 0
        groups = [] if in_client else branches(plan, members[turn], width)
        parts = _parts(plan, groups, whole.outputs) if len(groups) > 1 else []
        whole = whole._replace(after=())
        stages.append(Stage(in_client, whole, tuple(parts or [whole])))
    return stages


def _parts(plan: Plan, groups: Sequence[Sequence[int]], wanted: Sequence[Ref]) -> list[Part]:
    nodes = plan.source.graph.nodes
    homes = {number: home for home, group in enumerate(groups) for number in group}
    read = set(wanted)
    parts = []
    for home in reversed(range(len(groups))):
        steps = [plan.steps[number] for number in groups[home]]
        names = dict.fromkeys([step.node.name for step in steps])
        reads = dict.fromkeys([ref for step in steps for ref in step.node.inputs])
        inputs = [r for r in reads if r.node not in names and not is_constant(nodes[r.node])]
        outputs = [ref for step in steps for ref in step.node.refs if ref in read]
        after = {homes.get(other, home) for step in steps for other in step.after} - {home}
        parts.append(Part(tuple(names), tuple(inputs), tuple(outputs), tuple(sorted(after))))
        read.update(inputs)
    return parts[::-1]


def cluster_graph(plan: Plan, stages: Sequence[Stage]) -> Subgraph:
    """What workers bind: their nodes and constants, and a Placeholder for all else they read."""
    nodes = plan.source.graph.nodes
    names = dict.fromkeys([n for stage in stages if not stage.in_client for n in stage.whole.nodes])
    sources = {source for name in names for source in nodes[name].sources}
    blank, placeholder = AttrSlice(), find_op("Placeholder")
    graph = Dataflow()
    for name, node in nodes.items():
        if name in names or (name in sources and is_constant(node)):
            graph.nodes[name] = node
        elif name in sources:
            graph.nodes[name] = node._replace(
                op=placeholder.name, definition=placeholder, attrs=blank, inputs=(), controls=()
            )
    return Subgraph(graph, (), (), tuple(names))
