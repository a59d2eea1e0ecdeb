"""Drops the Identity that exported models put on each output to make their checks run.

The checks become targets of the run instead, which saves the step and a copy of the output.
"""

from __future__ import annotations

from ..ir.dataflow import Subgraph


def lift_guards(source: Subgraph) -> Subgraph:
    nodes = source.graph.nodes
    fetches = []
    guards: list[str] = []
    for ref in source.fetches:
        while nodes[ref.node].op == "Identity":
            guards += nodes[ref.node].controls
            ref = nodes[ref.node].inputs[0]
        fetches.append(ref)
    if not guards:
        return source
    targets = dict.fromkeys(source.targets)
    for name in guards:
        targets.update(dict.fromkeys(nodes[name].controls if nodes[name].op == "NoOp" else [name]))
    return Subgraph(source.graph, source.feeds, tuple(fetches), tuple(targets)).without_dead_nodes()
