"""What a computation is: values, ops, nodes and functions. Nothing here runs a kernel."""
