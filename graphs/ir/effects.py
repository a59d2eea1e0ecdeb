"""The order that nodes must keep."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise

from .function import is_stateful
from .node import Node


def ordering(nodes: Mapping[str, Node]) -> dict[str, list[str]]:
    """What each node waits for: its sources and, if it is stateful, the stateful node before it."""
    waits = {name: node.sources for name, node in nodes.items()}
    for earlier, later in pairwise(name for name, node in nodes.items() if is_stateful(node)):
        waits[later].append(earlier)
    return waits
