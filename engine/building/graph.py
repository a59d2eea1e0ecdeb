"""The graph that users build, load and inspect."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from ...graphs.formats.common.from_networkx import is_node_key, node_name
from ...graphs.formats.common.library import Contents
from ...graphs.formats.common.signatures import SignatureDef
from ...graphs.formats.common.to_networkx import Notes
from ...graphs.ir.dataflow import Dataflow
from ...graphs.ir.function import FunctionDef
from ...graphs.ir.node import Node, Ref
from ...graphs.ir.output_names import named_ports, no_such_output
from ...graphs.support.errors import InvalidArgumentError, NotFoundError, UnimplementedError
from ...graphs.support.extras import late
from ...graphs.support.locks import ForkSafeLock
from ...graphs.support.messages import brief, counted
from ...graphs.types.shapes import TensorShape
from ..drawing.output import FileName, Picture
from ..drawing.pictures import BOXES, graph_picture
from ..nest import Structure, flatten, map_items
from .assembly import Assembly
from .builder import Builder, active_builder
from .mode import MODE, entered, executing_eagerly
from .refusals import unsupported
from .tensor import Operation, Tensor
from .tensor_facts import TensorFacts
from .user_ops import declarations

if TYPE_CHECKING:
    import networkx as nx

# NumPy's rules are built on this folder. They and the formats are slow to import.
_find_rule = late("engine.numpy_rules.outputs", "find_rule")
_is_parsed_graphml = late("graphs.formats.graphml.reading", "is_parsed_graphml")
_read_parsed = late("graphs.formats.graphml.reading", "read_parsed")
_from_networkx = late("graphs.formats.node_link.networkx_data", "from_networkx")
_to_networkx = late("graphs.formats.node_link.networkx_data", "to_networkx")
# An unpickled graph makes these afresh.
_NOT_PICKLED = ("flow", "lock", "facts", "_tensors", "_suffixes", "_tuple_keys", "_ports")


class GraphSignature(NamedTuple):
    """The tensors that one of a model's signatures takes and gives, by name."""

    inputs: Mapping[str, Tensor]
    outputs: Mapping[str, Tensor]


class Graph:
    """A dataflow graph. Nodes can be added to it, but never changed or removed."""

    def __init__(self) -> None:
        self.flow = Dataflow()
        self.notes = Notes({}, {}, {})
        # A loaded file's functions. Nodes hold the ones that they call; this keeps the rest too.
        self.library: list[FunctionDef] = []
        self.signature_defs: Mapping[str, SignatureDef] = {}
        self.lock = ForkSafeLock()
        self.facts = TensorFacts()
        self._tensors: dict[Ref, Tensor] = {}
        self._suffixes: dict[str, int] = {}
        # The number of nodes that were looked at, and whether any had a tuple as its key.
        self._tuple_keys = 0, False
        self._ports: dict[str, dict[str, int]] = {}

    @classmethod
    def from_networkx(cls, graph: nx.DiGraph[Any]) -> Self:
        """Check and copy a DiGraph or MultiDiGraph.

        Nodes have `op`, which is an op's name or a function, and `attrs`. Edges have `src_output`
        and `dst_input`, or `control=True`.
        """
        read = _read_parsed if _is_parsed_graphml(graph) else _from_networkx
        return cls.from_contents(read(graph))

    @classmethod
    def from_contents(cls, contents: Contents) -> Self:
        made = cls()
        made.library, made.notes = contents.functions, contents.notes
        Assembly(made, contents.nodes).extend(contents.nodes)
        made.set_signatures(contents.signatures)
        return made

    def to_networkx(self) -> nx.MultiDiGraph[str]:
        """A new networkx graph, with every attr and port written out. `json` can write its data."""
        made: nx.MultiDiGraph[str] = _to_networkx(list(self.flow.nodes.values()), self.notes)
        return made

    @property
    def nodes(self) -> Mapping[str, Node]:
        """The nodes by name. Each has `name`, `op`, `attrs`, `inputs` and `controls`."""
        return MappingProxyType(self.flow.nodes)

    @property
    def signatures(self) -> Mapping[str, GraphSignature]:
        """A loaded model's signatures by key. Each has `inputs` and `outputs`: tensors by name."""
        return MappingProxyType(
            {
                key: GraphSignature(*({n: self.tensor_at(r) for n, r in s.items()} for s in sides))
                for key, sides in self.signature_defs.items()
            }
        )

    def set_signatures(self, signatures: Mapping[str, SignatureDef]) -> None:
        for key, signature in signatures.items():
            try:
                for ref in (*signature.inputs.values(), *signature.outputs.values()):
                    self.flow.output(ref)
            except NotFoundError as error:
                raise NotFoundError(f"signature {brief(key)}: {error.message}") from None
        self.signature_defs = signatures

    def tensor(self, name: Hashable) -> Tensor:
        """The tensor named `"node:1"` or `"node:idx"`. A node's name or key means its first."""
        return self.tensor_at(self._ref(node_name(name)))

    def _ref(self, name: str) -> Ref:
        nodes, ref = self.flow.nodes, Ref.parse(name)
        node = nodes.get(ref.node)
        if node is not None and (ref.port < len(node.outputs) or node.definition is None):
            return ref
        # The name of a node, or of a column, may have colons of its own.
        colons = [place for place, char in enumerate(name) if char == ":"]
        splits = [(name[:n], name[n + 1 :]) for n in reversed(colons) if name[:n] in nodes]
        for source, output in splits:
            if (ports := self.output_ports(source)) and output in ports:
                return Ref(source, ports[output])
        if node is None and splits:
            raise no_such_output(nodes[splits[0][0]], splits[0][1])
        self.flow.output(ref)
        return ref

    def output_ports(self, node: str) -> Mapping[str, int]:
        """The number of each named output of a node."""
        if node not in self._ports:
            self._ports[node] = named_ports(self.flow.nodes[node])
        return self._ports[node]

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
        one = isinstance(nodes, (Tensor, Operation, str)) or self.is_key(nodes)
        builder = self._builder()
        names = [self.locate(node) for node in ([nodes] if one else nodes)]
        controls = [name if isinstance(name, str) else name.node for name in names]
        with entered(replace(builder, controls=(*builder.controls, *controls))):
            yield

    def __repr__(self) -> str:
        return f"<hr.Graph with {counted(len(self.flow.nodes), 'node')}>"

    def __getstate__(self) -> dict[str, Any]:
        nodes = list(self.flow.nodes.values())
        state = {key: value for key, value in vars(self).items() if key not in _NOT_PICKLED}
        return state | {
            "signature_defs": dict(self.signature_defs),
            "ops": declarations(nodes, self.library),
            "nodes": [node.to_def() for node in nodes],
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        Graph.__init__(self)
        for declaration in state.pop("ops"):
            declaration.declare()
        self.flow.extend(state.pop("nodes"))
        vars(self).update(state)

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
        """Resolve a fetch or a feed key to a `Ref`, or to the name of a node with no outputs."""
        if isinstance(item, (Tensor, Operation)):
            if item.graph is not self:
                raise InvalidArgumentError(f"{item.name!r} belongs to another graph")
            return item.ref if isinstance(item, Tensor) else item.name
        if not isinstance(item, str):
            if not self.is_key(item):
                raise InvalidArgumentError(f"expected a tensor or its name, got {brief(item)}")
            item = node_name(item)
        node = self.flow.nodes.get(item)
        if node is not None and node.definition is not None and not node.outputs:
            return item
        return self._ref(item)

    def is_key(self, item: object) -> bool:
        """Whether a node has this name, or had this key in networkx."""
        return is_node_key(item) and node_name(item) in self.flow.nodes

    def flatten(self, items: Any) -> tuple[list[Any], Structure]:
        """Take nested fetches or feed keys apart. A tuple that is a node's key stays whole."""
        nodes = self.flow.nodes
        if self._tuple_keys[0] != len(nodes):
            names = list(nodes)
            self._tuple_keys = len(names), any(name[0] == "(" for name in names)
        return flatten(self._with_names(items) if self._tuple_keys[1] else items)

    def _with_names(self, items: Any) -> Any:
        if isinstance(items, tuple) and self.is_key(items):
            return node_name(items)
        return map_items(self._with_names, items)

    def unique_name(self, wanted: str) -> str:
        """`wanted`, with a suffix such as `_1` if a node has that name already."""
        name = wanted
        while name in self.flow.nodes:
            self._suffixes[wanted] = suffix = self._suffixes.get(wanted, 0) + 1
            name = f"{wanted}_{suffix}"
        return name

    def rule_for(self, function: object) -> Callable[..., Tensor]:
        """The rule for an operator, a NumPy function, or a ufunc's method as `(ufunc, name)`."""
        try:
            rule: Callable[..., Tensor] = _find_rule(function)
        except KeyError:
            raise UnimplementedError(unsupported(_numpy_name(function))) from None
        return rule

    def is_weak(self, tensor: Tensor) -> bool:
        """Whether a tensor of this graph stands for a Python number, and promotes like one."""
        return tensor.ref in self.facts.weak

    def check_readable(self, tensor: Tensor) -> None:
        """Refuse to read a tensor of this graph that has no value, or no longer the right one."""
        if self.facts.frames and (frame := self.facts.frames.get(tensor)) and frame.problem:
            raise InvalidArgumentError(f'{frame.problem}; take its columns, as in frame["a"]')
        if tensor.ref in self.facts.overwritten:
            raise UnimplementedError(
                f"tensor {tensor.name!r} is used after an in-place operator or an assignment "
                "changed memory that it may share: take the view again after the change, or "
                ".copy() one of the two before it"
            )

    def rebind(self, tensor: Tensor, new: Tensor) -> None:
        """Point a handle at the output of `new`, a handle that no one else holds.

        Only a trace may do this. A session knows the tensors of a plain graph by their identity.
        """
        if self._tensors.get(tensor.ref) is tensor:
            del self._tensors[tensor.ref]
        self._tensors[new.ref] = tensor
        Tensor.__init__(tensor, self, new.ref, new.output)

    # `TraceGraph` overrides the methods from here on.

    def is_tracing(self) -> bool:
        """Whether a Python function is being traced into this graph now."""
        return False

    def shape_of(self, tensor: Tensor) -> TensorShape:
        """What `tensor.shape` gives. In a plain graph, an unknown size is None."""
        return tensor.output.shape

    def shape_from_vector(self, sizes: Tensor, static: TensorShape) -> TensorShape:
        """As `shape_of`, for the shape held in `sizes`, of which `static` is statically known."""
        return static

    def prefer_exact_shapes(self) -> None:
        """Call this where a size that is a tensor may not act as its number would.

        A trace that left sizes unknown only to reduce retracing then starts again with exact ones.
        """

    def capture(self, tensor: Tensor) -> Tensor:
        """A placeholder of this graph for another graph's tensor. Only a trace can have one."""
        raise InvalidArgumentError(f"tensor {tensor.name!r} belongs to another graph")

    def check_in_scope(self, tensor: Tensor) -> None:
        """Refuse a tensor that has outlived its trace. Those of a plain graph never expire."""

    def implicit_builder(self, tensor: Tensor) -> Builder:
        """The builder for an operator that is applied to `tensor` outside any `as_default()`."""
        return Builder(self)


def _numpy_name(function: Any) -> str:
    if isinstance(function, tuple):
        return f"{function[0].__name__}.{function[1]}"
    prefix = "" if isinstance(function, np.ufunc) else f"{function.__module__}."
    return f"{prefix}{function.__name__}"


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
        graph: An `hr.Graph` or a networkx graph.
        path: A .svg, .png or .dot file to write. The first two need the `plot` extra.
        boxes: Name scopes are opened while the picture stays within this many boxes.
        scope: Draw only this name scope or function, and what it reads.

    Example:
        >>> picture = hr.draw(hr.load("examples/parcel_model"), "model.dot")
        >>> picture.save("model.svg")
    """
    # Another thread may be adding nodes, so copy the table in one step.
    return graph_picture(as_graph(graph).flow.nodes.copy(), boxes, scope).saved_to(path)


@contextmanager
def name_scope(name: str) -> Iterator[None]:
    """Put `name/` before the names of new nodes. It does nothing to eager calls.

    Args:
        name: The scope. Scopes nest, and a picture has a frame for each.

    Example:
        >>> with hr.Graph().as_default(), hr.name_scope("layer"):
        ...     hr.constant(1, name="bias").name
        'layer/bias:0'
    """
    if executing_eagerly():
        yield
    else:
        with active_builder("name_scope").graph.name_scope(name):
            yield


@contextmanager
def control_dependencies(nodes: Iterable[Any]) -> Iterator[None]:
    """Make new nodes run only after `nodes` have run. Eager calls run in order anyway.

    Args:
        nodes: Tensors, operations or the names of nodes.

    Example:
        >>> with hr.Graph().as_default() as graph:
        ...     x = hr.placeholder(hr.int64, [])
        ...     with hr.control_dependencies([hr.ops.Assert(x > 0, [x], name="positive")]):
        ...         y = hr.identity(x, name="y")
        >>> graph.nodes["y"].controls
        ('positive',)
    """
    if executing_eagerly():
        yield
    else:
        with active_builder("control_dependencies").graph.control_dependencies(nodes):
            yield
