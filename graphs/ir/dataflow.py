"""A table of nodes that only grows, so that a plan made from it never goes stale."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..ops.attrs import AttrSlice
from ..ops.inference import infer
from ..ops.kernel_api import UNKNOWN_OUTPUT, Output
from ..ops.registry import find_op, is_op
from ..ops.signature import first_index
from ..support.errors import (
    AlreadyExistsError,
    InvalidArgumentError,
    NotFoundError,
    OpError,
    UnimplementedError,
)
from ..support.messages import brief, counted, suggestion
from ..support.traversal import post_order
from ..types.dtypes import unknown
from .node import FRAME_OPS, NamedRef, Node, NodeDef, Ref, check_name

# The attr that lists the nodes that went into a loop's or branch's functions as a file was read.
ENCLOSED = "_headrace_enclosed"
IN_BLOCKED_FRAME = "it is part of a loop or branch that cannot run"
UNTYPED = "no attr gives its dtype, and its input comes from a node that cannot run"


class Dataflow:
    """Nodes by name, in the order added. Each comes after its sources, unless it cannot run."""

    def __init__(self) -> None:
        self.nodes: dict[str, Node] = {}

    def node(self, name: str) -> Node:
        found = self.nodes.get(name)
        if found is None:
            for node in list(self.nodes.values()):
                if type(enclosed := node.attrs.find(ENCLOSED)) is tuple and name in enclosed:
                    raise InvalidArgumentError(
                        "is inside a loop or a branch, so it cannot be fetched or fed: "
                        "use the loop's Exit, or the branch's Merge",
                        node=name,
                    )
            near = suggestion(name, list(self.nodes))
            raise NotFoundError(f"the graph has no node {brief(name)}{near}")
        return found

    def output(self, ref: Ref) -> Output:
        node = self.nodes.get(ref.node) or self.node(ref.node)
        if 0 <= ref.port < len(node.outputs):
            return node.outputs[ref.port]
        if node.definition is None:
            return UNKNOWN_OUTPUT
        has = counted(len(node.outputs), "output")
        raise NotFoundError(f"there is no tensor {str(ref)!r}: {node.op} has {has}")

    def inputs_of(self, node: Node) -> list[Output]:
        """What is known of the inputs of a node whose sources can all run."""
        nodes = self.nodes
        return [nodes[name].outputs[port] for name, port in node.inputs]

    def resolve(self, ref: Ref | NamedRef) -> Ref:
        if isinstance(ref, Ref):
            return ref
        node = self.node(ref.node)
        if node.definition is None:
            return Ref(ref.node, ref.port)
        return Ref(
            ref.node, first_index(node.definition.outputs, node.attrs, ref.output) + ref.port
        )

    def add(self, new: NodeDef) -> Node:
        """Check a node whose sources are here already, infer its outputs, and add it."""
        check_name(new.name)
        if new.name in self.nodes:
            raise AlreadyExistsError("two nodes have this name", node=new.name)
        try:
            node = self._checked(new)
        except OpError as error:
            raise error.at(new.name, new.op if isinstance(new.op, str) else None) from None
        self.nodes[new.name] = node
        return node

    def extend(self, nodes: Iterable[NodeDef]) -> None:
        """Add nodes that may be in any order."""
        pending: dict[str, NodeDef] = {}
        for new in nodes:
            if new.name in pending or new.name in self.nodes:
                raise AlreadyExistsError("two nodes have this name", node=new.name)
            pending[new.name] = new

        def missing_sources(name: str) -> list[str]:
            new, missing = pending[name], []
            for source in [*[ref.node for ref in new.inputs], *new.controls]:
                if source in self.nodes:
                    continue
                if source not in pending:
                    message = f"its input {brief(source)} is not in the graph"
                    raise NotFoundError(message + suggestion(source, pending), node=name, op=new.op)
                # In TensorFlow's old control flow a loop is a cycle, which closes at this op.
                if not (_is_foreign(new) and str(pending[source].op).endswith("NextIteration")):
                    missing.append(source)
            return missing

        for name, new in pending.items():
            if name not in self.nodes:
                if missing_sources(name):
                    for source in post_order([name], missing_sources)[:-1]:
                        self.add(pending[source])
                self.add(new)

    def _checked(self, new: NodeDef) -> Node:
        if _is_foreign(new):
            lacking = IN_BLOCKED_FRAME if new.op in FRAME_OPS else "headrace does not have this op"
            return self._unsupported(new, new.problem or lacking)
        op = find_op(new.op)
        refs = tuple(map(self.resolve, new.inputs))
        inputs = list(map(self.output, refs))
        controls = new.controls and tuple([self.node(n).name for n in dict.fromkeys(new.controls)])
        try:
            attrs = op.resolve(new.attrs, [tensor.dtype for tensor in inputs], new.name)
            outputs = infer(op, attrs, inputs)
            return Node(new.name, op.name, attrs, refs, controls, outputs, op, line=new.line)
        except UnimplementedError as error:
            if not new.lenient:
                raise
            untyped = not all(name in new.attrs for name in op.inferred_attrs) and any(
                tensor.dtype is unknown for tensor in inputs
            )
            return self._unsupported(new, UNTYPED if untyped else error.message)

    def _unsupported(self, new: NodeDef, problem: str) -> Node:
        if not isinstance(new.op, str) or not new.op:
            raise InvalidArgumentError(f"{brief(new.op)} is not the name of an op")
        refs = tuple(
            self.resolve(ref) if ref.node in self.nodes else Ref(ref.node, ref.port)
            for ref in new.inputs
        )
        attrs = AttrSlice(new.attrs, new.name)
        return Node(new.name, new.op, attrs, refs, tuple(new.controls), (), None, problem)


def _is_foreign(new: NodeDef) -> bool:
    return new.lenient and not is_op(new.op)


class Subgraph(NamedTuple):
    """A whole computation: what is fed, what is fetched, and which other nodes must run.

    Each feed is a Placeholder. A function's body is a subgraph, and so is a plan's source.
    """

    graph: Dataflow
    feeds: tuple[Ref, ...]
    fetches: tuple[Ref, ...]
    targets: tuple[str, ...] = ()
