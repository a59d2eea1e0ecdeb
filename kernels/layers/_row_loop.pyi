from collections.abc import Callable
from typing import Any

from ...graphs.passes.row_programs import RowProgram
from ...graphs.types.dtypes import Array

class RowLoop:
    def __init__(
        self, program: RowProgram, native: Callable[[Any], object], cost: int, threads: int
    ) -> None: ...
    def run(self, arrays: dict[int, Array], steps: int, rows: int) -> None: ...
