"""Reads TensorFlow's checkpoints: an index of tensors, and the shards that hold their bytes."""
