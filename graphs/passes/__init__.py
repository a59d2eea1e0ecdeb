"""Rewrites that make a graph cheaper to run and keep its results."""
