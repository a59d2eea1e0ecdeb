"""Works out, from the inputs forwards, which branches each node needs and what each Merge joins.

A Switch is first split into one Identity for each output that is read, here called a gate. Every
node then has one guard: that of all its sources, and for a gate also its own branch. A Merge
takes a predicate out of the guard again.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from ...ir.node import NodeDef, Ref
from .guards import ALWAYS, NEVER, Guard, Guards, Predicate
from .workspace import (
    AnyRef,
    Cause,
    Nodes,
    Workspace,
    branch_count,
    fault,
    new_node,
    role,
    sources,
    topological_order,
)

# Pivots and constants may serve many conds. Up to this many nodes and edges, each gets a copy.
_MAX_COPIED = 16
_FREE_OPS = ("Const", "Identity", "NoOp")


class Gate(NamedTuple):
    """An output of a Switch. `distance` counts the Identity nodes from the predicate's origin."""

    predicate: Predicate
    branch: int
    selector: AnyRef
    distance: int


class Join(NamedTuple):
    """A Merge or a ControlTrigger. It has no predicate if it has nothing to choose between.

    Attributes:
        inputs: For each branch, the position of the input that it gives.
        controls: Each control input, with its branch if it has one.
    """

    predicate: Predicate | None
    inputs: dict[int | None, int]
    controls: dict[str, int | None]


class Branches:
    """The analysis of some nodes. Those in `kept` are loops that could not be converted.

    Attributes:
        nodes: The nodes, with gates in place of Switch nodes.
        switches: For each node that stands for a part of a Switch, the name of that.
        copyable: The nodes in branches that cost nothing to repeat.
        depths: For each node, the most Merge nodes on any path to it.
    """

    def __init__(self, space: Workspace, original: Nodes, kept: Mapping[str, Cause]) -> None:
        self.space, self.original, self.kept = space, original, kept
        self.faults: dict[str, Cause] = {n: space.faults[n] for n in original if n in space.faults}
        self.switches: dict[str, str] = {}
        self.gates: dict[str, Gate] = {}
        self.joins: dict[str, Join] = {}
        self.guards: dict[str, Guard] = {}
        self.copyable: dict[str, int] = {}
        self.depths: dict[str, int] = {}
        self._algebra = Guards()
        self._predicates: dict[Hashable, Predicate] = {}
        self._origins: dict[str, tuple[AnyRef, int]] = {}
        self._ports: dict[str, tuple[int, AnyRef]] = {}
        self.nodes = self._split_switches()
        self.order = topological_order(self.nodes)
        for name in self.order:
            self._analyse(self.nodes[name])

    def guard(self, name: str) -> Guard:
        return self.guards.get(name, ALWAYS)

    def is_unconditional(self, name: str) -> bool:
        return self.guard(name) is ALWAYS

    def needs(self, name: str) -> Iterator[tuple[str, int | None]]:
        """The sources that can run. Each has a branch if the node is a Merge that ends it."""
        node, join = self.nodes[name], self.joins.get(name)
        if join is None:
            yield from ((source, None) for source in sources(node))
        else:
            yield from ((node.inputs[n].node, branch) for branch, n in join.inputs.items())
            yield from join.controls.items()

    def is_pivot(self, name: str) -> bool:
        """Whether the node is a gate, or the Identity that ties a branch's constants to it."""
        node = self.nodes[name]
        if node.op == "Identity" and name not in self.gates and node.inputs:
            gate = self.gates.get(name := node.inputs[0].node)
            data = self.nodes[name].inputs[0] if gate else None
            return bool(gate and data and self._origin(data)[0] == self._origin(gate.selector)[0])
        return name in self.gates

    def _split_switches(self) -> Nodes:
        space = self.space
        # For each Switch, the node for each output. That for None stands for its control output.
        parts: dict[str, dict[int | None, str]] = {
            name: {}
            for name, node in self.original.items()
            if role(node) == "Switch" and name not in self.faults and name not in self.kept
        }

        def part(switch: str, port: int | None) -> str:
            if port not in parts[switch]:
                name = space.fresh(f"{switch}/{'done' if port is None else port}")
                parts[switch][port], self.switches[name] = name, switch
            return parts[switch][port]

        def rewired(node: NodeDef) -> NodeDef:
            if parts.keys().isdisjoint(sources(node)):
                return node
            return node._replace(
                inputs=tuple(
                    [Ref(part(r.node, r.port)) if r.node in parts else r for r in node.inputs]
                ),
                controls=tuple([part(n, None) if n in parts else n for n in node.controls]),
            )

        nodes: Nodes = {}
        for node in list(map(rewired, self.original.values())):
            if node.name not in parts:
                nodes[node.name] = node
                continue
            data, selector = node.inputs
            for port, name in parts[node.name].items():
                if port is None:
                    nodes[name] = new_node(name, "NoOp", after=sources(node))
                    continue
                space.declare(name, dtype := space.dtype(Ref(node.name)))
                after = [*node.controls, selector.node]
                nodes[name] = new_node(name, "Identity", data, after=after, T=dtype)
                self._ports[name] = port, selector
        return nodes

    def _analyse(self, node: NodeDef) -> None:
        name, algebra, before = node.name, self._algebra, sources(node)
        depth = max([self.depths.get(source, 0) for source in before], default=0)
        kind = None if name in self.kept else role(node)
        self.depths[name] = depth + (kind is not None)
        if kind in ("Merge", "ControlTrigger"):
            self.guards[name] = self._merge(node) if node.inputs else self._trigger(node)
            return
        guard = reduce(algebra.union, map(self.guard, before), ALWAYS)
        if name in self._ports:
            gate = self.gates[name] = self._gate(name)
            guard = algebra.union(guard, algebra.link(gate.predicate, gate.branch))
        elif node.op == "Identity" and len(node.inputs) == 1:
            origin, distance = self._origin(node.inputs[0])
            self._origins[name] = origin, distance + 1
        self.guards[name] = guard
        if guard.size and node.op in _FREE_OPS:
            inner = [source for source in before if self.guard(source) is guard]
            cost = 1 + len(before) + sum(self.copyable.get(n, _MAX_COPIED) for n in inner)
            if cost <= _MAX_COPIED:
                self.copyable[name] = cost

    def _origin(self, ref: AnyRef) -> tuple[AnyRef, int]:
        return self._origins.get(ref.node, (ref, 0))

    def _gate(self, name: str) -> Gate:
        branch, selector = self._ports[name]
        switch = self.original[self.switches[name]]
        origin, distance = self._origin(selector)
        key: Hashable = origin
        source = self.nodes.get(origin.node)
        value = source.attrs.get("value") if source and source.op == "Const" else None
        # Constant folding gives the Switch nodes of one cond their own copies of the predicate.
        if isinstance(value, np.ndarray) and value.size == 1:
            key = value.item(), self.guard(origin.node)
        new = Predicate(len(self._predicates), branch_count(switch), switch.op != "_SwitchN")
        predicate = self._predicates.setdefault((key, *new[1:]), new)
        if branch >= predicate.branches:
            self.faults[name] = fault(switch, f"has no output {branch}")
        return Gate(predicate, branch, selector, distance)

    def _merge(self, node: NodeDef) -> Guard:
        given = [self.guard(ref.node) for ref in node.inputs]
        live = {position: guard for position, guard in enumerate(given) if guard is not NEVER}
        if not live:
            return NEVER
        shared = reduce(self._algebra.intersection, live.values())
        if node.name in self.faults:
            return shared
        if len(live) == 1:
            self._join(node, None, {None: min(live)}, shared)
            return shared
        for link in live[min(live)].links():
            inputs = {guard.branch_of(link.predicate): position for position, guard in live.items()}
            if len(inputs) == len(live) and None not in inputs:
                self._join(node, link.predicate, inputs, shared)
                return shared
        text = "has inputs that do not come from different branches of one Switch predicate"
        self.faults[node.name] = fault(node, text)
        return shared

    def _trigger(self, node: NodeDef) -> Guard:
        """A ControlTrigger runs whether or not its sources did."""
        guards = [guard for guard in map(self.guard, node.controls) if guard.size]
        predicates = {guard.predicate for guard in guards}
        if len(predicates) > 1 or any(guard.size > 1 for guard in guards):
            self.faults[node.name] = fault(node, "waits for the branches of several predicates")
        elif node.name not in self.faults:
            self._join(node, min(predicates, default=None), {}, ALWAYS)
        return ALWAYS

    def _join(
        self, node: NodeDef, predicate: Predicate | None, inputs: dict[int | None, int], own: Guard
    ) -> None:
        controls = {
            name: predicate and self.guard(name).branch_of(predicate)
            for name in node.controls
            if self._algebra.union(self.guard(name), own) is not NEVER
        }
        self.joins[node.name] = Join(predicate, inputs, controls)

    def fetchable(self) -> list[str]:
        """The nodes that stay in the graph: all but those in a branch that some Merge ends.

        Pruning and constant folding leave branches that nothing ends, and the rest of the model
        may follow such a Switch. Those nodes stay, and fail if their branch is not taken.
        """
        live = [name for name in self.order if self.guards[name] is not NEVER]
        sizes = {name: self.guards[name].size for name in live}
        # The fewest branches that any descendant of a node is in.
        floors = dict(sizes)
        for name in reversed(live):
            for source, _ in self.needs(name):
                if source in floors:
                    floors[source] = min(floors[source], floors[name])
        merged = {join.predicate for join in self.joins.values()}
        # Those that lead to no Merge, but read a node that does.
        strays: set[str] = set()
        for name in live:
            for source, _ in self.needs(name) if floors[name] else ():
                enclosed = source in floors and floors[source] < min(sizes[source], floors[name])
                if source in strays or (enclosed and not self.is_pivot(source)):
                    strays.add(name)
        return [
            name
            for name in live
            if floors[name] == sizes[name] and name not in strays
            if name not in self.copyable or self.guards[name].predicate not in merged
        ]
