from collections.abc import Iterable
from enum import IntEnum
from typing import Any

from ...graphs.types.dtypes import Array

class Kind(IntEnum):
    BYTES = 1
    FLOATS = 2
    INTS = 3

class Layout(IntEnum):
    FIXED = 0
    PADDED = 1
    SPARSE = 2
    RAGGED = 3

class Fault(IntEnum):
    NO_FAULT = 0
    BAD_EXAMPLE = 1
    BAD_FEATURE = 2
    WRONG_KIND = 3
    WRONG_COUNT = 4
    MISSING = 5
    BAD_DEFAULT = 6

class ParseError(Exception): ...

class Parser:
    features: tuple[Any, ...]
    def __init__(self, features: Iterable[Any], sequences: bool) -> None: ...
    def parse(
        self, serialized: Array, defaults: tuple[Array, ...], threads: int
    ) -> list[Array]: ...
