"""The long checks that CI has no time for: `make soak`, or `python -m tools.soak [CHECK...]`."""

from __future__ import annotations

import argparse
import gc
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import psutil

import headrace as hr
from tests.executors.user_ops import LoopExecutor
from tests.graph_files import FORMATS
from tests.random_graphs.failures import check_failures
from tests.random_graphs.paths import CONFIGS, check_callable, check_every_path, check_executors
from tests.random_graphs.programs import Program

# The allocator keeps some of what is freed. A leak of 8 bytes in each run would exceed this.
MAX_GROWTH = 4 * 2**20


def seeded(check: Callable[[Program], Any], seed: int) -> Any:
    try:
        return check(Program(seed))
    except Exception as error:
        error.add_note(f"in Program({seed})")
        raise


def one_graph(seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        seeded(partial(check_every_path, path=Path(folder, f"graph.{FORMATS[seed % 3]}")), seed)


def graphs() -> str:
    with ProcessPoolExecutor() as pool:
        count = len(list(pool.map(one_graph, range(10_000), chunksize=50)))
    return f"{count:,} random graphs agree eagerly, traced, reloaded and on each local executor"


def cluster() -> str:
    from distributed import Client

    from headrace.executors.dask.local_cluster import local_cluster

    configs = [hr.Config("dask", optimize=optimize) for optimize in (True, False)]
    seeds = range(300)
    with local_cluster(2) as workers, Client(workers):
        for seed in seeds:
            seeded(partial(check_executors, configs=configs), seed)
    return f"{len(seeds)} random graphs agree on a Dask cluster"


def _share_a_session(program: Program) -> None:
    graph, tensors = program.build()
    inputs = range(len(program.specs))

    def work(session: hr.Session, number: int) -> None:
        fetched = [*program.fetches, number % 5 % len(tensors)]
        call = session.make_callable([tensors[n] for n in fetched], tensors[: len(inputs)])
        check_callable(program, call, inputs, fetched)

    for config in CONFIGS:
        with hr.Session(graph, config) as session, ThreadPoolExecutor(20) as pool:
            list(pool.map(partial(work, session), range(40)))


def threads() -> str:
    seeds = range(200)
    for seed in seeds:
        seeded(_share_a_session, seed)
    return f"20 threads get the right answers from one session, for {len(seeds)} random graphs"


def failures() -> str:
    count = sum(seeded(check_failures, seed) for seed in range(1000))
    return f"{count:,} injected failures name their node and leave the session usable"


def _holdings() -> tuple[int, int, int]:
    gc.collect()
    process = psutil.Process()
    return process.memory_info().rss, process.num_threads(), process.num_fds()


def _require_flat(what: str, work: Callable[[int], object], count: int) -> None:
    for number in range(count // 5):
        work(number)
    before = _holdings()
    for number in range(count):
        work(number)
    memory, *others = np.subtract(_holdings(), before)
    print(
        f"  {count:,} {what}: {memory // 1024:+,} KiB, {others[0]:+} threads, {others[1]:+} files"
    )
    if memory > MAX_GROWTH or max(others) > 0:
        raise AssertionError(f"{what} leak")


def leaks() -> str:
    with hr.Graph().as_default() as graph:
        words = hr.placeholder(hr.string, [None])
        _, idx = hr.unique(hr.ops.StringLower(words))
        rows = hr.ops.GatherV2(np.ones((3, 4), np.float32), idx, 0)
        fetches = [hr.softmax(np.tanh(rows * 2 + 1)), rows.reshape(hr.ops.Size(idx), -1)]

    def run(session: hr.Session, number: int) -> None:
        # One run in a hundred fails, with more words than there are rows.
        feed = [b"a", b"A", b"%d" % number, *([b"x", b"y"] if number % 100 == 0 else [])]
        try:
            session.run(fetches, {words: feed})
        except hr.errors.InvalidArgumentError:
            assert len(feed) > 3

    for executor in ("single_threaded", "threaded"):
        with hr.Session(graph, hr.Config(executor)) as session:
            _require_flat(f"runs on {executor}", partial(run, session), 1_000_000)

    double = hr.function(lambda x: x + x)
    _require_flat("traced calls", lambda n: double(np.ones(n % 20)), 1_000_000)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.csv")
        path.write_text("a,b\n" + "1,x\n" * 10)
        with hr.Graph().as_default() as reading:
            batch = hr.CsvDataset(path, batch_size=4).next()

        def read(number: int) -> None:
            executor = ["single_threaded", "threaded", LoopExecutor()][number % 3]
            with hr.Session(reading, hr.Config(executor)) as session:
                session.run(batch)

        _require_flat("sessions that open a file", read, 20_000)
    return "memory, threads and file handles stay flat"


CHECKS = {check.__name__: check for check in (graphs, leaks, threads, failures, cluster)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=", ".join(CHECKS))
    for name in parser.parse_args().checks or CHECKS:
        if name not in CHECKS:
            parser.error(f"unknown check {name!r}; the checks are: {', '.join(CHECKS)}")
        start = time.monotonic()
        print(f"{name}: {CHECKS[name]()} ({time.monotonic() - start:.0f} s)", flush=True)
