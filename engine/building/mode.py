"""Says, for each thread and asyncio task, whether an op runs eagerly or adds a node."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ClassVar

from ...graphs.ops.registry import OpDef


class Mode:
    """Handles every call of an op while it is active, as a graph builder or an op callback does."""

    eager: ClassVar[bool]

    def call(
        self, op: OpDef, inputs: Sequence[Any], attrs: Mapping[str, Any], name: str | None
    ) -> Any:
        """`inputs` has a value, or a list of values, for each of the op's input arguments."""
        raise NotImplementedError


# None means plain eager calls, so that the fast path tests one thing.
MODE: ContextVar[Mode | None] = ContextVar("headrace.mode", default=None)


@contextmanager
def entered(mode: Mode | None) -> Iterator[None]:
    token = MODE.set(mode)
    try:
        yield
    finally:
        MODE.reset(token)


def executing_eagerly() -> bool:
    """Whether ops run eagerly here. If not, a graph is being built and they add nodes to it.

    Example:
        >>> with hr.Graph().as_default():
        ...     hr.executing_eagerly()
        False
    """
    mode = MODE.get()
    return mode is None or mode.eager
