"""Turns calls of ops into nodes while a graph is being built."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ...graphs.ir.node import NodeDef, Ref, check_name
from ...graphs.ops.attr_specs import TensorAttr
from ...graphs.ops.registry import OpDef, find_op
from ...graphs.ops.signature import grouped
from ...graphs.support.errors import FailedPreconditionError, OpError
from ...graphs.support.source_lines import current_line
from ...graphs.types.conversion import to_array
from ...graphs.types.dtypes import Array, as_dtype
from ...graphs.types.shapes import TensorShape
from .arguments import convert_inputs, given_attrs, shaped_result
from .constants import interned, is_shareable
from .mode import MODE, Mode
from .tensor import Operation, Tensor

if TYPE_CHECKING:
    from .graph import Graph


@dataclass(frozen=True)
class Builder(Mode):
    """Adds nodes to `graph`, with `prefix` before their names and `controls` to wait for."""

    eager = False

    graph: Graph
    prefix: str = ""
    controls: tuple[str, ...] = ()

    def call(
        self, op: OpDef, inputs: Sequence[Any], attrs: Mapping[str, Any], name: str | None
    ) -> Any:
        if name is not None:
            check_name(name)
        graph = self.graph
        with graph.lock:
            name = graph.unique_name(self.prefix + (name or op.name))
            try:
                packed = [
                    [self._packed(item) for item in value]
                    if arg.length_attr and isinstance(value, (list, tuple))
                    else self._packed(value)
                    for arg, value in zip(op.inputs, inputs, strict=True)
                ]
                values, lengths = convert_inputs(op, packed)
                refs = tuple([self._input_ref(value, op, name) for value in values])
            except OpError as error:
                raise error.at(name, op.name) from None
            # A Placeholder is replaced by its feed, so it has nothing to wait for.
            controls = () if op.name == "Placeholder" else self.controls
            attrs = _with_interned_arrays(op, attrs) | lengths
            line = current_line() if graph.is_tracing() else None
            node = graph.flow.add(NodeDef(name, op.name, attrs, refs, controls, False, line))
        if not op.outputs:
            return Operation(graph, name)
        tensors = [graph.tensor_at(ref) for ref in node.refs]
        return shaped_result(op, grouped(op.outputs, node.attrs, tensors))

    def _packed(self, value: Any) -> Any:
        """A list with tensors in it, such as `[batch, 3]`, stands for their stack."""
        if isinstance(value, TensorShape):
            value = list(value)
        return self.call(find_op("Pack"), [value], {}, None) if holds_tensor(value) else value

    def _input_ref(self, value: Any, op: OpDef, reader: str) -> Ref:
        """An input of the node `reader`. An array gets a Const node."""
        graph = self.graph
        if isinstance(value, Tensor):
            # An in-place operator changes no shape.
            if not op.reads_shape_only:
                value.graph.check_readable(value)
            return (value if value.graph is graph else graph.capture(value)).ref
        return self.constant(value, f"{reader}/Const")

    def constant(self, array: Array, name: str) -> Ref:
        """A Const node for an operand. In a trace, large arrays that are equal share one.

        Those of a plain graph share only their memory, since each node can be fed by its name.
        """
        graph, array = self.graph, interned(array)
        # The node keeps the array alive, and so its id taken.
        ref = graph.facts.constants.get(id(array))
        if ref is None or ref in graph.facts.overwritten:
            node = graph.flow.add(NodeDef(graph.unique_name(name), "Const", {"value": array}))
            ref = Ref(node.name)
            if is_shareable(array) and graph.is_tracing():
                graph.facts.constants[id(node.attrs["value"])] = ref
        return ref


def _with_interned_arrays(op: OpDef, attrs: Mapping[str, Any]) -> dict[str, Any]:
    """The given attrs, with each array of a tensor attr converted and interned."""
    given = given_attrs(attrs)
    for name, value in given.items():
        if type(value) is np.ndarray and isinstance(spec := op.attrs.get(name), TensorAttr):
            dtype = given.get(spec.dtype_attr or "")
            # Adding the node reports any fault, with the attr's name.
            with suppress(OpError):
                given[name] = interned(to_array(value, None if dtype is None else as_dtype(dtype)))
    return given


def holds_tensor(value: Any) -> bool:
    """Whether the value is a list or a tuple with a tensor in it, at any depth."""
    if not isinstance(value, (list, tuple)):
        return False
    kinds = set(map(type, value))
    return Tensor in kinds or (
        not kinds.isdisjoint((list, tuple)) and any(map(holds_tensor, value))
    )


def active_builder(what: str) -> Builder:
    """The builder in use. `what` names the thing that needs one, for the error."""
    mode = MODE.get()
    if not isinstance(mode, Builder):
        message = f"{what} needs a graph to build: use it inside `with graph.as_default():`"
        raise FailedPreconditionError(message)
    return mode
