"""Lets an update write into its input, in place of a copy, when no one can see the difference.

The input must be fresh. Its other readers, and those of its views, are early or late by the graph's
order. The update waits for the early ones, so they are done under threads too, and since each new
edge points forward there can be no cycle. A late reader of a view is given a copy of that view. A
late reader of the input itself, such as a fetch, leaves the update to copy.

    a = t[0]        A view. It is read late, so it is copied here.
    b = t[1] * 2    An early reader.
    t[0] = b        Waits for both.
    t[1] = a
"""

from __future__ import annotations

from ..ir.function import effect_of, is_builtin
from ..ir.node import Node, Ref, unused_name
from ..ops.attrs import AttrSlice
from ..ops.registry import find_op
from ..ops.traits import STATE, granted
from ..rewriting.working_graph import WorkingGraph
from ..types.dtypes import DATA


def grant_overwrites(graph: WorkingGraph) -> None:
    """This must follow every pass that could give a buffer a new reader."""
    updates = [name for name, n in graph.nodes.items() if n.definition and n.definition.updates]
    if updates:
        granter = _Granter(graph)
        for name in updates:
            granter.consider(name)
        granter.finish()


class _Granter:
    """Keeps the use lists and the order up to date as it adds copies."""

    def __init__(self, graph: WorkingGraph) -> None:
        self._graph, self._nodes, self._uses = graph, graph.nodes, graph.uses
        self._taken = set(graph.nodes)
        self._places: dict[str, float] = {name: place for place, name in enumerate(graph.nodes)}

    def consider(self, name: str) -> None:
        update = self._nodes[name]
        buffer = update.inputs[0]
        source = self._nodes[buffer.node].definition
        if source is None or not source.fresh or buffer in update.inputs[1:]:
            return
        readers = self._readers(buffer, name)
        if readers is None:
            return
        early, late = readers
        if buffer in late or not self._worth_copying(list(late), buffer):
            return
        early += [self._copy(view, names) for view, names in late.items()]
        update = self._nodes[name]
        controls = tuple(dict.fromkeys([*update.controls, *early]))
        self._nodes[name] = update._replace(attrs=granted(update.attrs), controls=controls)

    def _readers(self, buffer: Ref, update: str) -> tuple[list[str], dict[Ref, list[str]]] | None:
        """The early readers, and the late ones by what they read. None if one may keep it."""
        early: dict[str, None] = {}
        late: dict[Ref, list[str]] = {}
        views, place = [buffer], self._places[update]
        for view in views:
            for name in self._uses.get(view, ()):
                # A fetch has no node.
                reader = self._nodes.get(name)
                if name in early or (name, view) == (update, buffer) or _reads_only_shape(reader):
                    continue
                if reader is None or self._places[name] >= place:
                    late.setdefault(view, []).append(name)
                    continue
                op = reader.definition
                if op is None or op.calls_python or effect_of(reader) & STATE:
                    return None
                if not is_builtin(reader):
                    return None
                early[name] = None
                if not op.fresh:
                    views += reader.refs
        return list(early), late

    def _worth_copying(self, views: list[Ref], buffer: Ref) -> bool:
        """Whether the views can be copied, and are not known to be larger than the buffer."""
        outputs = list(map(self._graph.output, views))
        whole = self._graph.output(buffer).shape.num_elements()
        parts = sum(output.shape.num_elements() or 0 for output in outputs)
        return all(output.dtype in DATA for output in outputs) and (whole is None or parts < whole)

    def _copy(self, view: Ref, readers: list[str]) -> str:
        """Add a copy of a view just after its node, and give that to the readers."""
        graph, nodes, op = self._graph, self._nodes, find_op("Snapshot")
        name, output = unused_name(f"{view.node}/copy", self._taken), graph.output(view)
        attrs = AttrSlice.adopt({"T": output.dtype}, name)
        nodes[name] = Node(name, op.name, attrs, (view,), (), (output,), op)
        self._places[name] = self._places[view.node] + 0.5

        def moved(refs: tuple[Ref, ...]) -> tuple[Ref, ...]:
            return tuple([Ref(name) if ref == view else ref for ref in refs])

        for reader in (distinct := dict.fromkeys(readers)):
            if (node := nodes.get(reader)) is None:
                graph.fetches = moved(graph.fetches)
            else:
                nodes[reader] = node.rewired(moved(node.inputs), node.controls)
        self._uses[view] = [*(other for other in self._uses[view] if other not in distinct), name]
        self._uses[Ref(name)] = readers
        return name

    def finish(self) -> None:
        order = sorted(self._nodes, key=self._places.__getitem__)
        self._graph.nodes = {name: self._nodes[name] for name in order}
        self._graph.remove_dead_nodes()


def _reads_only_shape(node: Node | None) -> bool:
    op = node and node.definition
    return bool(op and op.reads_shape_only)
