"""Reductions over segments of rows, sorted or not."""
