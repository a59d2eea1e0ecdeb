"""Makes a one-hot or count matrix in the dtype to which it is cast next.

Keras encodes categories in int64 and then casts the matrix, which is mostly zeros, to float32.
"""

from __future__ import annotations

from ..ir.node import Node
from ..ir.prune import reinferred
from ..ops.attrs import AttrSlice
from ..rewriting.patterns import Constant, Match, Op, PatternRule
from ..rewriting.rewriter import Replacement, Rewriter
from ..types.conversion import freeze
from ..types.dtypes import float32, float64


def _encode_as_float(rewriter: Rewriter, cast: Node, match: Match) -> Replacement | None:
    """The constants of each pattern are the encoder's last inputs, and those of its type `T`."""
    encoder, dtype = rewriter.graph.nodes[cast.inputs[0].node], cast.attrs["DstT"]
    # Sums of weights would round differently.
    weighted = "weights" in match and match["weights"].size
    if weighted or dtype not in (float32, float64) or not cast.attrs["SrcT"].is_integer:
        return None
    constants = [
        rewriter.add_constant(
            rewriter.fresh_name(f"{encoder.name}/{name}"), freeze(match[name].astype(dtype.dtype))
        )
        for name in ("weights", "on", "off")
        if name in match
    ]
    node = encoder._replace(
        name=cast.name,
        attrs=AttrSlice.adopt({**encoder.attrs, "T": dtype}, cast.name),
        inputs=(*encoder.inputs[: -len(constants)], *constants),
        controls=cast.controls,
        origin=encoder.place,
    )
    return rewriter.add(reinferred(rewriter.graph, node))


CAST_ENCODINGS = [
    PatternRule("encodings", Op("Cast", encoder), _encode_as_float)
    for encoder in (
        Op("DenseBincount", "values", "size", Constant("weights")),
        Op("RaggedBincount", "splits", "values", "size", Constant("weights")),
        Op("OneHot", "indices", "depth", Constant("on"), Constant("off")),
    )
]
