"""A plan: all that an executor needs, with every name replaced by the number of a slot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..graphs.ir.dataflow import Subgraph
from ..graphs.ir.node import Node
from ..graphs.ops.kernel_api import Kernel
from ..graphs.passes.node_groups import members_of
from ..graphs.support.errors import OpError
from ..graphs.support.kernel_errors import failure, release_frames
from ..graphs.types.dtypes import Array
from .config import Config
from .resources import Resources
from .run_control import CONTROL


class Step(NamedTuple):
    """One node with its kernel.

    `inputs` and `outputs` are slots. `after` numbers the steps that must finish first. `frees`
    lists the slots that no later step reads, which holds only if steps run in the plan's order.
    """

    node: Node
    kernel: Kernel
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    after: tuple[int, ...]
    frees: tuple[int, ...]

    def run(self, values: list[Any]) -> None:
        """Read the inputs from a run's slots and write the outputs there."""
        node = self.node
        if control := CONTROL.get():
            control.check()
        try:
            result = self.kernel(*[values[slot] for slot in self.inputs])
        except BaseException as error:
            raise node_failure(error, node)  # noqa: B904 - it carries its own cause
        if self.outputs:
            arrays = (result,) if returns_one(node) else result
            for slot, array, output in zip(self.outputs, arrays, node.outputs, strict=True):
                # A ufunc gives a scalar for 0-d inputs.
                is_array = type(array) is np.ndarray
                values[slot] = array if is_array else np.asarray(array, output.dtype.dtype)


def returns_one(node: Node) -> bool:
    """Whether the node's kernel gives an array, as opposed to a sequence of them."""
    return node.definition is not None and node.definition.single_output


def node_failure(error: BaseException, node: Node) -> BaseException:
    """The error to raise, which names the user's own node even if a pass has rewritten it."""
    last = members_of(node)[-1]
    if last is not node and isinstance(error, OpError) and error.node is not None:
        release_frames(error)
        return error
    return failure(error, *last.place)


@dataclass(frozen=True, eq=False)
class Plan:
    """Steps in an order that is safe to run one by one, over a list of `size` slots.

    `copies` says of each fetch whether it may share memory with something that is not the
    caller's. `source` is the graph that the steps came from, after optimisation.
    """

    steps: tuple[Step, ...]
    size: int
    constants: Mapping[int, Array]
    feeds: tuple[int, ...]
    fetches: tuple[int, ...]
    copies: tuple[bool, ...]
    source: Subgraph
    config: Config
    resources: Resources

    def start(self, feeds: Sequence[Array]) -> list[Any]:
        """The slots of a new run, with the constants and feeds in place."""
        values: list[Any] = [None] * self.size
        for slot, array in (*self.constants.items(), *zip(self.feeds, feeds, strict=True)):
            values[slot] = array
        return values

    def finish(self, values: Sequence[Any]) -> tuple[Array, ...]:
        """The fetches of a run whose steps are done, as arrays that the caller may keep."""
        pairs = zip(self.fetches, self.copies, strict=True)
        return tuple([values[slot].copy() if copy else values[slot] for slot, copy in pairs])
