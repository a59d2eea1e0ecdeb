"""Rewrites TensorFlow 1's ref variables and tables as resources, so that kernels know one kind.

v = VariableV2()              v/handle = VarHandleOp();  v = ReadVariableOp(v/handle)
a = Assign(v, x)              a/write = AssignVariableOp(v/handle, x)
                              a = ReadVariableOp(v/handle, ^a/write)
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...ir.node import NodeDef, Ref, unused_name
from ...ops.registry import find_op, is_op
from ...support.traversal import post_order

_VARIABLES = ("Variable", "VariableV2")
_SCATTERS = ("Update", "Add", "Sub", "Mul", "Div", "Min", "Max", "NdUpdate", "NdAdd", "NdSub")
# These change the variable that is their first input, and pass it on.
_WRITERS = {
    **{op: f"{op}VariableOp" for op in ("Assign", "AssignAdd", "AssignSub")},
    **{f"Scatter{kind}": f"ResourceScatter{kind}" for kind in _SCATTERS},
}


def with_resource_ops(nodes: Sequence[NodeDef]) -> dict[str, NodeDef]:
    """The nodes by name. Each old name still gives the same value."""
    converter = _Converter({node.name: node for node in nodes})
    return {new.name: new for node in nodes for new in converter.convert(node)}


class _Converter:
    def __init__(self, nodes: dict[str, NodeDef]) -> None:
        self._taken = set(nodes)
        # For each node that gives a ref: its variable's handle, and the attrs of a read of it.
        self._refs: dict[str, tuple[Ref, dict[str, object]]] = {}
        self._writes: set[str] = set()

        def ref_source(name: str) -> list[str]:
            node = nodes[name]
            return [
                ref.node for ref in node.inputs[:1] if node.op in _WRITERS and ref.node in nodes
            ]

        candidates = [n.name for n in nodes.values() if n.op in _VARIABLES or n.op in _WRITERS]
        for name in post_order(candidates, ref_source):
            if nodes[name].op in _VARIABLES:
                handle = Ref(unused_name(f"{name}/handle", self._taken))
                self._refs[name] = handle, {"dtype": nodes[name].attrs.get("dtype")}
            for source in ref_source(name):
                if source in self._refs:
                    self._refs[name] = self._refs[source]
                    self._writes.add(name)
        # In TensorFlow the `v/read` beside each variable shares its buffer, and so sees writes.
        self._readable = self._refs | {
            node.name: self._refs[node.inputs[0].node]
            for node in nodes.values()
            if node.op == "Identity" and not node.controls and len(node.inputs) == 1
            if node.inputs[0].node in self._refs and node.inputs[0].node not in self._writes
        }

    def convert(self, node: NodeDef) -> Iterator[NodeDef]:
        if node.op in _VARIABLES:
            handle, _ = self._refs[node.name]
            attrs = {**node.attrs, "shared_name": node.attrs.get("shared_name") or node.name}
            yield NodeDef(handle.node, "VarHandleOp", attrs, lenient=True)
            yield self._read(node.name, node.name, node.controls)
            return
        writes = node.name in self._writes
        inputs = list(node.inputs)
        for position, ref in enumerate(inputs):
            # A ref is read when its reader runs, and so after whatever the reader waits for.
            if node.controls and ref.node in self._readable and not (writes and position == 0):
                name = unused_name(f"{node.name}/read", self._taken)
                earlier = (ref.node,) if ref.node in self._writes else ()
                yield self._read(name, ref.node, node.controls + earlier)
                inputs[position] = Ref(name)
        if writes:
            name = unused_name(f"{node.name}/write", self._taken)
            target = inputs[0].node
            controls = node.controls + ((target,) if target in self._writes else ())
            arguments = (self._refs[target][0], *inputs[1:])
            yield NodeDef(name, _WRITERS[node.op], {}, arguments, controls, lenient=True)
            yield self._read(node.name, node.name, (name,))
        elif node.op == "IsVariableInitialized" and inputs and node.inputs[0].node in self._refs:
            handle, _ = self._refs[node.inputs[0].node]
            yield node._replace(op="VarIsInitializedOp", attrs={}, inputs=(handle,))
        else:
            yield node._replace(op=_table_op(node.op), inputs=tuple(inputs))

    def _read(self, name: str, source: str, controls: tuple[str, ...]) -> NodeDef:
        handle, attrs = self._readable[source]
        return NodeDef(name, "ReadVariableOp", attrs, (handle,), controls, lenient=True)


def _table_op(op: str) -> str:
    """The first table ops differ from their V2 only in the dtype of the handle."""
    if is_op(op) or not is_op(f"{op}V2"):
        return op
    newer = find_op(f"{op}V2")
    return newer.name if newer.resource or newer.names_resource else op
