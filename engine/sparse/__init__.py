"""`SparseTensor`, and its conversions."""
