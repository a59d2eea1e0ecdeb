"""Runs the passes."""

from __future__ import annotations

from ..dataflow import Subgraph
from ..kernel import KernelEnv


def optimize(source: Subgraph, env: KernelEnv) -> Subgraph:
    return source
