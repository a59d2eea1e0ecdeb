"""Runs the passes, in order."""

from __future__ import annotations

from ..ir.dataflow import Subgraph
from ..ops.kernel_api import KernelEnv
from ..rewriting.patterns import matching_rules
from ..rewriting.rewriter import Rewriter
from .attention import group_attention
from .cse import COMMON_CONSTANTS, COMMON_SUBEXPRESSIONS
from .encodings import CAST_ENCODINGS
from .equivalents import EQUIVALENTS
from .expansions import INTEGER_POWERS, batch_norm_rules
from .folding import CONSTANT_FOLDING, KNOWN_VALUES
from .fusion import fuse_elementwise
from .identities import IDENTITIES
from .inlining import INLINING
from .layers import group_layers
from .normalization import group_norms
from .overwrites import grant_overwrites
from .packing import keep_strings_packed
from .padded_pools import PADDED_POOLS
from .recurrence import group_recurrences
from .repeats import REPEATS
from .scalar_code import group_scalar_code
from .shape_math import group_shape_math
from .sorting import sorting_rules
from .transposes import TRANSPOSE_PAIRS

RULES = (
    EQUIVALENTS,
    IDENTITIES,
    INLINING,
    KNOWN_VALUES,
    CONSTANT_FOLDING,
    INTEGER_POWERS,
    COMMON_CONSTANTS,
    COMMON_SUBEXPRESSIONS,
)
# These need use lists, which mean little until identities and calls are gone.
PATTERNS = (TRANSPOSE_PAIRS, PADDED_POOLS, REPEATS, *CAST_ENCODINGS)


def optimize(source: Subgraph, env: KernelEnv) -> Subgraph:
    """A subgraph with the same results and effects. `source` is left as it is."""
    graph = Rewriter(source, env, RULES).run()
    if patterns := matching_rules(graph, PATTERNS) + batch_norm_rules(graph) + sorting_rules(graph):
        graph = Rewriter(graph.subgraph(), env, [*patterns, *RULES]).run()
    group_recurrences(graph, env, RULES)
    group_shape_math(graph)
    group_scalar_code(graph, env)
    group_norms(graph, env)
    group_attention(graph)
    group_layers(graph, env)
    fuse_elementwise(graph, env)
    grant_overwrites(graph)
    keep_strings_packed(graph)
    return graph.subgraph()
