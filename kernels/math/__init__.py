"""Elementwise arithmetic, reductions, scans and matrix products."""
