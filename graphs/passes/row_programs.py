"""Lowers the body of a loop to calls of native kernels on buffers, if it works row by row.

Every tensor is taken as a matrix with a row for each example, so a vector or a scalar is one
column. Slices are views. Work is held back until its result is needed, so that elementwise nodes
gather in one formula, and products in one sum:

    concat(x, h) @ W + b        is        h @ W[n:] + (x @ W[:n] + b)

What does not depend on the loop's state, such as the second term, is done for many steps at once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ..ir.node import Node, Ref
from ..ops.kernel_api import KernelEnv
from ..ops.registry import OpDef, find_op
from ..rewriting.node_groups import group_of
from ..rewriting.working_graph import WorkingGraph
from ..types.dtypes import Array, float32, float64
from .fusion import Formula, FormulaTracer
from .fusion_groups import MAX_INPUTS
from .layers import Layer

# Longer rows do not fit the cache, and their ops are better shared among threads one by one.
MAX_WIDTH = 1 << 14


class NoRecurrenceError(Exception):
    """The loop does something that a row program cannot."""


def require(condition: object) -> None:
    if not condition:
        raise NoRecurrenceError


class Storage(IntEnum):
    """Where a buffer is: in an array of the caller's, or in scratch for a block of steps or one."""

    ARRAY = 0
    BLOCK = 1
    STEP = 2


class Buffer(NamedTuple):
    storage: Storage
    dtype: np.dtype[Any]
    width: int


class Columns(NamedTuple):
    """Part of a buffer. One column is broadcast to whatever width its reader has."""

    buffer: int
    start: int
    width: int


class Call(NamedTuple):
    """A formula, a product whose second input is added to it, or with no `work` a copy."""

    work: Formula | Layer | None
    inputs: tuple[Columns, ...]
    outputs: tuple[Columns, ...]


@dataclass
class RowProgram:
    """For a block of steps: `loads` for each step, `ahead` once, and `steps` for each step.

    `constants` has the arrays of some buffers: a vector for all rows, or else a matrix.
    """

    buffers: list[Buffer] = field(default_factory=list)
    constants: dict[int, Array] = field(default_factory=dict)
    loads: list[Call] = field(default_factory=list)
    ahead: list[Call] = field(default_factory=list)
    steps: list[Call] = field(default_factory=list)


class _Sum(NamedTuple):
    """Products that are not computed yet, each with its source, and the bias to add to them."""

    terms: list[tuple[Columns, Layer]]
    bias: Array | None = None


class _Kind(NamedTuple):
    """What the nodes of one formula have in common."""

    stateful: bool
    rank: int
    width: int


class Lowering:
    """Builds `program`. Placeholders other than `states` get an array each when first read.

    Attributes:
        arrays: The buffer of each placeholder that has one.
    """

    def __init__(self, graph: WorkingGraph, env: KernelEnv, states: Iterable[Ref]) -> None:
        self.program = RowProgram()
        self.arrays: dict[Ref, int] = {}
        self._graph, self._tracer = graph, FormulaTracer(graph, env)
        self._stateful = set(states)
        self._stateful_buffers: set[int] = set()
        self._views: dict[Ref, Columns] = {}
        self._loaded: dict[int, int] = {}
        # What is held back.
        self._sums: dict[Ref, _Sum] = {}
        self._concats: dict[Ref, list[Columns]] = {}
        self._formulas: dict[_Kind, dict[str, Node]] = {}

    @classmethod
    def may_take(cls, op: OpDef) -> bool:
        return op.elementwise or op.name in cls._RULES

    def add(self, node: Node) -> None:
        """Take a node, after those that it reads."""
        require(node.definition and not node.unchecked)
        if not self._stateful.isdisjoint(node.inputs):
            self._stateful.update(node.refs)
        self._RULES.get(node.op, Lowering._elementwise)(self, node)

    def collect(self, ref: Ref) -> int:
        """The buffer of a new array, to which each step copies the tensor."""
        source, target = self._view(ref), self._buffer_for(ref, Storage.ARRAY)
        self.program.steps.append(Call(None, (source,), (target,)))
        return target.buffer

    def carry(self, updates: Mapping[Ref, Ref]) -> None:
        """End the step: replace each state with its next value, all at one time."""
        copies = []
        for state, ref in updates.items():
            require(self._layout(state) == self._layout(ref))
            source = self._view(ref)
            if source.buffer in map(self.arrays.get, updates):
                source = self._copied(ref, [source])
            copies.append(Call(None, (source,), (self._view(state),)))
        self.program.steps += copies

    def _layout(self, ref: Ref) -> tuple[int, int]:
        """A tensor's rank and width."""
        dtype, shape, _ = self._graph.output(ref)
        dims = shape.dims
        if dims is None or len(dims) > 2 or dtype.kind not in "biuf":
            raise NoRecurrenceError
        width = (dims[1] or 0) if len(dims) == 2 else 1
        require(0 < width <= MAX_WIDTH)
        return len(dims), width

    def _constant(self, ref: Ref) -> Array:
        value = self._graph.output(ref).value
        if value is None:
            raise NoRecurrenceError
        return value

    def _buffer(self, storage: Storage, dtype: np.dtype[Any], width: int) -> Columns:
        buffers = self.program.buffers
        if storage is Storage.STEP:
            self._stateful_buffers.add(len(buffers))
        buffers.append(Buffer(storage, dtype, width))
        return Columns(len(buffers) - 1, 0, width)

    def _buffer_for(self, ref: Ref, storage: Storage) -> Columns:
        return self._buffer(storage, self._graph.output(ref).dtype.dtype, self._layout(ref)[1])

    def _storage(self, inputs: Iterable[Columns]) -> Storage:
        """Where a result of these inputs goes."""
        ahead = self._stateful_buffers.isdisjoint([columns.buffer for columns in inputs])
        return Storage.BLOCK if ahead else Storage.STEP

    def _emit(
        self, work: Formula | Layer | None, inputs: Iterable[Columns], *outputs: Columns
    ) -> None:
        if self.program.buffers[outputs[0].buffer].storage is Storage.STEP:
            self.program.steps.append(Call(work, tuple(inputs), outputs))
        else:
            self.program.ahead.append(Call(work, tuple(map(self._in_block, inputs)), outputs))

    def _in_block(self, columns: Columns) -> Columns:
        """The same columns, where the rows of one step follow those of the one before."""
        number, program = columns.buffer, self.program
        storage, dtype, width = program.buffers[number]
        constant = program.constants.get(number)
        if storage is Storage.BLOCK or (constant is not None and constant.ndim == 1):
            return columns
        if number not in self._loaded:
            block = self._buffer(Storage.BLOCK, dtype, width)
            program.loads.append(Call(None, (Columns(number, 0, width),), (block,)))
            self._loaded[number] = block.buffer
        return columns._replace(buffer=self._loaded[number])

    def _embedded(self, value: Array) -> Columns:
        require(value.size and value.ndim <= 2 and value.dtype.kind in "biuf")
        columns = self._buffer(Storage.ARRAY, value.dtype, value.shape[-1])
        self.program.constants[columns.buffer] = np.ascontiguousarray(value)
        return columns

    def _view(self, ref: Ref) -> Columns:
        """Where a tensor is, after whatever was held back of it."""
        if ref in self._views:
            return self._views[ref]
        value = self._graph.output(ref).value
        if value is not None:
            rank, width = self._layout(ref)
            self._views[ref] = self._embedded(value.reshape((-1, width) if rank else 1))
        elif ref in self._sums:
            self._views[ref] = self._summed(ref, self._sums.pop(ref))
        elif ref in self._concats:
            self._views[ref] = self._copied(ref, self._concats[ref])
        elif self._graph.nodes[ref.node].op == "Placeholder":
            self._views[ref] = self._buffer_for(ref, Storage.ARRAY)
            self.arrays[ref] = self._views[ref].buffer
            if ref in self._stateful:
                self._stateful_buffers.add(self.arrays[ref])
        else:
            kinds = [kind for kind, members in self._formulas.items() if ref.node in members]
            require(kinds)
            self._close(kinds[0])
        return self._views[ref]

    def _matrix(self, ref: Ref) -> Columns:
        """As `_view`, with every column stored."""
        (rank, width), columns = self._layout(ref), self._view(ref)
        require(rank == 2)
        if columns.width < width:
            target = self._buffer_for(ref, self._storage([columns]))
            self._emit(None, [columns], target)
            columns = self._views[ref] = target
        return columns

    def _copied(self, ref: Ref, parts: list[Columns]) -> Columns:
        whole, start = self._buffer_for(ref, self._storage(parts)), 0
        for part in parts:
            width = part.width if len(parts) > 1 else whole.width
            self._emit(None, [part], Columns(whole.buffer, start, width))
            start += width
        return whole

    def _product(self, node: Node) -> None:
        source, weights = node.inputs[0], self._constant(node.inputs[1])
        attrs = node.attrs
        require(attrs["T"] in (float32, float64) and weights.ndim == 2)
        require(not attrs.get("transpose_a") and not attrs.get("adj_x"))
        weights = weights.T if attrs.get("transpose_b") or attrs.get("adj_y") else weights
        require(self._layout(source) == (2, len(weights)))
        terms, start = [], 0
        for part in self._concats.get(source) or [self._matrix(source)]:
            rows = weights[start : start + part.width]
            terms.append((part, Layer(node, source, rows, rows.shape[:1], rows.shape[1:])))
            start += part.width
        self._sums[node.refs[0]] = _Sum(terms)

    def _addition(self, node: Node) -> None:
        """Joins sums of products that nothing else reads, and rows of constants."""
        layout = self._layout(node.refs[0])
        terms, biases = [], []
        for ref in node.inputs:
            value = self._graph.output(ref).value
            alone = ref in self._sums and len(self._graph.uses[ref]) == 1
            if alone and self._layout(ref) == layout:
                terms += self._sums[ref].terms
                biases.append(self._sums[ref].bias)
            elif value is not None and value.shape in (layout[1:], (1, layout[1])):
                biases.append(value.ravel())
            else:
                return self._elementwise(node)
        require(terms)
        rows = [bias for bias in biases if bias is not None]
        self._sums[node.refs[0]] = _Sum(terms, sum(rows[1:], rows[0]) if rows else None)
        return None

    def _summed(self, ref: Ref, held: _Sum) -> Columns:
        terms = sorted(held.terms, key=lambda term: self._storage(term[:1]))
        terms[0][1].bias = held.bias
        total: list[Columns] = []
        for source, layer in terms:
            inputs = [source, *total]
            total = [self._buffer_for(ref, self._storage(inputs))]
            self._emit(layer, inputs, *total)
        return total[0]

    def _concat(self, node: Node) -> None:
        require(self._constant(node.inputs[-1]).tolist() in (1, -1))
        self._concats[node.refs[0]] = list(map(self._matrix, node.inputs[:-1]))

    def _split(self, node: Node) -> None:
        source, axis = node.inputs[::-1] if node.op == "Split" else node.inputs[::2]
        require(self._constant(axis).tolist() in (1, -1))
        if node.op == "SplitV":
            self._constant(node.inputs[1])
        buffer, start, _ = self._matrix(source)
        for ref, output in zip(node.refs, node.outputs, strict=True):
            # Keras leaves an empty part unread.
            if output.shape[1] != 0:
                self._views[ref] = Columns(buffer, start, self._layout(ref)[1])
                start += self._views[ref].width

    def _slice(self, node: Node) -> None:
        """For `x[:, a:b]` and `x[..., a:b]`, or `x[:, None]` of a vector."""
        begin, end, strides = (self._constant(ref).tolist() for ref in node.inputs[1:])
        attrs, source = node.attrs, node.inputs[0]
        require(strides == [1, 1] and not attrs["shrink_axis_mask"] and attrs["ellipsis_mask"] < 2)
        require((attrs["ellipsis_mask"] | attrs["begin_mask"] & attrs["end_mask"]) & 1)
        if attrs["new_axis_mask"]:
            require(attrs["new_axis_mask"] == 2 and self._layout(source)[0] == 1)
            self._views[node.refs[0]] = self._view(source)
            return
        buffer, start, width = self._matrix(source)
        first = None if attrs["begin_mask"] & 2 else begin[1]
        kept = range(start, start + width)[first : None if attrs["end_mask"] & 2 else end[1]]
        require(kept)
        self._views[node.refs[0]] = Columns(buffer, kept.start, len(kept))

    def _expansion(self, node: Node) -> None:
        require(self._layout(node.inputs[0])[0] == 1)
        require(self._constant(node.inputs[1]).tolist() in (1, -1))
        self._views[node.refs[0]] = self._view(node.inputs[0])

    def _tile(self, node: Node) -> None:
        require(self._layout(node.inputs[0]) == (2, 1))
        require(self._constant(node.inputs[1])[0] == 1)
        self._views[node.refs[0]] = self._view(node.inputs[0])

    def _filling(self, node: Node) -> None:
        # The source is read, so that its rows are counted.
        self._view(node.inputs[0])
        value = np.array([node.op == "OnesLike"], node.outputs[0].dtype.dtype)
        self._views[node.refs[0]] = self._embedded(value)

    def _select(self, node: Node) -> None:
        """Its condition picks whole rows if it is a vector, which is here a column anyway."""
        layouts = list(map(self._layout, node.inputs))
        require(layouts[1] == layouts[2] and layouts[1][0])
        require(layouts[0][0] < 2 or layouts[0] == layouts[1])
        condition, x, y = self._graph.inputs_of(node)
        require(condition.value is None)
        # Unlike a formula, it must not broadcast a constant.
        for value in (x.value, y.value):
            require(value is None or x.shape == y.shape or len(value) > 1)
        self._join(node._replace(op="SelectV2", definition=find_op("SelectV2")))

    def _elementwise(self, node: Node) -> None:
        require(node.definition and node.definition.elementwise)
        varying = [ref for ref in node.inputs if self._graph.output(ref).value is None]
        # Broadcasting would lay a vector along a row, and not down a column.
        require({self._layout(ref)[0] for ref in varying} <= {0, self._layout(node.refs[0])[0]})
        require(self._layout(node.refs[0])[0] in [self._layout(ref)[0] for ref in varying])
        self._join(node)

    def _join(self, node: Node) -> None:
        """Add a node to the open formula of its kind."""
        require(self._tracer.trace(node))
        kind = _Kind(node.refs[0] in self._stateful, *self._layout(node.refs[0]))
        members = self._formulas.get(kind, {})
        if sum([len(member.inputs) for member in (*members.values(), node)]) > MAX_INPUTS:
            self._close(kind)
        members = self._formulas.setdefault(kind, {})
        for ref in node.inputs:
            if ref.node not in members and self._graph.output(ref).value is None:
                self._view(ref)
        members[node.name] = node

    def _close(self, kind: _Kind) -> None:
        members = list(self._formulas.pop(kind).values())
        group = group_of(members, self._graph.uses, self._tracer.scalars)
        inputs = [self._operand(ref, kind.rank) for ref in group.inputs]
        outputs = [self._buffer_for(ref, self._storage(inputs)) for ref in group.outputs]
        self._views.update(zip(group.outputs, outputs, strict=True))
        self._emit(self._tracer.formula(group)._replace(donors=()), inputs, *outputs)

    def _operand(self, ref: Ref, rank: int) -> Columns:
        """An input of a formula whose results have `rank`. A constant may be broadcast."""
        value = self._graph.output(ref).value
        if value is not None and (value.size == 1 or (rank == 2 and value.size == value.shape[-1])):
            return self._embedded(value.ravel())
        return self._view(ref)

    _RULES: ClassVar[dict[str, Callable[[Lowering, Node], None]]] = {
        **dict.fromkeys(["MatMul", "BatchMatMulV2"], _product),
        **dict.fromkeys(["Add", "AddV2", "BiasAdd"], _addition),
        **dict.fromkeys(["Split", "SplitV"], _split),
        **dict.fromkeys(["OnesLike", "ZerosLike"], _filling),
        "ConcatV2": _concat,
        "StridedSlice": _slice,
        "ExpandDims": _expansion,
        "Tile": _tile,
        "Select": _select,
    }
