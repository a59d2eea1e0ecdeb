"""Replaces each group of elementwise nodes with one node that runs a native loop."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ..ir.dataflow import Dataflow, Subgraph
from ..ir.node import Node, Ref
from ..ops.kernel_api import KernelEnv
from ..support.traversal import post_order
from ..types.dtypes import Array
from .fusion_groups import MAX_INPUTS, groups, is_scalar_constant
from .node_groups import Group, contract, movable
from .ufunc_tracing import Term

FUSED = "_Fused"


class Instruction(NamedTuple):
    """A ufunc, CAST or SELECT of earlier values."""

    function: Any
    operands: tuple[int, ...]
    dtype: np.dtype[Any]


class Formula(NamedTuple):
    """What a fused node computes, over values numbered thus: inputs, scalars, instructions.

    `donors` are the inputs whose memory may be overwritten.
    """

    dtypes: tuple[np.dtype[Any], ...]
    scalars: tuple[Array, ...]
    instructions: tuple[Instruction, ...]
    results: tuple[int, ...]
    donors: tuple[int, ...]


def fuse(source: Subgraph, env: KernelEnv) -> Subgraph:
    graph = source.graph
    terms: dict[Ref, Term] = {}
    fusable = {
        node.name: None
        for node in movable(source)
        if node.definition and node.definition.elementwise and _record(graph, node, env, terms)
    }
    if not fusable:
        return source
    return contract(
        source,
        FUSED,
        groups(graph.nodes, fusable),
        is_scalar_constant,
        lambda group: {"formula": _formula(graph, group, terms)},
    )


def _record(graph: Dataflow, node: Node, env: KernelEnv, terms: dict[Ref, Term]) -> bool:
    """Call the node's kernel on terms, and keep its result's term. False if it cannot be fused."""
    assert node.definition is not None
    if len(node.inputs) > MAX_INPUTS:
        return False
    inputs = [graph.output(ref) for ref in node.inputs]
    try:
        operands: list[Any] = [
            tensor.value
            if is_scalar_constant(graph.nodes[ref.node])
            else terms.setdefault(ref, Term(tensor.dtype.dtype))
            for ref, tensor in zip(node.inputs, inputs, strict=True)
        ]
        result = node.definition.factory(node.attrs, env.with_static_inputs(inputs))(*operands)
    except Exception:
        return False
    if not isinstance(result, Term) or any(result is operand for operand in operands):
        return False
    terms[Ref(node.name)] = result
    return True


def _formula(graph: Dataflow, group: Group, terms: Mapping[Ref, Term]) -> Formula:
    # By id, as `==` on terms records a comparison.
    inputs = {id(terms[ref]): terms[ref] for ref in group.inputs}
    found = {id(term): term for term in (terms[Ref(member.name)] for member in group.members)}

    def operands(key: int) -> list[int]:
        inner = [t for t in found[key].operands if isinstance(t, Term) and id(t) not in inputs]
        found.update({id(term): term for term in inner})
        return [id(term) for term in inner]

    steps = {key: found[key] for key in post_order(list(found), operands)}
    scalars = {
        id(a): a for term in steps.values() for a in term.operands if not isinstance(a, Term)
    }
    numbers = {key: number for number, key in enumerate([*inputs, *scalars, *steps])}
    producers = [graph.nodes[ref.node].definition for ref in group.inputs]
    return Formula(
        dtypes=tuple([term.dtype for term in inputs.values()]),
        scalars=tuple(scalars.values()),
        instructions=tuple(
            Instruction(term.function, tuple([numbers[id(a)] for a in term.operands]), term.dtype)
            for term in steps.values()
        ),
        results=tuple([numbers[id(terms[ref])] for ref in group.outputs]),
        donors=tuple(
            position
            for position, (ref, op) in enumerate(zip(group.inputs, producers, strict=True))
            if ref in group.unshared and op and op.fresh
        ),
    )
