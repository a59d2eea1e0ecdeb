"""Functions on string tensors. They take text or bytes, and give object arrays of bytes."""

from headrace.engine.functional.strings import (
    decode,
    hash_bucket,
    join,
    length,
    lower,
    regex_replace,
    split,
    strip,
    substr,
    to_number,
    upper,
)

__all__ = [
    "decode",
    "hash_bucket",
    "join",
    "length",
    "lower",
    "regex_replace",
    "split",
    "strip",
    "substr",
    "to_number",
    "upper",
]
