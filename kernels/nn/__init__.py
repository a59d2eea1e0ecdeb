"""Neural network ops: activations, softmax, losses, top-k and batch normalisation."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("nn")
