"""Follows variables' and tables' handles through calls, branches and loops, to where they are used.

It works on unchecked nodes, so that a function is inferred only once, after it has been frozen.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from ...ir.function import FunctionDef
from ...ir.node import NamedRef, NodeDef, Ref
from ...ops.attrs import FunctionRef, called_functions
from ...ops.handles import handle_of
from ...ops.registry import OpDef, find_op, is_op
from ...ops.traits import always
from ...support.errors import InvalidArgumentError
from ...support.messages import brief
from ...types.conversion import Handle
from ...types.dtypes import resource

# For each argument of a function: the handle that it is given, if that is known.
Bindings: TypeAlias = tuple[Handle | None, ...]


class Body:
    """The nodes of a graph, or of a function that is called with particular handles."""

    def __init__(
        self,
        nodes: Iterable[NodeDef],
        function: FunctionDef | None = None,
        bindings: Bindings = (),
        bodies: dict[tuple[FunctionDef, Bindings], Body] | None = None,
    ) -> None:
        self.nodes = {node.name: node for node in nodes}
        self.function = function
        arguments = function.inputs if function else ()
        self._handles: dict[Ref | NamedRef, Handle | None] = {
            Ref(arg.name): handle for arg, handle in zip(arguments, bindings, strict=True)
        }
        self._bodies = {} if bodies is None else bodies
        self._callees: dict[str, list[Body]] = {}

    def handle(self, ref: Ref | NamedRef) -> Handle | None:
        """The resource that a tensor is sure to name."""
        path = []
        while ref not in self._handles:
            # A cycle ends here, as unknown.
            self._handles[ref] = None
            path.append(ref)
            source = self._source(ref)
            if isinstance(source, tuple):
                ref = source
            else:
                self._handles[ref] = source
        self._handles.update(dict.fromkeys(path, self._handles[ref]))
        return self._handles[ref]

    def _source(self, ref: Ref | NamedRef) -> Handle | Ref | NamedRef | None:
        """The handle that a tensor's node makes, or the input that it passes on."""
        node = self.nodes.get(ref.node)
        if node is None or (op := definition(node)) is None:
            return None
        if op.names_resource:
            return handle_of(node.name, node.attrs)
        passes_on = op.identity is always or op.control_flow == "loop"
        if passes_on and ref.port < len(node.inputs):
            return node.inputs[ref.port]
        returned = {callee.returned(ref.port) for callee in self.callees(node)}
        return returned.pop() if len(returned) == 1 else None

    def returned(self, port: int) -> Handle | None:
        returns = self.function.returns if self.function else ()
        return self.handle(returns[port]) if port < len(returns) else None

    def used_handle(self, node: NodeDef, op: OpDef) -> Handle | None:
        """The resource of a node whose op reads or writes one."""
        position = [arg.name for arg in op.inputs].index(op.resource or "")
        return self.handle(node.inputs[position]) if position < len(node.inputs) else None

    def callees(self, node: NodeDef) -> list[Body]:
        """A body for each function that the node names, in the order of its attrs."""
        if node.name not in self._callees:
            self._callees[node.name] = []
            self._callees[node.name] = [self._callee(node, f) for f in called_functions(node.attrs)]
        return self._callees[node.name]

    def _callee(self, node: NodeDef, call: FunctionRef) -> Body:
        function = call.definition
        bindings: Bindings = (None,) * len(function.inputs)
        if is_plain_call(node, function):
            pairs = zip(
                function.inputs, node.inputs[len(node.inputs) - len(bindings) :], strict=True
            )
            bindings = tuple([self.handle(r) if a.dtype is resource else None for a, r in pairs])
        body = self._bodies.get((function, bindings))
        if body is None:
            body = Body(function.nodes, function, bindings, self._bodies)
            self._bodies[function, bindings] = body
        if call is node.attrs.get("body"):
            for port, handle in enumerate(bindings):
                if handle and body.returned(port) not in (handle, None):
                    message = f"the loop's body replaces the resource {brief(handle.name)}"
                    raise InvalidArgumentError(message, node=node.name, op=node.op)
        return body

    def walk(self, names: Iterable[str]) -> Iterator[tuple[Body, NodeDef]]:
        """Some of the nodes, and all those of the bodies that they lead to."""
        pending = [(self, self.nodes[name]) for name in names]
        seen: set[Body] = set()
        for body, node in pending:
            yield body, node
            for callee in body.callees(node):
                if callee not in seen:
                    seen.add(callee)
                    pending += [(callee, inner) for inner in callee.nodes.values()]


def definition(node: NodeDef) -> OpDef | None:
    return find_op(node.op) if is_op(node.op) else None


def is_plain_call(node: NodeDef, function: FunctionDef) -> bool:
    """Whether the function's arguments are the node's inputs, after a branch's selector."""
    op = definition(node)
    if op is None or op.control_flow is None or function.attrs:
        return False
    return len(node.inputs) == len(function.inputs) + (op.control_flow == "branch")


def ancestors(
    nodes: Mapping[str, NodeDef], roots: Iterable[str], fed: Iterable[Ref] = ()
) -> list[str]:
    """The roots and all that they need, in the order of `nodes`. `fed` tensors need nothing."""
    pending, found, stops = list(roots), set(), set(fed)
    while pending:
        name = pending.pop()
        if name not in found and name in nodes:
            found.add(name)
            pending += [ref.node for ref in nodes[name].inputs if ref not in stops]
            pending += nodes[name].controls
    return [name for name in nodes if name in found]
