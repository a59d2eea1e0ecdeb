"""How kernels give packed strings, which only the optimiser lets out of a step."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeAlias

import numpy as np

from ...graphs.columns.packed import PackedStrings, unpacked
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.ops.traits import packed_outputs

Factory: TypeAlias = Callable[[AttrSlice, KernelEnv], Kernel]

# The traits of an op that makes strings of those of its first input, and of one that moves them.
REWRITES: dict[str, Any] = {"takes_packed": (0,), "gives_packed": "always"}
MOVES: dict[str, Any] = {"takes_packed": (0,), "gives_packed": "if given"}


def unpacking(factory: Factory) -> Factory:
    """For an op whose one output is strings. Its kernel may give either form."""

    @wraps(factory)
    def make(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        kernel = factory(attrs, env)
        return kernel if packed_outputs(attrs) else lambda *inputs: unpacked(kernel(*inputs))

    return make


def unpacking_outputs(attrs: AttrSlice, kernel: Kernel, strings: Iterable[int]) -> Kernel:
    """The same for a kernel that has several outputs, of which these are `strings`."""
    ports = [port for port in strings if port not in (packed_outputs(attrs) or ())]

    def unpack(*inputs: Any) -> list[Any]:
        results = list(kernel(*inputs))
        for port in ports:
            results[port] = unpacked(results[port])
        return results

    return unpack if ports else kernel


def moving_refs(factory: Factory) -> Factory:
    """For an op that only moves the elements of its first input. Packed, those are the refs."""

    def on_either_form(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        move = factory(attrs, env)

        def kernel(x: Any, *rest: Any) -> Any:
            if type(x) is PackedStrings:
                return PackedStrings(np.asarray(move(x.refs, *rest)), x.owners)
            return np.asarray(move(x, *rest), object)

        return kernel

    @wraps(factory)
    def make(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        plain = packed_outputs(attrs) is None
        return (factory if plain else unpacking(on_either_form))(attrs, env)

    return make
