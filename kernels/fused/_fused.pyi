from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ...graphs.types.dtypes import Array

class FusedLoop:
    def __init__(
        self,
        inputs: int,
        dtypes: Sequence[np.dtype[Any]],
        buffers: Sequence[int],
        scalars: Sequence[Array],
        instructions: Sequence[tuple[Any, Sequence[int]]],
        results: Sequence[int],
        needs: Sequence[int],
        donors: Sequence[int],
        threads: int,
        fallback: Callable[..., Sequence[Array]],
    ) -> None: ...
    def __call__(self, *arrays: Array) -> Sequence[Array]: ...
