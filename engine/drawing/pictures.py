"""The pictures of a graph: as it is written, as it is planned, and coloured by time."""

from __future__ import annotations

import numbers
from collections.abc import Mapping, Sequence
from functools import partial

from ...executors.plan import Plan
from ...graphs.ir.function import effect_of
from ...graphs.ir.node import Node, is_constant, members_of
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief, counted
from .boxes import Box, boxes_of, constant_names, function_boxes
from .collapse import MAX_BOXES, collapse, inside
from .colours import family_of
from .dot import write_dot
from .output import GRAPH_FORMATS, Picture, plotting

BOXES = 40
# A larger PNG is scaled down to 60 inches, or 7,200 pixels, on its longer side.
_PNG = "-Gdpi=120 -Gsize=60,60"


def graph_picture(nodes: Mapping[str, Node], room: int, scope: str | None) -> Picture:
    boxes = boxes_of(nodes) + function_boxes(nodes, scope)
    return _picture(boxes, room, scope, f"Graph of {counted(len(nodes), 'node')}", [])


def plan_picture(plan: Plan, written: Mapping[str, Node], room: int, scope: str | None) -> Picture:
    """`written` is the graph that the plan was made from."""
    nodes = plan.source.graph.nodes
    planned = {m.name for node in nodes.values() if not is_constant(node) for m in members_of(node)}
    gone = written.keys() - planned - constant_names(written)
    folded = gone & _foldable(written)
    notes = []
    if plan.config.optimize:
        changes = [f"{len(folded):,} folded"] if folded else []
        groups = [node for node in nodes.values() if len(members_of(node)) > 1]
        of_shapes = [node for node in groups if family_of(node) == "shape math"]
        fused = [node for node in groups if family_of(node) != "shape math"]
        for steps, verb in ((fused, "fused into"), (of_shapes, "of shape math in")):
            sizes = [len(members_of(node)) for node in steps]
            if sizes:
                changes.append(f"{sum(sizes):,} {verb} {counted(len(sizes), 'step')}")
        if gone - folded:
            changes.append(f"{len(gone - folded):,} dropped, merged or inlined")
        notes.append(f"Of {counted(len(written), 'node')}: {', '.join(changes) or 'none changed'}")
    boxes = boxes_of(nodes, _fetched(plan), folded) + function_boxes(nodes, scope)
    kind = "Optimised plan" if plan.config.optimize else "Plan"
    return _picture(boxes, room, scope, f"{kind} of {counted(len(plan.steps), 'step')}", notes)


def _foldable(nodes: Mapping[str, Node]) -> set[str]:
    """The nodes whose results are the same in every run."""
    names = set()
    for name, node in nodes.items():
        known = all(output.value is not None for output in node.outputs)
        follows = node.inputs and all(ref.node in names for ref in node.inputs)
        if node.outputs and (known or follows) and not effect_of(node):
            names.add(name)
    return names


def time_picture(
    plan: Plan, seconds: Mapping[str, float], summary: str, room: int, scope: str | None
) -> Picture:
    boxes = boxes_of(plan.source.graph.nodes, _fetched(plan))
    for box in boxes:
        box.seconds = seconds.get(box.name)
    return _picture(boxes, room, scope, "Time by step", [summary])


def _fetched(plan: Plan) -> set[str]:
    return {ref.node for ref in plan.source.fetches}


def _picture(
    boxes: list[Box], room: int, scope: str | None, title: str, notes: Sequence[str]
) -> Picture:
    if not isinstance(room, numbers.Integral) or not 1 <= room <= MAX_BOXES:
        message = f"boxes must be a whole number from 1 to {MAX_BOXES}, got {brief(room)}"
        raise InvalidArgumentError(message)
    total = sum(box.seconds or 0 for box in boxes)
    if scope is not None:
        if not isinstance(scope, str):
            raise InvalidArgumentError(f"scope must be a name, got {brief(scope)}")
        boxes, title = inside(boxes, scope), f"{title}: {scope}"
    dot = write_dot(collapse(boxes, room), title, notes, total)
    return Picture(partial(_render, dot), GRAPH_FORMATS)


def _render(dot: str, file_format: str) -> bytes:
    if file_format == "dot":
        return dot.encode()
    graph = plotting("pygraphviz").AGraph(string=dot)
    return bytes(
        graph.draw(format=file_format, prog="dot", args=_PNG if file_format == "png" else "")
    )
