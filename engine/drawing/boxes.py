"""Says what a picture shows of each node: one box, or for a constant, a note on its readers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from ...graphs.ir.dataflow import Subgraph
from ...graphs.ir.instantiate import instantiate, specialize
from ...graphs.ir.node import RETURNS, Node, is_constant, members_of
from ...graphs.ops.attrs import FunctionRef, called_functions
from ...graphs.ops.kernel_api import Output
from ...graphs.ops.traits import always
from ...graphs.passes.fusion import FUSED
from ...graphs.types.dtypes import Array
from .colours import family_of
from .text import tally, tensor_type

# Deeper scopes stay part of a node's name.
_MAX_DEPTH = 12


class Scope(NamedTuple):
    """One level of a name, or the body of a function. Functions are numbered from 1."""

    name: str
    function: int = 0


@dataclass(eq=False, slots=True)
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
    is_function: bool = False

    def link(self, source: Box, control: bool) -> None:
        self.sources[source] = control and self.sources.get(source, True)


def shared_path(boxes: Sequence[Box]) -> tuple[Scope, ...]:
    """The scopes that hold all of the boxes."""
    levels = zip(*{box.path for box in boxes}, strict=False)
    return tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))


def constant_names(nodes: Mapping[str, Node]) -> set[str]:
    """The constants, and the Identity nodes that frozen models read their weights through."""
    names = set()
    for name, node in nodes.items():
        op = node.definition
        relays = op and op.identity is always and op.single_output and not node.controls
        if is_constant(node) or (relays and node.inputs[0].node in names):
            names.add(name)
    return names


def boxes_of(
    nodes: Mapping[str, Node],
    outputs: Set[str] = frozenset(),
    folded: Set[str] = frozenset(),
) -> list[Box]:
    """In the nodes' order. A constant gets a box only if there is no reader to note it on."""
    read = {ref.node for node in nodes.values() for ref in node.inputs}
    tucked = (constant_names(nodes) & read) - outputs
    kept = {name: node for name, node in nodes.items() if name not in tucked}
    parents = {name.rpartition("/")[0] for name in kept}
    boxes = {name: _box(node, name in parents) for name, node in kept.items()}
    for name, box in boxes.items():
        node = nodes[name]
        box.is_output = name in outputs
        if name in folded:
            box.op = "Const (folded)"
        for ref in node.inputs:
            if ref.node in tucked:
                box.constants.append((_constant(nodes[ref.node].outputs), ref.node in folded))
            else:
                box.link(boxes[ref.node], control=False)
        # Nothing has to wait for a constant.
        for source in node.controls:
            if source not in tucked:
                box.link(boxes[source], control=True)
        if node.op == FUSED and node.definition is not None:
            scalars = node.attrs["group"].constants.items()
            box.constants += [(_values(value), ref.node in folded) for ref, value in scalars]
    return list(boxes.values())


def _box(node: Node, names_a_scope: bool) -> Box:
    parts = node.name.split("/", _MAX_DEPTH)
    if not all(parts):
        parts = [node.name]
    # TensorFlow names the last node of a scope after the scope.
    scopes = parts if names_a_scope else parts[:-1]
    results = [tensor_type(output) for output in node.outputs[:2]]
    return Box(
        name=node.name,
        title=parts[-1],
        op=f"{node.attrs['f'].name}()" if _is_whole(node) else op_text(node),
        family=family_of(node),
        path=tuple(map(Scope, scopes)),
        result=", ".join(results) + (", …" if len(node.outputs) > 2 else ""),
        calls=[] if _is_whole(node) else [f.name for f in called_functions(node.attrs)],
        nodes=len(members_of(node)),
    )


def _is_whole(node: Node) -> bool:
    """Whether it calls a user's Python function, which is drawn as this one box."""
    op = node.definition
    return op is not None and op.control_flow == "call" and RETURNS in node.attrs


def op_text(node: Node) -> str:
    """The op, or those of the nodes that the optimiser made this one of."""
    return tally([member.op for member in members_of(node)], 4, " + ")


def _constant(outputs: Sequence[Output]) -> str:
    value = outputs[0].value if outputs else None
    if value is None or value.ndim > 1 or value.size > 4:
        return tensor_type(outputs[0]) if outputs else "?"
    return _values(value)


def _values(value: Array) -> str:
    items = [f"{x:.4g}" if value.dtype.kind in "fc" else repr(x) for x in value.ravel().tolist()]
    return f"[{','.join(items)}]" if value.ndim else items[0]


def function_boxes(nodes: Mapping[str, Node], scope: str | None = None) -> list[Box]:
    """The bodies of the functions that the nodes lead to, once each.

    That of a user's Python function is left out, unless a `scope` is being looked for.
    """
    callers: Counter[FunctionRef] = Counter()
    pending = [nodes]
    for graph in pending:
        for _, function in _calls(graph, scope):
            callers[function] += 1
            if callers[function] == 1:
                pending.append(instantiate(function).graph.nodes)

    boxes: list[Box] = []
    pending = [nodes]
    for graph in pending:
        for node, function in _calls(graph, scope):
            if count := callers.pop(function, 0):
                # With several callers there may be several sets of shapes.
                body = _as_called(function, node, graph) if count == 1 else instantiate(function)
                boxes += _body_boxes(body, Scope(function.name, len(pending)))
                pending.append(body.graph.nodes)
    return boxes


def _body_boxes(body: Subgraph, function: Scope) -> list[Box]:
    """Without the arguments that no node reads, or the scopes that all the other nodes share."""
    boxes = boxes_of(body.graph.nodes, {ref.node for ref in body.fetches})
    read = {source for box in boxes for source in box.sources}
    shared = len(shared_path([box for box in boxes if box.op != "Placeholder"]))
    kept = [box for box in boxes if box.op != "Placeholder" or box in read] or boxes
    for box in kept:
        box.path = (function, *box.path[shared:])
    return kept


def _calls(nodes: Mapping[str, Node], scope: str | None) -> Iterator[tuple[Node, FunctionRef]]:
    for node in nodes.values():
        is_closed = scope is None and _is_whole(node)
        if node.definition is not None and node.definition.calls_functions and not is_closed:
            yield from ((node, function) for function in called_functions(node.attrs))


def _as_called(function: FunctionRef, caller: Node, nodes: Mapping[str, Node]) -> Subgraph:
    general = instantiate(function)
    arguments: list[Output] = []
    control_flow = caller.definition and caller.definition.control_flow
    if control_flow == "loop":
        # A loop's outputs have the shapes that hold in every step.
        arguments += caller.outputs
    elif control_flow:
        for ref in caller.inputs[len(caller.inputs) - len(general.feeds) :]:
            arguments += nodes[ref.node].outputs[ref.port : ref.port + 1]
    if len(arguments) != len(general.feeds):
        return general
    return specialize(function, [argument.shape for argument in arguments])
