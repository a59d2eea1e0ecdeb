"""Copies a subgraph node by node, letting rules replace each node on the way.

One sweep is enough for rules that feed each other, since a rule sees a node only after all of its
sources have been rewritten.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from ..ir.dataflow import Dataflow, Subgraph
from ..ir.function import effect_of
from ..ir.node import Node, Ref
from ..ir.prune import reinferred
from ..ops.attrs import AttrSlice
from ..ops.kernel_api import KernelEnv, Output
from ..ops.registry import find_op
from ..types.conversion import dtype_of
from ..types.dtypes import Array
from ..types.shapes import TensorShape

# Gives the tensors that stand for a node's outputs, or None to leave the node to the next rule.
Rule: TypeAlias = Callable[["Rewriter", Node], Sequence[Ref] | None]


class Rewriter:
    """The new graph as it grows."""

    def __init__(self, source: Subgraph, env: KernelEnv, rules: Sequence[Rule]) -> None:
        self.graph = Dataflow()
        self.env = env
        # For rules that remember what they have seen.
        self.memo: dict[Any, Node] = {}
        self._rules = rules
        self._taken = set(source.graph.nodes)

    def copy(
        self, source: Subgraph, arguments: Sequence[Ref], adapt: Callable[[Node], Node]
    ) -> Subgraph:
        """Add a subgraph with `arguments` for its feeds. `adapt` may rename each node first."""
        refs = dict(zip(source.feeds, arguments, strict=True))
        # What a control edge from each old node now waits for.
        waits: dict[str, tuple[str, ...]] = {feed.node: () for feed in source.feeds}
        for name, old in source.graph.nodes.items():
            if name in waits:
                continue
            inputs = tuple([refs[ref] for ref in old.inputs])
            node = adapt(old)._replace(inputs=inputs, controls=_gathered(old.controls, waits))
            if any(
                _says_more(self.graph.output(new), source.graph.output(ref))
                for new, ref in zip(inputs, old.inputs, strict=True)
            ):
                node = reinferred(self.graph, node)
            outputs = self._place(node)
            refs.update(zip(old.refs, outputs, strict=True))
            kept = [node.name] if node.name in self.graph.nodes else [ref.node for ref in outputs]
            waits[name] = tuple([wait for wait in dict.fromkeys(kept) if self._does_work(wait)])
        fetches = tuple([refs[ref] for ref in source.fetches])
        return Subgraph(self.graph, tuple(arguments), fetches, _gathered(source.targets, waits))

    def fresh_name(self, wanted: str) -> str:
        while wanted in self._taken:
            wanted += "'"
        self._taken.add(wanted)
        return wanted

    def add_constant(self, node: Node, port: int, value: Array) -> Ref:
        """A Const in place of one of a node's outputs. The value must be read-only."""
        name = node.name if len(node.outputs) == 1 else self.fresh_name(f"{node.name}/{port}")
        dtype = dtype_of(value)
        attrs = AttrSlice.adopt({"value": value, "dtype": dtype}, name)
        outputs = (Output(dtype, TensorShape(value.shape), value),)
        return self._place(Node(name, "Const", attrs, (), (), outputs, find_op("Const")))[0]

    def _place(self, node: Node) -> Sequence[Ref]:
        # A node that waits for others, or has an effect, must stay where it is.
        if not node.controls and not effect_of(node):
            for rule in self._rules:
                outputs = rule(self, node)
                if outputs is not None:
                    return outputs
        self.graph.nodes[node.name] = node
        return node.refs

    def _does_work(self, name: str) -> bool:
        node = self.graph.nodes[name]
        return bool(node.controls) or node.op not in ("Const", "Placeholder", "NoOp")


def rewrite(source: Subgraph, env: KernelEnv, rules: Sequence[Rule]) -> Subgraph:
    rewriter = Rewriter(source, env, rules)
    nodes = source.graph.nodes
    rewriter.graph.nodes.update({feed.node: nodes[feed.node] for feed in source.feeds})
    # An effect must happen even if its result turns out not to be needed.
    effects = [name for name, node in nodes.items() if effect_of(node)]
    source = source._replace(targets=(*source.targets, *effects))
    return rewriter.copy(source, source.feeds, lambda node: node).without_dead_nodes()


def _gathered(names: Iterable[str], waits: dict[str, tuple[str, ...]]) -> tuple[str, ...]:
    return tuple({wait: None for name in names for wait in waits[name]}) if names else ()


def _says_more(new: Output, old: Output) -> bool:
    return new is not old and (
        new.shape.dims != old.shape.dims or (new.known is not None and old.value is None)
    )
