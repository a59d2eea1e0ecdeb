"""Unique graphs, the old way and the new.

TensorFlow's three Unique benchmarks, as graphs of one node with a fed input. "unordered_map" is the
same graph on the single-threaded executor, with a kernel that copies its keys into a
`std::unordered_map`. This reproduces a change that TensorFlow made to itself, and is no comparison
with TensorFlow: moving to a flat table saved it 0-65%, 8-26% and 17-40% of the time on the three
families.
"""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

import numpy as np

import headrace as hr
from headrace.graphs.ops.registry import OpFamily
from perf import baseline
from perf.harness import Bench
from perf.unique_cases import EXECUTORS, FAMILIES, one_node

# For each family: its keys' dtype, the baseline's op, and the most that TensorFlow saved.
SETTINGS = {
    "INT32": (np.dtype(np.int32), "OldUniqueInt32", 0.65),
    "INT32_Repeat": (np.dtype(np.int32), "OldUniqueInt32", 0.26),
    "STRING": (np.dtype(object), "OldUniqueString", 0.40),
}


def _register(signature: str, kernel: Callable[..., Any]) -> None:
    def factory(attrs: hr.AttrSlice, env: hr.KernelEnv) -> Callable[..., Any]:
        return kernel

    # A plug-in's outputs are verified on every call. As a built-in the baseline is spared that.
    OpFamily("baseline")(signature, fresh=True)(factory)


def measure(bench: Bench) -> None:
    old = baseline.load()
    _register("OldUniqueInt32(x: int32) -> y: int32, idx: int32", old.unique_int32)
    _register("OldUniqueString(x: string) -> y: string, idx: int32", old.unique_strings)
    for family, cases in FAMILIES.items():
        dtype, old_op, best_saving = SETTINGS[family]
        table = bench.table(f"BM_Unique_{family}", chart="ratio")
        with ExitStack() as stack:
            calls = {e: stack.enter_context(one_node("Unique", dtype, e)) for e in EXECUTORS}
            calls["unordered_map"] = stack.enter_context(one_node(old_op, dtype, "single_threaded"))
            for case, x in cases():
                table.time(case, {name: partial(call, x) for name, call in calls.items()})
        table.ratio("Time saved", of="unordered_map", to="single_threaded", saving=True)
        table.target(
            f"Time saved on BM_Unique_{family}", "Time saved", at_least=best_saving, over="median"
        )
