"""The client's link to a cluster: finds or starts one, gives it plans and submits tasks."""

# Much of distributed has no annotations.
# mypy: allow-untyped-calls

from __future__ import annotations

import itertools
import math
import os
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent import futures
from contextlib import ExitStack, contextmanager, suppress
from time import monotonic
from typing import Any
from uuid import uuid4

import dask.config
from distributed import Client, KilledWorker, SchedulerPlugin
from distributed.comm.addressing import get_address_host_port

from ...graphs.support.errors import (
    FailedPreconditionError,
    InvalidArgumentError,
    OpError,
    UnavailableError,
)
from ...graphs.support.messages import counted
from ..config import Config, thread_count
from . import internals
from .local_cluster import CONFIG_LOCK, local_cluster
from .worker import Program, check_versions, versions

CONNECT_SECONDS = 5
_WORKER_COUNT_SECONDS = 1
_PUBLISH_ATTEMPTS = 3
_KEY_PREFIX = "headrace-"

# Dask warns of large data in a task and suggests scattering it, but that is lost with its worker.
_NO_SIZE_WARNING = {"distributed.admin.large-graph-warning-threshold": 2**62}


class Cluster:
    """A connection to `config.scheduler`, else the current client's cluster, else a new one.

    Attributes:
        _pid: The process that connected. The child of a fork cannot use the connection.
        _programs: The names of the programs that this has published and not withdrawn.
        _threads: The last answer of `worker_threads`, and `_threads_time` is when it was asked.
        _round_robin: Counts the tasks that were spread, to choose the worker of the next.
        _owned: Closes the client and the cluster, if this started them.
    """

    def __init__(self, config: Config) -> None:
        self._pid = os.getpid()
        self._closed = False
        self._programs: set[str] = set()
        self._threads: list[str] = []
        self._threads_time = -math.inf
        self._round_robin = itertools.count()
        with ExitStack() as owned:
            self._client = _connect(config, owned)
            self._address = self._client.scheduler.address
            with self.translating_errors():
                _check_versions(self._client)
                self._client.register_plugin(_CleanupPlugin())
            self._owned = owned.pop_all()

    @contextmanager
    def translating_errors(self) -> Iterator[None]:
        """Wraps any use of the client: checks that it is usable, and makes Dask's errors ours."""
        self._check()
        try:
            yield
        except OpError:
            raise
        except KilledWorker as error:
            workers = counted(error.allowed_failures + 1, "Dask worker")
            message = f"{workers} died while running one task: a kernel may crash, or lack memory"
            raise UnavailableError(message) from error
        except Exception as error:
            self._check()
            if isinstance(error, (OSError, futures.CancelledError)):
                raise UnavailableError(f"Dask at {self._address} failed: {error}") from error
            raise

    def _check(self) -> None:
        if self._closed:
            raise FailedPreconditionError("the session, or its executor, is closed")
        if self._pid != os.getpid():
            raise FailedPreconditionError("a Dask session cannot be used in the child of a fork")
        if self._client.status != "running":
            raise UnavailableError(f"the connection to Dask at {self._address} is lost or closed")

    def worker_threads(self) -> list[str]:
        """Each worker's address, once for each of its threads. The answer may be a second old."""
        if monotonic() - self._threads_time > _WORKER_COUNT_SECONDS:
            with self.translating_errors():
                threads = self._client.nthreads()
            ranked = [(n, address) for address, count in threads.items() for n in range(count)]
            self._threads = [address for _, address in sorted(ranked)]
            self._threads_time = monotonic()
        return self._threads

    def publish(self, program: Program) -> str:
        """Give a program to every worker, present and future, under the name returned."""
        name = f"{_program_prefix(self._client.id)}{uuid4().hex}"
        self._programs.add(name)
        with self.translating_errors():
            # Registration fails if a worker dies during it.
            for _ in range(_PUBLISH_ATTEMPTS - 1):
                with suppress(OSError):
                    self._client.register_plugin(program, name)
                    return name
            self._client.register_plugin(program, name)
        return name

    def withdraw(self, name: str) -> None:
        """Remove a program from the workers, without waiting: a finalizer may call this."""
        if name in self._programs and self._client.status == "running":
            self._programs.discard(name)
            if self._pid == os.getpid():
                self._client.loop.add_callback(
                    _unregister_quietly, self._client.unregister_worker_plugin, name
                )

    def submit(self, function: Callable[..., Any], *arguments: Any, spread: bool = False) -> Any:
        """Submit a task and return its future.

        Dask puts a task beside its inputs, which would give one worker all the branches that
        share an input. With `spread`, the workers are chosen round-robin instead.
        """
        threads = self.worker_threads() if spread else []
        workers = [threads[next(self._round_robin) % len(threads)]] if threads else None
        with self.translating_errors(), CONFIG_LOCK, dask.config.set(_NO_SIZE_WARNING):
            internals.clear_client_log(self._client)
            return self._client.submit(
                function,
                *arguments,
                # A key that was used before, or made from the arguments, can give a stale result.
                key=f"{_KEY_PREFIX}{uuid4().hex}",
                workers=workers,
                allow_other_workers=bool(workers),
                fifo_timeout=0,
            )

    def close(self) -> None:
        self._closed = True
        if self._pid != os.getpid():
            return
        if self._client.asynchronous:
            # The garbage collector called this on Dask's own thread, which cannot wait for itself.
            threading.Thread(target=self.close).start()
            return
        for name in list(self._programs):
            self.withdraw(name)
        self._owned.close()


def _connect(config: Config, owned: ExitStack) -> Any:
    """A client. Whatever this starts is added to `owned`, which closes it."""
    address = config.scheduler
    if address is not None:
        _check_address(address)
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            reason = error.__cause__ or error
            message = f"cannot reach a Dask scheduler at {address}: {reason}"
            raise UnavailableError(message) from error
    elif (current := _current_client()) is not None:
        return current
    else:
        try:
            cluster = local_cluster(thread_count(config))
            owned.callback(cluster.close)
            client = Client(cluster, set_as_default=False)
        except Exception as error:
            raise UnavailableError(f"cannot start a local Dask cluster: {error}") from error
    owned.callback(client.close)
    return client


def _check_address(address: str) -> None:
    with suppress(ValueError):
        if all(get_address_host_port(address)):
            return
    message = f"scheduler must be an address such as 'tcp://host:8786', got {address!r}"
    raise InvalidArgumentError(message)


def _current_client() -> Any:
    try:
        client = Client.current()
    except ValueError:
        return None
    if client.asynchronous:
        message = "the current Dask client is asynchronous: give its address as Config(scheduler=)"
        raise FailedPreconditionError(message)
    return client


def _check_versions(client: Any) -> None:
    """Refuse a cluster that differs from the client. Another Python's bytecode can crash it."""
    report = client.get_versions(packages=["headrace"])
    processes = {"scheduler": report["scheduler"]}
    processes.update({f"worker {address}": found for address, found in report["workers"].items()})
    for process, found in processes.items():
        check_versions(process, _installed(found), _installed(report["client"]))
    # Dask reports what is installed, but a worker may have imported headrace before an upgrade.
    for address, loaded in client.run(versions, on_error="ignore").items():
        check_versions(f"worker {address}", loaded, versions())


def _installed(report: Any) -> dict[str, str | None]:
    packages = report["packages"]
    python = ".".join(packages["python"].split(".")[:2])
    return {"Python": python, "headrace": packages.get("headrace")}


def _program_prefix(client_id: str) -> str:
    return f"{_KEY_PREFIX}{client_id}-"


async def _unregister_quietly(unregister: Callable[..., Awaitable[Any]], *arguments: Any) -> None:
    # The worker, the connection or the program itself may be gone already.
    with suppress(Exception):
        await unregister(*arguments)


class _CleanupPlugin(SchedulerPlugin):
    """Frees old feeds, and the programs of a client that has left, even if it was killed."""

    name = "headrace-cleanup"
    idempotent = True

    async def start(self, scheduler: Any) -> None:
        self._scheduler = scheduler

    def transition(self, key: Any, start: str, finish: str, *details: Any, **more: Any) -> None:
        if finish == "processing" and str(key).startswith(_KEY_PREFIX):
            internals.clear_scheduler_log(self._scheduler, key)

    def remove_client(self, scheduler: Any, client: str) -> None:
        for name in internals.worker_plugin_names(scheduler):
            if name.startswith(_program_prefix(client)):
                scheduler.loop.add_callback(
                    _unregister_quietly, internals.unregister_worker_plugin, scheduler, name
                )
