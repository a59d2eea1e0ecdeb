"""Friendly forms of the neural-network ops that NumPy lacks."""

from __future__ import annotations

from typing import Any

from ...kernels.common.checks import checked_axis
from ..eager.dispatch import apply


def top_k(input: Any, k: Any = 1, *, name: str | None = None) -> tuple[Any, Any]:
    """The `k` largest values along the last axis, largest first, and their int32 positions.

    Of equal values the earlier comes first, and NaN counts as the largest.
    """
    result: tuple[Any, Any] = apply("TopKV2", input, k, name=name)
    return result


def softmax(logits: Any, axis: int = -1, *, name: str | None = None) -> Any:
    """`exp(logits)`, scaled to sum to 1 along an axis. Large logits do not overflow."""
    return _along("Softmax", logits, axis, name)


def log_softmax(logits: Any, axis: int = -1, *, name: str | None = None) -> Any:
    """The logarithm of `softmax(logits)`, which stays exact where that would round to 0."""
    return _along("LogSoftmax", logits, axis, name)


def _along(op: str, logits: Any, axis: int, name: str | None) -> Any:
    """Run an op that works along the last axis."""
    if axis == -1:
        return apply(op, logits, name=name)
    logits = apply("Identity", logits)
    order = list(range(logits.ndim))
    axis = checked_axis(axis, logits.ndim)
    order[axis], order[-1] = order[-1], order[axis]
    return apply("Transpose", apply(op, apply("Transpose", logits, order)), order, name=name)
