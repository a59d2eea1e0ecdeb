"""Reports an optimisation that failed at one node, which then runs as it was written."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ..graphs.support.errors import OpError
from ..graphs.support.messages import printable

if TYPE_CHECKING:
    import logging


class Fallback(NamedTuple):
    """`name` is the pass. The error is kept as text, so that it holds no arrays."""

    name: str
    node: str
    reason: str

    def __str__(self) -> str:
        return f"{self.name} fell back at node {self.node!r}: {printable(self.reason)}"


def report(name: str, node: str, error: Exception) -> Fallback:
    reason = error.message if isinstance(error, OpError) else f"{type(error).__name__}: {error}"
    fallback = Fallback(name, node, reason)
    _logger().warning("%s", fallback)
    return fallback


@cache
def _logger() -> logging.Logger:
    # Slow to import, and most programs never need it.
    import logging

    logger = logging.getLogger("headrace")
    logger.addHandler(logging.NullHandler())
    return logger
