"""Neural network ops: activations, softmax, top-k, convolution, pooling and normalisation."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("nn")
