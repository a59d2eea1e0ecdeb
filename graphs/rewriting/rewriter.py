"""Applies rules to a graph in one sweep, in topological order.

A rule sees a node after its sources have been rewritten, so rules can feed each other. A node that
no rule or replacement touches is shared with the source graph.

Rules ignore control inputs. When a node is replaced, its readers inherit what it waited for, and
the run inherits it if the node is fetched:

    check ~> Identity(x) -> Neg        becomes        check ~> Neg(x)
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ..ir.dataflow import Subgraph
from ..ir.effects import effect_nodes
from ..ir.function import effect_of
from ..ir.node import Node, Ref
from ..ir.prune import reinferred
from ..ops.attrs import AttrSlice
from ..ops.kernel_api import KernelEnv, Output
from ..ops.registry import OpDef, find_op
from ..rewriting.working_graph import WorkingGraph, awaited_nodes
from ..support.errors import OpError
from ..types.conversion import dtype_of
from ..types.dtypes import Array
from ..types.shapes import TensorShape

# More controls than this are passed on through one NoOp, or their number could grow quadratically.
_MAX_INHERITED = 8


class Replacement(NamedTuple):
    """The tensors that stand for a node's outputs, and the nodes that their readers wait for."""

    outputs: Sequence[Ref]
    controls: tuple[str, ...] = ()


class Rule(NamedTuple):
    """A named rewrite of the nodes whose op satisfies `takes`.

    `apply` gives None to leave a node to the next rule. It may add nodes, but changes none, so if
    it raises, the node just stays as it is.
    """

    name: str
    takes: Callable[[OpDef], object]
    apply: Callable[[Rewriter, Node], Replacement | None]


class Rewriter:
    """Builds `graph` from `source`, which it leaves as it is."""

    def __init__(self, source: Subgraph, env: KernelEnv, rules: Sequence[Rule]) -> None:
        self.graph = WorkingGraph(source.feeds)
        self.env = env
        # What rules keep from one node to the next, under keys of their own.
        self.memo: dict[Any, Any] = {}
        self._source = source
        self._rules = rules
        self._rules_by_op: dict[OpDef | None, list[Rule]] = {None: []}
        self._new_names: set[str] = set()

    def run(self) -> WorkingGraph:
        source, graph = self._source, self.graph
        graph.nodes.update({feed.node: source.graph.nodes[feed.node] for feed in source.feeds})
        fetches, targets = self.copy(source, source.feeds)
        # An effect must happen even if its result turns out not to be needed.
        effects = [node.name for node in effect_nodes(graph.nodes)]
        graph.fetches, graph.targets = tuple(fetches), _distinct([*targets, *effects])
        graph.remove_dead_nodes()
        return graph

    def copy(
        self,
        source: Subgraph,
        arguments: Sequence[Ref],
        adapt: Callable[[Node], Node] | None = None,
    ) -> Replacement:
        """Add a subgraph with `arguments` for its feeds. `adapt` may rename each node first.

        Gives the subgraph's fetches, and as controls all else that it must run.
        """
        changes = _Changes(source, self.graph)
        for feed, argument in zip(source.feeds, arguments, strict=True):
            changes.move(feed, argument)
        untouched = changes.moved.keys().isdisjoint
        fed = {feed.node for feed in source.feeds}
        control_sources = awaited_nodes(source.graph, ())
        awaited = control_sources.union(source.targets)
        changes.waits.update(dict.fromkeys(fed, ()))
        for name, old in source.graph.nodes.items():
            if name in fed:
                continue
            node = old
            if old.controls or not untouched(old.inputs):
                node = changes.applied_to(old)
                if changes.sharper and not changes.sharper.isdisjoint(old.inputs):
                    node = self._reinferred(node)
            if adapt:
                node = adapt(node)
            replacement = self._place(node)
            if replacement is not None:
                changes.replace(old, replacement.outputs)
                if controls := self._passed_on(node, replacement):
                    changes.inherited[name] = controls
                if name in awaited:
                    # A call that is a target for the sake of its checks need not compute the rest.
                    for_checks = name not in control_sources and effect_of(old)
                    producers = [] if for_checks else [ref.node for ref in replacement.outputs]
                    changes.waits[name] = controls + self._doing_work(producers)
                continue
            if adapt or node.outputs is not old.outputs:
                changes.replace(old, node.refs)
            if name in awaited:
                changes.waits[name] = self._doing_work([node.name])
        return Replacement(*changes.ends(source.fetches, source.targets))

    def fresh_name(self, wanted: str) -> str:
        while wanted in self._new_names or wanted in self._source.graph.nodes:
            wanted += "'"
        self._new_names.add(wanted)
        return wanted

    def add(self, node: Node) -> Replacement:
        """Add a new node, to which the rules apply too."""
        replacement = self._place(node)
        if replacement is None:
            return Replacement(node.refs)
        return Replacement(replacement.outputs, self._passed_on(node, replacement))

    def add_constant(self, name: str, value: Array) -> Ref:
        """The value must be read-only."""
        dtype = dtype_of(value)
        attrs = AttrSlice.adopt({"value": value, "dtype": dtype}, name)
        outputs = (Output(dtype, TensorShape(value.shape), value),)
        return self.add(Node(name, "Const", attrs, (), (), outputs, find_op("Const"))).outputs[0]

    def _place(self, node: Node) -> Replacement | None:
        """Apply the first rule that takes the node, or else add the node to the graph."""
        op = node.definition
        rules = self._rules_by_op.get(op)
        if rules is None:
            assert op is not None
            rules = [rule for rule in self._rules if not op.effect and rule.takes(op)]
            self._rules_by_op[op] = rules
        for rule in () if node.unchecked else rules:
            try:
                replacement = rule.apply(self, node)
            except Exception as error:
                self.env.fall_back(rule.name, node.name, error)
            else:
                if replacement is not None:
                    return replacement
        self.graph.nodes[node.name] = node
        return None

    def _reinferred(self, node: Node) -> Node:
        try:
            return reinferred(self.graph, node)
        except OpError as error:
            # The node must fail. It does so when it runs, if it ever does.
            self.env.fall_back("shape inference", node.name, error)
            return node._replace(unchecked=True)

    def _passed_on(self, node: Node, replacement: Replacement) -> tuple[str, ...]:
        """What the readers of a replaced node must wait for."""
        if not replacement.controls and len(node.controls) <= _MAX_INHERITED:
            return node.controls
        controls = _distinct([*node.controls, *replacement.controls])
        if len(controls) <= _MAX_INHERITED:
            return controls
        name = self.fresh_name(f"{node.name}/controls")
        self.graph.nodes[name] = Node(name, "NoOp", AttrSlice(), (), controls, (), find_op("NoOp"))
        return (name,)

    def _doing_work(self, names: Iterable[str]) -> tuple[str, ...]:
        """Leaves out the nodes that nothing has to wait for."""
        nodes = map(self.graph.nodes.__getitem__, dict.fromkeys(names))
        return tuple([n.name for n in nodes if n.controls or n.op not in ("Const", "Placeholder")])


class _Changes:
    """How the names of one source subgraph map to the new graph. What is not listed is unchanged.

    Attributes:
        moved: The new tensor for each one whose readers must be looked at.
        sharper: Those of which more is known than before, so that their readers are inferred again.
        inherited: The controls that the readers of each replaced node take over.
        waits: What a control edge from each node now stands for.
    """

    def __init__(self, source: Subgraph, graph: WorkingGraph) -> None:
        self._old, self._new = source.graph.nodes, graph.nodes
        self.moved: dict[Ref, Ref] = {}
        self.sharper: set[Ref] = set()
        self.inherited: dict[str, tuple[str, ...]] = {}
        self.waits: dict[str, tuple[str, ...]] = {}

    def move(self, old: Ref, new: Ref) -> None:
        self.moved[old] = new
        before, after = self._old[old.node].outputs[old.port], self._new[new.node].outputs[new.port]
        if after is not before and (
            after.shape.dims != before.shape.dims
            or (after.known is not None and before.value is None)
        ):
            self.sharper.add(old)

    def replace(self, old: Node, outputs: Sequence[Ref]) -> None:
        for port, ref in enumerate(old.refs):
            self.move(ref, outputs[port])

    def applied_to(self, node: Node) -> Node:
        return node.rewired(*self.ends(node.inputs, node.controls))

    def ends(
        self, refs: Sequence[Ref], controls: Sequence[str]
    ) -> tuple[tuple[Ref, ...], tuple[str, ...]]:
        """The new inputs and controls of something that had these."""
        inputs = tuple(map(self.moved.get, refs, refs))
        if not controls and not self.inherited:
            return inputs, ()
        waits = [wait for name in controls for wait in self.waits[name]]
        waits += [wait for ref in refs for wait in self.inherited.get(ref.node, ())]
        return inputs, _distinct(waits)


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
