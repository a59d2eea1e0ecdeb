"""Fake quantization: floats are rounded to the levels of an integer, and stay floats."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("quantize")
