"""The neural-network functions that NumPy lacks."""

from __future__ import annotations

from typing import Any

from ...kernels.common.checks import checked_axis
from ..eager.dispatch import apply


def top_k(input: Any, k: Any = 1, *, name: str | None = None) -> tuple[Any, Any]:
    """The `k` largest values along the last axis, largest first, and their int32 positions.

    Of equal values the earlier comes first, and NaN counts as the largest.

    Args:
        input: Numbers, of rank 1 or more.
        k: How many to keep, up to the size of the last axis.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.top_k([3, 9, 1, 9], 3)
        (array([9, 9, 3]), array([1, 3, 0], dtype=int32))
    """
    result: tuple[Any, Any] = apply("TopKV2", input, k, name=name)
    return result


def softmax(logits: Any, axis: int = -1, *, name: str | None = None) -> Any:
    """Turn scores into probabilities: `exp(logits) / sum(exp(logits), axis)`.

    Large logits do not overflow.

    Args:
        logits: Floats.
        axis: The axis along which the probabilities sum to 1.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.softmax(np.log([1.0, 3.0]))
        array([0.25, 0.75])
    """
    return _along("Softmax", logits, axis, name)


def log_softmax(logits: Any, axis: int = -1, *, name: str | None = None) -> Any:
    """The logarithm of the softmax: `logits - log(sum(exp(logits), axis))`.

    It stays accurate where the softmax itself would round to 0.

    Args:
        logits: Floats.
        axis: The axis along which the probabilities sum to 1.
        name: The name of the node, while a graph is being built.

    Example:
        >>> hr.log_softmax([0.0, -1000.0])
        array([    0., -1000.])
    """
    return _along("LogSoftmax", logits, axis, name)


def _along(op: str, logits: Any, axis: int, name: str | None) -> Any:
    """Apply an op that works along the last axis to `axis`, by swapping the two and back."""
    if axis == -1:
        return apply(op, logits, name=name)
    logits = apply("Identity", logits)
    order = list(range(logits.ndim))
    axis = checked_axis(axis, logits.ndim)
    order[axis], order[-1] = order[-1], order[axis]
    return apply("Transpose", apply(op, apply("Transpose", logits, order)), order, name=name)
