"""Cost per call and per node.

Graphs on arrays so small that the engine's own work is most of the time. headrace runs them through
`make_callable`. "TF callable" is TensorFlow's private `Session._make_callable_from_options`, which
is cheaper than its public `Session.run`; "default" and "single" are its two executors.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import networkx as nx
import numpy as np

import headrace as hr
from perf.harness import Bench, Contender, optional
from perf.peers import onnx_session, tensorflow, tf_callable, tf_contenders, tf_session
from perf.unique_cases import M, random_keys

ADDS = 1000
PYTHON_NODES = 100

Feeds = dict[str, np.ndarray]
# Builds a graph's outputs from `hr.ops` or `tf.raw_ops`, and one tensor per feed.
Model = Callable[..., list[Any]]


def _add(ops: Any, x: Any, y: Any) -> list[Any]:
    return [ops.AddV2(x=x, y=y)]


def _unique(ops: Any, x: Any) -> list[Any]:
    return list(ops.Unique(x=x))


def _chain(ops: Any, x: Any, y: Any) -> list[Any]:
    for _ in range(ADDS):
        x = ops.AddV2(x=x, y=y)
    return [x]


def _headrace(model: Model, feeds: Feeds, *, optimize: bool = True) -> Callable[[], Any]:
    graph = hr.Graph()
    with graph.as_default():
        inputs = [hr.placeholder(x.dtype, x.shape) for x in feeds.values()]
        outputs = model(hr.ops, *inputs)
    session = hr.Session(graph, hr.Config(optimize=optimize))
    return partial(session.make_callable(outputs, inputs), *feeds.values())


def _tf_graph(model: Model, feeds: Feeds) -> tuple[Any, list[str], Feeds]:
    tf = tensorflow()
    with tf.Graph().as_default() as graph:
        inputs = [tf.compat.v1.placeholder(x.dtype, x.shape, name) for name, x in feeds.items()]
        fetches = [tensor.name for tensor in model(tf.raw_ops, *inputs)]
    return graph, fetches, {f"{name}:0": x for name, x in feeds.items()}


def _onnx(model: Model, feeds: Feeds) -> Callable[[], Any]:
    from onnx import TensorProto, helper

    if model is _add:
        node, outputs = helper.make_node("Add", ["x", "y"], ["z"]), {"z": TensorProto.FLOAT}
    else:
        node = helper.make_node("Unique", ["x"], ["y", "first", "idx"], sorted=0)
        outputs = {"y": TensorProto.INT64, "idx": TensorProto.INT64}
    inputs = [
        helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
        for name, x in feeds.items()
    ]
    results = [helper.make_tensor_value_info(name, kind, [None]) for name, kind in outputs.items()]
    session = onnx_session(helper.make_graph([node], "one_node", inputs, results), threads=1)
    return partial(session.run, list(outputs), feeds)


def _one_node(bench: Bench, floats: Feeds) -> None:
    table = bench.table("One node", chart="values")
    keys = {"x": random_keys(32, M).astype(np.int64)}  # ONNX Runtime has no Unique for int32
    cases: list[tuple[str, Model, Feeds]] = [
        ("AddV2 of 8 floats", _add, floats),
        ("Unique of 32 keys", _unique, keys),
    ]
    for case, model, feeds in cases:
        peers = {}
        with optional():
            peers["ONNX Runtime"] = _onnx(model, feeds)
        with optional():
            graph = _tf_graph(model, feeds)
            peers |= tf_contenders(*graph, private=True) | tf_contenders(*graph)
        table.time(case, {"headrace": _headrace(model, feeds), **peers})
    table.ratio("Speed-up", of=peers, to="headrace")
    table.target("A one-node callable against the fastest peer", "Speed-up", at_least=3)


def _by_hand(x: np.ndarray, y: np.ndarray) -> list[np.ndarray]:
    add = np.add
    for _ in range(ADDS):
        x = add(x, y)
    return [x]


def _dask(x: np.ndarray, y: np.ndarray) -> Contender:
    """`get_sync` is the function that dask exports as `dask.get`."""
    import dask.local
    from dask.task_spec import DataNode, Task, TaskRef

    tasks: dict[Any, Any] = {("sum", 0): DataNode(("sum", 0), x), "y": DataNode("y", y)}
    for i in range(ADDS):
        tasks["sum", i + 1] = Task(("sum", i + 1), np.add, TaskRef(("sum", i)), TaskRef("y"))
    return Contender(partial(dask.local.get_sync, tasks, ("sum", ADDS)), lambda result: [result])


def _many_nodes(bench: Bench, floats: Feeds) -> None:
    table = bench.table("A chain of 1,000 adds", "Graph optimisation is off in both engines.")
    contenders: dict[str, Callable[[], Any] | Contender] = {
        "headrace": _headrace(_chain, floats, optimize=False),
        "NumPy by hand": partial(_by_hand, *floats.values()),
    }
    with optional():
        contenders["dask.get"] = _dask(*floats.values())
    with optional():
        graph, fetches, feeds = _tf_graph(_chain, floats)
        session = tf_session(graph, "SINGLE_THREADED_EXECUTOR", optimize=False)
        call = tf_callable(session, fetches, list(feeds))
        contenders["TF callable, single"] = partial(call, *feeds.values())
    table.time("8 floats", contenders)
    table.ratio("Time over NumPy's", of="headrace", to="NumPy by hand")
    table.ratio("Speed-up on dask", of="dask.get", to="headrace")
    table.ratio("Speed-up on TF", of="TF callable, single", to="headrace")
    table.target("1,000 adds: time over NumPy's by hand", "Time over NumPy's", at_most=1.3)
    table.target("1,000 adds against `dask.get`", "Speed-up on dask", at_least=40)
    table.target("1,000 adds against TensorFlow's callable", "Speed-up on TF")


def _chain_of_nodes(x: np.ndarray, nodes: list[dict[str, Any]]) -> Callable[[], Any]:
    graph = nx.path_graph(len(nodes) + 1, nx.DiGraph)
    source = {"op": "Placeholder", "attrs": {"dtype": x.dtype, "shape": x.shape}}
    nx.set_node_attributes(graph, dict(enumerate([source, *nodes])))
    return partial(hr.Session(graph).make_callable(len(nodes), [0]), x)


def _traced_node(bench: Bench, x: np.ndarray) -> None:
    table = bench.table("A function as a node", "Both graphs have the same plan.")
    by_hand = [
        {"op": "Mul", "attrs": {"y": 2}},
        {"op": "Tanh"},
        {"op": "AddV2", "attrs": {"y": 1}},
        {"op": "Sum", "attrs": {"axis": 0}},
    ]
    traced = [{"op": lambda x: hr.ops.Sum(np.tanh(x * 2) + 1, 0)}]
    contenders = {"traced": _chain_of_nodes(x, traced), "by hand": _chain_of_nodes(x, by_hand)}
    table.time("4 ops on 8 floats", contenders)
    table.ratio("Time over that by hand", of="traced", to="by hand")
    table.target(
        "A traced node: time over the same ops' by hand", "Time over that by hand", at_most=1.05
    )


def _negated(x: np.ndarray) -> np.ndarray:
    return -x


def _python_loop(x: np.ndarray) -> np.ndarray:
    for _ in range(PYTHON_NODES):
        x = _negated(x)
    return x


def _python_nodes(bench: Bench, x: np.ndarray) -> None:
    table = bench.table("A chain of 100 plain Python nodes", "Each result is checked.")
    node = {"op": _negated, "outputs": hr.TensorSpec([None], x.dtype)}
    nodes = _chain_of_nodes(x, [node] * PYTHON_NODES)
    table.time("8 floats", {"headrace": nodes, "Python loop": partial(_python_loop, x)})
    # The bound is 3 microseconds for each node, and here includes the function's own time.
    table.target("100 plain Python nodes", "headrace", at_most=PYTHON_NODES * 3e-6)


def measure(bench: Bench) -> None:
    x, y = np.random.default_rng(0).random((2, 8), np.float32)
    _one_node(bench, {"x": x, "y": y})
    _many_nodes(bench, {"x": x, "y": y})
    _traced_node(bench, x)
    _python_nodes(bench, x)
