"""A plan: all that an executor needs, with every name replaced by the number of a slot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..graphs.ir.dataflow import Subgraph
from ..graphs.ir.kernel_call import run_kernel
from ..graphs.ir.node import Node
from ..graphs.ops.kernel_api import Kernel
from ..graphs.ops.traits import packed_outputs
from ..graphs.types.dtypes import Array
from .config import Config
from .fallbacks import Fallback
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
        if control := CONTROL.get():
            control.check()
        results = run_kernel(self.node, self.kernel, [values[slot] for slot in self.inputs])
        for number, slot in enumerate(self.outputs):
            values[slot] = results[number]


@dataclass(frozen=True, eq=False)
class Plan:
    """Steps in an order that is safe to run one by one, over a list of `size` slots.

    `copies` says of each fetch whether it may share memory with something that is not the
    caller's. `source` is the graph that the steps came from, after optimisation. `fallbacks` lists
    the optimisations that failed, and grows as the branches of conditionals are planned.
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
    fallbacks: Sequence[Fallback]

    @property
    def packed_feeds(self) -> list[bool]:
        """Whether each feed may be given as `PackedStrings`."""
        nodes = self.source.graph.nodes
        return [bool(packed_outputs(nodes[ref.node].attrs)) for ref in self.source.feeds]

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
