"""Records on a node how its Python function arranged its results, and arranges them so again."""

from __future__ import annotations

from typing import Any

from ...graphs.ir.node import RETURNS, Node
from ...graphs.ir.output_names import OUTPUT_NAMES, output_labels
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import listing
from ..nest import Branch, Structure, paths


def result_notes(structure: Structure) -> dict[str, Any]:
    """The attrs for a node whose outputs are the leaves. A nested one is named as in `"a/0"`."""
    if structure is None:
        return {RETURNS: "tensor"}
    every = paths(structure)
    notes: dict[str, Any] = {RETURNS: "tuple" if structure.keys is None else "dict"}
    if every != [(port,) for port in range(len(every))] or structure.keys:
        names = notes[OUTPUT_NAMES] = tuple(["/".join(map(str, path)) for path in every])
        if len(set(names)) < len(names):
            raise InvalidArgumentError(f"the results need distinct names, got {listing(names)}")
    return notes


def result_structure(node: Node) -> Structure:
    """All of a node's outputs as one value: a dict of those with names of their own, or a tuple."""
    leaves, labels = (None,) * len(node.outputs), output_labels(node)
    if labels and node.attrs.find(RETURNS) != "tuple":
        return Branch(dict, tuple(labels), leaves)
    return Branch(tuple, None, leaves)
