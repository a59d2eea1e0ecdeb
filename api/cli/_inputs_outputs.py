"""Finds a graph's inputs and outputs, which a file does not mark."""

from __future__ import annotations

from collections import Counter

from headrace.engine.building.graph import Graph
from headrace.graphs.ir.node import Node, Ref
from headrace.graphs.ir.output_names import OUTPUT_NAMES, output_labels
from headrace.graphs.ops.registry import find_op, is_op


def is_input(node: Node) -> bool:
    """Whether the node is a placeholder, even one of a dtype that headrace lacks."""
    return is_op(node.op) and find_op(node.op).graph_input


def short_name(ref: Ref) -> str:
    return str(ref) if ref.port else ref.node


def result_names(graph: Graph, refs: list[Ref]) -> dict[str, Ref]:
    """A function's named output has that name, with its node's if that alone is ambiguous."""
    labels = {}
    for ref in refs:
        node = graph.nodes[ref.node]
        if OUTPUT_NAMES in node.attrs and (names := output_labels(node)):
            labels[ref] = str(names[ref.port])
    uses = Counter(labels.get(ref, short_name(ref)) for ref in refs)
    labels = {r: name if uses[name] == 1 else f"{r.node}:{name}" for r, name in labels.items()}
    return {labels.get(ref, short_name(ref)): ref for ref in refs}


def likely_outputs(graph: Graph) -> list[Ref]:
    """The outputs of the nodes that nothing uses, except unused inputs and constants."""
    nodes = graph.nodes.values()
    read = {ref.node for node in nodes for ref in node.inputs}
    awaited = {name for node in nodes if not _only_groups(node) for name in node.controls}
    ends = [node for node in nodes if node.name not in read and node.name not in awaited]
    computed = [node for node in ends if node.op != "Const" and not is_input(node)]
    return _outputs(computed) or _outputs(ends)


def _only_groups(node: Node) -> bool:
    """Whether the node does nothing but wait for its control inputs, as a NoOp does."""
    op = node.definition
    return op is not None and not (op.inputs or op.outputs or op.effect)


def _outputs(nodes: list[Node]) -> list[Ref]:
    # How many outputs an unsupported op has is not known.
    return [ref for node in nodes for ref in (node.refs if node.definition else [Ref(node.name)])]
