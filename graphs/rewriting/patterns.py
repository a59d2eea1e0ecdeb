"""Rules that replace a small tree of nodes, such as

    Op("Transpose", Op("Transpose", "x", Constant("inner")), Constant("outer"))

A string matches any tensor and names it. An inner node matches only if nothing else reads or waits
for it, so that a replacement never leaves its work to be done twice.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from ..ir.node import Node, Ref
from ..rewriting.rewriter import Replacement, Rewriter, Rule
from ..rewriting.working_graph import WorkingGraph, awaited_nodes

# By name: a Ref for each string of the pattern, and an array for each Constant.
Match: TypeAlias = dict[str, Any]


class Constant(NamedTuple):
    """Matches a tensor whose value is statically known."""

    name: str


class Op:
    """Matches a node of this op whose inputs match `inputs`, in order."""

    def __init__(self, op: str, *inputs: Op | Constant | str) -> None:
        self.op = op
        self.inputs = inputs


class PatternRule(NamedTuple):
    """`replace` gets the node at the root of a match, and gives what stands for it, or None."""

    name: str
    pattern: Op
    replace: Callable[[Rewriter, Node, Match], Replacement | None]


def matching_rules(graph: WorkingGraph, rules: Sequence[PatternRule]) -> list[Rule]:
    """The rules that match somewhere in the graph, for a sweep over it."""
    ops = {rule.pattern.op for rule in rules}
    roots = [node for node in graph.nodes.values() if node.op in ops]
    if not roots:
        return []
    awaited = awaited_nodes(graph, graph.targets)
    exclusive = {ref for ref, readers in graph.uses.items() if len(readers) == 1}
    exclusive -= {ref for name in awaited for ref in graph.nodes[name].refs}
    return [
        _for_sweep(rule, exclusive)
        for rule in rules
        if any(_matches(graph, exclusive, rule.pattern, node, {}) for node in roots)
    ]


def _for_sweep(rule: PatternRule, exclusive: set[Ref]) -> Rule:
    def apply(rewriter: Rewriter, node: Node) -> Replacement | None:
        match: Match = {}
        if _matches(rewriter.graph, exclusive, rule.pattern, node, match):
            return rule.replace(rewriter, node, match)
        return None

    return Rule(rule.name, lambda op: op.name == rule.pattern.op, apply)


def _matches(
    graph: WorkingGraph, exclusive: set[Ref], pattern: Op, node: Node, match: Match
) -> bool:
    """Fills `match` on the way. `exclusive` has the tensors that one node alone depends on."""
    if node.op != pattern.op or len(node.inputs) != len(pattern.inputs) or node.unchecked:
        return False
    for part, ref in zip(pattern.inputs, node.inputs, strict=True):
        if isinstance(part, str):
            found = match.setdefault(part, ref) == ref
        elif isinstance(part, Constant):
            match[part.name] = graph.output(ref).value
            found = match[part.name] is not None
        else:
            inner = graph.nodes[ref.node]
            alone = ref in exclusive and len(inner.outputs) == 1 and not inner.controls
            found = alone and _matches(graph, exclusive, part, inner, match)
        if not found:
            return False
    return True
