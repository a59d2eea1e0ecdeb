"""Calls of ops that run immediately, and the generated `hr.ops` functions."""
