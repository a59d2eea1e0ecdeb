"""Friendly forms of the neural-network ops that NumPy lacks."""

from __future__ import annotations

from typing import Any

from headrace.engine.eager import apply


def top_k(input: Any, k: Any = 1, *, name: str | None = None) -> tuple[Any, Any]:
    """The `k` largest values along the last axis, largest first, and their int32 positions.

    Of equal values the earlier comes first, and NaN counts as the largest.
    """
    result: tuple[Any, Any] = apply("TopKV2", input, k, name=name)
    return result


def softmax(logits: Any, *, name: str | None = None) -> Any:
    """`exp(logits)`, scaled to sum to 1 along the last axis. Large logits do not overflow."""
    return apply("Softmax", logits, name=name)


def log_softmax(logits: Any, *, name: str | None = None) -> Any:
    """The logarithm of `softmax(logits)`, which stays exact where that would round to 0."""
    return apply("LogSoftmax", logits, name=name)
