"""Makes one step of a layer norm or an RMS norm, in whatever order its arithmetic is written.

Each tensor that follows from `x` is expanded as a polynomial in `x`, its row means `E[x]` and
`E[x**2]`, and one reciprocal root `r`. A region is a norm if that comes to

    gain * (x - E[x]) * r + offset,    with r = 1 / sqrt(E[x**2] - E[x]**2 + epsilon)

or to the same without `E[x]`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..ir.node import Node, Ref, is_constant
from ..ops.kernel_api import KernelEnv
from ..rewriting.node_groups import replace_groups
from ..rewriting.regions import regions
from ..rewriting.working_graph import WorkingGraph, awaited_nodes
from ..types.dtypes import Array, float32, float64

NORM = "_Norm"

# The powers of x, E[x], E[x**2] and r.
Powers: TypeAlias = tuple[int, ...]
# Each coefficient is a float64 scalar, or a vector along the last axis. None of them is zero.
Polynomial: TypeAlias = dict[Powers, Any]

_ONE, _X, _MEAN, _SQUARES, _R = (0, 0, 0, 0), (1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)
_VARIANCE: Polynomial = {_SQUARES: 1.0, (0, 2, 0, 0): -1.0}
_MAX_MEMBERS, _MAX_TERMS = 24, 8


class Norm(NamedTuple):
    """What a norm node computes along the last axis. Without `centred`, it is an RMS norm."""

    centred: bool
    epsilon: float
    gain: Array
    offset: Array


class _NotANormError(Exception):
    """A node does something that no norm does."""


def _total(terms: list[tuple[Powers, Any]]) -> Polynomial:
    total: Polynomial = {}
    for powers, coefficient in terms:
        total[powers] = total.get(powers, 0.0) + coefficient
    return {powers: coefficient for powers, coefficient in total.items() if np.any(coefficient)}


def _add(a: Polynomial, b: Polynomial) -> Polynomial:
    return _total([*a.items(), *b.items()])


def _multiply(a: Polynomial, b: Polynomial) -> Polynomial:
    return _total(
        [(tuple(np.add(p, q).tolist()), c * d) for p, c in a.items() for q, d in b.items()]
    )


def _subtract(a: Polynomial, b: Polynomial) -> Polynomial:
    return _add(a, _multiply(b, {_ONE: -1.0}))


def _square(a: Polynomial) -> Polynomial:
    return _multiply(a, a)


def _reciprocal(a: Polynomial) -> Polynomial:
    if len(a) != 1 or any(any(powers[:3]) for powers in a):
        raise _NotANormError
    return {tuple([-n for n in powers]): 1 / np.asarray(c) for powers, c in a.items()}


def _mean(a: Polynomial) -> Polynomial:
    if any(powers[0] > 2 or np.ndim(c) for powers, c in a.items()):
        raise _NotANormError
    return _total([((0, m + (x == 1), s + (x == 2), r), c) for (x, m, s, r), c in a.items()])


def _equal(a: Polynomial, b: Polynomial) -> bool:
    return not _subtract(a, b)


def _at_least(a: Polynomial, floor: Polynomial) -> Polynomial:
    """Keras keeps a variance from falling below zero by rounding."""
    if floor or not _equal(a, _VARIANCE):
        raise _NotANormError
    return a


_RULES: dict[str, Callable[..., Polynomial]] = {
    "AddV2": _add,
    "Add": _add,
    "Sub": _subtract,
    "Neg": lambda a: _subtract({}, a),
    "Mul": _multiply,
    "Square": _square,
    "SquaredDifference": lambda a, b: _square(_subtract(a, b)),
    "RealDiv": lambda a, b: _multiply(a, _reciprocal(b)),
    "Reciprocal": _reciprocal,
    "Maximum": _at_least,
}


class _Expansion:
    """The polynomial of each tensor that follows from `source`, which has rows of `width`."""

    def __init__(self, graph: WorkingGraph, source: Ref, rank: int, width: int) -> None:
        self._graph, self._rank, self._width = graph, rank, width
        self._values: dict[Ref, Polynomial] = {source: {_X: 1.0}}
        # Whether what is under the root is centred, and its epsilon.
        self._root: tuple[bool, float] | None = None

    def accepts(self, node: Node) -> bool:
        try:
            value = self._expand(node)
        except _NotANormError:
            return False
        self._values[node.refs[0]] = value
        return len(value) <= _MAX_TERMS and all(np.isfinite(c).all() for c in value.values())

    def norm(self, node: Node) -> Norm | None:
        value = self._values[node.refs[0]]
        gain, offset = value.get((1, 0, 0, 1)), value.get(_ONE, 0.0)
        if gain is None or self._root is None:
            return None
        shifted: Polynomial = {_X: 1.0, _MEAN: -1.0} if self._root[0] else {_X: 1.0}
        if not _equal(value, _add(_multiply(shifted, {_R: gain}), {_ONE: offset})):
            return None
        dtype = node.outputs[0].dtype.dtype
        return Norm(
            *self._root, np.full(self._width, gain, dtype), np.full(self._width, offset, dtype)
        )

    def _expand(self, node: Node) -> Polynomial:
        if node.op == "Mean" and _is_row_mean(self._graph, node):
            return _mean(self._operand(node.inputs[0]))
        if node.op in ("Rsqrt", "Sqrt"):
            self._take_root(self._operand(node.inputs[0]))
            return {_R: 1.0} if node.op == "Rsqrt" else _reciprocal({_R: 1.0})
        if node.op not in _RULES:
            raise _NotANormError
        return _RULES[node.op](*map(self._operand, node.inputs))

    def _operand(self, ref: Ref) -> Polynomial:
        if ref in self._values:
            return self._values[ref]
        value = self._graph.output(ref).value
        if value is None or value.ndim > self._rank:
            raise _NotANormError
        if (value.size != 1 and value.shape[-1:] != (value.size,)) or value.size not in (
            1,
            self._width,
        ):
            raise _NotANormError
        return _total([(_ONE, value.astype(np.float64).reshape(() if value.size == 1 else -1))])

    def _take_root(self, value: Polynomial) -> None:
        epsilon = value.get(_ONE, 0.0)
        spread = _subtract(value, {_ONE: epsilon})
        centred = _equal(spread, _VARIANCE)
        if np.ndim(epsilon) or not (centred or _equal(spread, {_SQUARES: 1.0})):
            raise _NotANormError
        if self._root not in (None, root := (centred, float(epsilon))):
            raise _NotANormError
        self._root = root


def _is_row_mean(graph: WorkingGraph, node: Node) -> bool:
    x, axis = graph.inputs_of(node)
    if not node.attrs["keep_dims"] or axis.value is None or not x.shape.dims:
        return False
    return axis.value.ravel().tolist() in ([-1], [len(x.shape.dims) - 1])


def _sources(graph: WorkingGraph) -> dict[Ref, None]:
    """The tensors whose row means, or those of their squares, are taken."""
    sources: dict[Ref, None] = {}
    for node in graph.nodes.values():
        if (
            node.op == "Mean"
            and node.attrs["T"] in (float32, float64)
            and _is_row_mean(graph, node)
        ):
            inner = graph.nodes[node.inputs[0].node]
            squared = inner.op in ("Square", "Mul") and len(set(inner.inputs)) == 1
            sources[inner.inputs[0] if squared else node.inputs[0]] = None
    return sources


def group_norms(graph: WorkingGraph, env: KernelEnv) -> None:
    if not (sources := _sources(graph)):
        return
    taken = awaited_nodes(graph, graph.targets)
    groups, norms = [], {}
    for source in sources:
        dims = graph.output(source).shape.dims
        if not dims or not dims[-1] or is_constant(graph.nodes[source.node]):
            continue
        expansion, found = _Expansion(graph, source, len(dims), dims[-1]), None
        for region in regions(graph, source, taken, expansion.accepts, _MAX_MEMBERS):
            if (norm := expansion.norm(region[-1])) and region[-1].outputs[0].shape.dims == dims:
                found = region, norm
        if found:
            groups.append(found[0])
            norms[found[0][-1].name] = found[1]
            taken.update([node.name for node in found[0]])
    constants = {n.refs[0]: n.attrs["value"] for n in graph.nodes.values() if is_constant(n)}
    replace_groups(graph, NORM, groups, constants, lambda g: {"norm": norms[g.members[-1].name]})
