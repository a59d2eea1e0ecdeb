"""Rewrites TensorFlow 1's ref variables and tables as resources, so that kernels know one kind.

v = VariableV2()              v/handle = VarHandleOp();  v = ReadVariableOp(v/handle)
a = Assign(v, x)              a/write = AssignVariableOp(v/handle, x)
                              a = ReadVariableOp(v/handle, ^a/write)
e = RefEnter(v)               e/handle = Enter(v/handle), which each reader of e then reads
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...ir.node import FRAME_OPS, NamedRef, NodeDef, Ref, unused_name
from ...ops.registry import find_op, is_op
from ...types.dtypes import resource
from .resource_flow import ancestors

_VARIABLES = ("Variable", "VariableV2")
_SCATTERS = ("Update", "Add", "Sub", "Mul", "Div", "Min", "Max", "NdUpdate", "NdAdd", "NdSub")
# These change the variable that is their first input, and pass it on.
_WRITERS = {
    **{op: f"{op}VariableOp" for op in ("Assign", "AssignAdd", "AssignSub")},
    **{f"Scatter{kind}": f"ResourceScatter{kind}" for kind in _SCATTERS},
}


def with_resource_ops(nodes: Sequence[NodeDef], outputs: Iterable[str]) -> list[NodeDef]:
    """The new nodes. Each old name still gives the same value. `outputs` are the signatures'."""
    converter = _Converter({node.name: node for node in nodes}, outputs)
    return [new for node in nodes for new in converter.convert(node)]


def _is_carrier(node: NodeDef) -> bool:
    """Whether the node takes its first input, which stays the same, into a loop or branch."""
    kind = FRAME_OPS.get(node.op)
    return kind == "Switch" or (kind == "Enter" and node.attrs.get("is_constant") is True)


class _Alias(NamedTuple):
    """A node that shares a variable's buffer and so sees writes, such as the `v/read` beside it."""

    variable: str
    handle: Ref


class _Converter:
    def __init__(self, nodes: dict[str, NodeDef], outputs: Iterable[str]) -> None:
        self._nodes, self._taken = nodes, set(nodes)
        self._readable: dict[str, _Alias] = {}
        # The aliases that give a ref, that write, and that lead into a loop or a branch.
        self._refs: set[str] = set()
        self._writes: set[str] = set()
        self._carriers: set[str] = set()
        self._shared_reads: dict[tuple[Ref | NamedRef, tuple[str, ...]], str] = {}

        readers: dict[str, list[NodeDef]] = defaultdict(list)
        for node in nodes.values():
            if node.inputs:
                readers[node.inputs[0].node].append(node)
        pending = [node for node in nodes.values() if node.op in _VARIABLES]
        for node in pending:
            self._readable[node.name] = _Alias(node.name, self._new_handle(node))
            self._refs.add(node.name)
        for source in pending:
            followers = [n for n in readers[source.name] if n.name not in self._readable]
            pending += [node for node in followers if self._follow(node, source.name)]
        served = self._writes.intersection(ancestors(nodes, outputs)) if self._writes else ()
        self._changing = {self._readable[name].variable for name in served}

    def _new_handle(self, node: NodeDef) -> Ref:
        return Ref(unused_name(f"{node.name}/handle", self._taken))

    def _follow(self, node: NodeDef, source: str) -> bool:
        """Record the node if it shares the buffer that `source` gives it."""
        handle, is_ref = self._handle(node.inputs[0]), source in self._refs
        if node.op in _WRITERS and is_ref:
            self._writes.add(node.name)
            self._refs.add(node.name)
        elif _is_carrier(node):
            handle = self._new_handle(node)
            self._carriers.add(node.name)
            if is_ref and node.op.startswith("Ref"):
                self._refs.add(node.name)
        elif node.op != "Identity" or node.controls or not is_ref or source in self._writes:
            return False
        self._readable[node.name] = self._readable[source]._replace(handle=handle)
        return True

    def _handle(self, ref: Ref | NamedRef) -> Ref:
        handle = self._readable[ref.node].handle
        return Ref(handle.node, ref.port) if ref.node in self._carriers else handle

    def _after(self, node: NodeDef, ref: Ref | NamedRef) -> tuple[str, ...]:
        """What the node's use of a variable waits for. A Merge's control inputs may never run."""
        controls = () if FRAME_OPS.get(node.op) == "Merge" else node.controls
        return controls + ((ref.node,) if ref.node in self._writes else ())

    def convert(self, node: NodeDef) -> Iterator[NodeDef]:
        if node.op in _VARIABLES:
            attrs = {**node.attrs, "shared_name": node.attrs.get("shared_name") or node.name}
            yield NodeDef(self._handle(Ref(node.name)).node, "VarHandleOp", attrs, lenient=True)
            yield self._read(node.name, Ref(node.name), node.controls)
            return
        writes, carries = node.name in self._writes, node.name in self._carriers
        inputs = list(node.inputs)
        for position, ref in enumerate(inputs):
            if ref.node in self._readable and not ((writes or carries) and position == 0):
                inputs[position] = yield from self._late_read(node, ref)
        if writes or carries:
            after = self._after(node, inputs[0])
            arguments = (self._handle(inputs[0]), *inputs[1:])
        if writes:
            name = unused_name(f"{node.name}/write", self._taken)
            yield NodeDef(name, _WRITERS[node.op], {}, arguments, after, lenient=True)
            yield self._read(node.name, Ref(node.name), (name,))
        elif carries:
            name, attrs = self._readable[node.name].handle.node, {**node.attrs, "T": resource}
            yield NodeDef(name, node.op.removeprefix("Ref"), attrs, arguments, after, lenient=True)
            yield node._replace(inputs=tuple(inputs))
        elif node.op == "IsVariableInitialized" and inputs and node.inputs[0].node in self._refs:
            handle = self._handle(node.inputs[0])
            yield node._replace(op="VarIsInitializedOp", attrs={}, inputs=(handle,))
        else:
            yield node._replace(op=_table_op(node.op), inputs=tuple(inputs))

    def _late_read(
        self, node: NodeDef, ref: Ref | NamedRef
    ) -> Generator[NodeDef, None, Ref | NamedRef]:
        """A ref is read when its reader runs, and so after whatever the reader waits for."""
        others: list[str] = []
        # TensorFlow leaves out a control edge if another of the inputs implies it.
        if self._readable[ref.node].variable in self._changing and node.op not in FRAME_OPS:
            others = [other.node for other in node.inputs if other.node not in self._readable]
        if not (node.controls or others or ref.node in self._carriers):
            return ref
        after = (*self._after(node, ref), *others)
        # All the Switch nodes of a cond must see one value of its predicate.
        shares = node.op == "Identity" or FRAME_OPS.get(node.op) == "Switch"
        name = self._shared_reads.get((ref, after)) if shares else None
        if name is None:
            name = unused_name(f"{node.name}/read", self._taken)
            yield self._read(name, ref, after)
            if shares:
                self._shared_reads[ref, after] = name
        return Ref(name)

    def _read(self, name: str, source: Ref | NamedRef, controls: tuple[str, ...]) -> NodeDef:
        attrs = {"dtype": self._nodes[self._readable[source.node].variable].attrs.get("dtype")}
        return NodeDef(
            name, "ReadVariableOp", attrs, (self._handle(source),), controls, lenient=True
        )


def _table_op(op: str) -> str:
    """The first table ops differ from their V2 only in the dtype of the handle."""
    if is_op(op) or not is_op(f"{op}V2"):
        return op
    newer = find_op(f"{op}V2")
    return newer.name if newer.resource or newer.names_resource else op
