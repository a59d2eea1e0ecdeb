from ...graphs.types.dtypes import Array

def count_into(
    out: Array, values: Array, row_ids: Array | None, weights: Array | None, binary: bool
) -> int: ...
