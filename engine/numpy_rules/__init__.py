"""NumPy's functions on a Tensor, expressed in ops."""
