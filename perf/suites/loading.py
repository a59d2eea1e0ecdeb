"""Loading.

The time from the start of a process to the first result of a frozen model, and how the time to
load a GraphDef grows with its number of nodes.
"""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import headrace as hr
from perf import peers
from perf.harness import Bench, Contender, optional
from tests.conformance import run_graphs

RANKER = run_graphs.HERE / "graphs" / "ranker"

# Each script gets the graph, the feeds as an .npz file, and the fetches.
_START = "import json, sys, numpy as np\ngraph, feeds, *fetches = sys.argv[1:]\n"
_END = "\nresults = session.run(fetches, dict(np.load(feeds)))\n"
_END += "print(json.dumps(dict(zip(fetches, [value.tolist() for value in results]))))"
_HEADRACE = "import headrace as hr\nsession = hr.Session(hr.load(graph))"
_TENSORFLOW = """import tensorflow as tf
with tf.Graph().as_default(), open(graph, "rb") as file:
    tf.import_graph_def(tf.compat.v1.GraphDef.FromString(file.read()), name="")
    session = tf.compat.v1.Session()"""


def measure(bench: Bench) -> None:
    with tempfile.TemporaryDirectory() as folder:
        _start_up(bench, Path(folder))
        _growth(bench, Path(folder))


def _start_up(bench: Bench, folder: Path) -> None:
    title = "From process start to the first result"
    feeds, expected = run_graphs.load_runs(RANKER)[0]
    graph, fetches = str(RANKER / "graph.pb"), list(expected)
    np.savez(folder / "feeds.npz", **feeds)
    command = ["-m", "headrace", "run", graph, *(f"--fetch={name}" for name in fetches)]
    for number, (name, value) in enumerate(feeds.items()):
        np.save(folder / f"{number}.npy", value)
        command.append(f"--feed={name}={folder / f'{number}.npy'}")

    def script(middle: str) -> Contender:
        return _process(["-c", _START + middle + _END, graph, str(folder / "feeds.npz"), *fetches])

    table = bench.table(title, limit=120, rtol=1e-4, atol=1e-5)
    contenders = {
        "headrace": script(_HEADRACE),
        "headrace run": _process(command),
    }
    with optional():
        peers.tensorflow()
        contenders["TensorFlow"] = script(_TENSORFLOW)
    table.time("ranker", contenders)
    table.ratio("Speed-up", of=["TensorFlow"], to="headrace")
    table.ratio("Speed-up of the command", of=["TensorFlow"], to="headrace run")
    table.target("From Python", "Speed-up", at_least=5)
    table.target("From the command line", "Speed-up of the command", at_least=5)


def _process(arguments: list[str]) -> Contender:
    call = partial(
        subprocess.check_output,
        [sys.executable, *arguments],
        stderr=subprocess.DEVNULL,
        env=peers.fresh_process_env(),
    )
    return Contender(call, lambda printed: list(map(np.array, json.loads(printed).values())))


def _growth(bench: Bench, folder: Path) -> None:
    small = bench.pick(full=10_000, quick=10_000, smoke=100)
    sizes = {f"{size:,} nodes": size for size in (small, 10 * small)}
    table = bench.table("Loading ten times the nodes", check=False, limit=120)
    for case, wide in (("a chain", False), ("one node that reads all the others", True)):
        loads = {}
        for name, size in sizes.items():
            path = folder / f"{size}-{wide}.pb"
            hr.save(_graph(size, wide), path)
            loads[name] = partial(hr.load, path)
        bench.pick(full=table.time, quick=table.once)(case, loads)
    few, many = sizes
    table.ratio("Growth", of=[many], to=few)
    table.target("About ten times the cost", "Growth", at_most=13)


def _graph(size: int, wide: bool) -> hr.Graph:
    graph = hr.Graph()
    with graph.as_default():
        tensors = [hr.placeholder(hr.float32, [None])]
        for _ in range(size - 2):
            tensors.append(hr.ops.Neg(tensors[0 if wide else -1]))
        hr.ops.AddN(tensors if wide else tensors[-1:])
    return graph
