"""Owns what runs need and what must be closed afterwards: the executor, and the nodes' state.

A session has one runtime. So has a traced function, and each of its traces has a child of that
one: the traces share an executor, and so one set of threads, but no state.
"""

from __future__ import annotations

import weakref
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from ...executors.config import Config
from ...executors.plan import Plan
from ...executors.planner import bind_plan, make_plan
from ...executors.registry import Executor, make_executor
from ...executors.resources import Resources
from ...graphs.ir.dataflow import Subgraph
from ...graphs.support.errors import FailedPreconditionError
from ...graphs.support.locks import ForkSafeLock


class Runtime:
    """Makes plans, and holds their state and executor until it is closed or garbage collected.

    It closes only an executor that it started: never its parent's, or an instance in the `Config`.
    A pickle holds only the config, so a copy is open, has no state and has started nothing.
    """

    def __init__(self, config: Config, parent: Runtime | None = None) -> None:
        self.config = config
        self.closed = False
        self._parent = parent
        self._lock = ForkSafeLock()
        self._executor = None if isinstance(config.executor, str) else config.executor
        # One item, which `reset` replaces. The clean-up cannot refer to the runtime itself.
        self._state = state = [Resources()]
        # It unwinds in reverse, so the executor stops before the state that it may be using goes.
        self._cleanup = ExitStack()
        self._cleanup.callback(lambda: state[0].close())
        self._finalize = weakref.finalize(self, self._cleanup.close)

    def child(self) -> Runtime:
        """A runtime with state of its own, which uses this one's executor and keeps it alive."""
        return Runtime(self.config, self)

    def executor(self) -> Executor:
        """The executor, which the first call starts."""
        if self._parent is not None:
            return self._parent.executor()
        with self._lock:
            if self._executor is None:
                self._executor = make_executor(str(self.config.executor), self.config)
                self._cleanup.callback(self._executor.close)
            return self._executor

    def plan(self, source: Subgraph) -> Plan:
        """Plan a pruned graph. A stateful node has the same state in all of a runtime's plans."""
        return make_plan(source, self.config, self._state[0])

    def rebind(self, plan: Plan) -> Plan:
        """A plan from before a reset, with new kernels on the present state."""
        return replace(
            bind_plan(plan.source, self.config, self._state[0]), fallbacks=plan.fallbacks
        )

    def check_open(self) -> None:
        if self.closed:
            raise FailedPreconditionError("the session is closed")

    def reset(self) -> None:
        """Replace the state, and cancel every plan that was bound to the old one."""
        with self._lock:
            self.check_open()
            old, self._state[0] = self._state[0], Resources()
        old.cancellation.request()
        old.close()

    def close(self) -> None:
        with self._lock:
            self.closed = True
        self._state[0].cancellation.request()
        self._finalize()

    def __reduce__(self) -> tuple[Any, ...]:
        return Runtime, (self.config,)
