"""Ops that create, slice, join, gather and rearrange arrays."""
