"""The order that nodes with effects must keep.

Two nodes that use one resource keep the graph's order, unless both only read it. Besides the named
resources there are two that stand for the run as a whole:

    effect                     reads                   writes
    check                      all                     checks
    read                       all, its resource
    write                      all, checks             its resource
    source                     all, checks
    on an unknown resource                             all

So checks fail in a fixed order and before any later change of state, while sources and the users
of different resources may run in parallel.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping

from ..ops.signature import first_index
from ..ops.traits import Effect
from ..support.traversal import post_order
from .function import effect_of
from .node import Node

_ALL, _CHECKS = object(), object()


def effect_nodes(nodes: Mapping[str, Node]) -> list[Node]:
    """The nodes that have an effect, in the graph's order."""
    none = Effect.NONE
    return [
        node
        for node in nodes.values()
        # Most nodes are ruled out without a call.
        if not (op := node.definition) or op.effect is not none or op.calls_functions
        if effect_of(node)
    ]


def effect_order(nodes: Mapping[str, Node]) -> dict[str, list[str]]:
    """For each node with an effect, the earlier ones that it must wait for."""
    last_writers: dict[Hashable, list[str]] = {}
    readers: dict[Hashable, list[str]] = {}
    waits: dict[str, list[str]] = {}
    for node in effect_nodes(nodes):
        reads, writes = _accesses(node, nodes)
        earlier = waits[node.name] = []
        for resource in reads:
            earlier += last_writers.get(resource, ())
            readers.setdefault(resource, []).append(node.name)
        for resource in writes:
            # The readers since the last write have waited for it themselves.
            earlier += readers.pop(resource, []) or last_writers.get(resource, ())
            last_writers[resource] = [node.name]
    return waits


def _accesses(node: Node, nodes: Mapping[str, Node]) -> tuple[list[Hashable], list[Hashable]]:
    """The resources that a node reads, and those that it writes."""
    effect = effect_of(node)
    reads: list[Hashable] = [_ALL]
    writes: list[Hashable] = []
    if effect & (Effect.READ | Effect.WRITE):
        resource = _resource(node, nodes)
        if resource is None:
            return [], [_ALL]
        (writes if Effect.WRITE in effect else reads).append(resource)
    if Effect.CHECK in effect:
        writes.append(_CHECKS)
    elif effect & (Effect.WRITE | Effect.SOURCE):
        reads.append(_CHECKS)
    return reads, writes


def _resource(node: Node, nodes: Mapping[str, Node]) -> Hashable | None:
    """The value of the input that names the node's resource, if it is statically known."""
    op = node.definition
    if op is None or op.resource is None:
        return None
    ref = node.inputs[first_index(op.inputs, node.attrs, op.resource)]
    handle = nodes[ref.node].outputs[ref.port].value
    return None if handle is None or handle.size != 1 else handle.item()


def schedule(nodes: Mapping[str, Node], roots: Iterable[str]) -> dict[str, list[str]]:
    """What `roots` need, depth-first, each with the sources and effects that it waits for."""
    earlier = effect_order(nodes)
    waits: dict[str, list[str]] = {}

    def waits_of(name: str) -> list[str]:
        found = waits[name] = nodes[name].sources
        if name in earlier:
            found += earlier[name]
        return found

    return {name: waits[name] for name in post_order(roots, waits_of)}
