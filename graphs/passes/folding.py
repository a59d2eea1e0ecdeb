"""Replaces a node whose results are the same in every run with constants."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..ir.node import Node, Ref
from ..types.conversion import frozen
from ..types.dtypes import Array, variant
from .rewriter import Rewriter

# Elements. Planning cannot be timed out, and a plan keeps its constants, so both must stay small.
MAX_FOLDED = 2**16
# These take one quick pass, and are how models prepare their weights.
_LAYOUT_OPS = {"Cast", "ExpandDims", "Reshape", "Squeeze", "Transpose"}
_MAX_LAID_OUT = 2**24


def fold_known(rewriter: Rewriter, node: Node) -> Sequence[Ref] | None:
    """For a value that inference worked out, such as a size that does not depend on the batch."""
    if node.op == "Const" or len(node.outputs) != 1 or node.outputs[0].value is None:
        return None
    return [rewriter.add_constant(node, 0, frozen(node.outputs[0].value))]


def fold_constants(rewriter: Rewriter, node: Node) -> Sequence[Ref] | None:
    op = node.definition
    # A user's kernel may be slow, or have an effect that its author did not declare.
    if op is None or not op.builtin or op.calls_functions or not node.inputs:
        return None
    limit = _MAX_LAID_OUT if node.op in _LAYOUT_OPS else MAX_FOLDED
    inputs = []
    for ref in node.inputs:
        value = rewriter.graph.output(ref).value
        if value is None or value.size > limit:
            return None
        inputs.append(value)
    for output in node.outputs:
        if output.dtype is variant or (output.shape.num_elements() or 0) > limit:
            return None
    try:
        result = op.factory(node.attrs, rewriter.env)(*inputs)
    except Exception:
        # The node stays, and fails under its own name if it ever runs.
        return None
    results = (result,) if op.single_output else result
    values: list[Array] = [
        np.asarray(value, output.dtype.dtype)
        for value, output in zip(results, node.outputs, strict=True)
    ]
    if any(value.size > limit for value in values):
        return None
    return [rewriter.add_constant(node, port, frozen(value)) for port, value in enumerate(values)]
