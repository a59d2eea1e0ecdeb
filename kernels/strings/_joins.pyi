from collections.abc import Sequence

from ...graphs.types.dtypes import Array

def join(separator: bytes, *inputs: Array) -> Array: ...
def join_rows(separator: bytes, trim: bool, input: Array, row_splits: Array) -> Array: ...
def ngrams(
    separator: bytes,
    left: bytes,
    right: bytes,
    widths: Sequence[int],
    pads: Sequence[int],
    short_pad: int,
    input: Array,
    row_splits: Array,
) -> tuple[Array, Array]: ...
