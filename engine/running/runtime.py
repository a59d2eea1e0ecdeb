"""Runs traces. All the traces of one function share one executor, and so one set of threads."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Callable
from typing import Any

from ...executors.config import Config
from ...executors.planner import make_plan
from ...executors.registry import Executor, make_executor
from ...executors.resources import Resources
from ...graphs.ir.dataflow import Subgraph
from ...graphs.support.codegen import define
from ...graphs.support.errors import OpError
from ..nest import Structure
from .callables import Layout, run_expression


class Runtime:
    """Makes its executor when first needed, and closes it when the last trace is dropped."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self._lock = threading.Lock()
        self._executor = None if isinstance(config.executor, str) else config.executor

    def _started(self) -> Executor:
        with self._lock:
            if self._executor is None:
                self._executor = make_executor(str(self.config.executor), self.config)
                weakref.finalize(self, self._executor.close)
            return self._executor

    def prepare(self, name: str, source: Subgraph, results: Structure) -> Callable[..., Any]:
        """A function from arrays, which it does not check, to the nested results."""
        resources = Resources()
        runner = self._started().prepare(make_plan(source, self.config, resources))
        layout = Layout(results, (True,) * len(source.fetches))
        # The scope holds this runtime, so that its executor lives as long as the function.
        scope = {"runtime": self, "name": name, "OpError": OpError}
        arrays, nested = run_expression(
            runner, len(source.feeds), layout, self.config.timeout, scope
        )
        lines = [
            f"def run({arrays}):",
            f"    try: return {nested}",
            "    except OpError as error: error.inside(name); raise",
        ]
        run = define(lines, scope)
        weakref.finalize(run, resources.close)
        return run
