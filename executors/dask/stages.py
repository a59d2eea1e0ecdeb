"""Splits a plan into stages, which alternate between the client and the cluster.

Nodes that read, write or advance state run in the client, where the session owns it. So every task
is a pure function of its inputs, and Dask may repeat it. Each node takes the earliest stage it can.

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
from .partition import split_branches
from .parts import Part

# After this many stages on the cluster, the rest of a run stays in the client.
MAX_CLUSTER_STAGES = 4


class Stage(NamedTuple):
    """Steps that run in one place.

    Attributes:
        in_client: Whether that place is the client, as opposed to the cluster.
        whole: All the steps, as one part.
        branches: The same steps as parts that may run in parallel, or none if that would not pay.
    """

    in_client: bool
    whole: Part
    branches: tuple[Part, ...]


def split_stages(plan: Plan, width: int) -> list[Stage]:
    """The stages in the order to run them, each with at most `width` branches in parallel."""
    # Even stages run in the client, and odd ones on the cluster.
    stage_of: list[int] = []
    members: dict[int, list[int]] = {}
    for number, step in enumerate(plan.steps):
        stage = max([stage_of[other] for other in step.after], default=0)
        if (stage % 2 == 0) != bool(effect_of(step.node) & STATE):
            stage = min(stage + 1, 2 * MAX_CLUSTER_STAGES)
        stage_of.append(stage)
        members.setdefault(stage, []).append(number)

    order = sorted(members)
    wholes = _parts(plan, [members[stage] for stage in order], plan.source.fetches)
    stages = []
    for stage, whole in zip(order, wholes, strict=True):
        in_client = stage % 2 == 0
        groups = [] if in_client else split_branches(plan, members[stage], width)
        branches = _parts(plan, groups, whole.outputs) if len(groups) > 1 else []
        stages.append(Stage(in_client, whole._replace(after=()), tuple(branches)))
    return stages


def _parts(plan: Plan, groups: Sequence[Sequence[int]], wanted: Sequence[Ref]) -> list[Part]:
    """A part for each group of steps. It outputs what is `wanted` or read by a later group."""
    nodes = plan.source.graph.nodes
    group_of = {number: index for index, group in enumerate(groups) for number in group}
    read = set(wanted)
    parts = []
    for index in reversed(range(len(groups))):
        steps = [plan.steps[number] for number in groups[index]]
        names = dict.fromkeys([step.node.name for step in steps])
        reads = dict.fromkeys([ref for step in steps for ref in step.node.inputs])
        inputs = [r for r in reads if r.node not in names and not is_constant(nodes[r.node])]
        outputs = [ref for step in steps for ref in step.node.refs if ref in read]
        after = {group_of.get(other, index) for step in steps for other in step.after} - {index}
        parts.append(Part(tuple(names), tuple(inputs), tuple(outputs), tuple(sorted(after))))
        read.update(inputs)
    return parts[::-1]


def cluster_graph(plan: Plan, stages: Sequence[Stage]) -> Subgraph:
    """The graph for the workers: their nodes and constants, and a Placeholder for other inputs."""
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
