"""Columns and frames of pandas, Polars and Arrow, and strings that are no Python objects."""
