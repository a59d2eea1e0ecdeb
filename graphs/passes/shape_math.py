"""Gathers the arithmetic on one tensor's shape into one node, which remembers its results.

Exported models work out the arguments of their reshapes and pads from the batch size, in chains
such as Shape, GatherV2, Prod, Pack. Those give the same few results run after run.
"""

from __future__ import annotations

from ..ir.dataflow import Subgraph
from ..ir.node import Node, Ref
from ..ops.kernel_api import MAX_PARTIAL_SIZE
from .node_groups import contract, is_constant, movable

SHAPE_MATH = "_ShapeMath"


def gather_shape_math(source: Subgraph) -> Subgraph:
    nodes = source.graph.nodes
    # A group has one input, the tensor whose shape it reads, so it cannot be on a cycle.
    subjects: dict[str, Ref] = {}
    groups: dict[Ref, list[Node]] = {}
    for node in movable(source):
        if node.definition and node.definition.reads_shape_only:
            found: set[Ref | None] = set(node.inputs)
        elif subjects and _is_small_and_pure(node):
            found = {subjects.get(r.node) for r in node.inputs if not is_constant(nodes[r.node])}
        else:
            continue
        if len(found) == 1 and (subject := found.pop()) and not is_constant(nodes[subject.node]):
            subjects[node.name] = subject
            groups.setdefault(subject, []).append(node)
    worthwhile = [members for members in groups.values() if len(members) > 1]
    return contract(source, SHAPE_MATH, worthwhile, is_constant) if worthwhile else source


def _is_small_and_pure(node: Node) -> bool:
    op = node.definition
    if op is None or not op.builtin or op.effect or op.calls_functions:
        return False
    sizes = [output.shape.num_elements() for output in node.outputs if output.dtype.kind != "O"]
    small = [size for size in sizes if size is not None and size <= MAX_PARTIAL_SIZE]
    return 0 < len(small) == len(node.outputs)
