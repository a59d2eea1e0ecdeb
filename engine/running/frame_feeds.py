"""Chooses the columns of a frame that feed a run."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress

from ...graphs.ir.node import Ref
from ...graphs.ir.prune import reach
from ...graphs.support.errors import OpError
from ..building.graph import Graph


def columns_to_feed(
    graph: Graph, fetches: Sequence[Ref | str], names: Iterable[Hashable]
) -> list[Hashable]:
    """Those that name a placeholder which the fetches need.

    Any other tensor is fed only if the run could not do without, since a label or an old score
    often has the name of a result.
    """
    nodes, named = graph.nodes, {}
    for name in names:
        if graph.is_key(name) or (isinstance(name, str) and name.rpartition(":")[0] in nodes):
            with suppress(OpError):
                named[name] = graph.locate(name)
    tensors = {ref for ref in named.values() if isinstance(ref, Ref)}
    fed = {ref for ref in tensors if (op := nodes[ref.node].definition) and op.graph_input}
    reached = reach(graph.flow, fetches, fed)
    if any(node.op == "Placeholder" for node in reached.nodes):
        fed = tensors.difference(fetches) | fed
        reached = reach(graph.flow, fetches, fed)
    return [name for name, ref in named.items() if ref in fed and ref in reached.tensors]
