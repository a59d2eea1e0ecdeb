"""Replaces each group of elementwise nodes with one node that runs a native loop."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ..attrs import AttrSlice
from ..dataflow import Dataflow, Subgraph
from ..effects import ordering
from ..kernel import KernelEnv
from ..node import Node, Ref
from ..registry import find_op
from ..walk import post_order
from .formula import FUSED, Formula, numbered
from .grouping import MAX_INPUTS, groups, is_scalar_constant
from .recording import ELEMENTWISE_OPS, Term


def fuse(source: Subgraph, env: KernelEnv) -> Subgraph:
    nodes = source.graph.nodes
    pinned = {*source.targets, *(name for node in nodes.values() for name in node.controls)}
    terms: dict[Ref, Term] = {}
    fusable = {
        name: None
        for name, node in nodes.items()
        if node.op in ELEMENTWISE_OPS
        and not (node.controls or name in pinned)
        and _record(source.graph, node, env, terms)
    }
    if not fusable:
        return source

    waits = ordering(nodes)
    readers = Counter([*source.fetches, *(ref for node in nodes.values() for ref in node.inputs)])
    result = dict(nodes)
    moved: dict[Ref, Ref] = {}
    homes: dict[str, str] = {}
    for members in groups(nodes, waits, fusable):
        fused = _fused_node(source.graph, members, terms, readers)
        for member in members:
            del result[member.name]
            homes[member.name] = fused.name
        result[fused.name] = fused
        waits[fused.name] = fused.sources
        moved.update(zip(fused.attrs["formula"].outputs, fused.refs, strict=True))

    graph = Dataflow()
    roots = [homes.get(name, name) for name in nodes]
    for name in post_order(roots, lambda name: [homes.get(other, other) for other in waits[name]]):
        node = result[name]
        graph.nodes[name] = node._replace(inputs=tuple([moved.get(r, r) for r in node.inputs]))
    fetches = tuple([moved.get(ref, ref) for ref in source.fetches])
    return Subgraph(graph, source.feeds, fetches, source.targets).without_dead_nodes()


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
        result = node.definition.factory(node.attrs, env.knowing(inputs))(*operands)
    except Exception:
        return False
    if not isinstance(result, Term) or any(result is operand for operand in operands):
        return False
    terms[Ref(node.name)] = result
    return True


def _fused_node(
    graph: Dataflow,
    members: Sequence[Node],
    terms: Mapping[Ref, Term],
    readers: Counter[Ref],
) -> Node:
    own = [Ref(member.name) for member in members]
    reads = Counter([ref for member in members for ref in member.inputs])
    outputs = [ref for ref in own if readers[ref] > reads[ref]]
    names = {member.name for member in members}
    outside = {ref: graph.nodes[ref.node] for ref in reads if ref.node not in names}
    constants = {ref: n.attrs["value"] for ref, n in outside.items() if is_scalar_constant(n)}
    inputs = [ref for ref in outside if ref not in constants]

    given = {id(terms[ref]): terms[ref] for ref in inputs}
    seen = {id(terms[ref]): terms[ref] for ref in own}

    def operands(key: int) -> list[int]:
        inner = [t for t in seen[key].operands if isinstance(t, Term) and id(t) not in given]
        seen.update({id(term): term for term in inner})
        return [id(term) for term in inner]

    order = [seen[key] for key in post_order(list(seen), operands)]
    donors = [
        position
        for position, ref in enumerate(inputs)
        if readers[ref] == reads[ref] and (op := outside[ref].definition) and op.fresh
    ]
    formula = Formula(
        tuple([term.dtype for term in given.values()]),
        *numbered(list(given.values()), order, [terms[ref] for ref in outputs]),
        donors=tuple(donors),
        members=tuple(members),
        inputs=tuple(inputs),
        constants=constants,
        outputs=tuple(outputs),
    )
    # It takes the name of its last member, and an error in it names the member at fault.
    last = members[-1]
    results = tuple([graph.output(ref) for ref in outputs])
    takes, gives = (tuple([graph.output(ref).dtype for ref in refs]) for refs in (inputs, outputs))
    attrs = AttrSlice._adopt({"Tin": takes, "Tout": gives, "formula": formula}, last.name)
    return Node(last.name, FUSED, attrs, tuple(inputs), (), results, find_op(FUSED))
