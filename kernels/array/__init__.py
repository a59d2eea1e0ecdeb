"""Ops that create, slice, join, gather and rearrange arrays."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("array")
