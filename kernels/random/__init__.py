"""Ops that draw random numbers."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("random")
