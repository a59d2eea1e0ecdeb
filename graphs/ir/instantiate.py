"""Makes a function's body into a graph, for one set of attr values and argument shapes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any

from ..ops.attrs import AttrPlaceholder, AttrSlice, FunctionRef
from ..ops.signature import flat_dtypes
from ..support.errors import InvalidArgumentError, OpError
from ..support.messages import counted
from ..types.shapes import UNKNOWN, TensorShape
from .dataflow import Dataflow, Subgraph
from .function import FunctionDef
from .node import NamedRef, NodeDef, Ref

_MAX_BUILDS = 16

# How often each function has been specialised within the outermost call of `specialize`.
_BUILDS: ContextVar[Counter[FunctionRef] | None] = ContextVar("headrace.builds", default=None)


def instantiate(function: FunctionRef, shapes: Sequence[TensorShape] | None = None) -> Subgraph:
    """The body, with a Placeholder for each argument. It is shared: do not add to it."""
    bodies = function.definition.bodies
    key = function.attrs, None if shapes is None else tuple(shapes)
    body = bodies.get(key)
    if body is None:
        general = bodies.get((function.attrs, None))
        try:
            body = _build(function.definition, function.attrs, shapes, general)
        except OpError as error:
            raise error.inside(function.name) from None
        bodies.put(key, body)
    return body


def specialize(function: FunctionRef, shapes: Sequence[TensorShape]) -> Subgraph:
    """The body with its shapes inferred from argument `shapes`, or else the general body.

    The general one is used if inference fails for these shapes, since that is an error only if
    the function runs. It is also used after a function has been specialised many times within one
    outermost call, so that nested loops and branches cannot take exponential time.
    """
    builds = _BUILDS.get()
    if builds is None:
        token = _BUILDS.set(Counter())
        try:
            return specialize(function, shapes)
        finally:
            _BUILDS.reset(token)
    general = instantiate(function)
    if not any(shapes):
        return general
    if (function.attrs, tuple(shapes)) not in function.definition.bodies:
        builds[function] += 1
        if builds[function] > _MAX_BUILDS:
            return general
    try:
        return instantiate(function, shapes)
    except OpError:
        return general


def _build(
    function: FunctionDef,
    given: AttrSlice,
    shapes: Sequence[TensorShape] | None,
    general: Subgraph | None,
) -> Subgraph:
    attrs = function.resolve(given, None)
    dtypes = flat_dtypes(function.inputs, attrs)
    if shapes is None:
        shapes = [UNKNOWN] * len(dtypes)
    if len(shapes) != len(dtypes):
        raise InvalidArgumentError(f"takes {counted(len(dtypes), 'argument')}, got {len(shapes)}")

    arguments: dict[Ref | NamedRef, Ref] = {
        Ref(arg.name, port): Ref(f"{arg.name}[{port}]" if arg.length_attr else arg.name)
        for arg in function.inputs
        for port in range(arg.count(attrs))
    }
    graph = Dataflow()
    for ref, dtype, shape in zip(arguments.values(), dtypes, shapes, strict=True):
        graph.add(NodeDef(ref.node, "Placeholder", {"dtype": dtype, "shape": shape}, lenient=True))
    # Constants may be large, so the bodies for particular shapes share those of the general one.
    known = general.graph.nodes if general else {}
    shared = {name: n for name, n in known.items() if n.op == "Const" and not n.controls}
    graph.nodes.update(shared)
    graph.extend(
        node._replace(
            attrs=_substituted(node, attrs),
            inputs=tuple([arguments.get(ref, ref) for ref in node.inputs]),
        )
        for node in function.nodes
        if node.name not in shared
    )

    fetches = []
    for arg, first in zip(function.outputs, function.returns, strict=True):
        for offset, dtype in enumerate(arg.dtypes(attrs)):
            named = first._replace(port=first.port + offset)
            ref = graph.resolve(arguments.get(named, named))
            found = graph.output(ref).dtype
            if found is not dtype and found.supported:
                raise InvalidArgumentError(f"output {arg.name!r} is {found}, but must be {dtype}")
            fetches.append(ref)
    targets = tuple(graph.node(name).name for name in function.control_returns)
    return Subgraph(graph, tuple(arguments.values()), tuple(fetches), targets)


def _substituted(node: NodeDef, attrs: AttrSlice) -> dict[str, Any]:
    def fill(value: Any) -> Any:
        if isinstance(value, AttrPlaceholder):
            return attrs[value.name]
        if isinstance(value, FunctionRef) and value.attrs:
            filled = {name: fill(item) for name, item in value.attrs.items()}
            return FunctionRef(value.definition, AttrSlice(filled))
        return [fill(item) for item in value] if isinstance(value, (list, tuple)) else value

    try:
        return {name: fill(value) for name, value in node.attrs.items()}
    except OpError as error:
        raise error.at(node.name, node.op) from None
