"""Common subexpression elimination: computes once what several nodes would each compute."""

from __future__ import annotations

from ..ir.function import effect_of, is_builtin
from ..ir.node import Node
from ..ops.attrs import attr_key
from ..rewriting.rewriter import Replacement, Rewriter, Rule

# Elements. Comparing larger constants would cost a copy of each, so they must be one array.
_MAX_COMPARED = 1024


def _reuse_constant(rewriter: Rewriter, node: Node) -> Replacement | None:
    if node.controls:
        # Its readers can wait in its place, and it then needs no step.
        return rewriter.add(node.rewired((), ()))
    dtype, shape, value = node.outputs[0]
    assert value is not None
    content: object
    if value.size > _MAX_COMPARED:
        # The node keeps the array, and so its id.
        content = id(value)
    else:
        content = tuple(value.flat) if value.dtype.hasobject else value.tobytes()
    first = rewriter.memo.setdefault((dtype.name, shape.dims, content), node)
    return None if first is node else Replacement(first.refs)


def _reuse_node(rewriter: Rewriter, node: Node) -> Replacement | None:
    # Most nodes are the only reader of their inputs with their op, so attrs are compared last.
    key = node.op, node.inputs
    first = rewriter.memo.setdefault(key, node)
    if first is node or effect_of(node) or not is_builtin(node):
        return None
    if not first.attrs.shares_values(node.attrs) and (attrs := _attrs(node)) != _attrs(first):
        first = rewriter.memo.setdefault((key, attrs), node)
    return None if first is node else Replacement(first.refs)


def _attrs(node: Node) -> object:
    return attr_key({name: value for name, value in node.attrs.items() if name[0] != "_"})


COMMON_CONSTANTS = Rule("common subexpressions", lambda op: op.name == "Const", _reuse_constant)
COMMON_SUBEXPRESSIONS = Rule(
    "common subexpressions",
    lambda op: op.builtin and op.outputs and op.name != "Const" and not op.names_resource,
    _reuse_node,
)
