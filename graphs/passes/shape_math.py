"""Groups the arithmetic on one tensor's shape into one node, which caches its results.

Exported models work out the arguments of their reshapes and pads from the batch size, in chains
such as Shape, GatherV2, Prod, Pack. Those give the same few results run after run.
"""

from __future__ import annotations

from typing import TypeAlias

from ..ir.node import Node, Ref, is_constant
from ..ops.kernel_api import MAX_PARTIAL_SIZE
from ..rewriting.node_groups import replace_groups
from ..rewriting.working_graph import WorkingGraph, awaited_nodes
from ..types.dtypes import Array

SHAPE_MATH = "_ShapeMath"

# The tensor whose shape a group reads, and the controls of the nodes that read it. All members
# descend from those nodes and depend on nothing else, so a group cannot be on a cycle.
_Subject: TypeAlias = tuple[Ref, tuple[str, ...]]


def group_shape_math(graph: WorkingGraph) -> None:
    nodes = graph.nodes
    if not any(node.definition and node.definition.reads_shape_only for node in nodes.values()):
        return
    awaited = awaited_nodes(graph, graph.targets)
    constants: dict[Ref, Array] = {}
    subjects: dict[str, _Subject] = {}
    groups: dict[_Subject, list[Node]] = {}
    for name, node in nodes.items():
        if is_constant(node):
            constants[node.refs[0]] = node.attrs["value"]
        elif name not in awaited and (subject := _subject(node, constants, subjects)):
            subjects[name] = subject
            groups.setdefault(subject, []).append(node)
    if worthwhile := [members for members in groups.values() if len(members) > 1]:
        replace_groups(graph, SHAPE_MATH, worthwhile, constants)


def _subject(
    node: Node, constants: dict[Ref, Array], subjects: dict[str, _Subject]
) -> _Subject | None:
    """The group that a node joins, given those of the nodes before it."""
    varying = [ref for ref in node.inputs if ref not in constants]
    if not varying or node.definition is None:
        return None
    if node.definition.reads_shape_only:
        return varying[0], node.controls
    subject = subjects.get(varying[0].node)
    if subject is None or any(subjects.get(ref.node) != subject for ref in varying):
        return None
    joins = set(node.controls).issubset(subject[1]) and _is_small_and_pure(node)
    return subject if joins else None


def _is_small_and_pure(node: Node) -> bool:
    op = node.definition
    if op is None or not op.builtin or op.effect or op.calls_functions:
        return False
    sizes = [output.shape.num_elements() for output in node.outputs if output.dtype.kind != "O"]
    small = [size for size in sizes if size is not None and size <= MAX_PARTIAL_SIZE]
    return 0 < len(small) == len(node.outputs)
