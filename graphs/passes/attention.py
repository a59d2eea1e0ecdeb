"""Makes one step of `softmax(scale * q @ k + mask) @ v`, so that the scores are never whole.

The two products may be Einsums or batched products, with their axes in any order.
"""

from __future__ import annotations

import re
from string import ascii_lowercase
from typing import NamedTuple

from ..ir.node import Node, Ref, is_constant
from ..rewriting.node_groups import replace_groups
from ..rewriting.regions import is_plain
from ..rewriting.working_graph import WorkingGraph, awaited_nodes
from ..types.dtypes import float32, float64

ATTENTION = "_Attention"


class Operand(NamedTuple):
    """A tensor, and the order of axes that makes it a batch of matrices."""

    ref: Ref
    axes: tuple[int, ...]


class Attention(NamedTuple):
    """What an attention node computes.

    Attributes:
        queries: [batch..., query, depth]
        keys: [batch..., depth, key]
        values: [batch..., key, width]
        mask: [batch..., query, key], once it is broadcast to the rank of the scores.
        result: The order of axes that makes the result [batch..., query, width].
    """

    queries: Operand
    keys: Operand
    values: Operand
    mask: Operand | None
    scale: float
    result: tuple[int, ...]


def group_attention(graph: WorkingGraph) -> None:
    centres = [node for node in graph.nodes.values() if node.op == "Softmax"]
    if not centres:
        return
    taken = awaited_nodes(graph, graph.targets)
    groups, found = [], {}
    for softmax in centres:
        if softmax.attrs["T"] in (float32, float64) and (match := _match(graph, softmax, taken)):
            groups.append(members := match[0])
            found[members[-1].name] = match[1]
            taken.update([node.name for node in members])
    if groups:
        replace_groups(
            graph, ATTENTION, groups, {}, lambda g: {"attention": found[g.members[-1].name]}
        )


def _match(
    graph: WorkingGraph, softmax: Node, taken: set[str]
) -> tuple[list[Node], Attention] | None:
    nodes, readers = graph.nodes, graph.uses.get(softmax.refs[0], ())
    if len(readers) != 1 or readers[0] not in nodes:
        return None
    members, scale, mask = [softmax, nodes[readers[0]]], 1.0, None
    node = nodes[softmax.inputs[0].node]
    if node.op == "AddV2":
        members.insert(0, node)
        scores, mask = sorted(node.inputs, key=lambda ref: not _leads_to_product(graph, ref))
        node = nodes[scores.node]
    if scaled := _scaling(graph, node):
        members.insert(0, node)
        node, scale = nodes[scaled[0].node], scaled[1]
    members.insert(0, node)
    if not all(is_plain(member, taken) for member in members):
        return None
    rank = softmax.outputs[0].shape.rank
    if any(len(graph.uses[m.refs[0]]) > 1 or m.outputs[0].shape.rank != rank for m in members[:-1]):
        return None
    attention = _read_axes(graph, node, members[-1], softmax.refs[0], mask, scale)
    return attention and (members, attention)


def _scaling(graph: WorkingGraph, node: Node) -> tuple[Ref, float] | None:
    """The tensor that the node multiplies by a plain number, and that number."""
    for side in {"Mul": (1, 0), "RealDiv": (1,)}.get(node.op, ()):
        source = graph.nodes[node.inputs[side].node]
        value = source.attrs["value"] if is_constant(source) else None
        if value is not None and value.ndim == 0 and 1e-6 < abs(value) < 1e6:
            return node.inputs[1 - side], float(value) ** (1 if node.op == "Mul" else -1)
    return None


def _leads_to_product(graph: WorkingGraph, ref: Ref) -> bool:
    scaled = _scaling(graph, graph.nodes[ref.node])
    return _labels(graph, graph.nodes[(scaled[0] if scaled else ref).node]) is not None


def _labels(graph: WorkingGraph, node: Node) -> list[str] | None:
    """A product as an equation: a letter for each axis of its two inputs and of its output."""
    if node.op == "Einsum":
        found = re.fullmatch(r"([a-zA-Z]+),([a-zA-Z]+)->([a-zA-Z]+)", node.attrs["equation"])
        terms = list(found.groups()) if found else None
        return terms if terms and all(len(set(term)) == len(term) for term in terms) else None
    if node.op not in ("BatchMatMulV2", "BatchMatMul", "MatMul"):
        return None
    rank, other = (tensor.shape.rank for tensor in graph.inputs_of(node))
    if rank is None or rank != other or rank > len(ascii_lowercase):
        return None
    flips = ("transpose_a", "transpose_b") if node.op == "MatMul" else ("adj_x", "adj_y")
    left, right = (-1 if node.attrs[flip] else 1 for flip in flips)
    return [ascii_lowercase[: rank - 2] + axes for axes in ("MK"[::left], "KN"[::right], "MN")]


def _read_axes(
    graph: WorkingGraph, first: Node, second: Node, shares: Ref, mask: Ref | None, scale: float
) -> Attention | None:
    before, after = _labels(graph, first), _labels(graph, second)
    if before is None or after is None:
        return None
    scores = before[2]
    key_side, share_side = int(scores[-1] in before[1]), second.inputs.index(shares)
    queries, keys = before[1 - key_side], before[key_side]
    # The second product has letters of its own. Those of the shares become those of the scores.
    renamed = dict(zip(after[share_side], scores, strict=False))
    values, result = ("".join(renamed.get(a, "_") for a in after[n]) for n in (1 - share_side, 2))
    batch = "".join(axis for axis in scores if axis in queries and axis in keys)
    query = "".join(axis for axis in scores if axis not in keys)
    depth = "".join(axis for axis in queries if axis not in scores)
    key = scores[-1]
    wanted = [
        (queries, batch + query + depth),
        (keys, batch + depth + key),
        (values, f"{batch}{key}_"),
        (scores, batch + query + key),
        (result, f"{batch}{query}_"),
    ]
    if not len(query) == len(depth) == 1 or any(sorted(a) != sorted(b) for a, b in wanted):
        return None
    q, k, v, m, out = (tuple(map(have.index, want)) for have, want in wanted)
    return Attention(
        Operand(first.inputs[1 - key_side], q),
        Operand(first.inputs[key_side], k),
        Operand(second.inputs[1 - share_side], v),
        mask and Operand(mask, m),
        scale,
        out,
    )
