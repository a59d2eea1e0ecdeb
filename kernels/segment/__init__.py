"""Reductions over segments of rows, sorted or not."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("segment")
