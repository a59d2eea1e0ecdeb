"""Planning.

The time to prepare a loaded graph of 10,000 nodes and get its first result, in a new session.
TensorFlow's Grappler is on, as headrace's optimiser is, and then off. The garbage collector is on.
"""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import headrace as hr
from headrace import ops
from perf import peers
from perf.harness import Bench, optional

X = np.linspace(0, 1, 8, dtype=np.float32).reshape(2, 4)


def _elementwise(x: hr.Tensor, size: int) -> Any:
    for number in range(size // 3):
        x = ops.Tanh(ops.AddV2(x, number / size))
    return x


def _layers(x: hr.Tensor, size: int) -> Any:
    random = partial(np.random.default_rng(0).random, dtype=np.float32)
    for _ in range(size // 9):
        dense = ops.BiasAdd(ops.MatMul(x, hr.identity(random((4, 4)) / 4)), random(4))
        x = ops.Reshape(ops.Tanh(ops.AddV2(dense, x)), [-1, 4])
    return x


def _branches(x: hr.Tensor, size: int) -> Any:
    return ops.AddN([ops.Sum(ops.Mul(x, number / size), 0) for number in range(size // 4)])


GRAPHS: dict[str, Callable[[hr.Tensor, int], Any]] = {
    "an elementwise chain": _elementwise,
    "dense layers": _layers,
    "many short branches": _branches,
}


def _headrace(graph: hr.Graph) -> Any:
    with hr.Session(graph) as session:
        return session.run("y", {"x": X})


def _tensorflow(graph: Any, *, optimize: bool) -> Any:
    with peers.tf_session(graph, "SINGLE_THREADED_EXECUTOR", optimize=optimize) as session:
        return session.run("y:0", {"x:0": X})


def measure(bench: Bench) -> None:
    size = bench.pick(full=10_000, quick=10_000, smoke=100)
    table = bench.table("The first run", limit=120, rtol=1e-3)
    for case, build in GRAPHS.items():
        with hr.Graph().as_default() as graph:
            hr.identity(build(hr.placeholder(hr.float32, [None, 4], "x"), size), name="y")
        contenders = {"headrace": partial(_headrace, graph)}
        with optional(), tempfile.TemporaryDirectory() as folder:
            hr.save(graph, Path(folder, "graph.pb"))
            with peers.tf_session(Path(folder, "graph.pb").read_bytes()) as session:
                theirs = partial(_tensorflow, session.graph)
            contenders["TensorFlow"] = partial(theirs, optimize=True)
            contenders["TensorFlow, no Grappler"] = partial(theirs, optimize=False)
        bench.pick(full=table.time, quick=table.once)(case, contenders)
    table.ratio("Speed-up", of=["TensorFlow", "TensorFlow, no Grappler"], to="headrace")
    table.target("Against TensorFlow's faster setting", "Speed-up")
