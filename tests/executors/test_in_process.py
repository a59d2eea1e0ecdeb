"""What can only be watched from inside the process that runs the kernels."""

import gc
import subprocess
import sys
import textwrap
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import headrace as hr
from tests.executors.user_ops import hooked

each_executor = pytest.mark.parametrize("executor", ["single_threaded", "threaded"])


@pytest.fixture
def no_gc():
    gc.disable()
    yield
    gc.enable()


def run_script(body, *arguments):
    head = "import os, signal, sys, time, numpy as np, headrace as hr\n"
    command = [sys.executable, "-c", head + textwrap.dedent(body), *arguments]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


def pool_threads():
    return {thread for thread in threading.enumerate() if thread.name.startswith("headrace")}


@each_executor
@pytest.mark.parametrize("fails", [False, True])
def test_values_die_at_their_last_use(executor, fails, no_gc):
    made, alive = [], []

    def step(x):
        alive.append(sum(ref() is not None for ref in made))
        if fails and len(made) == 4:
            raise RuntimeError
        result = x + 1
        made.append(weakref.ref(result))
        return result

    with hr.Graph().as_default() as graph:
        end = x = hr.placeholder(hr.float64, [3])
        for _ in range(6):
            end = hooked(step, end)
    kept = None
    with hr.Session(graph, hr.Config(executor)) as session:
        try:
            kept = session.run(end, {x: np.zeros(3)})
        except hr.errors.UnknownError as error:
            kept = error
        assert isinstance(kept, Exception) == fails
        assert max(alive) == 1
        assert [ref() for ref in made] == [None] * len(made)


@each_executor
@pytest.mark.parametrize("threads", [1, 4])
def test_a_kernel_may_run_its_own_session(executor, threads):
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.int64, [])
        inner = hr.ops.Neg(x)
        ends = [hooked(lambda value: session.run(inner, {x: value}), x) for _ in range(threads)]
    with hr.Session(graph, hr.Config(executor, threads=threads)) as session:
        assert session.run(ends, {x: 3}) == [-3] * threads


@each_executor
def test_kernels_run_eagerly_even_while_the_caller_builds(executor):
    with hr.Graph().as_default() as graph:
        end = hooked(hr.ops.Neg, hr.constant(2))
        with hr.Session(graph, hr.Config(executor)) as session:
            assert session.run(end) == -2


@each_executor
def test_stateful_nodes_keep_program_order(executor):
    seen = []

    @hr.op("TestOrder() -> y: int64", attrs={"n": hr.IntAttr()}, stateful=True)
    def note(attrs, env):
        return lambda: seen.append(attrs["n"]) or 0

    with hr.Graph().as_default() as graph:
        notes = [hr.ops.TestOrder(n) for n in range(30)]
    with hr.Session(graph, hr.Config(executor)) as session:
        session.run(notes[::-1])
    assert seen == list(range(30))


def test_no_sibling_is_running_after_an_error():
    started, events = threading.Event(), []

    def sibling(x):
        started.set()
        time.sleep(0.1)
        events.append("sibling done")
        return x

    def failing(x):
        assert started.wait(60)
        raise RuntimeError("on purpose")

    with hr.Graph().as_default() as graph:
        x = hr.constant(1)
        ends = [hooked(events.append, hooked(sibling, x)), hooked(failing, x)]
    with hr.Session(graph, hr.Config("threaded", threads=2)) as session:
        with pytest.raises(hr.errors.UnknownError, match="on purpose"):
            session.run(ends)
        assert events == ["sibling done"]


def test_a_timeout_does_not_wait_for_a_stuck_kernel_and_starts_nothing_more():
    release, later = threading.Event(), []
    with hr.Graph().as_default() as graph:
        end = hooked(later.append, hooked(lambda x: release.wait(60) and x, hr.constant(1)))
    before = pool_threads()
    with hr.Session(graph, hr.Config("threaded", timeout=0.05)) as session:
        with pytest.raises(hr.errors.DeadlineExceededError):
            session.run(end)
        workers = pool_threads() - before
    release.set()
    for worker in workers:
        worker.join()
    assert workers
    assert later == []


def test_branches_run_in_parallel_with_one_blas_thread_each():
    def blas_threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["filepath"] in ours}

    from headrace.graphs.support.blas_threads import _libraries

    ours = {library.filepath for library in _libraries()}
    if not ours:
        pytest.skip("threadpoolctl does not know this BLAS")
    together, seen = threading.Barrier(2), []

    def branch(x):
        together.wait(60)
        seen.append(blas_threads())
        together.wait(60)
        return x

    with hr.Graph().as_default() as graph:
        ends = [hooked(branch, hr.constant(n)) for n in range(2)]
    with threadpool_limits(2), hr.Session(graph, hr.Config("threaded", threads=2)) as session:
        assert session.run(ends) == [0, 1]
        assert (seen, blas_threads()) == ([{1}, {1}], {2})


@pytest.mark.parametrize("how", ["closed", "dropped"])
def test_threads_end_with_their_session(how, no_gc):
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.int64, [])
        end = hr.ops.Neg(x)
    before = pool_threads()
    session = hr.Session(graph, hr.Config("threaded", threads=3))
    assert session.run(end, {x: 1}) == -1
    workers = pool_threads() - before
    assert len(workers) == 3
    if how == "closed":
        session.close()
    else:
        del session
    assert not any(worker.is_alive() for worker in workers)


def test_closing_during_runs_hangs_nobody():
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.int64, [])
        ends = [hr.ops.TestSleep(hr.ops.TestSleep(x, 0.001), 0.001 * n) for n in range(1, 4)]
        ends = [hr.ops.TestSleep(end, 0.001 * n) for end in ends for n in range(1, 3)]
    before = pool_threads()
    session = hr.Session(graph, hr.Config("threaded", threads=2))
    run, running = session.make_callable(ends, [x]), threading.Event()

    def work(n):
        with pytest.raises((hr.errors.FailedPreconditionError, hr.errors.CancelledError)):
            while run(n) == [n] * 6:
                running.set()

    with ThreadPoolExecutor(4) as pool:
        futures = [pool.submit(work, n) for n in range(4)]
        assert running.wait(60)
        session.close()
        for future in futures:
            future.result(60)
    for worker in pool_threads() - before:
        worker.join(60)
        assert not worker.is_alive()


@each_executor
def test_ctrl_c_starts_no_new_node(executor):
    started, after = run_script(
        """
        started = []

        @hr.op("Slow(x: int64) -> y: int64")
        def slow(attrs, env):
            def kernel(x):
                started.append(x)
                if len(started) == 3:
                    os.kill(os.getpid(), signal.SIGINT)
                time.sleep(0.5 if len(started) == 3 else 0.01)
                return x
            return kernel

        signal.signal(signal.SIGINT, signal.default_int_handler)
        with hr.Graph().as_default() as graph:
            first = end = hr.ops.Slow(1)
            for _ in range(99):
                end = hr.ops.Slow(end)
        session = hr.Session(graph, hr.Config(sys.argv[1]))
        try:
            session.run(end)
        except KeyboardInterrupt:
            time.sleep(0.7)
            print(len(started), session.run(first))
        """,
        executor,
    )
    assert (started, after) == ("3", "1")


@each_executor
def test_a_forked_child_can_run_and_an_open_session_does_not_block_exit(executor):
    script = """
        with hr.Graph().as_default() as graph:
            x = hr.placeholder(hr.float32, [None])
            ends = [hr.ops.Sum(hr.ops.Abs(hr.ops.Mul(x, k)), 0) for k in (1, 2)]
        session = hr.Session(graph, hr.Config(sys.argv[1]))
        value = np.ones(2**21, np.float32)
        assert session.run(ends, {x: value}) == [2**21, 2**22]
        if os.fork() == 0:
            assert session.run(ends, {x: value}) == [2**21, 2**22]
            session.close()
            os._exit(7)
        print(os.waitstatus_to_exitcode(os.wait()[1]))
        """
    assert run_script(script, executor) == ["7"]
