"""The settings of a session."""

from __future__ import annotations

import numbers
import os
import threading
import tomllib
from dataclasses import KW_ONLY, dataclass, fields
from pathlib import Path

from ..graphs.support.errors import InvalidArgumentError, OpError
from ..graphs.support.files import file_errors
from ..graphs.support.messages import brief, listing, suggestion
from .registry import Executor, check_executor_name

MAX_THREADS = 1024


@dataclass(frozen=True)
class Config:
    """How a session runs its graph.

    Attributes:
        executor: `"single_threaded"`, `"threaded"`, `"dask"`, a registered name, or an instance,
            which stays yours to close.
        threads: How many threads a run may use. The default is one for each core.
        optimize: False runs every needed node as written.
        timeout: Seconds after which a run raises `DeadlineExceededError`.
        scheduler: The address of a Dask scheduler.
    """

    executor: str | Executor = "single_threaded"
    _: KW_ONLY
    threads: int | None = None
    optimize: bool = True
    timeout: float | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if isinstance(self.executor, str):
            check_executor_name(self.executor)
        elif isinstance(self.executor, type) or not isinstance(self.executor, Executor):
            raise _wrong("executor", self.executor, "a name, or an object with prepare and close")
        if not _is_none_or_up_to(self.threads, numbers.Integral, MAX_THREADS):
            raise _wrong("threads", self.threads, f"a whole number from 1 to {MAX_THREADS}")
        if not isinstance(self.optimize, bool):
            raise _wrong("optimize", self.optimize, "true or false")
        if not _is_none_or_up_to(self.timeout, numbers.Real, threading.TIMEOUT_MAX):
            raise _wrong("timeout", self.timeout, "a positive number of seconds")
        if not isinstance(self.scheduler, (str, type(None))):
            raise _wrong("scheduler", self.scheduler, "an address such as 'tcp://host:8786'")

    @classmethod
    def from_file(cls, path: str | os.PathLike[str]) -> Config:
        """Read a TOML file whose top-level keys are the settings."""
        names = [field.name for field in fields(cls)]
        with file_errors(path):
            data = Path(path).read_bytes()
        try:
            settings = tomllib.loads(data.decode("utf-8-sig"))
            for key in settings:
                if key not in names:
                    near = suggestion(key, names)
                    message = f"unknown setting {key!r}{near}; the top-level keys are"
                    raise InvalidArgumentError(f"{message}: {listing(names)}")
            return cls(**settings)
        except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
            raise InvalidArgumentError(f"{path}: not valid TOML in UTF-8: {error}") from None
        except OpError as error:
            raise InvalidArgumentError(f"{path}: {error}") from None


def thread_count(config: Config) -> int:
    if config.threads is not None:
        return int(config.threads)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _is_none_or_up_to(value: float | None, kind: type, limit: float) -> bool:
    if value is None:
        return True
    return isinstance(value, kind) and not isinstance(value, bool) and 0 < value <= limit


def _wrong(name: str, value: object, expected: str) -> InvalidArgumentError:
    return InvalidArgumentError(f"{name} must be {expected}, got {brief(value)}")
