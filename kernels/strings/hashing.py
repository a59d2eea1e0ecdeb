"""Hashes of strings, with TensorFlow's values."""

from __future__ import annotations

from ...graphs.types.dtypes import Array
from . import _hashes


def fingerprints(strings: Array) -> Array:
    """FarmHash's Fingerprint64 of each string, as uint64."""
    return _hashes.farm(0, strings)


def siphashes(strings: Array, key0: int, key1: int) -> Array:
    """SipHash-2-4 of each string, as uint64. A negative key stands for its two's complement."""
    return _hashes.sip(key0 % 2**64, key1 % 2**64, 0, strings)
