"""A node as it is written down (NodeDef), and as it is once checked (Node)."""

from __future__ import annotations

import re
from collections.abc import Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from ..ops.attrs import AttrSlice
from ..ops.kernel_api import Output
from ..ops.registry import OpDef
from ..support.errors import InvalidArgumentError
from ..support.messages import brief
from ..types.dtypes import Array

_TENSOR_NAME = re.compile(r"(.*):([0-9]{1,9})", re.DOTALL)
# On a node that stands for a Python function: whether that gave a "tensor", "tuple" or "dict".
RETURNS = "_headrace_returns"
_NODE_OF = itemgetter(0)
# Skips a named tuple's own constructor, which is written in Python.
_new = tuple.__new__

# TensorFlow 1's control flow ops, which have no kernels, and the op that each is a form of.
FRAME_OPS = {
    **{
        p + op: op
        for op in ("Switch", "Merge", "Enter", "Exit", "NextIteration")
        for p in ("", "Ref")
    },
    "_SwitchN": "Switch",
    "LoopCond": "LoopCond",
    "ControlTrigger": "ControlTrigger",
}


class Ref(NamedTuple):
    """One output of a node."""

    node: str
    port: int = 0

    @classmethod
    def parse(cls, name: str) -> Ref:
        """Read `"node:1"`, or `"node"`, which means `"node:0"`."""
        match = ":" in name and _TENSOR_NAME.fullmatch(name)
        return _new(cls, (match[1], int(match[2])) if match else (name, 0))

    def __str__(self) -> str:
        return f"{self.node}:{self.port}"


class NamedRef(NamedTuple):
    """An output given by the op's name for it, and a position in it if it is a list."""

    node: str
    output: str
    port: int = 0


class NodeDef(NamedTuple):
    """A node to add. If `lenient`, one that headrace cannot run is kept instead of refused.

    `problem` says why an op that is converted as a file is read was left as it is.
    """

    name: str
    op: str
    attrs: Mapping[str, Any] = AttrSlice()
    inputs: tuple[Ref | NamedRef, ...] = ()
    controls: tuple[str, ...] = ()
    lenient: bool = False
    line: str | None = None
    problem: str | None = None


class Origin(NamedTuple):
    """The user's node that a rewritten node stands for, and the calls that led to it.

    A node that is `whole` stands for a Python function, and takes the errors within it as its own.
    """

    node: str | None
    op: str
    callers: tuple[str, ...] = ()
    whole: bool = False


class Node(NamedTuple):
    """A checked node, with all of its attrs and what is known of its outputs.

    A node that cannot run has no `definition` or `outputs`, and `problem` says why. A node is
    `unchecked` if the optimiser learnt more of its inputs than its shape function accepts: its
    kernel must then make every check itself. `line` is the `file:line` that it was traced from.
    """

    name: str
    op: str
    attrs: AttrSlice
    inputs: tuple[Ref, ...]
    controls: tuple[str, ...]
    outputs: tuple[Output, ...]
    definition: OpDef | None
    problem: str | None = None
    origin: Origin | None = None
    unchecked: bool = False
    line: str | None = None

    def to_def(self) -> NodeDef:
        lenient = self.definition is None
        return NodeDef(
            self.name, self.op, self.attrs, self.inputs, self.controls, lenient, self.line
        )

    def rewired(self, inputs: tuple[Ref, ...], controls: tuple[str, ...]) -> Node:
        """As `_replace`, in a third of the time."""
        return _new(Node, (*self[:3], inputs, controls, *self[5:]))

    @property
    def place(self) -> Origin:
        """Where an error in this node is, in the user's terms."""
        return self.origin or Origin(self.name, self.op, (), RETURNS in self.attrs)

    @property
    def refs(self) -> list[Ref]:
        """The node's own outputs."""
        if len(self.outputs) == 1:
            return [_new(Ref, (self.name, 0))]
        return [Ref(self.name, port) for port in range(len(self.outputs))]

    @property
    def sources(self) -> list[str]:
        """The nodes that must run before this one."""
        return [*map(_NODE_OF, self.inputs), *self.controls]

    def __repr__(self) -> str:
        return f"<node {self.name!r} ({self.op})>"


class Group(NamedTuple):
    """Nodes that run as one step, as the attr `group` of a node that the optimiser made.

    They read `inputs` and `constants`, and other nodes read `outputs`.
    """

    members: tuple[Node, ...]
    inputs: tuple[Ref, ...]
    constants: dict[Ref, Array]
    outputs: tuple[Ref, ...]


def members_of(node: Node) -> tuple[Node, ...]:
    """The nodes that a node stands for: itself, unless the optimiser made it of several."""
    group = node.attrs.find("group")
    return group.members if isinstance(group, Group) else (node,)


def is_constant(node: Node) -> bool:
    """Whether the node needs no step. A Const with control inputs makes its readers wait."""
    return node.op == "Const" and not node.controls


def unused_name(wanted: str, taken: set[str]) -> str:
    """`wanted`, with underscores after it if it is taken. The result is added to `taken`."""
    while wanted in taken:
        wanted += "_"
    taken.add(wanted)
    return wanted


def check_name(name: object) -> None:
    """Any text can name a node, unless it would read as a tensor or a control input."""
    if not isinstance(name, str) or not name:
        raise InvalidArgumentError(f"a node's name is a non-empty string, not {brief(name)}")
    if name[0] == "^" or (":" in name and _TENSOR_NAME.fullmatch(name)):
        message = "a node's name cannot start with '^', or end with ':' and a number"
        raise InvalidArgumentError(message, node=name)
