"""The graph that users build, load and inspect."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

from ...graphs.formats.common.from_networkx import read_networkx
from ...graphs.formats.common.to_networkx import Notes, write_networkx
from ...graphs.ir.dataflow import Dataflow
from ...graphs.ir.function import FunctionDef
from ...graphs.ir.node import Node, Ref
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief, counted
from ..drawing.output import FileName, Picture
from ..drawing.pictures import BOXES, graph_picture
from .builder import Builder, active_builder
from .mode import MODE, entered, executing_eagerly
from .tensor import Operation, Tensor

if TYPE_CHECKING:
    import networkx as nx


class Graph:
    """A dataflow graph. Nodes can be added to it, but never changed or removed."""

    def __init__(self) -> None:
        self.flow = Dataflow()
        self.notes = Notes({}, {}, {})
        # A loaded file's functions. Nodes hold the ones that they call; this keeps the rest too.
        self.library: list[FunctionDef] = []
        self.lock = threading.RLock()
        self._tensors: dict[Ref, Tensor] = {}
        self._suffixes: dict[str, int] = {}

    @classmethod
    def from_networkx(cls, graph: nx.DiGraph[Any]) -> Self:
        """Check and copy a DiGraph or MultiDiGraph.

        Nodes have `op` and `attrs`; edges have `src_output` and `dst_input`, or `control=True`.
        """
        made = cls()
        nodes, made.notes = read_networkx(graph)
        made.flow.extend(nodes)
        return made

    def to_networkx(self) -> nx.MultiDiGraph[str]:
        """A new networkx graph, with every attr and port written out."""
        return write_networkx(list(self.flow.nodes.values()), self.notes)

    @property
    def nodes(self) -> Mapping[str, Node]:
        """The nodes by name. Each has `name`, `op`, `attrs`, `inputs` and `controls`."""
        return MappingProxyType(self.flow.nodes)

    def tensor(self, name: str) -> Tensor:
        """The tensor named `"node:1"`. `"node"` means `"node:0"`."""
        return self.tensor_at(Ref.parse(name))

    @contextmanager
    def as_default(self) -> Iterator[Self]:
        """Within this block, on this thread or task, ops add nodes to this graph."""
        with entered(self._builder()):
            yield self

    @contextmanager
    def name_scope(self, name: str) -> Iterator[None]:
        """Build this graph, with `name/` before the names of new nodes."""
        if not isinstance(name, str) or not name.strip("/"):
            raise InvalidArgumentError(f"a scope's name is a non-empty string, not {brief(name)}")
        builder = self._builder()
        with entered(replace(builder, prefix=f"{builder.prefix}{name.rstrip('/')}/")):
            yield

    @contextmanager
    def control_dependencies(self, nodes: Iterable[Tensor | Operation | str]) -> Iterator[None]:
        """Build this graph, with new nodes running only after `nodes` have run."""
        if isinstance(nodes, (Tensor, Operation, str)):
            nodes = [nodes]
        builder = self._builder()
        names = [self.locate(node) for node in nodes]
        controls = [name if isinstance(name, str) else name.node for name in names]
        with entered(replace(builder, controls=(*builder.controls, *controls))):
            yield

    def __repr__(self) -> str:
        return f"<hr.Graph with {counted(len(self.flow.nodes), 'node')}>"

    def _repr_svg_(self) -> str | None:
        return draw(self)._repr_svg_()

    def _builder(self) -> Builder:
        mode = MODE.get()
        return mode if isinstance(mode, Builder) and mode.graph is self else Builder(self)

    def tensor_at(self, ref: Ref) -> Tensor:
        # One object for each tensor, because dicts of feeds tell tensors apart by identity.
        found = self._tensors.get(ref)
        if found is None:
            found = self._tensors.setdefault(ref, Tensor(self, ref, self.flow.output(ref)))
        return found

    def locate(self, item: object) -> Ref | str:
        """The tensor that a user means, or the name of a node that has no outputs."""
        if isinstance(item, (Tensor, Operation)):
            if item.graph is not self:
                raise InvalidArgumentError(f"{item.name!r} belongs to another graph")
            return item.ref if isinstance(item, Tensor) else item.name
        if not isinstance(item, str):
            raise InvalidArgumentError(f"expected a tensor or its name, got {brief(item)}")
        node = self.flow.nodes.get(item)
        if node is not None and node.definition is not None and not node.definition.outputs:
            return item
        ref = Ref.parse(item)
        self.flow.output(ref)
        return ref

    def capture(self, tensor: Tensor) -> Tensor:
        """This graph's stand-in for another graph's tensor. Only a function's graph has any."""
        raise InvalidArgumentError(f"tensor {tensor.name!r} belongs to another graph")

    def unique_name(self, wanted: str) -> str:
        name = wanted
        while name in self.flow.nodes:
            self._suffixes[wanted] = suffix = self._suffixes.get(wanted, 0) + 1
            name = f"{wanted}_{suffix}"
        return name


def as_graph(graph: Graph | nx.DiGraph[Any]) -> Graph:
    if isinstance(graph, Graph):
        return graph
    if not hasattr(graph, "is_directed"):
        raise InvalidArgumentError(f"expected an hr.Graph or a networkx graph, got {brief(graph)}")
    return Graph.from_networkx(graph)


def draw(
    graph: Graph | nx.DiGraph[Any],
    path: FileName | None = None,
    *,
    boxes: int = BOXES,
    scope: str | None = None,
) -> Picture:
    """Draw a graph as it is written. The result shows itself in Jupyter, and has `save(path)`.

    Args:
        path: A .svg, .png or .dot file to write. The first two need the `plot` extra.
        boxes: Name scopes are opened while the picture stays within this many boxes.
        scope: Draw only this name scope or function, and what it reads.
    """
    # Another thread may be adding nodes, so take them in one step.
    return graph_picture(as_graph(graph).flow.nodes.copy(), boxes, scope).saved_to(path)


@contextmanager
def name_scope(name: str) -> Iterator[None]:
    """Put `name/` before the names of new nodes. It does nothing to eager calls."""
    if executing_eagerly():
        yield
    else:
        with active_builder("name_scope").graph.name_scope(name):
            yield


@contextmanager
def control_dependencies(nodes: Iterable[Any]) -> Iterator[None]:
    """Make new nodes run only after `nodes` have run. Eager calls run in order anyway."""
    if executing_eagerly():
        yield
    else:
        with active_builder("control_dependencies").graph.control_dependencies(nodes):
            yield
