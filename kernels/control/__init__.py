"""Calls, branches and loops, and the tensor lists that loops carry."""
