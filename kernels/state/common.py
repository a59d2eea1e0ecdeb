"""What the ops on variables and tables share: making a handle, and finding its state."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from ...graphs.ops.attr_specs import StringAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.handles import handle_of
from ...graphs.ops.kernel_api import KernelEnv
from ...graphs.ops.traits import Effect
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief
from ...graphs.types.conversion import Handle, freeze
from ...graphs.types.dtypes import Array

S = TypeVar("S")

READ, WRITE = Effect.READ, Effect.WRITE
NAME_ATTRS = {"container": StringAttr(default=""), "shared_name": StringAttr(default="")}


def named_handle(attrs: AttrSlice) -> Handle:
    if not attrs.node and not attrs["shared_name"]:
        raise InvalidArgumentError(
            "an eager call has no node to take a name from; give shared_name"
        )
    return handle_of(attrs.node or "", attrs)


def boxed(handle: Handle) -> Array:
    """A handle as a resource tensor."""
    return freeze(np.array(handle, object))


def state_finder(
    env: KernelEnv, kind: type[S], make: Callable[[Handle], S]
) -> Callable[[Array], S]:
    """A function from a node's first input to the state that it names."""

    def find(tensor: Array) -> S:
        handle = tensor.item() if tensor.ndim == 0 else None
        if not isinstance(handle, Handle):
            raise InvalidArgumentError(f"expected one resource handle, got {brief(tensor)}")
        state = env.shared(handle, lambda: make(handle))
        if not isinstance(state, kind):
            raise InvalidArgumentError(f"{brief(handle.name)} is not a {kind.__name__.lower()}")
        return state

    constant = env.constant(0)
    if constant is None:
        return find
    fixed = find(constant)
    return lambda tensor: fixed
