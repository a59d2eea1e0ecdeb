from collections.abc import Sequence
from typing import Any

import numpy as np

from ...graphs.types.dtypes import Array

def counts(
    shape: Sequence[int],
    dtype: np.dtype[Any],
    values: Array,
    row_ids: Array | None,
    splits: Array | None,
    weights: Array | None,
    binary: bool,
    threads: int,
) -> Array | None: ...
def one_hot(
    shape: Sequence[int], axis: int, indices: Array, on: Array, off: Array, threads: int
) -> Array: ...
