"""Traces a node's function, and gives the one node that stands for it.

That is the function's op if it has only one, such as `Tanh`, `ReadCSV` or a call of plain Python.
Otherwise it is a call of the trace, which the optimiser inlines.
"""

from __future__ import annotations

import linecache
from collections.abc import Callable
from functools import partial
from typing import Any

from ...graphs.formats.common.from_networkx import AllOutputs, Edge, PendingFunction
from ...graphs.ir.node import NamedRef, NodeDef, Ref
from ...graphs.ir.output_names import OUTPUT_NAMES, output_labels
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.support.messages import brief, listing
from ...graphs.support.source_lines import call_traced, failing_line
from ...graphs.types.shapes import TensorSpec
from ..building.assembly import Assembly
from ..building.mode import entered
from ..building.results import result_notes, result_structure
from ..building.tensor import Tensor
from ..functional.python_call import call_python, function_name
from ..io.csv_dataset import CsvDataset
from ..io.tfrecord_dataset import TFRecordDataset
from ..nest import Structure, flatten, pack, paths
from ..running.model import Model, Signature, default_key
from ..tracing.concrete import flatten_results
from ..tracing.pitfalls import Pitfalls
from ..tracing.trace_graph import TraceGraph, plain_name
from .parameters import Binding, Parameters, Wire, parameters_of
from .signatures import copy_signature, signature_parameters

_ADVICE = "To run it as plain Python, give the node outputs=hr.TensorSpec(shape, dtype)"


def trace_node(assembly: Assembly, new: NodeDef, pending: PendingFunction) -> NodeDef:
    function, parameters, is_users = _callee(assembly, new.name, pending)
    title = function_name(pending.function)
    wires = [_wire(assembly, *pair) for pair in zip(pending.edges, new.inputs, strict=True)]
    attrs = dict(pending.attrs)
    notes = {key: attrs.pop(key) for key in pending.attrs if _is_note(key, parameters)}
    binding = Binding(parameters, attrs, wires)
    # A value beside `attrs` would be taken for the user's own data, such as a `name` to show.
    unused = parameters.required.keys() - binding.values.keys() - {"name"}
    if stray := [key for key in assembly.graph.notes.nodes.get(new.name, ()) if key in unused]:
        raise InvalidArgumentError(f"put {listing(stray)} inside attrs={{...}}")

    # The graph that the caller may be building has nothing to do with this one.
    with entered(None):
        trace = TraceGraph(plain_name(title.strip("_")))
    inputs = _add_parameters(trace, binding, assembly, new.name)
    args, kwargs = binding.arguments()
    watching = Pitfalls(title).watching_draws([pending.function, *attrs.values()])
    try:
        with watching, trace.tracing():
            leaves, structure = flatten_results(call_traced(function, *args, **kwargs))
        results = [trace.as_result(leaf) for leaf in leaves]
    except Exception as error:
        if is_users:
            raise _trace_failure(error, title, binding) from error
        if isinstance(error, OpError):
            error.node = None
        raise
    if not results and not trace.effects():
        raise InvalidArgumentError(f"{title!r} returned nothing, and has no effect")

    assembly.structures[new.name] = structure
    node = _as_one_node(trace, results, structure)
    return node._replace(
        name=new.name, attrs={**node.attrs, **notes}, inputs=tuple(inputs), controls=new.controls
    )


def _callee(
    assembly: Assembly, name: str, pending: PendingFunction
) -> tuple[Callable[..., Any], Parameters, bool]:
    """What to trace, what it takes, and whether it is the user's own code."""
    function, outputs = pending.function, pending.outputs
    if isinstance(function, Model):
        function = function.signatures[default_key(function.signatures)]
    if isinstance(function, (CsvDataset, TFRecordDataset)):
        if outputs is not None:
            raise InvalidArgumentError("a dataset knows its outputs: leave out outputs=")
        return function.next, Parameters({}), False
    if not callable(function):
        kinds = "an op's name, a function, a model or a dataset"
        raise InvalidArgumentError(f"'op' must be {kinds}, got {brief(function)}")
    if not isinstance(function, Signature):
        parameters = parameters_of(function)
    else:
        parameters = signature_parameters(function)
        if outputs is None:
            return partial(copy_signature, function, assembly.scopes, name), parameters, False
    if outputs is None:
        return function, parameters, True
    return lambda *args, **kwargs: call_python(function, args, kwargs, outputs), parameters, False


def _wire(assembly: Assembly, edge: Edge, ref: Ref | NamedRef) -> Wire:
    """An edge with no `src_output` carries all of its source's outputs, if there are several."""
    source, tensor_at = assembly.nodes[ref.node], assembly.graph.tensor_at
    if type(ref) is AllOutputs and len(source.outputs) > 1:
        structure = assembly.structures.get(ref.node) or result_structure(source)
        return Wire(edge, pack(structure, map(tensor_at, source.refs)), None)
    tensor = tensor_at(assembly.one_output(ref))
    if type(ref) is NamedRef:
        return Wire(edge, tensor, ref.output)
    labels = output_labels(source)
    return Wire(edge, tensor, labels[tensor.ref.port] if labels else None)


def _is_note(key: object, parameters: Parameters) -> bool:
    return isinstance(key, str) and key.startswith("_") and key not in parameters.required


def _add_parameters(
    trace: TraceGraph, binding: Binding, assembly: Assembly, name: str
) -> list[Ref]:
    """Put a parameter of the trace in the place of each tensor, and give the node's inputs."""
    inputs: list[Ref] = []
    noted = set()
    for key in binding.in_order():
        wire = binding.sources[key]
        if id(wire.edge) not in noted:
            noted.add(id(wire.edge))
            wire.edge.note(assembly.graph.notes, name, len(inputs))
        tensors, structure = flatten(wire.value)
        inputs += [tensor.ref for tensor in tensors]
        inner = [
            trace.add_parameter("_".join(map(str, (key, *path))), TensorSpec(t.shape, t.dtype))
            for path, t in zip(paths(structure), tensors, strict=True)
        ]
        binding.values[key] = pack(structure, inner)
    return inputs


def _as_one_node(trace: TraceGraph, results: list[Tensor], structure: Structure) -> NodeDef:
    parameters = tuple([tensor.ref for tensor in trace.parameters])
    body = list(trace.flow.nodes.values())[len(parameters) :]
    notes = result_notes(structure)
    if len(body) == 1 and body[0].inputs == parameters and not body[0].controls:
        only = body[0]
        if only.refs == [tensor.ref for tensor in results]:
            attrs = {key: value for key, value in only.attrs.items() if key != OUTPUT_NAMES}
            # A wide file's columns need not be written down twice.
            if OUTPUT_NAMES not in only.attrs and notes.get(OUTPUT_NAMES) == output_labels(only):
                del notes[OUTPUT_NAMES]
            return only.to_def()._replace(attrs=attrs | notes)
    if any(node.op == "Placeholder" for node in body):
        raise InvalidArgumentError("a function cannot have a placeholder: make that a node")
    function = trace.define(results, ())
    attrs = {"f": function, "Tout": [tensor.dtype for tensor in results]}
    return NodeDef("", function.definition.call_op, attrs | notes)


def _trace_failure(error: Exception, title: str, binding: Binding) -> OpError:
    if isinstance(error, OpError):
        kind, fault = type(error), f"{error.op}: {error.message}" if error.op else error.message
    else:
        kind, fault = InvalidArgumentError, f"{type(error).__name__}: {error}"
    lines = [f"{title!r} cannot be traced: {fault}"]
    if line := failing_line(error):
        file, _, number = line.rpartition(":")
        code = linecache.getline(file, int(number)).strip()
        lines.append(f"  at {line}: {code}" if code else f"  at {line}")
    lines += [
        f"Parameter {key!r} got all the outputs of {wire.edge.source!r}: src_output picks one."
        for key, wire in binding.sources.items()
        if not isinstance(wire.value, Tensor)
    ]
    return kind("\n".join([*lines, _ADVICE]))
