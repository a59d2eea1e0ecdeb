"""The handle that a node such as a VarHandleOp gives, which follows from its attrs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..types.conversion import Handle

# The attrs that hold a resource's saved state. TensorFlow ignores attrs that start with `_`.
INITIAL_KEYS, INITIAL_VALUES = "_initial_keys", "_initial_values"


def handle_of(node: str, attrs: Mapping[str, Any]) -> Handle:
    """As in TensorFlow, nodes share a resource if they have one container and shared name."""
    container, name = attrs.get("container"), attrs.get("shared_name") or node
    initial = tuple([attrs[key] for key in (INITIAL_KEYS, INITIAL_VALUES) if key in attrs])
    return Handle(f"{container}/{name}" if container else name, initial)
