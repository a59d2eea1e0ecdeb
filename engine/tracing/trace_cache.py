"""The traces that one function keeps, and when it makes another."""

from __future__ import annotations

import inspect
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from typing import Any

from ...graphs.support._lru import LRU
from ...graphs.support.errors import InvalidArgumentError
from ..running.runtime import Runtime
from .call_arguments import Call
from .concrete import ConcreteFunction
from .function_type import FunctionType
from .trace_graph import RELAXING
from .type_dispatch import TypeDispatchTable

MAX_TRACES = 128
WARN_AT = 32
_MAX_SHORTCUTS = 1024


class Traces:
    """One function's traces, of which it keeps the MAX_TRACES most recently used.

    Attributes:
        count: How many traces were ever made.
        shortcuts: What runs a call, by its `quick_key`. It is emptied whenever the traces change.
    """

    def __init__(self, function: Callable[..., Any], name: str, runtime: Runtime) -> None:
        self.count = 0
        self.shortcuts: LRU[Any, Callable[..., Any]] = LRU(_MAX_SHORTCUTS)
        self._function = function
        self._name = name
        self._runtime = runtime
        self._lock = threading.RLock()
        self._table = TypeDispatchTable()
        self._kept: LRU[FunctionType | None, ConcreteFunction] = LRU(MAX_TRACES)
        self._unfinished: set[FunctionType] = set()
        self._warned = False

    def find_or_trace_exact(self, call: Call) -> ConcreteFunction:
        """The trace for exactly the call's type, even if a more general one would accept it."""
        with self._lock:
            return self._kept.get(call.type) or self._trace(call, call.type)

    def find_or_trace(self, call: Call, generalize: bool) -> ConcreteFunction:
        """The most specific trace that accepts the call, or else a new one.

        With `generalize`, a new trace leaves unknown the sizes that have differed between calls.
        """
        found = self._kept.get(self._table.dispatch(call.type))
        if found is not None:
            return found
        with self._lock:
            found = self._kept.get(self._table.dispatch(call.type))
            if found is None and generalize:
                general = self._table.try_generalizing_function_type(call.type)
                if general != call.type:
                    # This fails if the function needs exact sizes. A real bug fails again below.
                    context = copy_context()
                    context.run(RELAXING.set, True)
                    with suppress(Exception):
                        found = context.run(self._trace, call, general)
            return found or self._trace(call, call.type)

    def _trace(self, call: Call, function_type: FunctionType) -> ConcreteFunction:
        if function_type in self._unfinished:
            message = f"{self._name!r} calls itself with the same types, so its trace has no end"
            raise InvalidArgumentError(f"{message}: use hr.while_loop")
        self._unfinished.add(function_type)
        try:
            made = ConcreteFunction(self._function, self._name, call, function_type, self._runtime)
        finally:
            self._unfinished.remove(function_type)
        self.count += 1
        # Tensors of the calling graph mean nothing to the next caller.
        if not made.has_captures:
            self._keep(made)
        return made

    def _keep(self, made: ConcreteFunction) -> None:
        if dropped := self._kept.put(made.function_type, made):
            self._table.delete(dropped.function_type)
        self._table.add_target(made.function_type)
        self.shortcuts.clear()
        if len(self._kept) >= WARN_AT and not self._warned:
            self._warned = True
            warnings.warn(self._retracing_warning(), RuntimeWarning, stacklevel=_depth_of_caller())

    def _retracing_warning(self) -> str:
        types = [trace.argument_types() for trace in self._kept.values()]
        name = max(types[0], key=lambda name: len({each[name] for each in types}))
        return (
            f"{self._name!r} has been traced {self.count} times, as its argument {name!r} keeps "
            "changing. For changing shapes, use reduce_retracing=True or an input_signature. "
            "Pass changing numbers as NumPy scalars or arrays."
        )


def _depth_of_caller() -> int:
    """The `stacklevel` of the first frame outside this package."""
    frame, depth = inspect.currentframe(), 0
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, depth = frame.f_back, depth + 1
    return depth
