"""The processes of the cluster that a session starts for itself."""

import os
import subprocess
import sys

import dask.config
import psutil
import pytest
from distributed import Client

import headrace as hr
from headrace.executors.dask import local_cluster as module
from headrace.executors.dask.local_cluster import local_cluster
from tests.executors.dask.dask_ops import until


def test_a_worker_gets_the_clients_path_and_settings_and_leaves_no_file(tmp_path, monkeypatch):
    def settings():
        names = "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"
        profiled = dask.config.get("distributed.worker.profile.enabled")
        return sys.path, [os.environ[name] for name in names], profiled, sys.stdin.read()

    monkeypatch.syspath_prepend(tmp_path / "modules")
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    monkeypatch.setenv("MKL_NUM_THREADS", "3")
    scratch = tmp_path / "scratch"
    with (
        dask.config.set(temporary_directory=str(scratch)),
        local_cluster(1) as cluster,
        Client(cluster) as client,
    ):
        path, *rest = client.submit(settings).result()
        assert list(scratch.glob("headrace-worker-*"))
    assert str(tmp_path / "modules") in path
    assert rest == [["1", "3"], False, ""]
    assert not list(scratch.glob("headrace-worker-*"))


def test_a_worker_that_outgrows_its_memory_is_replaced(monkeypatch):
    with local_cluster(1) as cluster, Client(cluster) as client:
        first = client.submit(os.getpid, pure=False).result()
        monkeypatch.setattr(module, "_resident_bytes", lambda p: 2**62 * (p.pid == first))
        until(lambda: not psutil.pid_exists(first))
        assert client.submit(os.getpid, pure=False).result() != first


def test_a_worker_is_replaced_however_long_that_takes():
    with (
        dask.config.set({"distributed.deploy.lost-worker-timeout": "1ms"}),
        local_cluster(1) as cluster,
        Client(cluster) as client,
    ):
        first = client.submit(os.getpid, pure=False).result()
        psutil.Process(first).kill()
        until(lambda: not psutil.pid_exists(first))
        assert client.submit(os.getpid, pure=False).result(60) != first


def test_a_worker_that_cannot_start_is_an_error(monkeypatch):
    monkeypatch.setattr(module, "_WORKER_SCRIPT", "raise SystemExit(3)")
    with pytest.raises(hr.errors.UnavailableError, match=r"cannot start.*status 3"):
        hr.Session(hr.Graph(), hr.Config("dask", threads=2))


def test_workers_end_when_their_parent_is_killed(tmp_path):
    script = """
import os, signal
from distributed import Client
from headrace.executors.dask.local_cluster import local_cluster
cluster = local_cluster(1)
print(Client(cluster).submit(os.getpid).result(), flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    command = [sys.executable, "-c", script]
    # The worker shares the pipe, so this returns only once it has ended too.
    done = subprocess.run(command, stdout=subprocess.PIPE, env=environment, timeout=200)
    assert done.returncode == -9
    assert int(done.stdout) > 0
