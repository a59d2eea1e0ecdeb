"""Turns the variables and tables that no signature writes into constants, once they are loaded.

A variable becomes a Const in the graph, and each function that reads it gets a further argument, so
that its value is stored once however many functions there are. A table goes into the attrs of the
nodes that look keys up. Any other resource starts each session from the state that was loaded.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...ir.function import effect_of
from ...ir.node import NamedRef, NodeDef, Ref, unused_name
from ...ops.attrs import FunctionRef
from ...ops.handles import INITIAL_KEYS, INITIAL_VALUES, handle_of
from ...ops.signature import Arg
from ...support.traversal import post_order
from ...types.conversion import Handle, dtype_of
from ...types.dtypes import Array
from ...types.shapes import UNKNOWN
from ..common.signatures import SignatureDef
from .resource_flow import Body, ancestors, definition, is_plain_call

# A variable's `(value,)`, or a table's `(keys, values)`.
State = tuple[Array, ...]


class _Use(NamedTuple):
    """A node that reads a frozen resource. `value` gives the tensor of a variable's value."""

    node: NodeDef
    state: State
    value: Callable[[], Ref]
    constant: Callable[[Any], Ref]

    def becomes(self, op: str, *inputs: Ref | NamedRef, **attrs: Any) -> NodeDef:
        return self.node._replace(op=op, attrs=attrs, inputs=inputs)

    def copied(self, *names: str) -> dict[str, Any]:
        return {name: self.node.attrs[name] for name in names if name in self.node.attrs}


def _gather(use: _Use) -> NodeDef:
    axis = use.constant(np.int64(use.node.attrs.get("batch_dims", 0)))
    return use.becomes(
        "GatherV2", use.value(), *use.node.inputs[1:], axis, **use.copied("batch_dims")
    )


def _find(use: _Use) -> NodeDef:
    keys, values = use.state
    return use.becomes(
        "StaticTableLookup", *use.node.inputs[1:], table_keys=keys, table_values=values
    )


# For each op that only reads: how many arrays its resource has, and its pure equivalent.
_READS: dict[str, tuple[int, Callable[[_Use], NodeDef]]] = {
    "ReadVariableOp": (
        1,
        lambda use: use.becomes("Identity", use.value(), T=use.node.attrs.get("dtype")),
    ),
    "ResourceGather": (1, _gather),
    "ResourceGatherNd": (1, lambda use: use.becomes("GatherNd", use.value(), *use.node.inputs[1:])),
    "VariableShape": (1, lambda use: use.becomes("Shape", use.value(), **use.copied("out_type"))),
    "VarIsInitializedOp": (1, lambda use: use.becomes("Const", value=np.array(True))),
    "LookupTableFindV2": (2, _find),
    "LookupTableSizeV2": (2, lambda use: use.becomes("Const", value=np.int64(len(use.state[0])))),
}


def resource_uses(
    graph: Body, signatures: Mapping[str, SignatureDef]
) -> list[tuple[Handle | None, NodeDef]]:
    """The nodes that use a resource in the signatures that can run, such as all but training."""
    uses = []
    for signature in signatures.values():
        roots = [ref.node for ref in signature.outputs.values()]
        found = list(graph.walk(ancestors(graph.nodes, roots, signature.inputs.values())))
        ops = [definition(node) for _, node in found]
        if all(ops):
            for (body, node), op in zip(found, ops, strict=True):
                if op and op.resource:
                    uses.append((body.used_handle(node, op), node))
    return uses


def freeze_resources(
    graph: Body,
    uses: Sequence[tuple[Handle | None, NodeDef]],
    state_of: Callable[[Handle], State | None],
) -> list[NodeDef]:
    """The graph's nodes, which then need no checkpoint, asset or init op."""
    # If some use cannot be traced to its resource, any resource may be meant.
    traced = all(handle for handle, _ in uses)
    mutable = {handle for handle, node in uses if not _only_reads(node)}
    freezer = _Freezer(state_of, lambda handle: traced and handle not in mutable)
    scope = _Scope(freezer, graph)
    nodes = scope.nodes()
    constants = [
        NodeDef(ref.node, "Const", {"value": freezer.value(handle)})
        for handle, ref in scope.variables.items()
    ]
    return constants + nodes


def _only_reads(node: NodeDef) -> bool:
    batch_dims = node.attrs.get("batch_dims", 0)
    return node.op in _READS and isinstance(batch_dims, int) and batch_dims >= 0


class _Freezer:
    """What the scopes of one graph share: each resource's state, and each body's rewrite."""

    def __init__(
        self, state_of: Callable[[Handle], State | None], is_frozen: Callable[[Handle], bool]
    ) -> None:
        self.state_of, self.is_frozen = state_of, is_frozen
        self._scopes: dict[Body, _Scope] = {}

    def value(self, handle: Handle) -> Array:
        return (self.state_of(handle) or ())[0]

    def scope(self, body: Body) -> _Scope:
        if body not in self._scopes:
            self._scopes[body] = _Scope(self, body)
        return self._scopes[body]


class _Scope:
    """The rewrite of one body. `variables` has a tensor for each frozen variable that it reads."""

    def __init__(self, freezer: _Freezer, body: Body) -> None:
        self._freezer, self._body = freezer, body
        arguments = body.function.inputs if body.function else ()
        self._taken = {*body.nodes, *(arg.name for arg in arguments)}
        self.variables: dict[Handle, Ref] = {}
        self._nodes: dict[str, NodeDef] = {}
        # The nodes that had an effect only because they read what is now frozen.
        self._pure: set[str] = set()
        self._replaced: set[str] = set()
        self._functions: dict[tuple[tuple[Handle, ...], bool], FunctionRef] = {}
        for node in body.nodes.values():
            self._nodes[node.name] = self._rewritten(node)

    def nodes(self) -> list[NodeDef]:
        """The new nodes, without the control edges that ordered reads against other effects."""
        nodes = self._nodes
        for name in post_order(sorted(self._pure), lambda n: self._pure & {*nodes[n].controls}):
            if not self._pure.issuperset(nodes[name].controls):
                self._pure.remove(name)
        return [
            node._replace(inputs=self._refs(node.inputs), controls=self._controls(node.controls))
            for node in nodes.values()
        ]

    def function(self, variables: tuple[Handle, ...], *, returns_them: bool) -> FunctionRef:
        """The frozen function, which takes `variables` after its own arguments."""
        key = variables, returns_them
        if key not in self._functions:
            old = self._body.function
            assert old is not None
            names = [
                (self.variables.get(handle) or self._new_name(handle)).node for handle in variables
            ]
            dtypes = [dtype_of(self._freezer.value(handle)) for handle in variables]
            nodes = tuple(self.nodes())
            taken = {arg.name for arg in old.outputs}
            outputs = [unused_name(name, taken) for name in names] if returns_them else []
            frozen = replace(
                old,
                inputs=(*old.inputs, *map(Arg, names, dtypes)),
                outputs=(*old.outputs, *map(Arg, outputs, dtypes)),
                nodes=nodes,
                returns=(*self._refs(old.returns), *map(Ref, names[: len(outputs)])),
                control_returns=self._controls(old.control_returns),
            )
            self._functions[key] = FunctionRef(frozen)
        return self._functions[key]

    def _refs(self, refs: Sequence[Ref | NamedRef]) -> tuple[Ref | NamedRef, ...]:
        """A new op has another name for its one output."""
        return tuple([Ref(r.node, r.port) if r.node in self._replaced else r for r in refs])

    def _controls(self, names: Sequence[str]) -> tuple[str, ...]:
        return tuple([name for name in names if name not in self._pure])

    def _rewritten(self, node: NodeDef) -> NodeDef:
        op, freezer = definition(node), self._freezer
        if op is None:
            return node
        if op.control_flow:
            return self._call(node, loop=op.control_flow == "loop")
        if op.names_resource:
            handle = handle_of(node.name, node.attrs)
            state = None if freezer.is_frozen(handle) else freezer.state_of(handle)
            names = (INITIAL_KEYS, INITIAL_VALUES)[-len(state) :] if state else ()
            return node._replace(attrs={**node.attrs, **dict(zip(names, state or (), strict=True))})
        if not _only_reads(node) or (used := self._body.used_handle(node, op)) is None:
            return node
        size, rewrite = _READS[node.op]
        state = freezer.state_of(used) if freezer.is_frozen(used) else None
        if state is None or len(state) != size:
            return node
        self._pure.add(node.name)
        self._replaced.add(node.name)
        return rewrite(_Use(node, state, lambda: self._variable(used), self._constant))

    def _call(self, node: NodeDef, *, loop: bool) -> NodeDef:
        bodies = self._body.callees(node)
        if not bodies or not all(b.function and is_plain_call(node, b.function) for b in bodies):
            return node
        scopes = list(map(self._freezer.scope, bodies))
        # The branches of an If, and a loop's condition and body, must take the same arguments.
        variables = tuple({handle: None for scope in scopes for handle in scope.variables})
        remaining = iter(scopes)

        def frozen(name: str, value: Any) -> Any:
            if isinstance(value, tuple) and value and isinstance(value[0], FunctionRef):
                return tuple([frozen(name, item) for item in value])
            if not isinstance(value, FunctionRef):
                return value
            return next(remaining).function(variables, returns_them=loop and name == "body")

        attrs = {name: frozen(name, value) for name, value in node.attrs.items()}
        dtypes = tuple([dtype_of(self._freezer.value(handle)) for handle in variables])
        added = (
            {"T": dtypes, "output_shapes": (UNKNOWN,) * len(dtypes)} if loop else {"Tin": dtypes}
        )
        for name, values in added.items():
            if isinstance(attrs.get(name), tuple) and (attrs[name] or values is dtypes):
                attrs[name] += values
        new = node._replace(attrs=attrs, inputs=(*node.inputs, *map(self._variable, variables)))
        if effect_of(node) and not effect_of(new):
            self._pure.add(node.name)
        return new

    def _variable(self, handle: Handle) -> Ref:
        if handle not in self.variables:
            self.variables[handle] = self._new_name(handle)
        return self.variables[handle]

    def _new_name(self, handle: Handle) -> Ref:
        return Ref(unused_name(f"{handle.name.lstrip('^')}/value", self._taken))

    def _constant(self, value: Any) -> Ref:
        name = unused_name(f"axis_{len(self._nodes)}", self._taken)
        self._nodes[name] = NodeDef(name, "Const", {"value": value})
        return Ref(name)
