"""Finds the loop frame that each node runs in, and the nodes that break the rules of frames."""

from __future__ import annotations

from functools import reduce

from ...ir.node import NodeDef, Ref
from ...support.messages import brief
from ...types.dtypes import unknown
from .unions import Member
from .workspace import AnyRef, Cause, Nodes, Workspace, fault, role, sources


class Frame(Member):
    """Each Enter starts one, and those that meet are united. A name may serve several loops."""

    def __init__(self, name: object, parent: Frame | None) -> None:
        super().__init__()
        self.name, self.parent = name, parent
        self.level: int = parent.level + 1 if parent else 1


class Frames:
    """The frames of a graph. An Enter counts as inside its loop, and an Exit as outside.

    Attributes:
        back_edges: For the Merge of each loop variable, the position of its NextIteration input.
        switches: The Switch nodes that a LoopCond drives.
        exits: For each Exit, the Merge or Enter whose last value it gives.
    """

    def __init__(self, space: Workspace, nodes: Nodes, order: list[str]) -> None:
        self._space, self._nodes = space, nodes
        self.faults: dict[str, Cause] = {}
        self.back_edges: dict[str, int] = {}
        self.switches: set[str] = set()
        self.exits: dict[str, str] = {}
        self._frames: dict[str, Frame | None] = {}
        self._origins: dict[str, AnyRef] = {}
        for name in order:
            self._assign(nodes[name])
        for name in order:
            self._check_sources(nodes[name])
            if name in space.faults and (self.frame(name) or self.role(name) in _LOOP_ROLES):
                self.faults[name] = space.faults[name]

    def frame(self, name: str) -> Frame | None:
        frame = self._frames.get(name)
        return frame and frame.leader()

    def left_by(self, exit_name: str) -> Frame | None:
        return self.frame(self._nodes[exit_name].inputs[0].node)

    def role(self, name: str) -> str | None:
        return role(self._nodes[name]) if name in self._nodes else None

    def is_constant(self, name: str) -> bool:
        return self.role(name) == "Enter" and self._nodes[name].attrs.get("is_constant") is True

    def _refuse(self, node: NodeDef, text: str) -> None:
        self.faults.setdefault(node.name, fault(node, text))

    def _assign(self, node: NodeDef) -> None:
        name, kind = node.name, role(node)
        given = [self.frame(s) for s in sources(node) if self.role(s) != "NextIteration"]
        frame = reduce(lambda a, b: self._shared(node, a, b), given) if given else None
        if kind == "Enter":
            label = node.attrs.get("frame_name")
            frame = Frame(label if isinstance(label, str) else None, frame)
        elif kind in _LOOP_ROLES and not frame:
            self._refuse(node, "is in no loop, as no Enter leads to it")
        elif kind == "Exit" and frame:
            frame = frame.parent
            self._find_variable(node)
        elif kind == "Switch" and node.inputs:
            if self.role(self._origin(node.inputs[-1]).node) == "LoopCond":
                self.switches.add(name)
        elif node.op == "Identity" and node.inputs and not self._waits(node):
            self._origins[name] = self._origin(node.inputs[0])
        elif kind == "Merge":
            kinds = [self.role(ref.node) for ref in node.inputs]
            if kinds in (["Enter", "NextIteration"], ["NextIteration", "Enter"]):
                self.back_edges[name] = kinds.index("NextIteration")
        self._frames[name] = frame

    def _origin(self, ref: AnyRef) -> AnyRef:
        return self._origins.get(ref.node, ref)

    def _waits(self, node: NodeDef) -> bool:
        """Whether the node has a control input besides the loop's own machinery."""
        return not all(
            name in self.back_edges or name in self.switches or self.role(name) in _HEADER_ROLES
            for name in node.controls
        )

    def _shared(self, node: NodeDef, first: Frame | None, second: Frame | None) -> Frame | None:
        """Unite the frames of two of a node's sources."""
        pairs, a, b = [], first, second
        while a and b and a.leader() is not b.leader() and a.name == b.name:
            pairs.append((a, b))
            a, b = a.parent, b.parent
        if (a and a.leader()) is not (b and b.leader()):
            self._refuse(node, "has inputs from different loop frames")
            return max(first, second, key=lambda frame: frame.level if frame else 0)
        for a, b in pairs:
            a.unite(b)
        return first

    def _find_variable(self, node: NodeDef) -> None:
        origin = self._origin(node.inputs[0]) if node.inputs else None
        if origin and origin.node in self.switches and origin.port == 0 and not self._waits(node):
            name, *_, port = self._origin(self._nodes[origin.node].inputs[0])
            if port == 0 and (name in self.back_edges or self.is_constant(name)):
                self.exits[node.name] = name
                return
        self._refuse(node, "must take a loop variable from output 0 of a Switch on the LoopCond")

    def _check_sources(self, node: NodeDef) -> None:
        """Only a loop variable's Merge may read its first value, or its next one."""
        if node.name in self.back_edges:
            back = self.back_edges[node.name]
            first, following = node.inputs[1 - back].node, node.inputs[back]
            self._shared(node, self.frame(first), self.frame(following.node))
            dtype, found = self._space.dtype(Ref(node.name)), self._space.dtype(following)
            if unknown not in (found, dtype) and found is not dtype:
                self._refuse(node, f"needs {dtype} from {brief(following.node)}, not {found}")
            if self.is_constant(first) or self._waits(node):
                self._refuse(node, "cannot have a constant Enter, or wait for a node of its loop")
            return
        for source in sources(node):
            if self.role(source) in ("Enter", "NextIteration") and not self.is_constant(source):
                text = "which only the Merge of one Enter and one NextIteration may read"
                self._refuse(node, f"reads {brief(source)}, {text}")


_LOOP_ROLES = ("Enter", "Exit", "NextIteration", "LoopCond")
_HEADER_ROLES = ("Enter", "LoopCond")
