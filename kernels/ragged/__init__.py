"""Ops on ragged tensors, each given as flat values and the partitions that cut them into rows."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("ragged")
