"""Runs the passes, in order."""

from __future__ import annotations

from ..ir.dataflow import Subgraph
from ..ops.kernel_api import KernelEnv
from ..support.errors import OpError
from .cse import merge_duplicate
from .folding import fold_constants, fold_known
from .fusion import fuse
from .identities import drop_identity
from .inlining import inline_call
from .output_checks import lift_guards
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
