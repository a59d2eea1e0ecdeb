"""Moves the zeros around a rectified image into the max pooling that follows, as in a ResNet."""

from __future__ import annotations

from ..ir.node import Node
from ..ops.attrs import AttrSlice
from ..rewriting.patterns import Constant, Match, Op, PatternRule
from ..rewriting.rewriter import Replacement, Rewriter


def _pad_in_pool(rewriter: Rewriter, pool: Node, match: Match) -> Replacement | None:
    """Padding that never wins is the same as zeros, if each window has a value of at least 0."""
    pairs, attrs = match["paddings"], pool.attrs
    if rewriter.graph.nodes[match["x"].node].op not in ("Relu", "Relu6"):
        return None
    if (attrs["padding"], attrs["data_format"], attrs["ksize"][3]) != ("VALID", "NHWC", 1):
        return None
    dims = rewriter.graph.output(match["x"]).shape.dims
    if not dims or not all(dims[1:3]) or (pairs.max(1) >= attrs["ksize"]).any():
        return None
    padded = {**attrs, "padding": "EXPLICIT", "explicit_paddings": tuple(pairs.ravel().tolist())}
    return rewriter.add(
        pool._replace(attrs=AttrSlice.adopt(padded, pool.name), inputs=(match["x"],))
    )


PADDED_POOLS = PatternRule(
    "padded pools", Op("MaxPool", Op("Pad", "x", Constant("paddings"))), _pad_in_pool
)
