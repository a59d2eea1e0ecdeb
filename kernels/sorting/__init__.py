"""The ops that the optimiser makes out of the graphs that sort, search and test membership."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("sorting")
