"""One trace of a function: a graph, and how arguments and results map to its tensors."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np

from ...graphs.columns.tables import as_frame
from ...graphs.formats.common.signatures import SignatureDef
from ...graphs.ir.node import NodeDef, Ref
from ...graphs.ir.prune import prune
from ...graphs.ops.attrs import FunctionRef
from ...graphs.support._lru import LRU
from ...graphs.support.errors import FailedPreconditionError, InvalidArgumentError, OpError
from ...graphs.support.locks import ForkSafeLock, cached_property
from ...graphs.support.messages import brief
from ...graphs.types.conversion import to_array
from ...graphs.types.dtypes import DType
from ...graphs.types.shapes import TensorShape, TensorSpec
from ..building.graph import Graph, control_dependencies
from ..building.mode import executing_eagerly
from ..building.tensor import Operation, Tensor
from ..eager.dispatch import apply
from ..nest import Branch, Structure, flatten, flatten_as, pack, path_label, paths
from ..running.callables import trace_entry
from ..running.runtime import Runtime
from .call_arguments import Call, is_tensor
from .frames import FrameArgument, TracedFrame, column_of, traced_frame
from .function_type import FunctionType
from .literals import literal_key
from .object_state import State
from .trace_graph import TraceGraph, out_of_scope_error

# Arguments of these kinds mean the same in every process, so a pickled trace still accepts them.
_PORTABLE = (Enum, PurePath, DType, np.dtype, np.ufunc)
# An unpickled trace makes these afresh.
_NOT_PICKLED = ("graph", "function_ref", "_lock", "_run", "_states", "_aliases")


def _is_portable(value: object) -> bool:
    return isinstance(value, _PORTABLE) or (
        isinstance(value, type) and value.__module__ in ("builtins", "numpy")
    )


def _as_frame(value: Any) -> FrameArgument:
    frame = traced_frame(value) if isinstance(value, Tensor) else as_frame(value)
    if frame is None:
        raise InvalidArgumentError(f"expected a frame, as when it was traced, got {brief(value)}")
    return frame


def flatten_results(value: Any) -> tuple[list[Any], Structure]:
    """Flatten what a function returned. An `Operation` counts as None, and a shape as a tuple."""
    leaves, structure = flatten(value)
    leaves = [tuple(x) if isinstance(x, TensorShape) else x for x in leaves]
    return flatten(pack(structure, [None if isinstance(x, Operation) else x for x in leaves]))


class _Source(NamedTuple):
    """What feeds a parameter: the tensor argument at a position, or the `column` named there."""

    position: int
    spec: TensorSpec
    column: tuple[Hashable, ...] = ()


class ConcreteFunction:
    """A function that is traced for one type of arguments. Call it as you would the function."""

    def __init__(
        self,
        function: Callable[..., Any],
        name: str,
        call: Call,
        function_type: FunctionType,
        runtime: Runtime,
        aliases: LRU[State, State],
    ) -> None:
        self.name = name
        self.function_type = function_type
        self._runtime = runtime
        self._lock = ForkSafeLock()
        self._run: Callable[..., Any] | None = None
        self._packed_feeds: Sequence[bool] = ()
        # The call itself is not kept, as it holds the caller's arrays and objects.
        assert isinstance(call.structure, Branch)
        self._signature = call.signature
        self._parameters = dict(
            zip(call.structure.keys or (), call.structure.children, strict=True)
        )
        self._literals: dict[str, list[Hashable]] = {key: [] for key in self._parameters}
        every = paths(call.structure)
        for path, key in zip(every, call.literals, strict=True):
            self._literals[path[0]].append(key)
        self._owner_state = call.owner_state
        self._states = [state for _, state in call.objects]
        self._aliases = aliases
        self._portable = [(x, state) for x, state in call.objects if _is_portable(x)]
        self._paths = [every[place] for place in call.places]
        # Whether every parameter is positional and takes one tensor, so that binding is trivial.
        self._only_tensors = [(name,) for name in self._parameters] == self._paths and all(
            p.kind is not p.KEYWORD_ONLY for p in call.signature.parameters.values()
        )

        self._trace = trace = TraceGraph(name)
        for path, spec in zip(self._paths, function_type.specs, strict=True):
            trace.add_parameter("_".join(map(str, path)), spec)
        frames = {n: TracedFrame(trace, trace.parameters[n], x) for n, x in call.frames.items()}
        trace.facts.frames.update({trace.parameters[n]: frame for n, frame in frames.items()})
        try:
            with trace.tracing():
                arguments = trace.parameters[:]
                leaves, self._results = flatten_results(call.invoke(function, arguments))
            self._outputs = [trace.as_result(leaf) for leaf in leaves]
        finally:
            trace.facts.frames.clear()
        self._sources = self._keep_parameters_in_use(frames)
        # A trace may be kept for long, and must not keep the graph that first called it.
        trace.outer = None

    def _keep_parameters_in_use(self, frames: Mapping[int, TracedFrame]) -> list[_Source]:
        """Drop the matrix of each frame that is not read whole. Gives what feeds the rest."""
        trace = self._trace
        sources = {
            trace.parameters[n]: _Source(n, spec) for n, spec in enumerate(self.function_type.specs)
        }
        nodes = trace.flow.nodes
        read = {ref for node in nodes.values() for ref in node.inputs} if frames else set()
        for position, frame in frames.items():
            matrix = trace.parameters[position]
            if matrix.ref not in read and all(x.ref != matrix.ref for x in self._outputs):
                del sources[matrix], nodes[matrix.ref.node]
            for name, x in frame.columns.items():
                sources[x] = _Source(position, TensorSpec(x.output.shape, x.dtype), (name,))
        trace.parameters = list(sources)
        return list(sources.values())

    def read_whole(self, given: Sequence[Any]) -> list[Any]:
        """The tensor arguments, less the frames of which only columns are read."""
        return [given[source.position] for source in self._sources if not source.column]

    @cached_property
    def graph(self) -> Graph:
        """The trace as an ordinary graph. Fetching an output also runs the stateful nodes."""
        graph, trace = Graph(), self._trace
        graph.flow.nodes.update(trace.flow.nodes)
        effects = tuple(trace.effects())
        for number, tensor in enumerate(self._outputs):
            name = trace.output_name(number)
            graph.flow.add(NodeDef(name, "Identity", {}, (tensor.ref,), effects))
        return graph

    @property
    def inputs(self) -> list[Tensor]:
        """The placeholders of `graph`, one for each tensor argument."""
        return [self.graph.tensor_at(tensor.ref) for tensor in self._trace.parameters]

    @property
    def outputs(self) -> list[Tensor]:
        """The tensors `output_0`, `output_1`... of `graph`, one for each tensor returned."""
        names = map(self._trace.output_name, range(len(self._outputs)))
        return [self.graph.tensor_at(Ref(name)) for name in names]

    def signature_def(self) -> SignatureDef:
        """Names for the tensors of `graph`. A result in a dict or a named tuple has its key."""
        keys = [p[0] if len(p) == 1 and type(p[0]) is str else None for p in paths(self._results)]
        outputs = [tensor.ref for tensor in self.outputs]
        names = [ref.node for ref in outputs] if None in keys else map(str, keys)
        inputs = {tensor.ref.node: tensor.ref for tensor in self.inputs}
        return SignatureDef(inputs, dict(zip(names, outputs, strict=True)))

    def __getstate__(self) -> dict[str, Any]:
        """The trace, without the Python function or any state."""
        self._refuse_captures("cannot be pickled")
        nodes = Graph()
        nodes.flow.nodes.update(self._trace.flow.nodes)
        # Annotations, and the defaults that the trace has fixed, are not needed and may not pickle.
        parameters = [
            p.replace(annotation=p.empty, default=self._needed_default(p))
            for p in self._signature.parameters.values()
        ]
        return {key: value for key, value in vars(self).items() if key not in _NOT_PICKLED} | {
            "_trace": (nodes, [tensor.ref for tensor in self._trace.parameters]),
            "_outputs": [tensor.ref for tensor in self._outputs],
            "_signature": parameters,
        }

    def _needed_default(self, parameter: inspect.Parameter) -> Any:
        needed = parameter.default is parameter.empty or None in self._literals[parameter.name]
        return parameter.default if needed else None

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        nodes, parameters = state["_trace"]
        self._trace = trace = TraceGraph(self.name)
        trace.flow, trace.outer, trace.ended = nodes.flow, None, True
        trace.parameters = list(map(trace.tensor_at, parameters))
        self._outputs = list(map(trace.tensor_at, state["_outputs"]))
        self._signature = inspect.Signature(state["_signature"])
        self._lock, self._run, self._states = ForkSafeLock(), None, []
        self._aliases = LRU(1)
        # Each of these arguments gets the state that it has in this process.
        here: dict[Hashable, Any] = {traced: State(value) for value, traced in self._portable}
        self._portable = [(value, here[traced]) for value, traced in self._portable]
        self._literals = {
            name: [here.get(key, key) for key in keys] for name, keys in self._literals.items()
        }

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.call_with_tensors(self.bind_tensors(args, kwargs))

    def __repr__(self) -> str:
        pairs = zip(self._paths, self.function_type.specs, strict=True)
        takes = ", ".join(f"{path_label(path)}: {spec}" for path, spec in pairs)
        return f"<concrete function {self.name}({takes})>"

    @property
    def has_captures(self) -> bool:
        """Whether it uses tensors of the graph that it was traced in, and so works only there."""
        return bool(self._trace.captured)

    def _refuse_captures(self, consequence: str) -> None:
        if self.has_captures:
            message = f"{self.name!r} uses tensors of the graph that it was traced in"
            raise FailedPreconditionError(f"{message}, so it {consequence}")

    @cached_property
    def function_ref(self) -> FunctionRef:
        """The trace as the value of a function attr. Captured tensors are its last arguments."""
        return self._trace.define(self._outputs, self._trace.captured)

    def argument_types(self) -> dict[str, Hashable]:
        """Each parameter's nesting, specs and literals, to find the one that causes retracing."""
        specs = iter(self.function_type.specs)
        return {"self": self._owner_state} | {
            name: (structure, tuple([key or next(specs) for key in self._literals[name]]))
            for name, structure in self._parameters.items()
        }

    def is_reachable(self) -> bool:
        """Whether a later call could match: no object that the trace was made for is dead."""
        return all(state.is_alive() for state in self._states)

    def bind_tensors(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Sequence[Any]:
        """Pick out a call's tensor arguments. Others may be left out, or must be as traced."""
        if self._only_tensors and not kwargs and len(args) == len(self._paths):
            return args
        given = self._signature.bind_partial(*args, **kwargs).arguments
        tensors = []
        for name, structure in self._parameters.items():
            literals = self._literals[name]
            if name not in given and None not in literals:
                continue
            value = given.get(name, self._signature.parameters[name].default)
            if value is inspect.Parameter.empty:
                raise TypeError(f"{self.name}() is missing the argument {name!r}")
            leaves = flatten_as(structure, value, f"argument {name}")
            for leaf, key in zip(leaves, literals, strict=True):
                if key is None:
                    tensors.append(leaf)
                elif is_tensor(leaf) or not self._fits(literal_key(leaf), key):
                    message = f"argument {name} of {self.name!r} is fixed in this trace"
                    changed = " or have other attributes" if type(key) is State else ""
                    raise InvalidArgumentError(f"{message}, and cannot be {brief(leaf)}{changed}")
        return tensors

    def _fits(self, given: Hashable, traced: Hashable) -> bool:
        return given == traced or (type(given) is State and self._aliases.get(given) is traced)

    def convert_tensors(self, values: Sequence[Any], packed: Sequence[bool] = ()) -> list[Any]:
        """Each parameter's value, converted as a feed is, from the tensor arguments.

        `packed` says for each whether it may be packed strings.
        """
        accepted = []
        frames: dict[int, FrameArgument] = {}
        for number, (position, spec, column) in enumerate(self._sources):
            path, value = self._paths[position], values[position]
            try:
                if column:
                    if position not in frames:
                        frames[position] = _as_frame(value)
                    value = column_of(frames[position], *column)
                if not isinstance(value, (Tensor, TensorSpec)):
                    value = to_array(value, spec.dtype, bool(packed and packed[number]))
                elif value.dtype is not spec.dtype:
                    raise InvalidArgumentError(f"expected {spec.dtype}, got {value.dtype}")
                if not spec.shape.is_compatible_with(value.shape):
                    message = f"expected shape {spec.shape}, got {list(value.shape)}"
                    raise InvalidArgumentError(message)
            except OpError as error:
                message = f"argument {path_label(path)} of {self.name!r}: {error.message}"
                raise type(error)(message) from None
            accepted.append(value)
        return accepted

    def call_with_tensors(self, values: Sequence[Any]) -> Any:
        """Run on the tensor arguments or, while a graph is being built, add a call node."""
        eager = executing_eagerly()
        for value in values:
            if type(value) is TensorSpec:
                raise InvalidArgumentError("a TensorSpec has no value: see get_concrete_function")
            if eager and isinstance(value, Tensor):
                raise out_of_scope_error(value)
        if not eager:
            return self._add_call(self.convert_tensors(values))
        return self.runner()(*self.convert_tensors(values, self._packed_feeds))

    def runner(self) -> Callable[..., Any]:
        """What runs the trace, planned on first use. It does not check or convert its arrays."""
        if self._run is not None:
            return self._run
        trace = self._trace
        with self._lock:
            if self._run is None:
                self._refuse_captures("can only be called there")
                feeds = [tensor.ref for tensor in trace.parameters]
                fetches = [tensor.ref for tensor in self._outputs]
                source = prune(trace.flow, feeds, fetches, trace.effects())
                plan = (runtime := self._runtime.child()).plan(source)
                self._packed_feeds = plan.packed_feeds
                self._run = trace_entry(runtime, self.name, plan, self._results)
            return self._run

    def _add_call(self, values: Sequence[Any]) -> Any:
        # The trace may rely on sizes that are not statically known in the caller's graph, even
        # those of an argument that it does not read.
        inputs, checks = list(values), []
        for number, (_, spec, _) in enumerate(self._sources):
            value = inputs[number]
            if isinstance(value, Tensor) and not value.shape.is_subtype_of(spec.shape):
                inputs[number] = apply("EnsureShape", value, shape=spec.shape)
                checks.append(inputs[number])
        function = self.function_ref
        with control_dependencies(checks):
            outputs = apply(
                function.definition.call_op,
                [*inputs, *self._trace.captured],
                Tout=[tensor.dtype for tensor in self._outputs],
                f=function,
                name=self.name,
            )
        return pack(self._results, outputs)
