"""The ops that the optimiser makes out of groups of nodes."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("fused")
