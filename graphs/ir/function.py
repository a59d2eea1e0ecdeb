"""Graph functions: templates of nodes, which a call instantiates with values for their attrs."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..ops.attrs import called_functions
from ..ops.registry import find_op, is_op
from ..ops.signature import Signature
from .dataflow import Subgraph
from .node import NamedRef, Node, NodeDef, Ref


@dataclass(frozen=True, eq=False, repr=False)
class FunctionDef(Signature):
    """A function. Its nodes may hold `AttrPlaceholder`s, and refer to an input as `Ref(name)`.

    `returns` has one entry for each output. For an output that is a list, the entry is the first
    tensor, and the rest follow it. `control_returns` names nodes that run although nothing
    reads them. A node holds the functions that it calls, so no function can call itself.
    """

    nodes: tuple[NodeDef, ...]
    returns: tuple[Ref | NamedRef, ...]
    control_returns: tuple[str, ...] = ()
    bodies: dict[Hashable, Subgraph] = field(default_factory=dict, init=False)

    @cached_property
    def stateful(self) -> bool:
        return any(is_stateful(node) for node in self.nodes)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "bodies": {}}

    def __repr__(self) -> str:
        return f"<function {self.name!r}>"


def is_stateful(node: Node | NodeDef) -> bool:
    """Whether a node has an effect. One that calls functions has one only if they have."""
    op = node.definition if isinstance(node, Node) else find_op(node.op) if is_op(node.op) else None
    if op is None:
        return True
    if not op.calls_functions:
        return op.stateful
    called = list(called_functions(node.attrs))
    if not called or (op.stateful and not op.builtin):
        return True
    return any(ref.definition.stateful or any(called_functions(ref.attrs)) for ref in called)
