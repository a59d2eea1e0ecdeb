"""A file's functions, which it lists by name while nodes hold them directly."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from ...ir.function import FunctionDef
from ...ir.node import NamedRef, Node, NodeDef, Ref
from ...ops.attrs import called_functions
from ...ops.registry import is_op
from ...support.errors import InvalidArgumentError, OpError, UnimplementedError
from ...support.messages import brief
from ...support.traversal import post_order
from .limits import MAX_NESTING, check_expansion, too_deep
from .safe_names import safe_function_names
from .signatures import SignatureDef
from .to_networkx import Notes


class Contents(NamedTuple):
    """What a graph file holds."""

    nodes: list[NodeDef]
    functions: list[FunctionDef]
    notes: Notes
    signatures: Mapping[str, SignatureDef] = MappingProxyType({})


class Library:
    """Builds each function when it is first asked for, so that callees come before callers."""

    def __init__(self, sources: Mapping[str, Any], build: Callable[[Any], FunctionDef]) -> None:
        self._sources = sources
        self._build = build
        self._built: dict[str, FunctionDef] = {}
        self._path: list[str] = []
        self._listed: dict[FunctionDef, None] = {}

    def find(self, name: str) -> FunctionDef | None:
        if name in self._built or name not in self._sources:
            return self._built.get(name)
        if name in self._path:
            loop = " -> ".join(map(brief, [*self._path[self._path.index(name) :], name]))
            raise UnimplementedError(f"recursion is not supported: {loop}")
        if len(self._path) >= MAX_NESTING:
            raise too_deep()
        self._path.append(name)
        try:
            self._built[name] = self._build(self._sources[name])
        except OpError as error:
            raise error.inside(name) from None
        finally:
            self._path.pop()
        self._listed[self._built[name]] = None
        return self._built[name]

    def adopt(self, nodes: Iterable[NodeDef]) -> None:
        """Take in the functions that a conversion made for `nodes`."""

        def new_callees(body: Iterable[NodeDef]) -> list[FunctionDef]:
            called = (callee for node in body for callee in _callees(node.attrs))
            return [f for f in called if f not in self._listed]

        made = post_order(new_callees(nodes), lambda function: new_callees(function.nodes))
        self._listed.update(dict.fromkeys(made))

    def all(self) -> list[FunctionDef]:
        for name in self._sources:
            self.find(name)
        return self.built()

    def built(self) -> list[FunctionDef]:
        """Those that have been asked for or adopted, callees first."""
        return list(self._listed)


def collect_functions(
    nodes: Sequence[Node | NodeDef], kept: Iterable[FunctionDef]
) -> dict[FunctionDef, str]:
    """The functions that `nodes` reach, and `kept`: callees first, each with a name of its own."""
    roots = [*kept, *(callee for node in nodes for callee in _callees(node.attrs))]
    functions = post_order(roots, _direct_callees)
    check_expansion(nodes, functions)
    everything: list[Node | NodeDef] = [*nodes, *(n for f in functions for n in f.nodes)]
    ops = {node.op for node in everything}
    names = safe_function_names([f.name for f in functions], lambda n: n in ops or is_op(n))
    return dict(zip(functions, names, strict=True))


def _direct_callees(function: FunctionDef) -> Iterator[FunctionDef]:
    yield from _callees({name: spec.default for name, spec in function.attrs.items()})
    for node in function.nodes:
        yield from _callees(node.attrs)


def _callees(attrs: Mapping[str, Any]) -> Iterator[FunctionDef]:
    for call in called_functions(attrs):
        yield call.definition
        yield from _callees(call.attrs)


def parse_body_ref(text: str) -> Ref | NamedRef:
    """In a function: `argument`, `argument:1`, `node:output` or `node:output:1`."""
    ref = Ref.parse(text)
    node, colon, output = ref.node.partition(":")
    if not node or (colon and not output):
        raise InvalidArgumentError(f"{brief(text)} is not the name of a tensor")
    return NamedRef(node, output, ref.port) if colon else ref


def split_inputs(
    texts: Sequence[str], parse: Callable[[str], Ref | NamedRef]
) -> tuple[tuple[Ref | NamedRef, ...], tuple[str, ...]]:
    """A node's inputs and its control inputs, from their names."""
    inputs, controls = [], []
    # Iterating a protobuf list ends in an exception, which costs more than this copy.
    for text in texts[:]:
        if text[:1] == "^":
            controls.append(text[1:])
        else:
            inputs.append(parse(text))
    return tuple(inputs), tuple(controls)
