"""The steps that the optimiser makes of a model's layers. No graph can name these ops."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("layers")
