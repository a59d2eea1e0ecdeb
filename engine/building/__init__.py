"""`Graph` and `Tensor`, and the mode in which a call of an op adds a node."""
