"""Ops on byte strings: splitting, joining, hashing, formatting, Unicode and regular expressions."""

from ...graphs.ops.registry import OpFamily

op = OpFamily("strings")
