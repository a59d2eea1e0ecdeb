"""Calls NumPy itself where a trace has spelled one of its functions in slower ops.

A saved trace must run in TensorFlow too, so it has no call node there. It ends the formula with
`IdentityN([result, *operands])`, and names the function in a note, which TensorFlow ignores.
"""

from __future__ import annotations

from ..ir.node import Node
from ..ir.prune import reinferred
from ..ops.registry import find_op
from ..rewriting.rewriter import Replacement, Rewriter, Rule

# They hold the attrs `function` and `arguments` of the call. A ufunc has no arguments.
FUNCTION_NOTE, ARGUMENTS_NOTE = "_headrace_function", "_headrace_arguments"


def _call(rewriter: Rewriter, node: Node) -> Replacement | None:
    if FUNCTION_NOTE not in node.attrs:
        return None
    result, *operands = rewriter.graph.inputs_of(node)
    op, given = find_op("NumPyUfunc"), {"function": node.attrs[FUNCTION_NOTE], "Tout": result.dtype}
    if ARGUMENTS_NOTE in node.attrs:
        op = find_op("NumPyCall")
        given.update(
            arguments=node.attrs[ARGUMENTS_NOTE], Tout=[result.dtype], output_shapes=[result.shape]
        )
    attrs = op.resolve(given, [operand.dtype for operand in operands], node.name)
    call = node._replace(op=op.name, definition=op, attrs=attrs, inputs=node.inputs[1:])
    call = reinferred(rewriter.graph, call)
    # The readers' shapes follow from the formula's, and a file's note may be false.
    if call.outputs[0].shape.dims != result.shape.dims:
        return None
    made = rewriter.add(call)
    return Replacement([*made.outputs, *call.inputs], made.controls)


EQUIVALENTS = Rule("equivalents", lambda op: op.name == "IdentityN", _call)
