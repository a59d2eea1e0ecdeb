"""Turns whatever a kernel raises into one of our errors, with its place."""

from __future__ import annotations

import traceback

from .errors import InvalidArgumentError, OpError, ResourceExhaustedError, UnknownError


def as_op_error(error: BaseException) -> OpError:
    if isinstance(error, OpError):
        return error
    text = str(error).strip()
    converted: OpError
    if isinstance(error, MemoryError):
        converted = ResourceExhaustedError(f"out of memory: {text}" if text else "out of memory")
    elif isinstance(error, (ValueError, IndexError, ArithmeticError)):
        # These are how NumPy refuses shapes, axes and indices.
        converted = InvalidArgumentError(text or type(error).__name__)
    else:
        converted = UnknownError(f"{type(error).__name__}: {text}")
    converted.__cause__ = error
    return converted


def failure(
    error: BaseException, node: str | None, op: str, callers: tuple[str, ...] = ()
) -> BaseException:
    """The error to raise for one that a node's kernel raised. Ctrl-C stays what it is."""
    release_frames(error)
    if not isinstance(error, (Exception, SystemExit)):
        return error
    placed = as_op_error(error).at(node, op)
    placed.callers += callers
    return placed


def release_frames(error: BaseException) -> None:
    """Drop the arrays that a traceback's finished frames hold, so that an error pins no memory."""
    seen = set()
    link: BaseException | None = error
    while link is not None and id(link) not in seen:
        seen.add(id(link))
        traceback.clear_frames(link.__traceback__)
        link = link.__cause__ or (link.__context__ if link.__suppress_context__ else None)
