"""Rewrites ops as plain arithmetic, which the layers and fusion passes can then take in."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..ir.node import Node, Ref
from ..ops.attrs import AttrSlice
from ..ops.registry import find_op
from ..rewriting.rewriter import Replacement, Rewriter, Rule
from ..rewriting.working_graph import WorkingGraph
from ..types.conversion import freeze
from ..types.dtypes import float32, float64

_BATCH_NORMS = ("FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3")
# Each product rounds once more, and pow() is good to about one unit in the last place.
_MAX_POWER = 4


def _arithmetic(rewriter: Rewriter, node: Node, op: str, x: Ref, y: Any, last: bool) -> Ref:
    """Add a binary node in the place of `node`, with its first output's dtype and shape."""
    name = node.name if last else rewriter.fresh_name(f"{node.name}/{op}")
    if not isinstance(y, Ref):
        y = rewriter.add_constant(rewriter.fresh_name(f"{name}/y"), freeze(y.copy()))
    attrs = AttrSlice.adopt({"T": node.outputs[0].dtype}, name)
    made = Node(
        name,
        op,
        attrs,
        (x, y),
        node.controls,
        node.outputs[:1],
        find_op(op),
        None,
        node.place,
        line=node.line,
    )
    return rewriter.add(made).outputs[0]


def _multiply_out(rewriter: Rewriter, node: Node) -> Replacement | None:
    x, power = node.inputs[0], rewriter.graph.output(node.inputs[1]).value
    if node.attrs["T"] not in (float32, float64) or power is None or power.ndim:
        return None
    if power not in range(2, _MAX_POWER + 1):
        return None
    result = x
    for done in range(2, int(power) + 1):
        result = _arithmetic(rewriter, node, "Mul", result, x, done == power)
    return Replacement([result])


INTEGER_POWERS = Rule("powers", lambda op: op.name == "Pow", _multiply_out)


def batch_norm_rules(graph: WorkingGraph) -> list[Rule]:
    """A rule for the graph's batch norms whose statistics are constant, if it has any."""
    names = {node.name for node in graph.nodes.values() if _is_fixed_norm(graph, node)}

    def expand(rewriter: Rewriter, node: Node) -> Replacement | None:
        if node.name not in names:
            return None
        known: list[Any] = [tensor.value for tensor in rewriter.graph.inputs_of(node)[1:]]
        scale, offset, mean, variance = known
        factor = scale / np.sqrt(variance + node.attrs["epsilon"])
        y = node.inputs[0]
        for op, operand in (("Sub", mean), ("Mul", factor), ("AddV2", offset)):
            y = _arithmetic(rewriter, node, op, y, operand, op == "AddV2")
        # Nothing reads the other outputs.
        return Replacement([y, *[node.inputs[3]] * (len(node.outputs) - 1)])

    return [Rule("batch norms", lambda op: op.name in _BATCH_NORMS, expand)] if names else []


def _is_fixed_norm(graph: WorkingGraph, node: Node) -> bool:
    if node.op not in _BATCH_NORMS or node.attrs["is_training"] or node.attrs["T"] is not float32:
        return False
    x, *vectors = graph.inputs_of(node)
    dims = x.shape.dims
    # Where the channels are not known, only the op's own kernel would check them.
    if node.attrs["data_format"].startswith("NC") or not dims or dims[-1] is None:
        return False
    unread = graph.uses.keys().isdisjoint(node.refs[1:])
    return unread and all(vector.value is not None for vector in vectors)
