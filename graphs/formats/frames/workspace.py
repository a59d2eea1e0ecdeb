"""What the passes share: each node's role and dtypes, unused names, and the functions made."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from ...ir.function import FunctionDef, effect_of
from ...ir.node import FRAME_OPS, NamedRef, NodeDef, Ref
from ...ops.attrs import AttrSlice, FunctionRef, called_functions
from ...ops.registry import find_op, is_op
from ...ops.signature import Arg, first_index, flat_dtypes
from ...ops.traits import Effect
from ...support.errors import OpError, UnimplementedError
from ...support.messages import brief, counted
from ...support.traversal import post_order
from ...types.dtypes import ANY, DType, bool_, int32, unknown
from ...types.shapes import SCALAR
from ..common.limits import MAX_NESTING

AnyRef: TypeAlias = Ref | NamedRef
Nodes: TypeAlias = dict[str, NodeDef]
# Why a loop or branch is not converted. None means that it holds a node that cannot run, which
# says why itself.
Cause: TypeAlias = str | None

TOO_DEEP = f"has loops, branches and calls nested more than {MAX_NESTING} levels deep"
_INPUT_COUNTS = {"Switch": 2, "ControlTrigger": 0}


def role(node: NodeDef) -> str | None:
    """The control flow op that the node is a form of, such as "Switch" for a RefSwitch."""
    found = FRAME_OPS.get(node.op)
    return None if found is None or is_op(node.op) else found


def sources(node: NodeDef) -> list[str]:
    return [*[ref.node for ref in node.inputs], *node.controls]


def forward_sources(nodes: Nodes, name: str) -> list[str]:
    """A node's sources among `nodes`, less the back edges of loops."""
    return [s for s in sources(nodes[name]) if s in nodes and role(nodes[s]) != "NextIteration"]


def topological_order(nodes: Nodes) -> list[str]:
    return post_order(nodes, lambda name: forward_sources(nodes, name))


def readers_of(nodes: Nodes) -> dict[str, list[str]]:
    readers: dict[str, list[str]] = {name: [] for name in nodes}
    for name, node in nodes.items():
        for source in sources(node):
            readers.setdefault(source, []).append(name)
    return readers


def fault(node: NodeDef, text: str) -> str:
    return f"node {brief(node.name)} ({node.op}) {text}"


def changes_state(node: NodeDef) -> bool:
    """Whether two copies of the node would not act as one."""
    return is_op(node.op) and bool(effect_of(node) & (Effect.WRITE | Effect.SOURCE))


def new_node(
    name: str, op: str, *inputs: AnyRef, after: Iterable[str] = (), **attrs: Any
) -> NodeDef:
    return NodeDef(name, op, attrs, inputs, tuple(dict.fromkeys(after)), lenient=True)


def constant(name: str, value: Any, dtype: DType, after: Iterable[str] = ()) -> NodeDef:
    return new_node(name, "Const", after=after, value=np.array(value, dtype.dtype), dtype=dtype)


class Workspace:
    """The facts about one graph, or one library function, and all that is made from it.

    Attributes:
        faults: The nodes that no function may hold, because they are malformed or cannot run.
    """

    def __init__(self, names: Iterable[str], arguments: Sequence[Arg]) -> None:
        self.faults: dict[str, Cause] = {}
        self._taken = {*names, *(arg.name for arg in arguments)}
        self._suffixes: dict[str, int] = {}
        self._outputs: dict[str, tuple[Sequence[Arg], Mapping[str, Any]]] = {
            arg.name: ((arg,), {}) for arg in arguments
        }
        # For the outputs of a node that cannot run: the dtypes that their readers expect.
        self._expected: dict[AnyRef, DType] = {}
        self._heights: dict[FunctionDef, int] = {}

    def fresh(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            self._suffixes[wanted] = suffix = self._suffixes.get(wanted, 0) + 1
            name = f"{wanted}_{suffix}"
        self._taken.add(name)
        return name

    def dtype(self, ref: AnyRef) -> DType:
        args, attrs = self._outputs.get(ref.node, ((), {}))
        port = ref.port
        if isinstance(ref, NamedRef) and any(arg.name == ref.output for arg in args):
            port += first_index(args, attrs, ref.output)
        for arg in args:
            if port < (count := arg.count(attrs)):
                if arg.type_list_attr:
                    listed: DType = attrs[arg.type_list_attr][port]
                    return listed
                return arg.dtype or attrs[arg.type_attr or ""]
            port -= count
        return self._expected.get(ref, unknown)

    def declare(self, name: str, *dtypes: DType) -> None:
        """Give the output dtypes of a new node or argument."""
        self._outputs[name] = (Arg(name, type_list_attr="T"),), {"T": dtypes}

    def infer_dtypes(self, node: NodeDef) -> None:
        """Find a node's output dtypes, or its fault. Its sources must have been seen."""
        given = [self.dtype(ref) for ref in node.inputs]
        if kind := role(node):
            if text := self._infer_control(node, kind, given):
                self.faults[node.name] = fault(node, text)
            elif node.inputs and self.dtype(Ref(node.name)) is unknown:
                # No attr gives the dtype, and its source cannot run.
                self.faults[node.name] = None
            return
        if not is_op(node.op):
            self.faults[node.name] = None
            return
        op = find_op(node.op)
        try:
            attrs = op.resolve(node.attrs, given, node.name)
            for arg in op.outputs:
                arg.count(attrs)
        except UnimplementedError:
            self.faults[node.name] = None
        except OpError as error:
            self.faults[node.name] = fault(node, f"is not valid: {error.message}")
        else:
            self._outputs[node.name] = op.outputs, attrs
            if unknown in given:
                self._expected.update(zip(node.inputs, flat_dtypes(op.inputs, attrs), strict=True))

    def _infer_control(self, node: NodeDef, kind: str, given: list[DType]) -> str | None:
        count = max(len(given), 1) if kind == "Merge" else _INPUT_COUNTS.get(kind, 1)
        if len(given) != count:
            return f"has {counted(len(given), 'input')}, but takes {count}"
        if not given:
            return None
        stated = bool_ if kind == "LoopCond" else node.attrs.get("T")
        data = given[:1] if kind == "Switch" else given
        dtype = next(
            (d for d in (stated, *data) if isinstance(d, DType) and d is not unknown), None
        )
        if dtype is None:
            return None
        if dtype not in ANY:
            return f"has the dtype {dtype}, which is not supported"
        expected = [dtype] * len(data)
        outputs, attrs = [Arg("output", dtype, number_attr="N")], {"N": 1}
        if kind == "Switch":
            expected.append(int32 if node.op == "_SwitchN" else bool_)
            attrs["N"] = count = branch_count(node)
            # Each branch becomes a function, so a few bytes must not ask for millions.
            if type(count) is not int or not 0 < count <= max(len(self._taken), 64):
                return f"cannot have {brief(count)} outputs"
        elif kind == "Merge":
            outputs.append(Arg("value_index", int32))
        self._outputs[node.name] = outputs, attrs
        for ref, found, wanted in zip(node.inputs, given, expected, strict=True):
            if found is unknown and ref.node in self.faults:
                self._expected[ref] = wanted
            elif found is unknown and ref.node in self._outputs:
                return f"reads output {ref.port} of {brief(ref.node)}, which has no such output"
            elif found not in (unknown, wanted):
                return f"needs {wanted} from {brief(ref.node)}, which gives {found}"
        return None

    def identity(self, name: str, ref: AnyRef, after: Iterable[str] = ()) -> NodeDef:
        self.declare(name, dtype := self.dtype(ref))
        return new_node(name, "Identity", ref, after=after, T=dtype)

    def scalar_check(self, name: str, ref: AnyRef, after: Iterable[str] = ()) -> NodeDef:
        """Switch and LoopCond take only a scalar, where If and While take any tensor."""
        self.declare(name, bool_)
        return new_node(name, "EnsureShape", ref, after=after, T=bool_, shape=SCALAR)

    def function(
        self,
        name: str,
        arguments: Sequence[Arg],
        nodes: Iterable[NodeDef],
        returns: Sequence[AnyRef],
        targets: Iterable[str] = (),
    ) -> FunctionRef:
        outputs = tuple([Arg(f"output_{n}", self.dtype(ref)) for n, ref in enumerate(returns)])
        targets = tuple(dict.fromkeys(targets))
        made = FunctionDef(
            name, tuple(arguments), outputs, {}, tuple(nodes), tuple(returns), targets
        )
        return FunctionRef(made, AttrSlice())

    def is_too_deep(self, node: NodeDef) -> bool:
        return self._height(node) > MAX_NESTING

    def _height(self, node: NodeDef) -> int:
        height = 0
        for call in called_functions(node.attrs):
            function = call.definition
            if function not in self._heights:
                self._heights[function] = 1 + max(map(self._height, function.nodes), default=0)
            height = max(height, self._heights[function])
        return height


def branch_count(switch: NodeDef) -> Any:
    return switch.attrs.get("num_outs") if switch.op == "_SwitchN" else 2


def unconverted(node: NodeDef, cause: Cause) -> NodeDef:
    """The node as it was. If it is a control flow op, it says why it is still one."""
    return node._replace(problem=cause) if role(node) and not node.problem else node
