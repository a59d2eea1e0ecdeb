"""Functions on sparse tensors. None of them makes a dense copy of its input."""

from headrace.engine.functional.sparse import (
    difference,
    edit_distance,
    embedding_lookup,
    fill_empty_rows,
    intersection,
    matmul,
    placeholder,
    reduce_max,
    reduce_sum,
    reshape,
    set_size,
    softmax,
    union,
)

__all__ = [
    "difference",
    "edit_distance",
    "embedding_lookup",
    "fill_empty_rows",
    "intersection",
    "matmul",
    "placeholder",
    "reduce_max",
    "reduce_sum",
    "reshape",
    "set_size",
    "softmax",
    "union",
]
