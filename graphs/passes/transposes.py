"""Makes one transpose of two. Models that were converted from another layout are full of pairs."""

from __future__ import annotations

from ..ir.node import Node
from ..rewriting.patterns import Constant, Match, Op, PatternRule
from ..rewriting.rewriter import Replacement, Rewriter
from ..types.conversion import frozen


def _compose(rewriter: Rewriter, node: Node, match: Match) -> Replacement | None:
    if rewriter.graph.output(match["x"]).shape.rank is None:
        # The first transpose may fail, and must do so under its own name.
        return None
    inner, outer = match["inner"], match["outer"]
    perm = frozen(inner[outer].astype(outer.dtype))
    constant = rewriter.add_constant(rewriter.fresh_name(f"{node.name}/perm"), perm)
    return rewriter.add(node.rewired((match["x"], constant), node.controls))


TRANSPOSE_PAIRS = PatternRule(
    "transposes",
    Op("Transpose", Op("Transpose", "x", Constant("inner")), Constant("outer")),
    _compose,
)
