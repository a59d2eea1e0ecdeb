"""Makes one step of the mask through which `tf.repeat` picks its rows.

TensorFlow tiles every row as often as the most repeated one, and masks the surplus away. Each
reduction of a ragged tensor does that, in time and memory for its rows times the longest.
"""

from __future__ import annotations

from ..ir.node import Node, Ref
from ..ir.prune import reinferred
from ..ops.attrs import AttrSlice
from ..ops.registry import find_op
from ..rewriting.patterns import Constant, Match, Op, PatternRule
from ..rewriting.rewriter import Replacement, Rewriter
from ..rewriting.working_graph import WorkingGraph

ROW_IDS = "_RowIds"


def _inputs(graph: WorkingGraph, ref: Ref, op: str, *constants: object) -> list[Ref] | None:
    """The inputs of the `op` that makes `ref`, if they have these values. None matches any."""
    node = graph.nodes[ref.node]
    if node.op != op or node.controls or node.unchecked or len(node.inputs) != len(constants):
        return None
    for tensor, wanted in zip(graph.inputs_of(node), constants, strict=True):
        if wanted is not None and (tensor.value is None or tensor.value.tolist() != wanted):
            return None
    return list(node.inputs)


def _is_longest(graph: WorkingGraph, limit: Ref, lengths: Ref) -> bool:
    """Whether `limit` is the largest of a vector of lengths, or 0 if that is more."""
    clamped = _inputs(graph, limit, "Maximum", 0, None)
    largest = clamped and _inputs(graph, clamped[1], "Max", None, [0])
    return bool(largest and largest[0] == lengths) and graph.output(lengths).shape.rank == 1


def _untiled(graph: WorkingGraph, flat: Ref, limit: Ref) -> Ref | None:
    """The tensor of which `flat` has each row `limit` times."""
    reshaped = _inputs(graph, flat, "Reshape", None, None)
    tiled = reshaped and _inputs(graph, reshaped[0], "Tile", None, None)
    expanded = tiled and _inputs(graph, tiled[0], "ExpandDims", None, 1)
    if not (tiled and expanded):
        return None
    dims, flat_dims = graph.output(expanded[0]).shape.dims, graph.output(flat).shape.dims
    if not (dims and flat_dims) or dims[1:] != flat_dims[1:] or not all(dims[1:]):
        return None
    multiples = _inputs(graph, tiled[1], "Pack", 1, None, *[1] * len(dims[1:]))
    return expanded[0] if multiples and multiples[1] == limit else None


def _gather_rows(rewriter: Rewriter, gather: Node, match: Match) -> Replacement | None:
    graph, lengths, limit = rewriter.graph, match["lengths"], match["limit"]
    found = [match[name].tolist() for name in ("start", "delta", "last", "flat", "axis")]
    if found != [0, 1, -1, [-1], 0] or gather.attrs["batch_dims"]:
        return None
    data = _untiled(graph, match["tiled"], limit)
    if data is None or not _is_longest(graph, limit, lengths):
        return None
    # A Squeeze of all axes of size 1 would make a scalar of one pick.
    if list(graph.nodes[gather.inputs[1].node].attrs["squeeze_dims"]) != [1]:
        return None
    name = rewriter.fresh_name(f"{gather.name}/rows")
    node = gather._replace(
        name=name,
        op=ROW_IDS,
        definition=find_op(ROW_IDS),
        attrs=AttrSlice.adopt({"T": graph.output(lengths).dtype}, name),
        inputs=(lengths,),
        origin=gather.place,
    )
    (rows,) = rewriter.add(reinferred(graph, node)).outputs
    return rewriter.add(gather.rewired((data, rows, gather.inputs[2]), gather.controls))


_MASK = Op(
    "Less",
    Op("Range", Constant("start"), "limit", Constant("delta")),
    Op("ExpandDims", "lengths", Constant("last")),
)
_PICKS = Op("Squeeze", Op("Where", Op("Reshape", _MASK, Constant("flat"))))
REPEATS = PatternRule("repeats", Op("GatherV2", "tiled", _PICKS, Constant("axis")), _gather_rows)
