"""Makes a While node from each loop frame, innermost first.

Enter -> Merge -> Switch -:0-> Exit      The condition is what leads to the LoopCond, and the
           ^  \\     ^  \\                 body is what leads to the NextIteration nodes. Each
           |  LoopCond  :1               Merge and each constant Enter is a loop variable, and
           NextIteration <- body         an argument of the same name.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from ...ir.node import NodeDef, Ref
from ...ops.attrs import FunctionRef
from ...ops.signature import Arg
from ...support.messages import brief
from ...support.traversal import post_order
from ...types.dtypes import int32
from .conds import Unconvertible, convert_body
from .frames import Frame, Frames
from .workspace import (
    TOO_DEEP,
    AnyRef,
    Cause,
    Nodes,
    Workspace,
    changes_state,
    constant,
    fault,
    forward_sources,
    new_node,
    readers_of,
    sources,
    unconverted,
)


def convert_loops(
    space: Workspace, nodes: Nodes, order: list[str]
) -> tuple[Nodes, dict[str, Cause]]:
    """The nodes that are outside all loops, and those that stay as they were, with why.

    An Exit that depends on a faulty node stays, with all of the loop that it needs. The other
    Exit nodes of that loop are still converted.
    """
    frames = Frames(space, nodes, order)
    readers = readers_of(nodes)

    def inner_readers(name: str) -> list[str]:
        return readers[name] if frames.frame(name) else []

    def inner_sources(name: str) -> list[str]:
        return [source for source in sources(nodes[name]) if frames.frame(source)]

    while True:
        blocked = _spread(frames.faults, inner_readers)
        ends = [name for name in frames.exits if not frames.frame(name) and name not in blocked]
        needed = _spread(dict.fromkeys(ends), inner_sources)
        builder = _Builder(space, nodes, frames, needed)
        if not builder.faults:
            break
        frames.faults.update(builder.faults)

    # A node in a loop that no Exit needs is dropped, unless it is malformed.
    staying = {name: cause for name, cause in blocked.items() if cause or not frames.frame(name)}
    kept = _spread(staying, inner_sources)
    result: Nodes = {}
    for name, node in nodes.items():
        if name in kept:
            result[name] = unconverted(node, kept[name])
        elif not frames.frame(name):
            result.update({new.name: new for new in builder.replacements(node)})
    return result, kept


def _spread(
    start: Mapping[str, Cause], neighbours: Callable[[str], Iterable[str]]
) -> dict[str, Cause]:
    """All that `start` leads to, each with the cause that reached it first."""
    found, pending = dict(start), list(start)
    for name in pending:
        for other in neighbours(name):
            if other not in found:
                found[other] = found[name]
                pending.append(other)
    return found


class _Builder:
    """Builds the loops that the `needed` nodes make up, or else finds their `faults`."""

    def __init__(
        self, space: Workspace, nodes: Nodes, frames: Frames, needed: Mapping[str, Cause]
    ) -> None:
        self._space, self._nodes, self._frames = space, nodes, frames
        self.faults: dict[str, Cause] = {}
        self._members: dict[Frame, list[str]] = defaultdict(list)
        self._exits: dict[Frame, list[str]] = defaultdict(list)
        # What replaces each Exit. A loop's first one also has the While.
        self._made: dict[str, list[NodeDef]] = {}
        for name in filter(needed.__contains__, nodes):
            if frame := frames.frame(name):
                self._members[frame].append(name)
            if name in frames.exits and (frame := frames.left_by(name)):
                self._exits[frame].append(name)
        self._find_cycles()
        for frame in sorted(self._exits, key=lambda frame: -frame.level):
            # An inner loop that failed is left out of the next attempt.
            if self.faults.keys().isdisjoint(self._members[frame]):
                try:
                    self._build(frame)
                except Unconvertible as error:
                    self.faults.update(dict.fromkeys(self._exits[frame], error.cause))
            else:
                cause = next(self.faults[n] for n in self._members[frame] if n in self.faults)
                self.faults.update(dict.fromkeys(self._exits[frame], cause))

    def replacements(self, node: NodeDef) -> list[NodeDef]:
        return self._made.get(node.name) or [node]

    def _find_cycles(self) -> None:
        """A While needs all of its inputs first, so none of them may come from its own Exit."""
        frames, nodes = self._frames, self._nodes
        path: set[str | Frame] = set()
        loops: list[Frame] = []

        def before(item: str | Frame) -> Iterator[str | Frame]:
            earlier: list[str | Frame]
            if isinstance(item, Frame):
                loops.append(item)
                earlier = [name for name in self._members[item] if frames.role(name) == "Enter"]
            elif item in frames.exits and (frame := frames.left_by(item)) in self._exits:
                earlier = [frame]
            else:
                earlier = [*forward_sources(nodes, item)]
            path.add(item)
            for source in earlier:
                if source not in path:
                    yield source
                else:
                    exits = self._exits[loops[-1]]
                    cause = fault(nodes[exits[0]], "is in a loop that needs its own result")
                    self.faults.update(dict.fromkeys(exits, cause))
            path.remove(item)
            if isinstance(item, Frame):
                loops.pop()

        roots: list[str | Frame] = [*self._exits]
        post_order(roots, before)

    def _build(self, frame: Frame) -> None:
        space, frames, nodes = self._space, self._frames, self._nodes
        members, exits = self._members[frame], self._exits[frame]
        tests = [name for name in members if frames.role(name) == "LoopCond"]
        if len(tests) > 1:
            raise Unconvertible(fault(nodes[tests[1]], f"shares its loop with {brief(tests[0])}"))
        prefix = tests[0].rpartition("/")[0] or tests[0]

        # Each loop variable has an argument's name, a first value, and a next value.
        variables: dict[str, tuple[AnyRef, Ref]] = {}
        outer: list[NodeDef] = []
        awaited: list[str] = []
        inner: Nodes = {}
        moved: dict[AnyRef, AnyRef] = {Ref(n, 1): Ref(n) for n in members if n in frames.switches}
        read = {ref for name in members for ref in nodes[name].inputs}
        for name in members:
            node, kind = nodes[name], frames.role(name)
            if kind == "Enter":
                awaited += node.controls
                if frames.is_constant(name):
                    variables[name] = node.inputs[0], Ref(name)
            elif name in frames.back_edges:
                back = frames.back_edges[name]
                enter, following = node.inputs[1 - back].node, node.inputs[back].node
                variables[name] = nodes[enter].inputs[0], Ref(following)
                if Ref(name, 1) in read:
                    index, start, step = (space.fresh(f"{name}/value_index") for _ in range(3))
                    for new in (index, start, step):
                        space.declare(new, int32)
                    outer.append(constant(start, 1 - back, int32))
                    inner[step] = constant(step, back, int32)
                    variables[index] = Ref(start), Ref(step)
                    moved[Ref(name, 1)] = Ref(index)
            elif kind == "LoopCond":
                inner[name] = space.scalar_check(name, node.inputs[0], node.controls)
            elif kind == "NextIteration" or name in frames.switches:
                dtype = space.dtype(Ref(name))
                inner[name] = new_node(
                    name, "Identity", node.inputs[0], after=node.controls, T=dtype
                )
            else:
                inner.update({new.name: new for new in self.replacements(node)})

        def function(part: str, returns: list[Ref], done: str | None) -> tuple[FunctionRef, Nodes]:
            """The function that gives `returns`. The node `done` has run before it does."""

            def rewired(node: NodeDef) -> NodeDef:
                for ref in node.inputs:
                    if ref.node in frames.switches and ref not in moved:
                        text = f"reads {brief(ref.node)} on the side that leaves the loop"
                        raise Unconvertible(fault(node, text))
                inputs = tuple([moved.get(ref, ref) for ref in node.inputs])
                return node._replace(inputs=inputs, controls=tuple(waits(node)))

            def waits(node: NodeDef) -> list[str]:
                return [n for n in node.controls if n in inner and n != done]

            def before(name: str) -> list[str]:
                return [r.node for r in inner[name].inputs if r.node in inner] + waits(inner[name])

            roots = [ref.node for ref in returns if ref.node in inner]
            used = _spread(dict.fromkeys(roots), before)
            body = {name: rewired(node) for name, node in inner.items() if name in used}
            converted = convert_body(space, body, roots).values()
            return space.function(f"{prefix}_{part}", arguments, converted, returns), body

        dtypes = tuple([space.dtype(Ref(name)) for name in variables])
        arguments = list(map(Arg, variables, dtypes))
        cond, in_cond = function("cond", [Ref(tests[0])], None)
        body, in_body = function("body", [step for _, step in variables.values()], tests[0])
        for name, node in in_cond.items():
            if name in in_body and changes_state(node):
                text = "has an effect, and both its loop's condition and its body need it"
                raise Unconvertible(fault(node, text))
        loop = new_node(
            space.fresh(f"{prefix}/While"),
            "While",
            *(start for start, _ in variables.values()),
            after=awaited,
            T=dtypes,
            cond=cond,
            body=body,
        )
        if space.is_too_deep(loop):
            raise Unconvertible(fault(nodes[exits[0]], TOO_DEEP))
        space.declare(loop.name, *dtypes)
        ports = {name: port for port, name in enumerate(variables)}
        for name in exits:
            self._made[name] = [space.identity(name, Ref(loop.name, ports[frames.exits[name]]))]
        self._made[exits[0]][:0] = [*outer, loop]
