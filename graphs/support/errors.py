"""The errors that headrace raises. The classes have TensorFlow's names."""

from __future__ import annotations

from typing import Any, Self


class OpError(Exception):
    """The base of headrace's errors.

    `node` and `op` say where it arose, if it arose in a node or an eager call. `callers` lists
    the enclosing functions and the nodes that called them, innermost first. `line` is the
    `file:line` of the user's code at fault, if that is known.
    """

    line: str | None = None

    def __init__(self, message: str, *, node: str | None = None, op: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.node = node
        self.op = op
        self.callers: tuple[str, ...] = ()

    def at(self, node: str | None, op: str | None) -> Self:
        """Record the place of the error, or a caller if the place is already known."""
        if not self.callers and self.node in (None, node) and self.op in (None, op):
            self.node, self.op = node, op
        else:
            self.callers += (caller_note(node, op),)
        return self

    def inside(self, function: str) -> Self:
        """Record that the error arose in the body of a function."""
        self.callers += (function_note(function),)
        return self

    def __str__(self) -> str:
        place = ", ".join(filter(None, (_place(self.node, self.op), *self.callers)))
        text = f"{place}: {self.message}" if place else self.message
        return f"{text} (at {self.line})" if self.line else text

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).__new__, (type(self), *self.args), self.__dict__


def function_note(function: str) -> str:
    return f"in function {function!r}"


def caller_note(node: str | None, op: str | None) -> str:
    return f"called by {_place(node, op)}"


def _place(node: str | None, op: str | None) -> str:
    if node is None:
        return op or ""
    return f"node {node!r} ({op})" if op else f"node {node!r}"


class InvalidArgumentError(OpError, ValueError):
    """A value, shape, dtype, attr or file is not acceptable."""


class NotFoundError(OpError, KeyError):
    """No op, attr, node, function, executor or file has the given name."""


class AlreadyExistsError(OpError, ValueError):
    """The name is taken."""


class OutOfRangeError(OpError):
    """A source has no more data."""


class UnimplementedError(OpError, NotImplementedError):
    """The request makes sense, but headrace does not support it."""


class FailedPreconditionError(OpError, RuntimeError):
    """The call came at the wrong time, such as after `close()`."""


class DeadlineExceededError(OpError):
    """A run took longer than `Config.timeout`."""


class CancelledError(OpError):
    """A run was stopped before it finished."""


class ResourceExhaustedError(OpError):
    """Memory ran out, or the input is past a stated limit."""


class DataLossError(OpError):
    """A file is truncated or corrupt."""


class PermissionDeniedError(OpError):
    """A file may not be read or written."""


class UnavailableError(OpError):
    """A cluster cannot be reached."""


class UnknownError(OpError):
    """A kernel raised an exception of another kind, which is the `__cause__`."""


class RefusedError(InvalidArgumentError, UnimplementedError):
    """An op has no such attr, or does not take this dtype or choice.

    It may be a typo, or something that only TensorFlow has, so it is both kinds of error.
    """
