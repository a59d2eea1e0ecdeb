"""Ops on sparse tensors, each given as indices, values and a dense shape."""
