"""The colours that all pictures share."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...graphs.ir.node import Node, members_of
from ...graphs.passes.fusion import FUSED
from ...graphs.passes.shape_math import SHAPE_MATH

INK, MUTED, RULE, FOLDED = "#1f2933", "#59646f", "#c9d0d8", "#b3400a"


class Paint(NamedTuple):
    fill: str
    line: str


# In the legend's order.
PAINTS = {
    "input": Paint("#ffffff", INK),
    "math": Paint("#cfe3fa", "#3b78c2"),
    "nn": Paint("#cdeccf", "#3c9247"),
    "array": Paint("#fcefc0", "#bd9718"),
    "sparse": Paint("#c6eeee", "#23908f"),
    "data": Paint("#fad7e8", "#c2528a"),
    "control": Paint("#e1d8f7", "#7a5cc2"),
    "user": Paint("#e8d8c8", "#8c6239"),
    "other": Paint("#f3f4f6", "#98a2ad"),
    "fused": Paint("#ffd3ad", "#d9690f"),
    "shape math": Paint("#e6edc4", "#7f8f24"),
    "unsupported": Paint("#ff9d9d", "#b71c1c"),
    "collapsed": Paint("#dde3ea", "#5b6b7d"),
}
_GROUP_OPS = {FUSED: "fused", SHAPE_MATH: "shape math"}
# There are more families of ops than colours that can be told apart.
_SHARED = (
    {"segment": "sparse"}
    | dict.fromkeys(("linalg", "signal", "special"), "math")
    | dict.fromkeys(("conv", "image", "layers", "quantize", "recurrent"), "nn")
    | dict.fromkeys(("csv", "random", "strings", "unique"), "data")
)
# Light enough throughout for dark text.
_HEAT = np.array([(255, 255, 255), (255, 240, 179), (255, 197, 102), (255, 145, 77), (244, 91, 80)])


def family_of(node: Node) -> str:
    """A key of `PAINTS`."""
    members = members_of(node)
    if len(members) == 1:
        # A lone elementwise node also runs in the fused loop, which is of no interest here.
        node = members[0]
    if node.definition is None:
        return "unsupported"
    if node.definition.graph_input:
        return "input"
    family = _GROUP_OPS.get(node.op) or _SHARED.get(node.definition.family, node.definition.family)
    return family if family in PAINTS else "other"


def heat(fraction: float) -> Paint:
    """From white at 0 to red at 1."""
    stops = np.linspace(0, 1, len(_HEAT))
    channels = [round(np.interp(fraction, stops, channel)) for channel in _HEAT.T]
    return Paint(f"#{bytes(channels).hex()}", MUTED)
