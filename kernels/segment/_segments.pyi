from ...graphs.types.dtypes import Array

SUM: int
MEAN: int
SQRT_N: int
PROD: int
MAX: int
MIN: int

def reduce_into(
    out: Array,
    operation: int,
    ordered: bool,
    data: Array,
    ids: Array,
    rows: Array | None = None,
    weights: Array | None = None,
) -> int: ...
