"""Generates the function that stands between a caller and a runner, at the least cost per call.

def call(self, a0):
    try: held = cancellation
    except NameError: return self.call(a0)
    if held.requested: held = self.bound().cancellation
    if type(a0) is not ndarray or a0.dtype is not d0 or a0.ndim != 1: a0 = accept0(a0)
    try: return [*context().run(runner, a0)]
    except OpError: self.check_not_reset(held); raise
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from types import MethodType
from typing import Any, NamedTuple

import numpy as np

from ...executors.plan import Plan
from ...executors.run_control import Cancellation, context_maker
from ...graphs.columns._strings import all_bytes
from ...graphs.columns.column import Column
from ...graphs.columns.packed import Strings
from ...graphs.ir.dataflow import Subgraph
from ...graphs.ir.node import Ref
from ...graphs.ir.prune import prune
from ...graphs.ops.kernel_api import Runner
from ...graphs.support.codegen import define
from ...graphs.support.errors import CancelledError, InvalidArgumentError, OpError
from ...graphs.support.locks import ForkSafeLock
from ...graphs.types.conversion import to_array
from ...graphs.types.dtypes import Array, DType, string
from ...graphs.types.shapes import TensorShape
from ..building.graph import Graph
from ..nest import Structure, pack
from .runtime import Runtime


class Feed(NamedTuple):
    """A tensor that is fed, and what its value must be."""

    ref: Ref
    dtype: DType
    shape: TensorShape

    def accept(self, value: Any, packed: bool = False) -> Strings:
        try:
            array = to_array(value, self.dtype, packed)
            if type(value) is Column:
                array = as_one_column(array, self.shape)
            if not self.shape.is_compatible_with(array.shape):
                raise InvalidArgumentError(f"expected shape {self.shape}, got {list(array.shape)}")
        except OpError as error:
            message = f"cannot feed {str(self.ref)!r}: {error.message}"
            raise type(error)(message, node=self.ref.node) from None
        return array


def as_one_column(array: Strings, shape: TensorShape) -> Strings:
    """A vector, in the shape of an input that takes a single feature as a matrix."""
    fits = array.ndim == 1 and shape.dims is not None and shape.dims[1:] == (1,)
    return array[:, np.newaxis] if fits else array


class Layout(NamedTuple):
    """How a runner's results become the caller's. A fetch with no value gives None."""

    structure: Structure
    has_value: tuple[bool, ...]

    def arrange(self, results: Sequence[Array]) -> Any:
        rest = iter(results)
        return pack(self.structure, [next(rest) if has else None for has in self.has_value])


class Binding(NamedTuple):
    """A plan and its runner. Resetting or closing the session cancels them."""

    plan: Plan
    runner: Runner
    cancellation: Cancellation


class Entry:
    """One request to a session: its fetches and feeds, and the plan that now serves them.

    It plans when it is first used, and binds new kernels after a reset. A pickle holds only the
    request. It shares the session's runtime, and keeps that open.
    """

    def __init__(
        self,
        graph: Graph,
        runtime: Runtime,
        fetches: Sequence[Ref | str],
        feeds: Sequence[Feed],
        layout: Layout,
    ) -> None:
        self._graph, self._runtime, self._fetches = graph, runtime, fetches
        self.feeds, self.layout = feeds, layout
        self._binding: Binding | None = None
        self._lock = ForkSafeLock()
        # It starts out cancelled, so one test in each call covers planning, a reset and closing.
        unplanned = Cancellation()
        unplanned.request()
        context = context_maker(runtime.config.timeout)
        self._scope: dict[str, Any] = {"cancellation": unplanned, "context": context}
        self._function = _entry_function(feeds, layout, self._scope)

    @property
    def call(self) -> Callable[..., Any]:
        """Checks and converts one value for each feed, runs, and nests the results.

        It is a bound method since that pickles, as a generated function does not, and is as quick.
        """
        return MethodType(self._function, self)

    def bound(self) -> Binding:
        """The binding to the session's present state."""
        with self._lock:
            binding = self._binding
            if binding is not None and not binding.cancellation.requested:
                return binding
            self._runtime.check_open()
            if binding is not None:
                return self.bind(self._runtime.rebind(binding.plan))
            fed = [feed.ref for feed in self.feeds]
            return self.bind(self._runtime.plan(pruned(self._graph, self._fetches, fed)))

    def bind(self, plan: Plan) -> Binding:
        runner = self._runtime.executor().prepare(plan)
        self._binding = binding = Binding(plan, runner, plan.resources.cancellation)
        for number in compress(range(len(self.feeds)), plan.packed_feeds):
            self._scope[f"accept{number}"] = partial(self.feeds[number].accept, packed=True)
        # In this order, so that no call finds the old runner behind the new cancellation.
        self._scope.update(runner=runner, cancellation=binding.cancellation)
        return binding

    def with_plan(self, plan: Plan) -> Entry:
        """The same request, served by another plan."""
        entry = copy.copy(self)
        entry.bind(plan)
        return entry

    def check_not_reset(self, held: Cancellation) -> None:
        """After a run has failed. If its state was taken away, then that is the reason to give."""
        if held.requested and not self._runtime.closed:
            raise CancelledError("the session was reset during the run") from None

    def __reduce__(self) -> tuple[Any, ...]:
        return Entry, (self._graph, self._runtime, self._fetches, self.feeds, self.layout)


def pruned(graph: Graph, fetches: Sequence[Ref | str], fed: Sequence[Ref]) -> Subgraph:
    """What a run needs. A fetch is a tensor, or the name of a node that has no outputs."""
    refs = [item for item in fetches if isinstance(item, Ref)]
    return prune(graph.flow, fed, refs, [item for item in fetches if isinstance(item, str)])


def _entry_function(
    feeds: Sequence[Feed], layout: Layout, scope: dict[str, Any]
) -> Callable[..., Any]:
    """The function behind `Entry.call`. It reads names from `scope`, as attributes cost more.

    cloudpickle copies a method's code and globals, and a runner must not travel. So `scope` stands
    in for the built-ins. A copy finds nothing there, and calls its own entry's function.
    """
    scope.update(type=type, ndarray=np.ndarray, all_bytes=all_bytes, OpError=OpError)
    scope.update(arrange=layout.arrange)
    names = _parameters(len(feeds))
    lines = [
        f"def call(self, {names}):",
        "    try: held = cancellation",
        f"    except NameError: return self.call({names})",
        "    if held.requested: held = self.bound().cancellation",
    ]
    for number, feed in enumerate(feeds):
        scope[f"d{number}"], scope[f"accept{number}"] = feed.dtype.dtype, feed.accept
        test = _needs_conversion(number, feed)
        lines.append(f"    if {test}: a{number} = accept{number}(a{number})")
    lines += [
        f"    try: return {_run_source(names, layout)}",
        "    except OpError: self.check_not_reset(held); raise",
    ]
    # C code that imports a module looks in the built-ins of the frame that called it.
    scope.update(__import__=__import__)
    return define(lines, {"__name__": __name__, "__builtins__": scope})


def trace_entry(runtime: Runtime, name: str, plan: Plan, results: Structure) -> Callable[..., Any]:
    """A function from a trace's arrays, which are not checked, to its results.

    An error says that it came from the function `name`.
    """
    runner = runtime.executor().prepare(plan)
    layout = Layout(results, (True,) * len(plan.fetches))
    # With the runtime in its scope, the function keeps that open for as long as it lives.
    scope = {"name": name, "OpError": OpError, "runtime": runtime, "runner": runner}
    scope.update(arrange=layout.arrange, context=context_maker(runtime.config.timeout))
    names = _parameters(len(plan.feeds))
    lines = [
        f"def run({names}):",
        f"    try: return {_run_source(names, layout)}",
        "    except OpError as error: error.inside(name); raise",
    ]
    return define(lines, scope)


def _parameters(count: int) -> str:
    return "".join(f"a{number}, " for number in range(count))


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


def _run_source(names: str, layout: Layout) -> str:
    """The source that runs and nests the results. One tensor, or a flat sequence, needs no call."""
    results = f"context().run(runner, {names})"
    structure = layout.structure
    if all(layout.has_value):
        if structure is None:
            return f"{results}[0]"
        if structure.kind in (list, tuple) and not any(structure.children):
            return f"[*{results}]" if structure.kind is list else f"(*{results},)"
    return f"arrange({results})"
