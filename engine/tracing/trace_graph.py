"""The graph that a Python function is traced into, and that then becomes a graph function."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from ...graphs.ir.function import FunctionDef, effect_of
from ...graphs.ir.node import NodeDef, Ref
from ...graphs.ops.attrs import FunctionRef
from ...graphs.ops.signature import Arg
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.support.messages import brief
from ...graphs.types.conversion import is_python_value, to_array
from ...graphs.types.dtypes import DType
from ...graphs.types.shapes import TensorShape, TensorSpec
from ..building.builder import Builder
from ..building.constants import interned
from ..building.graph import Graph
from ..building.mode import MODE, entered, executing_eagerly
from ..building.tensor import Tensor
from .traced_shape import TracedShape, dynamic_size, size_from_vector

# True while `reduce_retracing` tries a trace for unknown sizes, which it gives up at any error.
RELAXING: ContextVar[bool] = ContextVar("headrace.relaxing", default=False)


def plain_name(text: str) -> str:
    """`text` as an identifier that TensorFlow accepts for a function or an argument."""
    name = re.sub(r"\W+", "_", text, flags=re.ASCII)
    return name if name[:1].isalpha() else f"arg{name}"


class TraceGraph(Graph):
    """The graph of one trace.

    A tensor of an enclosing graph that is used here is captured: it becomes a further argument.

    Attributes:
        outer: The graph that was being built when the trace began, if any.
        ended: Whether the Python function has returned. From then on, no op can add a node.
        parameters: A placeholder for each tensor argument.
        captured: The enclosing graphs' tensors that were used, in order of first use.
    """

    def __init__(self, name: str) -> None:
        super().__init__()
        mode = MODE.get()
        self.name = name
        self.outer = mode.graph if isinstance(mode, Builder) else None
        self.ended = False
        self.parameters: list[Tensor] = []
        self.captured: list[Tensor] = []
        self._placeholders: dict[int, Tensor] = {}

    @contextmanager
    def tracing(self) -> Iterator[None]:
        """Within this block, ops add nodes to this graph. Leaving it ends the trace."""
        try:
            with entered(Builder(self)):
                yield
        finally:
            self.ended = True

    def add_parameter(self, name: str, spec: TensorSpec) -> Tensor:
        self.parameters.append(self._placeholder(name, spec))
        return self.parameters[-1]

    def as_result(self, value: Any, dtype: DType | None = None) -> Tensor:
        """A tensor of this graph for what the function returned. `dtype` is for a Python value."""
        if isinstance(value, Tensor):
            value.graph.check_readable(value)
            return value if value.graph is self else self.capture(value)
        if not is_python_value(value) and not hasattr(type(value), "__array__"):
            message = f"{self.name!r} returned {brief(value)}, which is not a tensor or an array"
            raise InvalidArgumentError(message)
        try:
            array = to_array(value, dtype if is_python_value(value) else None)
        except OpError as error:
            raise type(error)(f"a result of {self.name!r}: {error.message}") from None
        return self._add("Const", "Const", value=interned(array))

    def effects(self) -> list[str]:
        """The nodes that must run although no result may need them."""
        return [name for name, node in self.flow.nodes.items() if effect_of(node)]

    def define(self, results: Sequence[Tensor], captured: Sequence[Tensor]) -> FunctionRef:
        """Make the graph function. Its arguments are the parameters, and then `captured`.

        `captured` may list tensors that this trace never used, so that the two branches of an If,
        or a loop's condition and body, take the same arguments.
        """
        inputs = [*self.parameters, *map(self.capture, captured)]
        arguments = {tensor.ref.node: tensor.dtype for tensor in inputs}
        definition = FunctionDef(
            self.name,
            tuple([Arg(name, dtype) for name, dtype in arguments.items()]),
            tuple([Arg(self.output_name(n), tensor.dtype) for n, tensor in enumerate(results)]),
            {},
            tuple([n.to_def() for n in self.flow.nodes.values() if n.name not in arguments]),
            tuple([tensor.ref for tensor in results]),
            tuple(self.effects()),
        )
        return FunctionRef(definition)

    def output_name(self, number: int) -> str:
        name = f"output_{number}"
        while name in self.flow.nodes:
            name += "_"
        return name

    def is_tracing(self) -> bool:
        return not self.ended and not executing_eagerly()

    def shape_of(self, tensor: Tensor) -> TensorShape:
        static = tensor.output.shape
        if static.is_fully_defined() or not self.is_tracing():
            return static
        return TracedShape(static, tensor, dynamic_size)

    def shape_from_vector(self, sizes: Tensor, static: TensorShape) -> TensorShape:
        if static.is_fully_defined() or not self.is_tracing():
            return static
        return TracedShape(static, sizes, size_from_vector)

    def prefer_exact_shapes(self) -> None:
        if RELAXING.get():
            raise InvalidArgumentError("the function needs its sizes as numbers")

    def check_in_scope(self, tensor: Tensor) -> None:
        if self.ended:
            raise out_of_scope_error(tensor)

    def implicit_builder(self, tensor: Tensor) -> Builder:
        raise out_of_scope_error(tensor)

    def capture(self, tensor: Tensor) -> Tensor:
        if id(tensor) not in self._placeholders:
            graph = self.outer
            while isinstance(graph, TraceGraph) and graph is not tensor.graph:
                graph = graph.outer
            if graph is not tensor.graph:
                raise out_of_scope_error(tensor)
            spec = TensorSpec(tensor.shape, tensor.dtype)
            self._placeholders[id(tensor)] = self._placeholder(f"outer_{tensor.ref.node}", spec)
            self.captured.append(tensor)
        return self._placeholders[id(tensor)]

    def unique_name(self, wanted: str) -> str:
        if self.ended:
            raise _leaked_error("a tensor", self)
        return super().unique_name(wanted)

    def _placeholder(self, name: str, spec: TensorSpec) -> Tensor:
        return self._add(plain_name(name), "Placeholder", dtype=spec.dtype, shape=spec.shape)

    def _add(self, name: str, op: str, **attrs: Any) -> Tensor:
        node = self.flow.add(NodeDef(super().unique_name(name), op, attrs))
        return self.tensor_at(Ref(node.name))


def out_of_scope_error(tensor: Tensor) -> InvalidArgumentError:
    """The error for a tensor that is used where its graph is not being built."""
    graph = tensor.graph
    if isinstance(graph, TraceGraph) and graph.ended:
        return _leaked_error(f"tensor {tensor.name!r}", graph)
    return InvalidArgumentError(
        f"tensor {tensor.name!r} belongs to a graph that is not being built here: "
        "use it inside that graph's as_default(), or pass its value"
    )


def _leaked_error(what: str, graph: TraceGraph) -> InvalidArgumentError:
    return InvalidArgumentError(
        f"{what} was kept after the trace of {graph.name!r}, and has no meaning outside it: "
        "return it from that function instead of storing it"
    )
