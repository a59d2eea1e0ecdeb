"""The cluster that a session starts when it is given none. It listens only on 127.0.0.1.

Its scheduler runs in this process, and its workers are plain subprocesses. Dask's own `Nanny`
starts them with multiprocessing, which runs the user's script again in each, and so fails unless
the script has a `__main__` guard. Workers do not need it: what it declares is pickled by value.
"""

# Much of distributed has no annotations.
# mypy: allow-untyped-calls

from __future__ import annotations

import asyncio
import logging
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

import dask.config
import psutil  # type: ignore[import-untyped]
from distributed import LocalCluster
from distributed.deploy.spec import ProcessInterface

from ...graphs.support.locks import ForkSafeLock
from . import local_worker

# A terminal sends Ctrl-C to every process, but it should end the run and not the workers.
# The arguments are the client's `sys.path`, so that a worker can import the same modules.
_WORKER_SCRIPT = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[1:]
from {local_worker.__name__} import main
main()
"""
_POLL_SECONDS = 0.02
_MONITOR_SECONDS = 0.5
_STOP_SECONDS = 4
# At their usual rates, Dask's profiler and monitors take a tenth of a core from the work.
_LESS_MONITORING = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "500ms",
    "distributed.admin.system-monitor.interval": "5s",
    "distributed.worker.memory.monitor-interval": "500ms",
}
# Dask's settings are the process's, so changes that overlapped could be undone in the wrong order.
CONFIG_LOCK = ForkSafeLock()


def local_cluster(workers: int) -> Any:
    """Start a `LocalCluster` of `workers` processes with one thread each, and wait for them."""
    with CONFIG_LOCK, dask.config.set(_LESS_MONITORING):
        return LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            processes=True,
            worker_class=_WorkerProcess,
            host="127.0.0.1",
            protocol="tcp",
            # Without the second of these, the scheduler still serves HTTP on port 8787.
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            silence_logs=logging.ERROR,
        )


class _WorkerProcess(ProcessInterface):
    """One worker's process. It is replaced if it ends or uses too much memory, as under a Nanny."""

    def __init__(self, scheduler: str, **options: Any) -> None:
        super().__init__()
        self._config = deepcopy(dask.config.config)
        self._environment = _worker_environment()
        # The worker spills data here. The parent owns it, as a killed worker cannot clean up.
        self._folder = tempfile.mkdtemp(
            prefix="headrace-worker-", dir=dask.config.get("temporary-directory", None)
        )
        self._options = {**options, "scheduler_ip": scheduler, "local_directory": self._folder}
        fraction = dask.config.get("distributed.worker.memory.terminate")
        self._max_memory = fraction * options.get("memory_limit", 0) if fraction else 0
        self._process: subprocess.Popen[bytes] | None = None
        self._monitor: asyncio.Task[None] | None = None

    async def start(self) -> None:
        self._monitor = asyncio.create_task(self._keep_alive(await self._spawn()))
        await super().start()

    async def close(self) -> None:
        if self._monitor is not None:
            self._monitor.cancel()
        await self._stop()
        shutil.rmtree(self._folder, ignore_errors=True)
        await super().close()

    async def _spawn(self) -> subprocess.Popen[bytes]:
        """Start a process, and wait until its worker has joined the scheduler."""
        ready_file = Path(self._folder, "ready")
        ready_file.unlink(missing_ok=True)
        command = [sys.executable, "-P", "-c", _WORKER_SCRIPT, *map(str, sys.path)]
        self._process = process = subprocess.Popen(
            command, stdin=subprocess.PIPE, env=self._environment
        )
        # The cluster gives up on a worker that it knows by name, if it is ever absent 15 s after
        # a death. Under another name, it stays ours to replace.
        options = {**self._options, "name": f"headrace-{process.pid}"}
        _send(process, pickle.dumps((self._config, options, ready_file)))
        while not ready_file.exists():
            if process.poll() is not None:
                raise RuntimeError(f"a worker exited with status {process.returncode} at its start")
            await asyncio.sleep(_POLL_SECONDS)
        return process

    async def _keep_alive(self, process: subprocess.Popen[bytes]) -> None:
        while True:
            await asyncio.sleep(_MONITOR_SECONDS)
            if process.poll() is not None:
                await self._stop()
                # One that dies as it starts is replaced in the next round.
                with suppress(RuntimeError):
                    process = await self._spawn()
            elif 0 < self._max_memory < _resident_bytes(process):
                process.kill()

    async def _stop(self) -> None:
        """Ask the process to end, and kill it if it does not."""
        if (process := self._process) is None:
            return
        self._process = None
        _send(process, b"\0")
        for _ in range(round(_STOP_SECONDS / _POLL_SECONDS)):
            if process.poll() is not None:
                break
            await asyncio.sleep(_POLL_SECONDS)
        process.kill()
        # This closes the pipe and reaps the process.
        process.communicate()


def _send(process: subprocess.Popen[bytes], data: bytes) -> None:
    assert process.stdin is not None
    # A process that has died is noticed by its exit status.
    with suppress(OSError):
        process.stdin.write(data)
        process.stdin.flush()


def _resident_bytes(process: subprocess.Popen[bytes]) -> int:
    with suppress(psutil.Error):
        return int(psutil.Process(process.pid).memory_info().rss)
    return 0


def _worker_environment() -> dict[str, str]:
    """Our environment, over Dask's defaults for a worker, such as one BLAS thread."""
    defaults = {
        # Dask needs all workers to hash strings alike.
        "PYTHONHASHSEED": 1,
        **dask.config.get("distributed.nanny.pre-spawn-environ"),
        **dask.config.get("distributed.nanny.environ"),
    }
    return {name: str(value) for name, value in defaults.items() if value is not None} | os.environ
