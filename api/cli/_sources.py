"""Finds the sources that a job reads: the nodes that give other data in each run, until it ends."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from headrace.cli._inputs_outputs import reach
from headrace.cli._job import Job
from headrace.graphs.formats.common.library import collect_functions
from headrace.graphs.ir.node import Node, NodeDef, Ref
from headrace.graphs.ops.registry import find_op, is_op
from headrace.graphs.ops.traits import Effect


class Sources(NamedTuple):
    """`paths` are the files that its readers name. A user's source may or may not have an end."""

    paths: list[str]
    has_users: bool


def find_sources(job: Job) -> Sources:
    paths, has_users = [], False
    for node in _nodes(job):
        op = find_op(node.op)
        if op.reads_files and Effect.SOURCE in op.effect:
            paths += node.attrs["paths"]
        has_users |= bool(not op.builtin and op.effect and op.outputs and not op.inputs)
    return Sources(list(dict.fromkeys(paths)), has_users)


def _nodes(job: Job) -> Iterator[Node | NodeDef]:
    """Those that a run needs, and those of the functions that they call."""
    needed = reach(job.graph, job.fetches, set(map(Ref.parse, job.feeds))).nodes
    inner = [node for function in collect_functions(needed, ()) for node in function.nodes]
    nodes: list[Node | NodeDef] = [*needed, *inner]
    return (node for node in nodes if is_op(node.op))
