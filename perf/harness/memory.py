"""Peak memory, as the operating system sees it, so that native allocations count."""

import ctypes
import gc
import multiprocessing
import re
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

_PROCESS = Path("/proc/self")


def peak_memory(prepare: Callable[..., Callable[[], object]], *args: Any) -> int | None:
    """The bytes by which a call raises the resident size of a fresh process, at its peak.

    `prepare(*args)` makes the inputs, which do not count, and returns the call. It must be a
    module-level function. Only Linux can reset the peak; elsewhere the answer is None.
    """
    if not (_PROCESS / "clear_refs").exists():
        return None
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure, prepare, *args).result()


def _measure(prepare: Callable[..., Callable[[], object]], *args: Any) -> int:
    call = prepare(*args)
    gc.collect()
    # Pages that glibc kept from the preparation could be reused without showing.
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
    (_PROCESS / "clear_refs").write_text("5")
    before = _peak()
    call()
    return _peak() - before


def _peak() -> int:
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", (_PROCESS / "status").read_text())[0])
