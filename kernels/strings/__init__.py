"""Ops on byte strings: splitting, joining, hashing and regular expressions."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("strings")
