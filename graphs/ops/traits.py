"""What a built-in op's declaration tells the optimiser and the executors."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, Flag, auto
from typing import Literal

from .attrs import AttrSlice
from .kernel_api import ShapeContext


class Effect(Flag):
    """What a node does besides computing its outputs. A call has the effects of its functions.

    A node with an effect is never folded or shared, and runs in a function even if nothing reads
    it. `ir/effects.py` gives the order that such nodes keep.
    """

    NONE = 0
    # It may fail the run, which is its purpose. It holds no state, so it is safe to repeat.
    CHECK = auto()
    # It reads, or changes, a resource that other nodes share.
    READ = auto()
    WRITE = auto()
    # It advances state of its own, such as a file's cursor or a random generator.
    SOURCE = auto()


# These need the session's state, and give another result or leave a trace if they are repeated.
STATE = Effect.READ | Effect.WRITE | Effect.SOURCE


def always(context: ShapeContext) -> bool:
    """The `identity` condition of an op that does nothing but pass its inputs on."""
    return True


class _Grant(Enum):
    """The value of an attr that only the optimiser can set, as no file can hold it."""

    OVERWRITE = auto()


def granted(attrs: AttrSlice) -> AttrSlice:
    """The attrs of a node that `updates`, with leave to overwrite its first input."""
    return AttrSlice.adopt({**attrs, "_grant": _Grant.OVERWRITE}, attrs.node)


def may_overwrite(attrs: AttrSlice) -> bool:
    return attrs.find("_grant") is _Grant.OVERWRITE


@dataclass(frozen=True)
class _Packed:
    """As `_Grant`."""

    ports: frozenset[int]


def leaving_packed(attrs: AttrSlice, ports: frozenset[int]) -> AttrSlice:
    """The attrs of a node that has packed strings, with leave to give them so at these outputs."""
    return AttrSlice.adopt({**attrs, "_packed": _Packed(ports)}, attrs.node)


def packed_outputs(attrs: AttrSlice) -> frozenset[int] | None:
    """What `leaving_packed` was given, if it was called."""
    found = attrs.find("_packed")
    return found.ports if type(found) is _Packed else None


@dataclass(frozen=True, eq=False, kw_only=True)
class Traits:
    """Passes and executors ask these, and never test an op's name against a list.

    Attributes:
        fresh: The outputs are new, writable arrays that share memory with nothing else.
        reshapes: The output is the whole of the first input in another shape, or a copy of that.
        updates: The output is the first input with some elements changed. Where `may_overwrite`
            holds of its attrs, the kernel may change that input itself, if it is writable.
        takes_packed: The inputs at which the kernel takes `PackedStrings` as well as arrays.
        gives_packed: Whether it can give its strings packed: "always", or "if given" them so. It
            does that only at the `packed_outputs` of its attrs.
        commutative: The order of the inputs does not matter.
        effect: The kind of effect.
        resource: For a READ or a WRITE, the input whose value names the resource. Without it, the
            node may touch any resource.
        identity: Says whether a node is sure to return its leading inputs, so that it can go.
        elementwise: The kernel is a formula of ufuncs, which the fusion pass may trace.
        layout: The kernel moves or converts elements in one quick pass. Models prepare their
            weights with such ops, so they are folded up to a larger size.
        reads_shape_only: The result depends on the input's shape, and not on its elements.
        names_resource: The one output is a handle, which follows from the attrs.
        reads_files: The kernel opens whatever files its node names.
        calls_python: The kernel calls a user's function, which no file can hold, and checks what
            that returns.
        output_names: Gives a tuple with a name for each output tensor, from the attrs.
        graph_input: The node is there to be fed.
        control_flow: How the op runs its functions. A "call" runs `f` once, on all of the inputs.
        keywords: The `hr.ops` parameter of each attr that `tf.raw_ops` spells differently.
    """

    fresh: bool = False
    reshapes: bool = False
    updates: bool = False
    takes_packed: tuple[int, ...] = ()
    gives_packed: Literal["always", "if given"] | None = None
    commutative: bool = False
    effect: Effect = Effect.NONE
    resource: str | None = None
    identity: Callable[[ShapeContext], bool] | None = None
    elementwise: bool = False
    layout: bool = False
    reads_shape_only: bool = False
    names_resource: bool = False
    reads_files: bool = False
    calls_python: bool = False
    output_names: Callable[[AttrSlice], Sequence[str]] | None = None
    graph_input: bool = False
    control_flow: Literal["call", "branch", "loop"] | None = None
    keywords: Mapping[str, str] = field(default_factory=dict)
