"""Runs the passes, in order."""

from __future__ import annotations

from ..dataflow import Subgraph
from ..errors import OpError
from ..kernel import KernelEnv
from .folding import fold_constants, fold_known
from .fusion import fuse
from .guards import lift_guards
from .identities import drop_identity
from .inlining import inline_call
from .merging import merge_duplicate
from .rewriter import rewrite
from .shape_math import gather_shape_math

RULES = (drop_identity, inline_call, fold_known, fold_constants, merge_duplicate)


def optimize(source: Subgraph, env: KernelEnv) -> Subgraph:
    try:
        simpler = rewrite(source, env, RULES)
    except OpError:
        # Sharper shapes showed that a node must fail. It does so when it runs, if it ever does.
        return source
    return fuse(gather_shape_math(lift_guards(simpler)), env)
