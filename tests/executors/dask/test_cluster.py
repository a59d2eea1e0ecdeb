"""How a session finds, starts and loses its cluster."""

import socket
import subprocess
import sys

import psutil
import pytest
from distributed import Client

import headrace as hr
from headrace import errors
from headrace.executors.dask import cluster
from headrace.executors.dask.local_cluster import local_cluster
from tests.executors.dask.dask_ops import until


def open_session(**settings):
    with hr.Graph().as_default() as graph:
        hr.ops.Neg(hr.placeholder(hr.int64, [], "x"), name="y")
    return hr.Session(graph, hr.Config(executor="dask", **settings))


UNGUARDED = """
import os, signal
import headrace as hr

print("started")
environment = dict(os.environ)

@hr.op("Process(x: int64) -> pid: int64")
def process(attrs, env):
    return lambda x: os.getpid()

with hr.Graph().as_default() as graph:
    pid = hr.ops.Process(hr.placeholder(hr.int64, [], "x"))
session = hr.Session(graph, hr.Config(executor="dask", threads=1))
worker = int(session.run(pid, {"x": 0}))
assert worker != os.getpid() and __spec__ is None and os.environ == environment
os.kill(worker, signal.SIGINT)
assert session.run(pid, {"x": 0}) == worker
print(worker)
"""
CLOSED = "session.close(); import psutil; assert not psutil.pid_exists(worker)"


@pytest.mark.parametrize("ending", [CLOSED, ""], ids=["closed", "left_open"])
def test_a_script_with_no_main_guard_starts_and_ends_its_own_cluster(tmp_path, ending):
    script = tmp_path / "script.py"
    script.write_text(UNGUARDED + ending)
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=200)
    assert (done.returncode, done.stderr) == (0, "")
    started, worker = done.stdout.split()
    assert started == "started"
    until(lambda: not psutil.pid_exists(int(worker)))


def test_without_the_extra_the_error_gives_the_command():
    script = (
        "import sys; sys.modules['distributed'] = None; import headrace as hr; "
        "hr.Session(hr.Graph(), hr.Config(executor='dask'))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    last = done.stderr.splitlines()[-1]
    assert "FailedPreconditionError" in last
    assert 'pip install ".[dask]"' in last


def test_an_unreachable_scheduler(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"tcp://127.0.0.1:{server.getsockname()[1]}"
    with pytest.raises(errors.UnavailableError, match=f"cannot reach .* at {address}"):
        open_session(scheduler=address)


@pytest.mark.parametrize("address", ["", "tcp://", "tcp://127.0.0.1:port", "smoke://127.0.0.1:0"])
def test_a_malformed_address(address):
    with pytest.raises(errors.InvalidArgumentError, match="such as 'tcp://host:8786'"):
        open_session(scheduler=address)


def test_a_run_waits_for_a_worker_until_its_timeout_or_the_schedulers_end(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    with local_cluster(0) as empty:
        address = empty.scheduler_address
        with Client(empty), open_session(timeout=0.2) as session:
            with pytest.raises(errors.DeadlineExceededError):
                session.run("y", {"x": 1})
            until(lambda: not empty.scheduler.tasks)

        def batches():
            yield {"x": 1}
            until(lambda: empty.scheduler.tasks)
            empty.close()

        with (
            open_session(scheduler=address) as session,
            pytest.raises(errors.UnavailableError, match=address),
        ):
            next(session.map("y", batches()))
