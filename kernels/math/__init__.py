"""Elementwise arithmetic, reductions, scans and matrix products."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("math")
