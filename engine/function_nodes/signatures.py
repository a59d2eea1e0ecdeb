"""Copies one of a model's signatures into the trace of a node."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ...graphs.columns.packed import unpacked
from ...graphs.formats.common.library import collect_functions
from ...graphs.ir.function import FunctionDef
from ...graphs.ir.node import NodeDef, Ref
from ...graphs.ir.prune import prune
from ...graphs.ops.attrs import FunctionRef
from ...graphs.ops.handles import handle_of
from ...graphs.ops.registry import find_op, is_op
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.types.shapes import TensorSpec
from ..building.builder import active_builder
from ..building.tensor import Tensor
from ..eager.dispatch import apply
from ..running.model import Signature, fit_input, has_default
from .parameters import Parameters


def signature_parameters(signature: Signature) -> Parameters:
    return Parameters({name: not has_default(t) for name, t in signature.tensors.inputs.items()})


def copy_signature(
    signature: Signature, scopes: dict[Hashable, str], node: str, /, **given: Any
) -> dict[str, Tensor]:
    """The outputs for these inputs. The nodes of one model share its state, and no other's."""
    inputs, outputs = signature.tensors
    if not outputs:
        raise InvalidArgumentError("the signature has no outputs")
    model, trace = next(iter(outputs.values())).graph, active_builder("a model").graph
    source = prune(model.flow, [inputs[n].ref for n in given], [t.ref for t in outputs.values()])
    fed = {}
    for feed, (name, value) in zip(source.feeds, given.items(), strict=True):
        try:
            fed[feed.node] = _fitted(value, signature.inputs[name], name).ref
        except OpError as error:
            raise type(error)(f"input {name!r}: {error.message}") from None

    names = {name: ref.node for name, ref in fed.items()}

    def moved(ref: Any) -> Ref:
        return fed.get(ref.node) or Ref(names[ref.node], ref.port)

    nodes = [inner.to_def() for name, inner in source.graph.nodes.items() if name not in fed]
    scope = scopes.setdefault(model, node)
    functions: dict[FunctionDef, FunctionDef] = {}
    for function in collect_functions(nodes, ()):
        body = tuple([_scoped(inner, scope, functions) for inner in function.nodes])
        functions[function] = replace(function, nodes=body)
    for inner in nodes:
        name = names[inner.name] = trace.unique_name(inner.name)
        refs, controls = (
            tuple(map(moved, inner.inputs)),
            tuple(map(names.__getitem__, inner.controls)),
        )
        inner = _scoped(inner, scope, functions)
        trace.flow.add(inner._replace(name=name, inputs=refs, controls=controls))
    return dict(zip(outputs, map(trace.tensor_at, map(moved, source.fetches)), strict=True))


def _scoped(node: NodeDef, scope: str, functions: Mapping[FunctionDef, FunctionDef]) -> NodeDef:
    """The node, calling the new `functions`, and with `scope` before its resource's name."""

    def renewed(value: Any) -> Any:
        if type(value) is FunctionRef:
            return FunctionRef(functions[value.definition], value.attrs)
        return tuple(map(renewed, value)) if type(value) is tuple else value

    attrs = {key: renewed(value) for key, value in node.attrs.items()}
    if is_op(node.op) and find_op(node.op).names_resource:
        attrs.update(container="", shared_name=f"{scope}/{handle_of(node.name, node.attrs).name}")
    return node._replace(attrs=attrs)


def _fitted(value: Any, spec: TensorSpec, name: str) -> Tensor:
    """An input as a call of the model would convert it."""
    if not isinstance(value, Tensor):
        value = apply("Const", value=unpacked(fit_input(value, spec)))
    tensor: Tensor = value
    if tensor.dtype is not spec.dtype:
        if tensor.dtype.kind not in {"f": "biuf", "i": "biu", "u": "biu"}.get(spec.dtype.kind, ""):
            raise InvalidArgumentError(f"expected {spec.dtype} values, got {tensor.dtype}")
        if spec.dtype.is_integer and not np.can_cast(tensor.dtype.dtype, spec.dtype.dtype):
            own, limits = np.iinfo(tensor.dtype.dtype), np.iinfo(spec.dtype.dtype)
            fits = (tensor >= max(own.min, limits.min)) & (tensor <= min(own.max, limits.max))
            apply("Assert", fits.all(), [f"input {name!r} does not fit in {spec.dtype}"])
        tensor = apply("Cast", tensor, DstT=spec.dtype)
    dims = spec.shape.dims
    if tensor.output.shape.rank == 1 and dims is not None and dims[1:] == (1,):
        tensor = apply("ExpandDims", tensor, 1)
    if not spec.shape.is_compatible_with(tensor.output.shape):
        raise InvalidArgumentError(f"expected shape {spec.shape}, got {tensor.output.shape}")
    if not tensor.output.shape.is_subtype_of(spec.shape):
        tensor = apply("EnsureShape", tensor, shape=spec.shape)
    return tensor
