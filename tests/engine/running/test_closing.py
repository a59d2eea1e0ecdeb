"""Closing or resetting a session cancels its runs."""

import io
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import headrace as hr

STARTED = threading.Event()


@hr.op("TestAnnounce(x: int64) -> y: int64", stateful=True)
def announce(attrs, env):
    def kernel(x):
        STARTED.set()
        time.sleep(0.01)
        return x

    return kernel


def forever(n):
    return hr.while_loop(lambda i: i > 0, lambda i: i + 1, n)


def chain(n):
    for _ in range(1000):
        n = hr.ops.TestAnnounce(n)
    return n


BUILDERS = {
    "loop": forever,
    "no steps": lambda n: hr.while_loop(lambda go: go, lambda go: go, n > 0),
    "nested": lambda n: hr.while_loop(
        lambda i: i > 0, lambda i: hr.cond(i > 0, lambda: hr.function(forever)(i), lambda: i), n
    ),
    "chain": chain,
}
CALLERS = {
    "run": lambda session, end, feeds: session.run(end, feeds),
    "map": lambda session, end, feeds: list(session.map(end, [feeds])),
    "stream": lambda session, end, feeds: list(session.stream(end, feeds)),
}


@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
@pytest.mark.parametrize(
    ("builder", "caller", "timeout"),
    [(name, "run", None) for name in BUILDERS]
    + [("loop", "map", None), ("loop", "stream", None), ("nested", "run", 1000)],
)
def test_close_cancels_a_run(executor, builder, caller, timeout):
    STARTED.clear()
    with hr.Graph().as_default() as graph:
        n = hr.placeholder(hr.int64, [])
        end = BUILDERS[builder](hr.ops.TestAnnounce(n))
    config = hr.Config(executor, threads=1, timeout=timeout)
    session, other = hr.Session(graph, config), hr.Session(graph, config)
    with ThreadPoolExecutor(1) as pool, other:
        future = pool.submit(CALLERS[caller], session, end, {n: 1})
        assert STARTED.wait(60)
        # This lets the run get into its loop.
        time.sleep(0.05)
        session.close()
        with pytest.raises(hr.errors.CancelledError, match="closed"):
            future.result(60)
        assert other.run(n + 1, {n: np.int64(1)}) == 2


@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
@pytest.mark.parametrize("caller", CALLERS)
def test_reset_cancels_a_run_and_the_session_goes_on(executor, caller):
    STARTED.clear()
    with hr.Graph().as_default() as graph:
        n = hr.placeholder(hr.int64, [])
        end = forever(hr.ops.TestAnnounce(n))
    with ThreadPoolExecutor(1) as pool, hr.Session(graph, hr.Config(executor)) as session:
        future = pool.submit(CALLERS[caller], session, end, {n: 1})
        assert STARTED.wait(60)
        session.reset()
        with pytest.raises(hr.errors.CancelledError, match="was reset"):
            future.result(60)
        assert session.run(end, {n: -1}) == -1
    with pytest.raises(hr.errors.FailedPreconditionError, match="closed"):
        session.reset()


def test_reset_closes_the_state_of_a_users_op():
    files = []

    @hr.op("TestOpen() -> y: int64", stateful=True)
    def opener(attrs, env):
        files.append(file := env.resource(io.BytesIO))
        return lambda: np.int64(file.write(b"x") and file.tell())

    with hr.Graph().as_default() as graph:
        size = hr.ops.TestOpen()
    with hr.Session(graph) as session:
        run = session.make_callable(size)
        assert [run(), run()] == [1, 2]
        session.reset()
        assert run() == 1
        assert [file.closed for file in files] == [True, False]
    assert files[1].closed
