"""Ops on sparse tensors, each given as indices, values and a dense shape."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("sparse")
