"""Replaces a node whose results are the same in every run with constants."""

from __future__ import annotations

from collections.abc import Sequence

from ..ir.kernel_call import run_kernel
from ..ir.node import Node
from ..ops.registry import OpDef
from ..types.conversion import frozen
from ..types.dtypes import DATA, Array
from .rewriter import Replacement, Rewriter, Rule

# Elements. Planning cannot be timed out, and a plan keeps its constants, so both must stay small.
MAX_FOLDED = 2**16
MAX_FOLDED_LAYOUT = 2**24


def _fold_known(rewriter: Rewriter, node: Node) -> Replacement | None:
    """For a value that inference worked out, such as a size that does not depend on the batch."""
    value = node.outputs[0].value
    return None if value is None else _constants(rewriter, node, [value])


def _can_fold(op: OpDef) -> bool:
    # A user's kernel may be slow, or have an effect that its author did not declare.
    return bool(op.builtin and op.inputs and not op.calls_functions)


def _fold_constants(rewriter: Rewriter, node: Node) -> Replacement | None:
    op, nodes = node.definition, rewriter.graph.nodes
    assert op is not None
    limit = MAX_FOLDED_LAYOUT if op.layout else MAX_FOLDED
    inputs = []
    for name, port in node.inputs:
        tensor = nodes[name].outputs[port]
        if tensor.known is None or tensor.value is None or tensor.known.size > limit:
            return None
        inputs.append(tensor.known)
    for output in node.outputs:
        if output.dtype not in DATA or (output.shape.num_elements() or 0) > limit:
            return None
    values = run_kernel(node, op.factory(node.attrs, rewriter.env), inputs)
    if any(value.size > limit for value in values):
        return None
    return _constants(rewriter, node, values)


def _constants(rewriter: Rewriter, node: Node, values: Sequence[Array]) -> Replacement:
    names = [node.name]
    if len(values) != 1:
        names = [rewriter.fresh_name(f"{node.name}/{port}") for port in range(len(values))]
    return Replacement(list(map(rewriter.add_constant, names, map(frozen, values))))


KNOWN_VALUES = Rule(
    "folding", lambda op: op.known and op.single_output and op.name != "Const", _fold_known
)
CONSTANT_FOLDING = Rule("folding", _can_fold, _fold_constants)
