from collections.abc import Callable
from enum import IntEnum

class Stop(IntEnum):
    FULL = 0
    NEEDS_MORE = 1
    BAD_LENGTH = 2
    BAD_DATA = 3

class Splitter:
    def __init__(self, crc32c: Callable[[bytes], int]) -> None: ...
    def split(
        self, data: bytes, position: int, out: list[bytes], limit: int
    ) -> tuple[int, int, int]: ...
