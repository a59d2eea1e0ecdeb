"""Finds the users' ops inside the functions that nodes call."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from ...graphs.ir.function import FunctionDef
from ...graphs.ir.node import Node
from ...graphs.ops.attrs import called_functions
from ...graphs.ops.registry import OpDef, find_op, is_op
from ...graphs.support.traversal import post_order


def user_ops(nodes: Collection[Node]) -> dict[str, OpDef]:
    """The user's ops in the functions that `nodes` call. A body has only the names of its ops."""
    names = {node.op for function in _functions(nodes) for node in function.nodes}
    return {op.name: op for op in map(find_op, filter(is_op, names)) if not op.builtin}


def _functions(nodes: Collection[Node]) -> list[FunctionDef]:
    """Every function that `nodes` call, directly or not, with callees before their callers."""
    return post_order(
        [function for node in nodes for function in _callees(node.attrs)],
        lambda caller: [function for node in caller.nodes for function in _callees(node.attrs)],
    )


def _callees(attrs: Mapping[str, Any]) -> Iterator[FunctionDef]:
    for function in called_functions(attrs):
        yield function.definition
        yield from _callees(function.attrs)
