"""Checks of conditions that may be known only in a run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ...graphs.support.errors import InvalidArgumentError
from ..building.graph import control_dependencies
from ..building.tensor import Tensor
from ..eager.dispatch import apply


@contextmanager
def requiring(conditions: Iterable[Any], message: str) -> Iterator[None]:
    """Fail with `message` unless all the conditions hold.

    A bool is checked now. A tensor gets an Assert, which the nodes added in this block wait for.
    """
    checks = []
    for condition in conditions:
        if isinstance(condition, Tensor):
            checks.append(apply("Assert", condition, [message]))
        elif not condition:
            raise InvalidArgumentError(message)
    with control_dependencies(checks):
        yield
