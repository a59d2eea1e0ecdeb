"""Ops on byte strings: splitting, joining, hashing and regular expressions."""
