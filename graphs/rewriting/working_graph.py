"""The optimiser's own copy of a graph, which the passes change in place."""

from __future__ import annotations

from collections.abc import Iterable

from ..ir.dataflow import Dataflow, Subgraph
from ..ir.node import Ref

# Stands for the caller in a use list. No node has an empty name.
_FETCHED = ""


class WorkingGraph(Dataflow):
    """Nodes in topological order, with the ends of a `Subgraph` and a use list for each tensor.

    A pass that changes it ends with `remove_dead_nodes`, which also renews the use lists.
    """

    def __init__(self, feeds: tuple[Ref, ...]) -> None:
        super().__init__()
        self.feeds = feeds
        self.fetches: tuple[Ref, ...] = ()
        self.targets: tuple[str, ...] = ()
        self._uses: dict[Ref, list[str]] | None = None

    @property
    def uses(self) -> dict[Ref, list[str]]:
        """The readers of each tensor that has any, once for each read."""
        if self._uses is None:
            uses = self._uses = {ref: [_FETCHED] for ref in self.fetches}
            for name, node in self.nodes.items():
                for ref in node.inputs:
                    if ref in uses:
                        uses[ref].append(name)
                    else:
                        uses[ref] = [name]
        return self._uses

    def subgraph(self) -> Subgraph:
        graph = Dataflow()
        graph.nodes = self.nodes
        return Subgraph(graph, self.feeds, self.fetches, self.targets)

    def remove_dead_nodes(self) -> None:
        live = {*(ref.node for ref in self.feeds + self.fetches), *self.targets}
        dead = []
        for name, node in reversed(self.nodes.items()):
            if name not in live:
                dead.append(name)
                continue
            for ref in node.inputs:
                live.add(ref.node)
            if node.controls:
                live.update(node.controls)
        for name in dead:
            del self.nodes[name]
        self._uses = None


def awaited_nodes(graph: Dataflow, targets: Iterable[str]) -> set[str]:
    """The targets, and the sources of control edges."""
    return {*targets, *[name for node in graph.nodes.values() for name in node.controls]}
