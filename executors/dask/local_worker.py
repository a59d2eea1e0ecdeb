"""The main program of a worker process of the local cluster.

The parent writes the pickled settings to standard input, and later one byte to stop the worker.
If the input ends without that byte then the parent has died, and the process exits immediately.
"""

# Much of distributed has no annotations.
# mypy: allow-untyped-calls

from __future__ import annotations

import asyncio
import os
import pickle
import sys
import threading
from pathlib import Path
from typing import Any

import dask.config
from distributed import Worker


def main() -> None:
    config, options, ready_file = pickle.load(sys.stdin.buffer)
    dask.config.update(dask.config.config, config)
    # A kernel that reads standard input must not take the parent's byte.
    parent = os.dup(0)
    with open(os.devnull) as empty:
        os.dup2(empty.fileno(), 0)
    asyncio.run(_serve(options, ready_file, parent))


async def _serve(options: dict[str, Any], ready_file: Path, parent: int) -> None:
    loop, worker = asyncio.get_running_loop(), Worker(**options)

    def watch_parent() -> None:
        if not os.read(parent, 1):
            os._exit(1)
        asyncio.run_coroutine_threadsafe(worker.close(executor_wait=False), loop)

    threading.Thread(target=watch_parent, daemon=True).start()
    await worker
    ready_file.touch()
    await worker.finished()
    # A normal exit would wait for a kernel that is still running.
    sys.stdout.flush()
    os._exit(0)
