"""Lets a function watch each eager op. While none does, ops pay nothing for it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.registry import OpDef
from ...graphs.support.errors import FailedPreconditionError, InvalidArgumentError
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import Array
from ..building.mode import MODE, Mode, entered, executing_eagerly
from ..nest import flatten
from .dispatch import run_eagerly

Callback: TypeAlias = Callable[[str, tuple[Array, ...], AttrSlice, tuple[Array, ...]], object]


@dataclass(frozen=True)
class _Watching(Mode):
    eager = True

    callbacks: tuple[Callback, ...]

    def call(
        self, op: OpDef, inputs: Sequence[Any], attrs: Mapping[str, Any], name: str | None
    ) -> Any:
        result, arrays, bound = run_eagerly(op, inputs, attrs)
        outputs = tuple(flatten(result)[0])
        # A callback may call ops itself, and must not be told of those.
        with entered(None):
            for callback in self.callbacks:
                callback(op.name, tuple(arrays), bound.node.attrs, outputs)
        return result


@contextmanager
def op_callback(fn: Callback) -> Iterator[None]:
    """Call `fn(op, inputs, attrs, outputs)` after each eager op of this thread or task.

    `op` is the op's name, and `inputs` and `outputs` are flat tuples of arrays. Blocks may be
    nested, and the innermost callback is called first.

    Args:
        fn: The callback. What it returns is ignored.

    Example:
        >>> with hr.op_callback(lambda op, inputs, attrs, outputs: print(op, outputs)):
        ...     total = hr.ops.AddV2(1, 2)
        AddV2 (array(3),)
    """
    if not callable(fn):
        raise InvalidArgumentError(f"op_callback takes a function, got {brief(fn)}")
    if not executing_eagerly():
        raise FailedPreconditionError("op_callback sees eager ops, but a graph is being built")
    mode = MODE.get()
    with entered(_Watching((fn, *(mode.callbacks if isinstance(mode, _Watching) else ())))):
        yield
