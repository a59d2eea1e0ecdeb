"""Ops that slide a window over images or volumes: convolution, its transpose and pooling."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("conv")
