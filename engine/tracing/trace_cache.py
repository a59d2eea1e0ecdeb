"""The traces that one function keeps, and when it makes another."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import Any

from ...graphs.support._lru import LRU
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.locks import ForkSafeLock
from ..running.runtime import Runtime
from .call_arguments import Call
from .concrete import ConcreteFunction
from .function_type import FunctionType
from .object_state import State
from .pitfalls import Pitfalls, warn
from .trace_graph import RELAXING
from .trace_lock import TraceLock
from .type_dispatch import TypeDispatchTable

MAX_TRACES = 128
WARN_AT = 32
_MAX_SHORTCUTS = 1024


class _Unfinished(threading.local):
    """The traces that this thread is inside."""

    traces: tuple[tuple[Traces, FunctionType], ...] = ()


_UNFINISHED = _Unfinished()


class Traces:
    """One function's traces, of which it keeps the MAX_TRACES most recently used.

    Attributes:
        count: How many traces were ever made.
        shortcuts: What runs a call, by its `quick_key`. It is emptied whenever the traces change.
        aliases: For each state that tracing left an object in, the state that it had before. A
            function that sets an attribute would otherwise be traced on every call.
        guard: If set, it is given what makes each trace, and may refuse the trace by raising.
    """

    def __init__(self, function: Callable[..., Any], name: str, runtime: Runtime) -> None:
        self.count = 0
        self.shortcuts: LRU[Any, Callable[..., Any]] = LRU(_MAX_SHORTCUTS)
        self.aliases: LRU[State, State] = LRU(MAX_TRACES)
        self.pitfalls = Pitfalls(name)
        self.guard: Callable[[Callable[[], ConcreteFunction], Call], ConcreteFunction] | None = None
        self._function = function
        self._name = name
        self._runtime = runtime
        self._lock = ForkSafeLock()
        self._tracing = TraceLock()
        self._table = TypeDispatchTable()
        self._kept: LRU[FunctionType | None, ConcreteFunction] = LRU(MAX_TRACES)
        self._unreachable = 0
        self._warned = False

    def find_or_trace_exact(self, call: Call) -> ConcreteFunction:
        """The trace for exactly the call's type, even if a more general one would accept it."""
        with self._tracing.turn(call.type):
            return self._kept.get(call.type) or self._trace(call, call.type)

    def find_or_trace(self, call: Call, generalize: bool) -> ConcreteFunction:
        """The most specific trace that accepts the call, or else a new one.

        With `generalize`, a new trace leaves unknown the sizes that have differed between calls.
        """
        found = self._kept.get(self._table.dispatch(call.type))
        if found is not None:
            return found
        with self._tracing.turn(call.type):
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
        unfinished, entry = _UNFINISHED.traces, (self, function_type)
        if entry in unfinished:
            message = f"{self._name!r} calls itself with the same types, so its trace has no end"
            raise InvalidArgumentError(f"{message}: use hr.while_loop")
        _UNFINISHED.traces = (*unfinished, entry)
        try:
            with self.pitfalls.watching_draws([self._function, call.owner, *call.leaves]):
                make = partial(self._make, call, function_type)
                made = self.guard(make, call) if self.guard else make()
        finally:
            _UNFINISHED.traces = unfinished
        with self._lock:
            self.count += 1
            for value, before in call.objects:
                if (after := State(value)) != before:
                    self.aliases.put(after, before)
            # Tensors of the calling graph mean nothing to the next caller.
            return made if made.has_captures else self._kept.get(function_type) or self._keep(made)

    def _make(self, call: Call, function_type: FunctionType) -> ConcreteFunction:
        try:
            return ConcreteFunction(
                self._function, self._name, call, function_type, self._runtime, self.aliases
            )
        except ValueError as error:
            # For `array[i] = tensor`, NumPy hides our advice behind "setting an array element".
            cause, hidden = error.__cause__, str(error).startswith("setting an array element")
            if hidden and isinstance(cause, InvalidArgumentError):
                raise cause.with_traceback(error.__traceback__) from None
            raise

    def _keep(self, made: ConcreteFunction) -> ConcreteFunction:
        if dropped := self._kept.put(made.function_type, made):
            self._table.delete(dropped.function_type)
        self._table.add_target(made.function_type)
        self.shortcuts.clear()
        if len(self._kept) + self._unreachable >= WARN_AT and not self._warned:
            self._warned = True
            warn(self._retracing_warning(), RuntimeWarning)
        if not self.aliases:
            self._drop_unreachable()
        return made

    def _drop_unreachable(self) -> None:
        """Drop the traces of objects that are dead, since each has a copy of their arrays."""
        traces = self._kept.values()
        dead = [trace for trace in traces if not trace.is_reachable()]
        if dead:
            self._unreachable += len(dead)
            # The LRU cannot remove one entry.
            kept: LRU[FunctionType | None, ConcreteFunction] = LRU(MAX_TRACES)
            for trace in traces:
                if trace in dead:
                    self._table.delete(trace.function_type)
                else:
                    kept.put(trace.function_type, trace)
            self._kept = kept

    def _retracing_warning(self) -> str:
        types = [trace.argument_types() for trace in self._kept.values()]
        name = max(types[0], key=lambda name: len({each[name] for each in types}))
        return (
            f"{self._name!r} has been traced {self.count} times, as its argument {name!r} keeps "
            "changing. For changing shapes, use reduce_retracing=True or an input_signature. "
            "Pass changing numbers and attributes as NumPy scalars or arrays."
        )
