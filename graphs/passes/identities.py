"""Drops the nodes that give back their inputs."""

from __future__ import annotations

from ..ir.node import Node
from ..ops.kernel_api import ShapeContext
from ..rewriting.rewriter import Replacement, Rewriter, Rule


def _drop(rewriter: Rewriter, node: Node) -> Replacement | None:
    assert node.definition and node.definition.identity
    context = ShapeContext(node.attrs, rewriter.graph.inputs_of(node))
    if not node.definition.identity(context):
        return None
    return Replacement(node.inputs[: len(node.outputs)])


IDENTITIES = Rule("identities", lambda op: op.identity, _drop)
