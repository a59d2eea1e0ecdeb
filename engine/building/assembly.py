"""Adds nodes that were read from networkx or a file, and finishes those that are pending."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from ...graphs.formats.common.from_networkx import PENDING, AllOutputs, PendingFunction, PendingOp
from ...graphs.ir.dataflow import Dataflow
from ...graphs.ir.node import NamedRef, Node, NodeDef, Ref, check_name, unused_name
from ...graphs.ir.output_names import no_such_output
from ...graphs.ops.registry import find_op
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.support.extras import late
from ...graphs.support.locks import cached_property
from ...graphs.support.messages import counted, listing
from ...graphs.types.conversion import is_python_value, to_array
from ...graphs.types.dtypes import as_dtype
from ..nest import Structure
from .arguments import convert_inputs
from .constants import interned
from .tensor import Tensor

if TYPE_CHECKING:
    from .graph import Graph

# The tracer is built on this folder.
_trace_node = late("engine.function_nodes.tracing", "trace_node")


class Assembly(Dataflow):
    """A graph's table of nodes, for as long as one batch of them is being added.

    Attributes:
        structures: How each function that was traced arranged its results.
        scopes: For each model among the nodes, the prefix of its variables' and tables' names.
    """

    def __init__(self, graph: Graph, batch: Sequence[NodeDef]) -> None:
        self.graph, self.nodes, self._batch = graph, graph.flow.nodes, batch
        self.structures: dict[str, Structure] = {}
        self.scopes: dict[Hashable, str] = {}

    def add(self, new: NodeDef) -> Node:
        pending = new.attrs.get(PENDING)
        if isinstance(pending, (PendingOp, PendingFunction)):
            check_name(new.name)
            try:
                if isinstance(pending, PendingOp):
                    new = self._finished(new, pending)
                else:
                    new = _trace_node(self, new, pending)
            except OpError as error:
                raise error.at(new.name, new.op or None) from None
        return Dataflow.add(self, new)

    def one_output(self, ref: Ref | NamedRef) -> Ref:
        """The one tensor that an edge carries."""
        source = self.nodes.get(ref.node)
        if isinstance(ref, Ref) or source is None or source.definition is None:
            return Ref(ref.node, ref.port)
        if type(ref) is AllOutputs and len(source.outputs) == 1:
            return Ref(ref.node)
        ports = self.graph.output_ports(ref.node)
        if type(ref) is AllOutputs:
            count = len(source.outputs)
            gives = listing(ports) if len(ports) >= count > 0 else counted(count, "output")
            message = f"the edge from {ref.node!r} needs a src_output, as that node gives {gives}"
            raise InvalidArgumentError(message)
        if ref.output not in ports:
            raise InvalidArgumentError(no_such_output(source, ref.output).message)
        return Ref(ref.node, ports[ref.output])

    @cached_property
    def _taken(self) -> set[str]:
        return {*self.nodes, *(node.name for node in self._batch)}

    def _finished(self, new: NodeDef, pending: PendingOp) -> NodeDef:
        attrs = {key: value for key, value in new.attrs.items() if key != PENDING}
        new = new._replace(attrs=attrs, inputs=tuple(map(self.one_output, new.inputs)))
        return self._with_constants(new, pending) if pending.constants else new

    def _with_constants(self, new: NodeDef, pending: PendingOp) -> NodeDef:
        """Add a Const for each inline constant, with the dtype that `hr.ops` would give it."""
        op = find_op(new.op)
        tensors = (self.graph.tensor_at(Ref(ref.node, ref.port)) for ref in new.inputs)
        inputs: list[Any] = []
        names = []
        for arg, count in zip(op.inputs, pending.counts, strict=True):
            if arg.name not in pending.constants:
                values: list[Any] = list(islice(tensors, count))
            else:
                given = pending.constants[arg.name]
                values = list(given) if arg.length_attr else [given]
                if any(isinstance(value, Tensor) for value in values):
                    raise InvalidArgumentError(f"input {arg.name!r} is a tensor: give it an edge")
                if (stated := new.attrs.get(arg.type_attr or "")) is not None:
                    dtype = as_dtype(stated)
                    values = [to_array(x, dtype) if is_python_value(x) else x for x in values]
            inputs.append(values if arg.length_attr else values[0])
            names += [arg.name] * count
        values, lengths = convert_inputs(op, inputs)
        refs = []
        for name, value in zip(names, values, strict=True):
            if isinstance(value, Tensor):
                refs.append(value.ref)
            else:
                name = unused_name(f"{new.name}/{name}", self._taken)
                Dataflow.add(self, NodeDef(name, "Const", {"value": interned(value)}))
                refs.append(Ref(name))
        return new._replace(attrs={**lengths, **new.attrs}, inputs=tuple(refs))
