"""Fourier transforms, and the ops of audio front ends."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("signal")
