"""Independent branches.

Eight heavy nodes, each with an input of its own, on the single-threaded executor and on the
threaded one with 2 threads. A large Sin or MatMul already uses both cores on either
executor, so those rows have nothing to gain.
"""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

import numpy as np

import headrace as hr
from perf.harness import Bench, Sheet

BRANCHES = 8


def _time(table: Sheet, case: str, branch: Callable[[Any], Any], feeds: np.ndarray) -> None:
    graph = hr.Graph()
    with graph.as_default():
        inputs = [hr.placeholder(x.dtype, x.shape) for x in feeds]
        outputs = [branch(x) for x in inputs]
    configs = {
        "threaded": hr.Config(executor="threaded", threads=2),
        "single_threaded": hr.Config(),
    }
    with ExitStack() as stack:
        sessions = {name: stack.enter_context(hr.Session(graph, c)) for name, c in configs.items()}
        table.time(
            case,
            {
                name: partial(s.make_callable(outputs, inputs), *feeds)
                for name, s in sessions.items()
            },
        )


def measure(bench: Bench) -> None:
    rng = np.random.default_rng(0)
    table = bench.table("Eight branches", rtol=1e-4)
    branches: dict[str, tuple[Callable[[Any], Any], np.ndarray]] = {
        "Sin of 256K float64": (lambda x: hr.ops.Sin(x=x), rng.random((BRANCHES, 2**18)) * 100),
        "Unique of 256K ids": (
            lambda x: hr.ops.Unique(x=x)[1],
            rng.choice(rng.integers(2**60, size=2**15), (BRANCHES, 2**18)),
        ),
    }
    for case, (branch, feeds) in branches.items():
        _time(table, case, branch, feeds)
    matmul = "MatMul of 512 x 512 float32"
    matrices = rng.random((BRANCHES, 512, 512), np.float32)
    _time(table, matmul, lambda x: hr.ops.MatMul(a=x, b=x), matrices)
    table.ratio("Speed-up", of="single_threaded", to="threaded")
    table.target(
        "threaded against single_threaded", "Speed-up", at_least=1.6, cases=["Unique of 256K ids"]
    )
