"""Generates the function that stands between a caller and a runner, at the least cost per call.

def call(a0):
    if type(a0) is not ndarray or a0.dtype is not d0 or a0.ndim != 1: a0 = accept(0, a0)
    return list(context().run(runner, a0))
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...executors.run_control import context_maker
from ...graphs.ir.dataflow import Subgraph
from ...graphs.ir.node import Ref
from ...graphs.ops.kernel_api import Runner
from ...graphs.support.codegen import define
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.types._strings import all_bytes
from ...graphs.types.conversion import to_array
from ...graphs.types.dtypes import Array, DType, string
from ...graphs.types.shapes import TensorShape
from ..nest import Structure, pack
from .runtime import Runtime


class Feed(NamedTuple):
    """A tensor that is fed, and what its value must be."""

    ref: Ref
    dtype: DType
    shape: TensorShape

    def accept(self, value: Any) -> Array:
        try:
            array = to_array(value, self.dtype)
            if not self.shape.is_compatible_with(array.shape):
                raise InvalidArgumentError(f"expected shape {self.shape}, got {list(array.shape)}")
        except OpError as error:
            message = f"cannot feed {str(self.ref)!r}: {error.message}"
            raise type(error)(message, node=self.ref.node) from None
        return array


class Layout(NamedTuple):
    """How a runner's results become the caller's. A fetch with no value gives None."""

    structure: Structure
    has_value: tuple[bool, ...]

    def arrange(self, results: Sequence[Array]) -> Any:
        rest = iter(results)
        return pack(self.structure, [next(rest) if has else None for has in self.has_value])


def session_entry(
    runtime: Runtime, runner: Runner, feeds: Sequence[Feed], layout: Layout
) -> Callable[..., Any]:
    """A function that checks and converts one value for each feed, runs, and nests the results."""
    scope: dict[str, Any] = {"ndarray": np.ndarray, "all_bytes": all_bytes}
    names, run = _run_source(runtime, runner, len(feeds), layout, scope)
    lines = [f"def call({names}):", "    if runtime.closed: runtime.check_open()"]
    for number, feed in enumerate(feeds):
        scope[f"d{number}"], scope[f"accept{number}"] = feed.dtype.dtype, feed.accept
        test = _needs_conversion(number, feed)
        lines.append(f"    if {test}: a{number} = accept{number}(a{number})")
    return define([*lines, f"    return {run}"], scope)


def trace_entry(
    runtime: Runtime, name: str, source: Subgraph, results: Structure
) -> Callable[..., Any]:
    """Plan a trace, and give a function from its arrays, which are not checked, to its results.

    An error says that it came from the function `name`.
    """
    runner = runtime.executor().prepare(runtime.plan(source))
    layout = Layout(results, (True,) * len(source.fetches))
    scope: dict[str, Any] = {"name": name, "OpError": OpError}
    names, run = _run_source(runtime, runner, len(source.feeds), layout, scope)
    lines = [
        f"def run({names}):",
        f"    try: return {run}",
        "    except OpError as error: error.inside(name); raise",
    ]
    return define(lines, scope)


def _run_source(
    runtime: Runtime, runner: Runner, count: int, layout: Layout, scope: dict[str, Any]
) -> tuple[str, str]:
    """The source of a list of `count` parameters, and of the expression that runs on them.

    What the expression refers to is added to `scope`. So is the runtime, which therefore stays
    open for as long as the generated function lives.
    """
    context = context_maker(runtime.config.timeout)
    scope.update(runtime=runtime, runner=runner, arrange=layout.arrange, context=context)
    names = "".join(f"a{number}, " for number in range(count))
    return names, _arranged(f"context().run(runner, {names})", layout)


def _needs_conversion(number: int, feed: Feed) -> str:
    """The source of a test that is false only for an array that the runner can take as it is."""
    if feed.dtype.kind == "O" and feed.dtype is not string:
        return "True"
    name, dims = f"a{number}", feed.shape.dims
    tests = [f"type({name}) is not ndarray", f"{name}.dtype is not d{number}"]
    if dims is not None and None not in dims:
        tests.append(f"{name}.shape != {dims}")
    elif dims is not None:
        tests.append(f"{name}.ndim != {len(dims)}")
        tests += [f"{name}.shape[{axis}] != {n}" for axis, n in enumerate(dims) if n is not None]
    if feed.dtype is string:
        tests.append(f"not all_bytes({name})")
    return " or ".join(tests)


def _arranged(results: str, layout: Layout) -> str:
    """The source that nests `results`. One tensor, or a flat list or tuple, needs no call."""
    structure = layout.structure
    if all(layout.has_value):
        if structure is None:
            return f"{results}[0]"
        if structure.kind in (list, tuple) and not any(structure.children):
            return f"[*{results}]" if structure.kind is list else f"(*{results},)"
    return f"arrange({results})"
