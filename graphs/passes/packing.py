"""Leaves strings packed from one op to the next, where every reader of a tensor takes them so."""

from __future__ import annotations

from ..ir.node import Ref
from ..ops.traits import leaving_packed
from ..rewriting.working_graph import WorkingGraph
from ..types.dtypes import string


def keep_strings_packed(graph: WorkingGraph) -> None:
    """This must follow every pass that gives a string tensor a new reader."""
    nodes, fed = graph.nodes, set(graph.feeds)
    packed: set[Ref] = set()
    for name, node in nodes.items():
        op = node.definition
        if op is None or not (op.gives_packed or op.graph_input):
            continue
        if op.gives_packed == "if given" and node.inputs[0] not in packed:
            continue
        strings = [Ref(name, n) for n, output in enumerate(node.outputs) if output.dtype is string]
        if strings and (op.gives_packed or strings[0] in fed):
            kept = [ref for ref in strings if _is_taken_packed(graph, ref)]
            packed.update(kept)
            ports = frozenset([ref.port for ref in kept])
            nodes[name] = node._replace(attrs=leaving_packed(node.attrs, ports))


def _is_taken_packed(graph: WorkingGraph, ref: Ref) -> bool:
    for name in dict.fromkeys(graph.uses.get(ref, ())):
        # A fetch has no node.
        reader = graph.nodes.get(name)
        op = reader and reader.definition
        if reader is None or op is None:
            return False
        places = {place for place, source in enumerate(reader.inputs) if source == ref}
        if not (op.reads_shape_only or places.issubset(op.takes_packed)):
            return False
    return True
