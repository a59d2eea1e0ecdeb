"""Says what a picture shows of each node: one box, or for a constant, a note on its readers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from ...graphs.attrs import FunctionRef, called_functions
from ...graphs.dataflow import Subgraph
from ...graphs.instantiate import instantiate, specialize
from ...graphs.kernel import Output
from ...graphs.node import Node
from ...graphs.passes.contraction import is_constant, members_of
from .colours import family_of
from .text import tally, tensor_type

# Deeper scopes stay part of a node's name.
_MAX_DEPTH = 12


class Scope(NamedTuple):
    """One level of a name, or the body of a function. Functions are numbered from 1."""

    name: str
    function: int = 0


@dataclass(eq=False)
class Box:
    """`sources` says of each box that this one waits for whether it only waits, or reads it.

    `constants` has a text for each constant input, and whether the optimiser computed it.
    """

    name: str
    title: str
    op: str
    family: str
    path: tuple[Scope, ...] = ()
    result: str = ""
    calls: list[str] = field(default_factory=list)
    constants: list[tuple[str, bool]] = field(default_factory=list)
    sources: dict[Box, bool] = field(default_factory=dict, repr=False)
    nodes: int = 1
    seconds: float | None = None
    is_output: bool = False

    def link(self, source: Box, control: bool) -> None:
        self.sources[source] = control and self.sources.get(source, True)


def constant_names(nodes: Mapping[str, Node]) -> set[str]:
    """The constants, and the Identity nodes that frozen models read their weights through."""
    names = set()
    for name, node in nodes.items():
        relays = node.op == "Identity" and node.definition and not node.controls
        if is_constant(node) or (relays and node.inputs[0].node in names):
            names.add(name)
    return names


def boxes_of(
    nodes: Mapping[str, Node],
    outputs: Set[str] = frozenset(),
    folded: Set[str] = frozenset(),
    within: tuple[Scope, ...] = (),
) -> list[Box]:
    """In the nodes' order. A constant gets a box only if there is no reader to note it on."""
    read = {ref.node for node in nodes.values() for ref in node.inputs}
    awaited = {name for node in nodes.values() for name in node.controls}
    tucked = (constant_names(nodes) & read) - awaited - outputs
    kept = {name: node for name, node in nodes.items() if name not in tucked}
    parents = {name.rpartition("/")[0] for name in kept}
    boxes = {name: _box(node, within, name in parents) for name, node in kept.items()}
    for name, box in boxes.items():
        box.is_output = name in outputs
        if name in folded:
            box.op = "Const (folded)"
        for ref in nodes[name].inputs:
            if ref.node not in tucked:
                box.link(boxes[ref.node], control=False)
            else:
                box.constants.append((_constant(nodes, ref.node), ref.node in folded))
        for source in nodes[name].controls:
            box.link(boxes[source], control=True)
        if (group := nodes[name].attrs.find("group")) and nodes[name].op.startswith("_"):
            box.constants += [
                (str(value), ref.node in folded)
                for ref, value in getattr(group, "constants", {}).items()
                if box.family == "fused"
            ]
    return list(boxes.values())


def _box(node: Node, within: tuple[Scope, ...], names_a_scope: bool) -> Box:
    parts = node.name.split("/", _MAX_DEPTH)
    if not all(parts):
        parts = [node.name]
    # TensorFlow names the last node of a scope after the scope.
    scopes = parts if names_a_scope else parts[:-1]
    members = members_of(node)
    return Box(
        name=node.name,
        title=parts[-1],
        op=op_text(node),
        family=family_of(node),
        path=(*within, *map(Scope, scopes)),
        result=tally(map(tensor_type, node.outputs), 2),
        calls=[function.name for function in called_functions(node.attrs)],
        nodes=len(members),
    )


def op_text(node: Node) -> str:
    """The op, or those of the nodes that the optimiser made this one of."""
    return tally([member.op for member in members_of(node)], 4, " + ")


def _constant(nodes: Mapping[str, Node], name: str) -> str:
    outputs = nodes[name].outputs
    if not outputs:
        return "?"
    value = outputs[0].value
    if value is None or value.ndim > 1 or value.size > 4:
        return tensor_type(outputs[0])
    items = [f"{x:.4g}" if isinstance(x, float) else repr(x) for x in value.ravel().tolist()]
    return f"[{','.join(items)}]" if value.ndim else items[0]


def function_boxes(nodes: Mapping[str, Node]) -> list[Box]:
    """The bodies of all the functions that the nodes lead to, once each."""
    callers: Counter[FunctionRef] = Counter()
    pending = [nodes]
    for graph in pending:
        for _, function in _calls(graph):
            callers[function] += 1
            if callers[function] == 1:
                pending.append(instantiate(function).graph.nodes)

    boxes: list[Box] = []
    pending = [nodes]
    for graph in pending:
        for node, function in _calls(graph):
            if count := callers.pop(function, 0):
                # With several callers there may be several sets of shapes.
                body = _as_called(function, node, graph) if count == 1 else instantiate(function)
                within = (Scope(function.name, len(pending)),)
                results = {ref.node for ref in body.fetches}
                boxes += boxes_of(body.graph.nodes, results, within=within)
                pending.append(body.graph.nodes)
    return boxes


def _calls(nodes: Mapping[str, Node]) -> Iterator[tuple[Node, FunctionRef]]:
    for node in nodes.values():
        if node.definition is not None and node.definition.calls_functions:
            yield from ((node, function) for function in called_functions(node.attrs))


def _as_called(function: FunctionRef, caller: Node, nodes: Mapping[str, Node]) -> Subgraph:
    general = instantiate(function)
    arguments: list[Output] = []
    if caller.op.endswith("While"):
        # A loop's outputs have the shapes that hold in every step.
        arguments += caller.outputs
    elif caller.definition is not None and caller.definition.builtin:
        for ref in caller.inputs[len(caller.inputs) - len(general.feeds) :]:
            arguments += nodes[ref.node].outputs[ref.port : ref.port + 1]
    if len(arguments) != len(general.feeds):
        return general
    return specialize(function, [argument.shape for argument in arguments])
