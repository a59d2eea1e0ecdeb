"""Neural network ops: activations, softmax, top-k, convolution, pooling and normalisation."""
