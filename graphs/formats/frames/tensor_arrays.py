"""Rewrites TensorArrays as tensor lists.

A TensorArray is a mutable resource. Its ops also pass on a float, the flow, which puts them in
order. Here the flow carries the list itself, so each op becomes a pure function of the one before.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ...ir.node import NodeDef, Ref
from ...ops.registry import is_op
from ...support.messages import brief, counted
from ...types.dtypes import DType, float32, int32, string, variant
from ...types.shapes import UNKNOWN, TensorShape
from .unions import Member
from .workspace import AnyRef, Nodes, Workspace, constant, fault, new_node, role

_CREATE = "TensorArrayV3"


class _Rewrite:
    """The nodes that replace one op of the TensorArray that `array` creates."""

    def __init__(self, space: Workspace, node: NodeDef, array: NodeDef) -> None:
        self._space, self.node, self.array = space, node, array
        self.nodes: list[NodeDef] = []
        self.items = node.inputs[-1]
        self.element_shape = _shape_attr(array, "element_shape")
        self.grows = array.attrs.get("dynamic_size") is True
        stated = node.attrs.get("T", node.attrs.get("dtype", array.attrs.get("dtype")))
        self.dtype: dict[str, Any] = {"element_dtype": stated}

    def add(self, op: str, *inputs: AnyRef, **attrs: Any) -> Ref:
        name = self._space.fresh(f"{self.node.name}/{op}")
        self.nodes.append(new_node(name, op, *inputs, after=self.node.controls, **attrs))
        return Ref(name)

    def constant(self, value: Any, dtype: DType) -> Ref:
        """A control input puts the constant in the op's frame and branch."""
        anchor = self.add("Identity", self.items, T=int32 if self.node.op == _CREATE else variant)
        name = self._space.fresh(f"{self.node.name}/Const")
        self.nodes.append(constant(name, value, dtype, [anchor.node]))
        return Ref(name)

    def shape(self, shape: TensorShape) -> Ref:
        sizes = -1 if shape.dims is None else [-1 if size is None else size for size in shape]
        return self.constant(sizes, int32)

    def becomes(self, op: str, *inputs: AnyRef, after: Iterable[str] = (), **attrs: Any) -> None:
        controls = [*self.node.controls, *after]
        self.nodes.append(new_node(self.node.name, op, *inputs, after=controls, **attrs))


def _shape_attr(node: NodeDef, name: str) -> TensorShape:
    shape = node.attrs.get(name)
    if isinstance(shape, TensorShape) and all((size or 0) < 2**31 for size in shape.dims or ()):
        return shape
    return UNKNOWN


def _create(new: _Rewrite) -> None:
    shape, [size] = new.shape(new.element_shape), new.node.inputs
    new.becomes("TensorListReserve", shape, size, shape_type=int32, **new.dtype)


def _read(new: _Rewrite) -> None:
    index, shape = new.node.inputs[1], new.shape(new.element_shape)
    new.becomes("TensorListGetItem", new.items, index, shape, **new.dtype)


def _write(new: _Rewrite) -> None:
    attrs = {**new.dtype, "resize_if_index_out_of_bounds": new.grows}
    new.becomes("TensorListSetItem", new.items, *new.node.inputs[1:3], **attrs)


def _gather(new: _Rewrite) -> None:
    stated = _shape_attr(new.node, "element_shape")
    shape = new.shape(new.element_shape if stated.dims is None else stated)
    new.becomes("TensorListGather", new.items, new.node.inputs[1], shape, **new.dtype)


def _scatter(new: _Rewrite) -> None:
    _, indices, value, _ = new.node.inputs
    scattered = new.add("TensorListScatterIntoExistingList", new.items, value, indices, **new.dtype)
    _replace_list(new, scattered)


def _split(new: _Rewrite) -> None:
    _, value, lengths, _ = new.node.inputs
    shape = new.shape(new.element_shape)
    pieces = new.add("TensorListSplit", value, shape, lengths, shape_type=int32, **new.dtype)
    _replace_list(new, pieces, shrinks=True)


def _replace_list(new: _Rewrite, items: Ref, *, shrinks: bool = False) -> None:
    """These list ops give any length, but only a TensorArray of dynamic size may grow."""
    checks = []
    if shrinks or not new.grows:
        sizes = [new.add("TensorListLength", ref) for ref in (new.items, items)]
        fits = new.add("LessEqual" if new.grows else "Equal", *sizes, T=int32)
        text = f"the size of {brief(new.array.name)}, and the size that this op needs:"
        message = new.constant(text.encode(errors="replace"), string)
        checks.append(new.add("Assert", fits, message, *sizes, T=(string, int32, int32)).node)
    new.becomes("Identity", items, after=checks, T=variant)


def _concat(new: _Rewrite) -> None:
    rest = _shape_attr(new.node, "element_shape_except0")
    shape = UNKNOWN if rest.dims is None else TensorShape([None, *rest])
    new.becomes("TensorListConcat", new.items, element_shape=shape, **new.dtype)


def _close(new: _Rewrite) -> None:
    new.becomes("NoOp", after=[new.add("Identity", new.items, T=variant).node])


# For each op: its number of inputs, and its rewrite. The handle is first and the flow is last.
_OPS: dict[str, tuple[int, Callable[[_Rewrite], None]]] = {
    _CREATE: (1, _create),
    "TensorArrayReadV3": (3, _read),
    "TensorArrayWriteV3": (4, _write),
    "TensorArrayGatherV3": (3, _gather),
    "TensorArrayScatterV3": (4, _scatter),
    "TensorArraySplitV3": (4, _split),
    "TensorArrayConcatV3": (2, _concat),
    "TensorArraySizeV3": (2, lambda new: new.becomes("TensorListLength", new.items)),
    "TensorArrayCloseV3": (1, _close),
}
_WRITERS = ("TensorArrayWriteV3", "TensorArrayScatterV3", "TensorArraySplitV3")
TENSOR_ARRAY_OPS = frozenset(_OPS)


def convert_tensor_arrays(space: Workspace, nodes: Nodes) -> Nodes:
    """The nodes, with each TensorArray converted unless it is used in a way that lists lack."""
    if is_op(_CREATE) or not any(node.op in _OPS for node in nodes.values()):
        return nodes
    arrays = _Arrays(nodes)
    return {new.name: new for node in nodes.values() for new in arrays.convert(space, node)}


def _passes_on(node: NodeDef, position: int) -> bool:
    """Whether the node's data outputs are this input."""
    kind = role(node)
    plain = kind in ("Switch", "Enter", "Exit", "NextIteration")
    return kind == "Merge" or (position == 0 and (plain or node.op in ("Identity", "StopGradient")))


class _Arrays:
    """Follows handles and flows. Arrays that meet in a Merge or an op are converted together."""

    def __init__(self, nodes: Nodes) -> None:
        self._nodes = nodes
        self._readers: dict[str, list[tuple[NodeDef, int]]] = defaultdict(list)
        for node in nodes.values():
            for position, ref in enumerate(node.inputs):
                self._readers[ref.node].append((node, position))
        self._families: dict[str, Member] = defaultdict(Member)
        self._faults: list[tuple[str, str]] = []
        # The nodes that give a handle, and those that give a flow, each with its TensorArrayV3.
        self._handles = {name: node for name, node in nodes.items() if node.op == _CREATE}
        self._flows = dict(self._handles)
        self._follow_handles()
        self._follow_flows()
        awaited = {name for node in nodes.values() for name in node.controls}
        for node in nodes.values():
            if text := self._misuse(node, awaited):
                self._faults.append((node.name, fault(node, text)))
        self._problems = {self._families[name].leader(): text for name, text in self._faults}

    def _is_handle(self, ref: AnyRef) -> bool:
        return ref.node in self._handles and (self._nodes[ref.node].op != _CREATE or ref.port == 0)

    def _is_flow(self, ref: AnyRef) -> bool:
        if ref.node not in self._flows:
            return False
        node = self._nodes[ref.node]
        return role(node) == "Switch" or ref.port == (node.op == _CREATE)

    def _is_flow_of(self, ref: AnyRef, array: NodeDef) -> bool:
        return self._is_flow(ref) and self._flows[ref.node] is array

    def _uses(self, name: str, test: Callable[[AnyRef], bool]) -> Iterator[tuple[NodeDef, int]]:
        return (use for use in self._readers[name] if test(use[0].inputs[use[1]]))

    def _follow_handles(self) -> None:
        pending = list(self._handles)
        for name in pending:
            for node, position in self._uses(name, self._is_handle):
                if node.op in _OPS and node.op != _CREATE and position == 0:
                    self._families[name].unite(self._families[node.name])
                elif _passes_on(node, position) and role(node) != "Merge":
                    self._families[name].unite(self._families[node.name])
                    self._handles[node.name] = self._handles[name]
                    pending.append(node.name)
                else:
                    self._faults.append((name, fault(node, "takes the handle of the TensorArray")))

    def _follow_flows(self) -> None:
        pending = list(self._flows)
        for name in pending:
            for node, position in self._uses(name, self._is_flow):
                if not _takes_flow(node, position):
                    self._faults.append((name, fault(node, "computes with a TensorArray's flow")))
                    continue
                self._families[name].unite(self._families[node.name])
                if node.name not in self._flows and (node.op in _WRITERS or node.op not in _OPS):
                    self._flows[node.name] = self._flows[name]
                    pending.append(node.name)

    def _misuse(self, node: NodeDef, awaited: set[str]) -> str | None:
        if node.op not in _OPS:
            array = self._flows.get(node.name) if role(node) == "Merge" else None
            if array and not all(self._is_flow_of(ref, array) for ref in node.inputs):
                return "merges a TensorArray's flow with another tensor"
            return None
        count = _OPS[node.op][0]
        if len(node.inputs) != count:
            return f"has {counted(len(node.inputs), 'input')}, but takes {count}"
        if node.op != _CREATE and not self._is_handle(node.inputs[0]):
            return "has a handle that does not come straight from a TensorArrayV3"
        if count > 1 and not self._is_flow_of(node.inputs[-1], self._array(node)):
            return "has a flow that does not come from its own TensorArray"
        if node.op in _WRITERS and node.name in awaited and not self._readers[node.name]:
            return "is ordered by a control edge, and not by its flow"
        return None

    def _array(self, node: NodeDef) -> NodeDef:
        return node if node.op == _CREATE else self._handles[node.inputs[0].node]

    def convert(self, space: Workspace, node: NodeDef) -> list[NodeDef]:
        if node.name not in self._families and node.op not in _OPS:
            return [node]
        if problem := self._problems.get(self._families[node.name].leader()):
            return [node._replace(problem=problem) if node.op in _OPS else node]
        # The list stands for both outputs of a TensorArrayV3.
        inputs = [Ref(r.node) if self._is_created(r) else r for r in node.inputs]
        new = node._replace(inputs=tuple(inputs))
        if node.op in _OPS:
            rewrite = _Rewrite(space, new, self._array(node))
            _OPS[node.op][1](rewrite)
            made = rewrite.nodes
        else:
            op = node.op if role(node) else "Identity"
            made = [new._replace(op=op, attrs={**node.attrs, "T": variant})]
        is_result = node.op in (*_WRITERS, "Identity") or role(node) == "Exit"
        if is_result and node.name in self._flows and not self._readers[node.name]:
            # Nothing reads this flow, so it is there to be fetched.
            name = space.fresh(f"{node.name}/list")
            made[-1:] = [made[-1]._replace(name=name), constant(node.name, 0, float32, [name])]
        return made

    def _is_created(self, ref: AnyRef) -> bool:
        return ref.node in self._flows and self._nodes[ref.node].op == _CREATE


def _takes_flow(node: NodeDef, position: int) -> bool:
    return _passes_on(node, position) or (node.op in _OPS and 0 < position == len(node.inputs) - 1)
