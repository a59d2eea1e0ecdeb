"""Dtypes and shapes, and the conversion of users' values to arrays."""
