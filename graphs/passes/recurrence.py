"""Makes one native step of a loop that scans sequences, such as a recurrent layer.

The condition must be `counter < limit`, or several of those. Each variable must be one of these:

| Variable  | What a step does with it                                             |
| invariant | passes it on. If it is a list or has rank 3, may read it at a counter |
| counter   | adds one                                                             |
| list      | sets the item at a counter, or at a constant index                   |
| state     | replaces it with a tensor of the same width                          |

All else in the body must work row by row, as `row_programs.py` says. No cell is known by name.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..ir.dataflow import Dataflow, Subgraph
from ..ir.function import effect_of, is_builtin
from ..ir.instantiate import specialize
from ..ir.node import Group, Node, Ref
from ..ir.prune import placeholder, prune
from ..ops.attrs import AttrSlice
from ..ops.kernel_api import KernelEnv, Output
from ..ops.registry import find_op
from ..ops.traits import always
from ..rewriting.rewriter import Replacement, Rewriter, Rule
from ..rewriting.working_graph import WorkingGraph
from ..types.dtypes import DType, variant
from ..types.shapes import TensorShape
from .row_programs import Lowering, NoRecurrenceError, RowProgram, require

RECURRENCE = "_Recurrence"

# The ops that make a list of a tensor's rows, and which input that tensor is.
_UNSTACKS = {
    "TensorListFromTensor": 0,
    "TensorListScatter": 0,
    "TensorListScatterV2": 0,
    "TensorListScatterIntoExistingList": 1,
}


class Read(NamedTuple):
    """Each step reads a variable at a counter: a list, or else along `axis`.

    The item must have `dtype` and `shape`. It has no `buffer` if no result depends on it.
    """

    variable: int
    counter: int
    axis: int | None
    dtype: DType
    shape: TensorShape
    buffer: int | None = None


class Write(NamedTuple):
    """Each step sets an item of a list: at a `counter`, or else at `position`."""

    variable: int
    counter: int | None
    position: int
    dtype: DType
    rank: int
    buffer: int


class Limit(NamedTuple):
    """The loop runs while a counter is less than a `variable`, or else than `value`."""

    counter: int
    variable: int | None
    value: int


class Recurrence(NamedTuple):
    """What a recurrence node computes. Variables are given by their positions in the loop.

    Attributes:
        operands: The buffer of each invariant or counter that is read as a whole.
        states: The buffer of each state.
    """

    program: RowProgram
    counters: list[int]
    limits: list[Limit]
    operands: dict[int, int]
    states: dict[int, int]
    reads: list[Read]
    writes: list[Write]


def group_recurrences(graph: WorkingGraph, env: KernelEnv, rules: Sequence[Rule]) -> None:
    """`rules` simplify a body, once its constants are known."""
    for name, node in graph.nodes.items():
        if not node.definition or node.definition.control_flow != "loop":
            continue
        try:
            recurrence = _Loop(graph, node, env, rules).recurrence()
        except NoRecurrenceError:
            continue
        except Exception as error:
            env.fall_back("recurrence", name, error)
            continue
        group = Group((node,), node.inputs, {}, tuple(node.refs))
        types = node.attrs["T"]
        attrs = {"Tin": types, "Tout": types, "group": group, "recurrence": recurrence}
        graph.nodes[name] = Node(
            name,
            RECURRENCE,
            AttrSlice.adopt(attrs, name),
            node.inputs,
            node.controls,
            node.outputs,
            find_op(RECURRENCE),
        )


def _origin(graph: Dataflow, ref: Ref) -> Ref:
    """The tensor that identities pass on as `ref`."""
    while (op := graph.nodes[ref.node].definition) and op.identity is always:
        ref = graph.nodes[ref.node].inputs[ref.port]
    return ref


def _increments(graph: Dataflow, before: Ref, after: Ref) -> bool:
    node, (dtype, shape, _) = graph.nodes[_origin(graph, after).node], graph.output(before)
    if node.op not in ("Add", "AddV2") or not dtype.is_integer or shape.dims != ():
        return False
    others = [graph.output(ref).value for ref in node.inputs if _origin(graph, ref) != before]
    return len(others) == 1 and others[0] is not None and others[0].tolist() == 1


def _pruned(function: Subgraph) -> Subgraph:
    require(all(node.definition for node in function.graph.nodes.values()))
    return prune(*function)


def _require_row_ops(body: Subgraph, states: set[str]) -> None:
    """Refuse an op on the states that neither simplifying nor lowering would remove."""
    reached = set(states)
    for name, node in body.graph.nodes.items():
        op = node.definition
        if op and not op.reads_shape_only and any(ref.node in reached for ref in node.inputs):
            vanishes = op.identity or op.control_flow == "call" or op.name == "TensorListSetItem"
            require(vanishes or Lowering.may_take(op))
            reached.add(name)


class _Loop:
    """Reads one loop. The cheap tests come first, as most loops are no recurrence."""

    def __init__(
        self, graph: WorkingGraph, node: Node, env: KernelEnv, rules: Sequence[Rule]
    ) -> None:
        require(not node.unchecked and not effect_of(node) and is_builtin(node))
        self._graph, self._node, self._env, self._rules = graph, node, env, rules
        self._shapes = [output.shape for output in node.outputs]
        body = specialize(node.attrs["body"], self._shapes)
        self._inputs = graph.inputs_of(node)
        self._invariants: list[int] = []
        self._counters: list[int] = []
        self._lists: list[int] = []
        self._states: list[int] = []
        for number, (before, after) in enumerate(zip(body.feeds, body.fetches, strict=True)):
            dtype, shape, _ = self._inputs[number]
            if _origin(body.graph, after) == before:
                self._invariants.append(number)
            elif _increments(body.graph, before, after):
                self._counters.append(number)
            elif dtype is variant:
                self._lists.append(number)
            else:
                require(shape.rank in (1, 2))
                self._states.append(number)
        ranks = [self._inputs[number].shape.rank for number in self._states]
        require(self._counters and (self._lists or 2 in ranks))
        self._body = _pruned(body)
        _require_row_ops(self._body, {body.feeds[number].node for number in self._states})
        # The variable behind each argument of the function that was simplified last.
        self._variables: dict[Ref, int] = {}
        self._reads: dict[Ref, Read] = {}

    def recurrence(self) -> Recurrence:
        function = _pruned(specialize(self._node.attrs["cond"], self._shapes))
        cond = self._simplified(function, self._rules)
        limits = list(self._limits(cond, cond.fetches[0]))
        names = ("TensorListGetItem", "StridedSlice", "GatherV2")
        reading = Rule("recurrence", lambda op: op.name in names, self._read)
        body = self._simplified(self._body, [reading, *self._rules])
        arguments = {number: ref for ref, number in self._variables.items()}
        updates = {arguments[number]: body.fetches[number] for number in self._states}
        setters = {number: body.nodes[body.fetches[number].node] for number in self._lists}
        # Counters and lists are the kernel's to update.
        skipped = {node.name for node in setters.values()}
        ends = [body.fetches[number] for number in self._counters]
        skipped |= {ref.node for ref in ends if len(body.uses[ref]) == ends.count(ref)}

        lowering = Lowering(body, self._env, updates)
        for name, node in body.nodes.items():
            if name not in skipped and node.op not in ("Const", "Placeholder", "NoOp"):
                lowering.add(node)
        writes = [self._write(body, lowering, number, node) for number, node in setters.items()]
        lowering.carry(updates)
        arrays = lowering.arrays
        operands = {self._variables[ref]: arrays[ref] for ref in arrays if ref in self._variables}
        states = {number: operands.pop(number) for number in self._states}
        reads = [read._replace(buffer=arrays.get(ref)) for ref, read in self._reads.items()]
        return Recurrence(lowering.program, self._counters, limits, operands, states, reads, writes)

    def _simplified(self, function: Subgraph, rules: Sequence[Rule]) -> WorkingGraph:
        """The function, for the shapes that the variables start with, and with their constants."""
        rewriter = Rewriter(function, self._env, rules)
        graph, arguments = rewriter.graph, []
        for number, (feed, given) in enumerate(zip(function.feeds, self._inputs, strict=True)):
            if number in self._invariants and given.value is not None:
                arguments.append(rewriter.add_constant(feed.node, given.value))
            else:
                graph.nodes[feed.node] = placeholder(feed.node, given)
                arguments.append(feed)
        graph.feeds = tuple(arguments)
        self._variables = {ref: number for number, ref in enumerate(arguments)}
        fetches, graph.targets = rewriter.copy(function, arguments)
        graph.fetches = tuple(fetches)
        graph.remove_dead_nodes()
        return graph

    def _limits(self, cond: WorkingGraph, ref: Ref) -> Iterator[Limit]:
        pending, seen = [ref], {ref}
        for ref in pending:
            node = cond.nodes[ref.node]
            require(node.op in ("LogicalAnd", "Less") and node.outputs[0].shape.dims == ())
            if node.op == "LogicalAnd":
                pending += [ref for ref in node.inputs if ref not in seen]
                seen.update(node.inputs)
                continue
            counter, limit = (self._variables.get(ref, -1) for ref in node.inputs)
            value = cond.output(node.inputs[1]).value
            require(counter in self._counters and (value is not None or limit in self._invariants))
            yield Limit(counter, limit, 0) if value is None else Limit(counter, None, int(value))

    def _read(self, rewriter: Rewriter, node: Node) -> Replacement | None:
        """Puts a placeholder in place of the item of an invariant at a counter."""
        graph, variable = rewriter.graph, self._variables.get(node.inputs[0], -1)
        if variable not in self._invariants:
            return None
        (dtype, shape, _), index, axis = node.outputs[0], node.inputs[1], None
        if node.op == "TensorListGetItem":
            if graph.output(node.inputs[2]).value is None:
                return None
            shape = self._item_shape(variable, shape)
        elif (found := _indexed_axis(graph, node)) is None:
            return None
        else:
            index, axis = found
        if (counter := self._variables.get(index, -1)) not in self._counters:
            return None
        graph.nodes[node.name] = placeholder(node.name, Output(dtype, shape))
        self._reads[node.refs[0]] = Read(variable, counter, axis, dtype, shape)
        return Replacement(node.refs)

    def _item_shape(self, variable: int, stated: TensorShape) -> TensorShape:
        """TensorFlow 1 states no shape, but the tensor that was unstacked has one."""
        maker = self._graph.nodes[self._node.inputs[variable].node]
        if maker.op not in _UNSTACKS:
            return stated
        dims = self._graph.output(maker.inputs[_UNSTACKS[maker.op]]).shape.dims
        fits = dims and stated.is_compatible_with(dims[1:])
        return stated.merge_with(dims[1:]) if dims and fits else stated

    def _write(self, body: WorkingGraph, lowering: Lowering, variable: int, node: Node) -> Write:
        require(node.op == "TensorListSetItem" and self._variables.get(node.inputs[0]) == variable)
        _, index, item = node.inputs
        counter, (_, shape, value) = self._variables.get(index, -1), body.output(index)
        require(shape.dims == () and (value is not None or counter in self._counters))
        dtype, rank = body.output(item).dtype, body.output(item).shape.rank or 0
        require(rank)
        at, position = (counter, 0) if value is None else (None, int(value))
        return Write(variable, at, position, dtype, rank, lowering.collect(item))


def _indexed_axis(graph: Dataflow, node: Node) -> tuple[Ref, int] | None:
    """The index and its axis, for `x[i]` or `x[:, i]` of rank 3."""
    attrs, last = node.attrs, graph.output(node.inputs[-1]).value
    if graph.output(node.inputs[0]).shape.rank != 3 or last is None:
        return None
    if node.op == "GatherV2":
        plain = last.tolist() in (0, 1) and not attrs["batch_dims"]
        return (node.inputs[1], int(last)) if plain else None
    begin, shrunk = graph.nodes[node.inputs[1].node], attrs["shrink_axis_mask"]
    if begin.op != "Pack" or shrunk not in (1, 2) or shrunk > len(begin.inputs):
        return None
    whole = (attrs["begin_mask"] & attrs["end_mask"] | shrunk) == (1 << len(begin.inputs)) - 1
    masked = attrs["ellipsis_mask"] | attrs["new_axis_mask"] | attrs["begin_mask"] & shrunk
    plain = whole and not masked and (last == 1).all()
    return (begin.inputs[shrunk - 1], shrunk - 1) if plain else None
