"""The masked CRC32C with which TensorFlow protects records and checkpoints."""

from __future__ import annotations


def masked(crc: int) -> int:
    """A CRC as it is stored: rotated and offset, so that a CRC of CRCs is still a good one."""
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF


def masked_crc32c(data: bytes) -> int:
    import google_crc32c

    return masked(google_crc32c.value(data))
