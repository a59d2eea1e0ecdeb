"""The native thread pool. Each check that counts threads runs in a new process."""

import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from headrace.kernels.native._rows import take

START = """
import os, threading, time, warnings, numpy as np, headrace as hr
from headrace.graphs.support import _pool
x = np.arange(1 << 20, dtype=np.float32)
def run(**settings):
    with hr.Graph().as_default() as graph:
        fed = hr.placeholder(hr.float32, [None])
        y = fed * 2 + 1
    assert (hr.Session(graph, hr.Config(**settings)).run(y, {fed: x}) == x * 2 + 1).all()
    return _pool.worker_count()
"""


def printed(script):
    command = [sys.executable, "-c", START + textwrap.dedent(script)]
    return subprocess.check_output(command, text=True, timeout=120).split()


def test_it_keeps_to_the_threads_of_the_config():
    script = "print(run(threads=1), run(threads=3), run(threads=3, executor='threaded'))"
    assert printed(script) == ["0", "2", "2"]


def test_a_busy_thread_counts_against_the_limit():
    script = """
        entered, done = threading.Event(), threading.Event()
        def busy():
            _pool.enter(); entered.set(); done.wait(); _pool.leave()
        other = threading.Thread(target=busy)
        other.start(); entered.wait()
        print(run(threads=2), run(threads=3))
        done.set(); other.join()
        print(run(threads=3))
    """
    assert printed(script) == ["0", "1", "2"]


def test_a_fork_finds_no_worker_and_both_sides_start_new_ones():
    script = """
        warnings.simplefilter("error")
        run(threads=3)
        if not os.fork():
            print(_pool.worker_count(), run(threads=2), flush=True)
            os._exit(0)
        print(os.wait()[1], _pool.worker_count(), run(threads=3))
    """
    assert printed(script) == ["0", "1", "0", "0", "2"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_its_workers_fall_asleep():
    script = """
        before = set(os.listdir("/proc/self/task"))
        run(threads=3)
        workers = set(os.listdir("/proc/self/task")) - before
        state = lambda task: open(f"/proc/self/task/{task}/stat").read().rsplit(") ")[-1][0]
        while any(state(task) != "S" for task in workers):
            time.sleep(0.01)
        print(len(workers))
    """
    assert printed(script) == ["2"]


def test_many_callers_each_get_their_own_result():
    table = np.arange(64_000, dtype=np.float32).reshape(-1, 16)

    def agrees(seed):
        indices = np.random.default_rng(seed).integers(0, len(table), 30_000)
        return all((take(table, indices, 1 + seed % 5) == table[indices]).all() for _ in range(10))

    with ThreadPoolExecutor(6) as callers:
        assert all(callers.map(agrees, range(24)))
