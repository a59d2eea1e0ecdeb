"""Handles on the nodes of a graph, and on their outputs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn

from ..graphs.errors import InvalidArgumentError
from ..graphs.kernel import Output
from ..graphs.node import Ref

if TYPE_CHECKING:
    from .graph import Graph


class Operation:
    """A node with no outputs, such as a NoOp. Fetch it to run it, or make others wait for it."""

    __slots__ = ("graph", "name")

    def __init__(self, graph: Graph, name: str) -> None:
        self.graph = graph
        self.name = name

    def __repr__(self) -> str:
        return f"<hr.Operation {self.name!r}>"


class Tensor:
    """One output of a node. It has a dtype and a shape, but a value only during a run."""

    __slots__ = ("_output", "_ref", "dtype", "graph", "shape")

    def __init__(self, graph: Graph, ref: Ref, output: Output) -> None:
        self.graph = graph
        self.dtype = output.dtype
        self.shape = output.shape
        self._ref = ref
        self._output = output

    @property
    def name(self) -> str:
        return str(self._ref)

    def __array__(self, dtype: Any = None, copy: Any = None) -> NoReturn:
        raise InvalidArgumentError(
            f"tensor {self.name!r} has no value outside a run: fetch it with a Session, "
            "or use it inside its graph's as_default()"
        )

    def __repr__(self) -> str:
        return f"<hr.Tensor {self.name!r} {self.dtype}{self.shape}>"
