"""Every use of Dask's undocumented attributes, for the jobs that its public API cannot do.

`setup.cfg` caps Dask's version for their sake. Raise the cap when `test_internals.py` passes.

Each connection keeps its last 1,000 messages under 1 MB for debugging, and ours hold the feeds.
The setting `distributed.admin.low-level-log-length` is read only when a connection opens, which is
too early for a client or a cluster that the user started. So those logs are cleared instead.
"""

from __future__ import annotations

from typing import Any


def clear_client_log(client: Any) -> None:
    """Forget the messages that a client has sent to its scheduler."""
    client.scheduler_comm.recent_message_log.clear()


def clear_scheduler_log(scheduler: Any, key: str) -> None:
    """Forget the messages that a scheduler has sent to the worker that is given the task `key`."""
    worker = scheduler.tasks[key].processing_on
    scheduler.stream_comms[worker.address].recent_message_log.clear()


def worker_plugin_names(scheduler: Any) -> list[str]:
    """The plug-ins that a scheduler gives to its workers."""
    return list(scheduler.worker_plugins)


async def unregister_worker_plugin(scheduler: Any, name: str) -> None:
    """As `Client.unregister_worker_plugin`, but from inside the scheduler."""
    await scheduler.unregister_worker_plugin(comm=None, name=name)


def find_worker_plugin(worker: Any, name: str) -> object | None:
    """A worker's own instance of a plug-in."""
    plugin: object | None = worker.plugins.get(name)
    return plugin
