"""What an op's author is given: to infer shapes, and to make a kernel."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from ..types import dtypes
from ..types.dtypes import Array, DType
from ..types.shapes import UNKNOWN, TensorShape
from .attrs import AttrSlice, FunctionRef

T = TypeVar("T")

# Takes one array for each input tensor. Gives an array for a single output, else a flat sequence.
Kernel: TypeAlias = Callable[..., Any]
# Takes one array for each feed, and gives one for each fetch.
Runner: TypeAlias = Callable[..., tuple[Array, ...]]


class Output(NamedTuple):
    """All that is known of a tensor before a run.

    `known` is its value. For a small integer tensor, such as a shape, it may be an object array
    with None for the entries that are not known.
    """

    dtype: DType
    shape: TensorShape
    known: Array | None = None

    @property
    def value(self) -> Array | None:
        """The value, if all of it is known."""
        known = self.known
        return None if known is None or known.dtype != self.dtype.dtype else known


UNKNOWN_OUTPUT = Output(dtypes.unknown, UNKNOWN)

# Longer than any shape, or table of paddings, and short enough to cost nothing.
MAX_PARTIAL_SIZE = 128


class ShapeContext:
    """What a shape function may read: the node's attrs, and what is known of its inputs."""

    __slots__ = ("attrs", "inputs")

    def __init__(self, attrs: AttrSlice, inputs: Sequence[Output]) -> None:
        self.attrs = attrs
        self.inputs = inputs

    @property
    def shapes(self) -> list[TensorShape]:
        return [tensor.shape for tensor in self.inputs]

    def shape(self, index: int) -> TensorShape:
        return self.inputs[index].shape

    def value(self, index: int) -> Array | None:
        """The input's value, if all of it is known."""
        return self.inputs[index].value

    def partial(self, index: int) -> Array | None:
        """A small integer input of known shape, as an object array with None for unknowns."""
        dtype, shape, known = self.inputs[index]
        size = shape.num_elements()
        if not dtype.is_integer or size is None or size > MAX_PARTIAL_SIZE:
            return None
        if known is None:
            return np.full([dim or 0 for dim in shape], None, dtype=object)
        return known.astype(object)


class KernelEnv:
    """What a kernel factory may use besides its attrs. `threads` is how many it may keep busy."""

    threads: int

    def shape(self, index: int) -> TensorShape:
        """An input's static shape. It is unknown in eager calls and unoptimised plans."""
        raise NotImplementedError

    def constant(self, index: int) -> Array | None:
        """An input's value if it is the same in every run. The kernel is still passed it."""
        raise NotImplementedError

    def with_static_inputs(self, inputs: Sequence[Output]) -> KernelEnv:
        """This environment, with `inputs` as all that is statically known."""
        raise NotImplementedError

    def fall_back(self, name: str, node: str, error: Exception) -> None:
        """Report that the optimisation `name` failed at a node, which runs without it."""
        raise NotImplementedError

    def resource(self, make: Callable[[], T]) -> T:
        """The node's state, made once for each session and shared by all of the session's plans.

        Runs on several threads may use it in parallel. The session calls its `close()`, if any.
        """
        raise NotImplementedError

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """As `resource`, but for all of the session's nodes that ask with this key."""
        raise NotImplementedError

    def compile(self, function: FunctionRef, shapes: Sequence[TensorShape] | None = None) -> Runner:
        """Plan a function, for arguments that are sure to have `shapes`.

        It runs on the thread that calls it, obeys the run's timeout, and may return its arguments
        or constants themselves.
        """
        raise NotImplementedError
