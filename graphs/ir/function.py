"""Graph functions: templates of nodes, which a call instantiates with values for their attrs."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from ..ops.attrs import called_functions
from ..ops.registry import OpDef, find_op, is_op
from ..ops.signature import Signature
from ..ops.traits import Effect
from ..support._lru import LRU
from ..support.locks import cached_property
from .dataflow import Subgraph
from .node import NamedRef, Node, NodeDef, Ref

MAX_BODIES = 32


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
    bodies: LRU[Hashable, Subgraph] = field(default_factory=lambda: LRU(MAX_BODIES), init=False)

    @cached_property
    def effect(self) -> Effect:
        """All of the effects of its nodes."""
        return reduce(or_, map(effect_of, self.nodes), Effect.NONE)

    @cached_property
    def builtin(self) -> bool:
        """Whether it runs built-in ops only."""
        return all(map(is_builtin, self.nodes))

    @property
    def call_op(self) -> str:
        """The op to call it with. TensorFlow needs the stateful form to keep its effects."""
        return "StatefulPartitionedCall" if self.effect else "PartitionedCall"

    def __repr__(self) -> str:
        return f"<function {self.name!r}>"


def effect_of(node: Node | NodeDef) -> Effect:
    """The effect that the node's op declares, with those of the functions that it calls."""
    op = _definition(node)
    if op is None:
        return Effect.WRITE
    if not op.calls_functions:
        return op.effect
    called = list(called_functions(node.attrs))
    # In a generic function, the callee may be a placeholder or be given further functions.
    if not called or any(any(called_functions(function.attrs)) for function in called):
        return Effect.WRITE
    return reduce(or_, [function.definition.effect for function in called], op.effect)


def is_builtin(node: Node | NodeDef) -> bool:
    """Whether the node runs no user's kernel, which may have an effect that it does not declare."""
    op = _definition(node)
    if op is None or not op.builtin:
        return False
    return not op.calls_functions or all(f.definition.builtin for f in called_functions(node.attrs))


def _definition(node: Node | NodeDef) -> OpDef | None:
    if isinstance(node, Node):
        return node.definition
    return find_op(node.op) if is_op(node.op) else None
