"""The cluster that a session starts when it is given none. It listens only on 127.0.0.1."""

# Much of distributed has no annotations.
# mypy: allow-untyped-calls

from __future__ import annotations

import logging
import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from typing import Any

import dask.config
from distributed import LocalCluster, Nanny

# A terminal sends Ctrl-C to every process, but it should end the run and not the workers.
_IGNORE_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)"
# At their usual rates, Dask's profiler and monitors take a tenth of a core from the work.
_LESS_WATCHING = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "500ms",
    "distributed.admin.system-monitor.interval": "5s",
    "distributed.worker.memory.monitor-interval": "500ms",
}
# Dask's settings are the process's, so changes that overlapped could be undone in the wrong order.
CONFIG_LOCK = threading.Lock()


def local_cluster(workers: int) -> Any:
    with CONFIG_LOCK, dask.config.set(_LESS_WATCHING):
        return LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            worker_class=_Nanny,
            host="127.0.0.1",
            protocol="tcp",
            # Without the second of these, the scheduler still serves HTTP on port 8787.
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            silence_logs=logging.ERROR,
            preload=[_IGNORE_CTRL_C],
        )


class _Spawning:
    """Hides the main script while any worker starts, and then undoes Dask's changes to os.environ.

    A spawned process would run that script again, which fails unless it has a `__main__` guard.
    Workers do not need it, as what it declares is pickled by value.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._count = 0

    @contextmanager
    def __call__(self, variables: Iterable[str]) -> Iterator[None]:
        main = sys.modules["__main__"]
        with self._lock:
            if not self._count:
                self._spec = getattr(main, "__spec__", None)
                self._environ = {name: os.environ.get(name) for name in variables}
                # multiprocessing never imports a module of this name again.
                main.__spec__ = ModuleSpec("__main__", None)
            self._count += 1
        try:
            yield
        finally:
            with self._lock:
                self._count -= 1
                if not self._count:
                    main.__spec__ = self._spec
                    self._restore_environ()

    def _restore_environ(self) -> None:
        for name, value in self._environ.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value


_spawning = _Spawning()


class _Nanny(Nanny):
    async def instantiate(self) -> Any:
        with _spawning(self.pre_spawn_env):
            return await super().instantiate()
