"""Computes once what several nodes would each compute."""

from __future__ import annotations

from collections.abc import Sequence

from ..ir.node import Node, Ref
from ..ops.attrs import attr_key
from .rewriter import Rewriter

# Elements. Comparing larger constants would cost a copy of each, and they are seldom equal.
_MAX_COMPARED = 1024


def merge_duplicate(rewriter: Rewriter, node: Node) -> Sequence[Ref] | None:
    # A user's kernel may have an effect that its author did not declare.
    if not node.outputs or not (node.definition and node.definition.builtin):
        return None
    key: object = node.op, node.inputs
    if node.op == "Const":
        if node.attrs["value"].size > _MAX_COMPARED:
            return None
        key = attr_key(node.attrs["value"])
    # Most nodes are the only reader of their inputs with their op, so attrs are compared last.
    first = rewriter.memo.setdefault(key, node)
    if first is not node and node.op != "Const":
        attrs = _attrs(node)
        if attrs != _attrs(first):
            first = rewriter.memo.setdefault((key, attrs), node)
    return None if first is node else first.refs


def _attrs(node: Node) -> object:
    return attr_key({name: value for name, value in node.attrs.items() if name[0] != "_"})
