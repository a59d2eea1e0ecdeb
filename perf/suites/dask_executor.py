"""The Dask executor.

Local clusters of worker processes, each with one thread. The scheduler is in the client's process,
except where the client's memory is measured.
"""

import statistics
from collections import deque
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any
from uuid import uuid4

import numpy as np

import headrace as hr
from perf.harness import Bench, peak_memory

NODES = 1000


def _mapped(session: hr.Session, batches: np.ndarray) -> list[np.ndarray]:
    return list(session.map("total", ({"x": batch} for batch in batches)))


def _sines(depth: int) -> hr.Graph:
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float64, [None], "x")
        for _ in range(depth):
            x = hr.ops.Sin(x)
        hr.ops.Sum(x, 0, name="total")
    return graph


def _heavy_batches(bench: Bench, address: str) -> None:
    table = bench.table("Heavy batches", "Each is 500 Sin nodes on 25,000 float64.", limit=120)
    count = bench.pick(full=24, quick=12, smoke=2)
    graph, batches = _sines(500), np.random.default_rng(0).random((count, 25_000))
    with (
        hr.Session(graph, hr.Config(executor="dask", scheduler=address)) as two,
        hr.Session(graph, hr.Config(executor="dask", threads=1)) as one,
        hr.Session(graph, hr.Config(threads=1)) as alone,
    ):
        sessions = {"2 workers": two, "1 worker": one, "no cluster, 1 thread": alone}
        table.time(
            f"`map` over {count}",
            {name: partial(_mapped, session, batches) for name, session in sessions.items()},
        )
    table.ratio("Speed-up", of="1 worker", to="2 workers")
    table.target("`map` on 2 workers against 1", "Speed-up", at_least=1.6)


def _two_branches(depth: int) -> hr.Graph:
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float64, [None], "x")
        sums = []
        for end in (hr.ops.Sin(x), hr.ops.Cos(x)):
            for _ in range(depth - 1):
                end = hr.ops.Sin(end)
            sums.append(hr.ops.Sum(end, 0))
        hr.ops.AddV2(*sums, name="total")
    return graph


def _time_after(before: Callable[[], object], call: Callable[[], object], count: int) -> float:
    """The median time of `call`, when each one follows an untimed `before`."""
    times = []
    for _ in range(count):
        before()
        start = perf_counter()
        call()
        times.append(perf_counter() - start)
    return statistics.median(times)


def _branches(bench: Bench, address: str) -> None:
    note = (
        "Two branches of 500 nodes and of unknown size, on 2 workers. `run` gives each branch a "
        "task unless its last run was light. `map` runs the same plan as one task."
    )
    table = bench.table("Independent branches", note, limit=120)
    random = np.random.default_rng(0).random
    heavy, light = random(25_000), random(8)
    with hr.Session(_two_branches(500), hr.Config(executor="dask", scheduler=address)) as session:

        def contenders(x: np.ndarray) -> dict[str, Callable[[], object]]:
            return {
                "`run`": partial(session.run, "total", {"x": x}),
                "one task": lambda: _mapped(session, x[np.newaxis])[0],
            }

        table.time("25,000 float64", contenders(heavy))
        table.time("8 float64", contenders(light))
        # This is where splitting loses: on a light graph's first run, or after a heavy one.
        run_heavy, count = contenders(heavy)["`run`"], bench.pick(full=9, quick=3, smoke=1)
        table.record(
            "8 float64, after a heavy run",
            {
                name: partial(_time_after, run_heavy, call, count)
                for name, call in contenders(light).items()
            },
        )
    table.ratio("Speed-up", of="one task", to="`run`")
    table.target(
        "Heavy branches against one task", "Speed-up", at_least=1.5, cases=["25,000 float64"]
    )


def _task_per_node(client: Any, chains: int, x: np.ndarray) -> list[np.ndarray]:
    from dask.task_spec import DataNode, Task, TaskRef

    # Keys that were used before could be answered from memory.
    run = f"add-{uuid4().hex}"
    tasks: dict[Any, Any] = {run: DataNode(run, x)}
    ends = []
    for chain in range(chains):
        last: Any = run
        for step in range(NODES // chains):
            key = run, chain, step
            tasks[key], last = Task(key, np.add, TaskRef(last), TaskRef(run)), key
        ends.append(last)
    return list(client.get(tasks, ends))


def _small_nodes(bench: Bench, client: Any) -> None:
    table = bench.table("1,000 adds of 8 floats", "Graph optimisation is off.", limit=120)
    config = hr.Config(executor="dask", scheduler=client.scheduler.address, optimize=False)
    value = np.random.default_rng(0).random(8)
    for case, chains in bench.pick(
        full={"one chain": 1, "10 chains": 10}, quick={"10 chains": 10}
    ).items():
        with hr.Graph().as_default() as graph:
            x = hr.placeholder(hr.float64, [8])
            ends = [x] * chains
            for _ in range(NODES // chains):
                ends = [hr.ops.AddV2(end, x) for end in ends]
        with hr.Session(graph, config) as session:
            contenders = {
                "headrace": partial(session.make_callable(ends, [x]), value),
                "a task per node": partial(_task_per_node, client, chains, value),
            }
            table.time(case, contenders)
    table.ratio("Speed-up", of="a task per node", to="headrace")
    table.target("1,000 small nodes against a task for each", "Speed-up", at_least=50)


def _prepare_map(address: str, count: int) -> Callable[[], object]:
    session = hr.Session(_sines(1), hr.Config(executor="dask", scheduler=address))

    def run(count: int) -> None:
        batches = ({"x": np.full(10_000, float(n))} for n in range(count))
        deque(session.map("Sin", batches), maxlen=0)

    run(20)
    return partial(run, count)


def _client_memory(bench: Bench, address: str) -> None:
    note = "The rise in the client's peak during `map`, with 80 KB in and out for each batch."
    table = bench.table("Client memory", note, unit="byte", limit=300)
    for count in bench.pick(full=[1000, 10_000], quick=[1000], smoke=[20]):
        peak = partial(peak_memory, _prepare_map, address, count)
        table.record(f"{count:,} batches", {"headrace": peak})
    table.target("Client memory, however many batches", "headrace", at_most=10e6)


def measure(bench: Bench) -> None:
    from distributed import Client

    from headrace.executors.dask.local_cluster import local_cluster

    with local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        _heavy_batches(bench, cluster.scheduler_address)
        _branches(bench, cluster.scheduler_address)
        _small_nodes(bench, client)
        _client_memory(bench, cluster.scheduler_address)
