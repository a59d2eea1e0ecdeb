"""What a computation is: values, ops, nodes and functions, and their rewrites and file formats."""
