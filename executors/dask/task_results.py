"""What a task gives back. An error is a value too, so that no exception can end a worker."""

from __future__ import annotations

import pickle
import traceback
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

import cloudpickle

from ...graphs.support.errors import OpError, UnknownError
from .parts import Values


@dataclass(frozen=True)
class Done:
    """The result of a task that succeeded.

    Attributes:
        values: The part's outputs.
        seconds: The running time of this part and of each that it depends on, by part number.
    """

    values: Values
    seconds: dict[int, float]

    def __sizeof__(self) -> int:
        # Dask reads this to place tasks, and to spill.
        return sum(array.nbytes for array in self.values.values())


class Failed:
    """A task's error. It reaches the client even if it, or its cause, cannot be pickled."""

    def __init__(self, error: BaseException) -> None:
        self._error, self._cause = _pickled(error), _pickled(error.__cause__)
        self._fallback = UnknownError(f"{type(error).__name__}: {error}")
        if isinstance(error, OpError):
            self._fallback = UnknownError(error.message, node=error.node, op=error.op)
        self._trace = "".join(traceback.format_exception(error.__cause__ or error)).rstrip()

    def error(self) -> BaseException:
        error, cause = _unpickled(self._error) or self._fallback, _unpickled(self._cause)
        error.__cause__ = cause
        (cause or error).add_note(f"On the Dask worker:\n{self._trace}")
        return error


Outcome: TypeAlias = Done | Failed


def _pickled(error: BaseException | None) -> bytes:
    with suppress(Exception):
        return bytes(cloudpickle.dumps(error))
    return b""


def _unpickled(data: bytes) -> BaseException | None:
    with suppress(Exception):
        error: BaseException | None = pickle.loads(data)
        return error
    return None
