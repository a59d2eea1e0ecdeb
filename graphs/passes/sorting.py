"""Gives one node each to the graphs in which traced NumPy sorts, searches and tests membership.

TensorFlow has no op for these, so a trace spells them out with the ops that it does have.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ..ir.node import Node, Ref, is_constant
from ..ops.attrs import AttrSlice
from ..ops.registry import find_op
from ..rewriting.rewriter import Replacement, Rewriter, Rule
from ..rewriting.working_graph import WorkingGraph
from ..types.dtypes import REAL, int64

SORT, ARGSORT, SORTED_UNIQUE = "_Sort", "_ArgSort", "_SortedUnique"
SEARCH, IS_IN = "_SearchSorted", "_IsIn"


class _Found(NamedTuple):
    op: str
    inputs: tuple[Ref, ...]
    attrs: Mapping[str, Any] = AttrSlice()


class _NoMatchError(Exception):
    """The nodes are not of the form that is looked for."""


def _require(condition: object) -> None:
    if not condition:
        raise _NoMatchError


class _Forms:
    """Each public method reads a form from its last node upwards, or raises _NoMatchError.

    Unlike those of a pattern, the inner nodes may have other readers, as two forms often share one.
    """

    def __init__(self, graph: WorkingGraph, read: set[Ref]) -> None:
        self._graph, self._read = graph, read

    def sort(self, node: Node) -> _Found:
        """`reverse(TopKV2(reverse(x), length).values)`, where x may be `Unique(...).y`."""
        x = self._top_k_of_all(self._reversed(node), 0)
        source = self._graph.nodes[x.node]
        distinct = source.op == "Unique" and not source.controls and not x.port
        if distinct and source.refs[1] not in self._read:
            _require(self._graph.output(source.inputs[0]).shape.rank == 1)
            return _Found(SORTED_UNIQUE, source.inputs)
        return _Found(SORT, (x,))

    def argsort(self, node: Node) -> _Found:
        """`length - 1 - reverse(TopKV2(reverse(x), length).indices)`"""
        last, places = node.inputs
        flipped = self._source(self._source(places, "Cast").inputs[0], "ReverseV2")
        x = self._top_k_of_all(self._reversed(flipped), 1)
        _require(node.outputs[0].dtype is int64)
        size = self._graph.output(x).shape[-1]
        if size is None or not self._is(last, size - 1):
            length, one = self._source(last, "Sub").inputs
            _require(self._is(one, 1) and self._is_length(length, x))
        return _Found(ARGSORT, (x,))

    def search(self, node: Node) -> _Found:
        """The bound of one row among another, in the shape of the values, with NaNs last."""
        found, shape = node.inputs
        bound = self._graph.nodes[found.node]
        right = bound.op == "UpperBound"
        if mends_nans := bound.op == "SelectV2":
            is_nan, numbers, found = self._source(found, "SelectV2").inputs
        table, row = self._source(found, "UpperBound" if right else "LowerBound").inputs
        if mends_nans:
            searched, top = self._source(numbers, "UpperBound").inputs
            _require(searched == table and self._is(top, [[np.inf]]))
            _require(self._source(is_nan, "IsNan").inputs == (row,))
        else:
            _require(right or self._graph.output(row).dtype.is_integer)
        edges, values = self._as_row(table), self._as_row(row)
        _require(node.outputs[0].dtype is int64 and self._is_shape(shape, values))
        _require(self._graph.output(edges).shape.rank == 1)
        return _Found(SEARCH, (edges, values), {"right": right})

    def is_in(self, node: Node) -> _Found:
        """`ScatterNd(absent[:, None], ones, shape) == 0`, for the positions that ListDiff keeps."""
        marks, zero = node.inputs
        places, ones, shape = self._source(marks, "ScatterNd").inputs
        [absent] = self._source(ones, "OnesLike").inputs
        column, axis = self._source(places, "ExpandDims").inputs
        x, members = inputs = self._source(absent, "ListDiff", 1).inputs
        _require(column == absent and self._is(axis, 1) and self._is(zero, 0))
        _require(self._is_shape(shape, x) and self._graph.output(x).dtype in REAL)
        _require(self._graph.output(x).shape.rank == self._graph.output(members).shape.rank == 1)
        return _Found(IS_IN, inputs)

    def _source(self, ref: Ref, op: str, port: int = 0) -> Node:
        node = self._graph.nodes[ref.node]
        _require(node.op == op and ref.port == port and not node.controls and not node.unchecked)
        return node

    def _is(self, ref: Ref, value: Any) -> bool:
        known = self._graph.output(ref).value
        constant = known is not None and is_constant(self._graph.nodes[ref.node])
        return constant and np.array_equal(np.asarray(known), value)

    def _is_shape(self, ref: Ref, x: Ref) -> bool:
        shape = self._graph.output(x).shape
        if shape.is_fully_defined():
            return self._is(ref, shape.dims)
        return self._source(ref, "Shape").inputs == (x,)

    def _is_length(self, ref: Ref, x: Ref) -> bool:
        """Whether `ref` is the size of the last axis of `x`."""
        shape = self._graph.output(x).shape
        if shape[-1] is not None:
            return self._is(ref, shape[-1])
        if self._graph.nodes[ref.node].op == "Cast":
            [ref] = self._source(ref, "Cast").inputs
            _require(self._graph.output(ref).dtype is int64)
        sizes, index, axis = self._source(ref, "GatherV2").inputs
        return self._is_shape(sizes, x) and self._is(index, len(shape) - 1) and self._is(axis, 0)

    def _reversed(self, node: Node) -> Ref:
        _require(self._is(node.inputs[1], [-1]))
        return node.inputs[0]

    def _top_k_of_all(self, ref: Ref, port: int) -> Ref:
        rows, k = self._source(ref, "TopKV2", port).inputs
        x = self._reversed(self._source(rows, "ReverseV2"))
        _require(self._graph.output(x).shape.rank and self._is_length(k, x))
        return x

    def _as_row(self, ref: Ref) -> Ref:
        x, shape = self._source(ref, "Reshape").inputs
        _require(self._is(shape, [1, -1]))
        return x


# For each form: the op of its last node, and ops of which it must have one.
_FORMS: list[tuple[Callable[[_Forms, Node], _Found], str, set[str]]] = [
    (_Forms.sort, "ReverseV2", {"TopKV2"}),
    (_Forms.argsort, "Sub", {"TopKV2"}),
    (_Forms.search, "Reshape", {"LowerBound", "UpperBound"}),
    (_Forms.is_in, "Equal", {"ListDiff"}),
]


def sorting_rules(graph: WorkingGraph) -> list[Rule]:
    """The rules for the forms that the graph may have."""
    ops = {node.op for node in graph.nodes.values()}
    return [_rule(form, root, set(graph.uses)) for form, root, marks in _FORMS if marks & ops]


def _rule(form: Callable[[_Forms, Node], _Found], root: str, read: set[Ref]) -> Rule:
    def apply(rewriter: Rewriter, node: Node) -> Replacement | None:
        try:
            op, inputs, more = form(_Forms(rewriter.graph, read), node)
        except _NoMatchError:
            return None
        attrs = {"T": rewriter.graph.output(inputs[0]).dtype, **more}
        made = node._replace(
            op=op, attrs=AttrSlice.adopt(attrs, node.name), inputs=inputs, definition=find_op(op)
        )
        return rewriter.add(made)

    return Rule("sorting", lambda op: op.name == root, apply)
