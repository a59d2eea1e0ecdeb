"""Finds the reduction that a group of elementwise nodes can take in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..ir.node import Node, is_constant
from ..rewriting.working_graph import WorkingGraph
from ..types.dtypes import BOOL, INDEX, float32, float64

_FLOATS = frozenset({float32, float64})
# For each op: the native loop's reducer, and the dtypes that it takes.
_REDUCERS = {
    "Sum": ("SUM", _FLOATS | INDEX),
    "Mean": ("MEAN", _FLOATS),
    "Max": ("MAX", _FLOATS | INDEX),
    "Min": ("MIN", _FLOATS | INDEX),
    "Any": ("MAX", BOOL),
    "All": ("MIN", BOOL),
}


class Reduction(NamedTuple):
    """A reduction over adjacent `axes` of a tensor of this `rank`."""

    reducer: str
    rank: int
    axes: range
    keep_dims: bool


def trailing_reduction(
    graph: WorkingGraph, members: Sequence[Node]
) -> tuple[Node, Reduction] | None:
    """The last reduction that is the only reader of a member.

    It waits for nothing but that member and a constant, so it can join with no cycle.
    """
    for member in reversed(members):
        readers = graph.uses.get(member.refs[0], ())
        node = graph.nodes.get(readers[0]) if len(readers) == 1 else None
        if node and node.op in _REDUCERS and (reduction := _as_reduction(graph, node)):
            return node, reduction
    return None


def _as_reduction(graph: WorkingGraph, node: Node) -> Reduction | None:
    reducer, dtypes = _REDUCERS[node.op]
    x, axis = graph.inputs_of(node)
    rank, source = x.shape.rank, graph.nodes[node.inputs[1].node]
    if node.controls or node.unchecked or not rank or x.dtype not in dtypes:
        return None
    if axis.value is None or not axis.value.size or not is_constant(source):
        return None
    listed = sorted([n + rank if n < 0 else n for n in axis.value.ravel().tolist()])
    axes = range(max(listed[0], 0), min(listed[-1] + 1, rank))
    return Reduction(reducer, rank, axes, node.attrs["keep_dims"]) if listed == [*axes] else None
