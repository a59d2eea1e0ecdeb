"""Reads dense, sparse and ragged matrices as the columns of a cross, and joins their text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array
from ..common.checks import require_rank
from ..ragged._rows import longest_row, splits_of
from ..sparse.common import dense_sizes
from ._product import Product


class Column(NamedTuple):
    """A vector of strings or int64s, with its row splits or the one length of all of its rows."""

    values: Array
    partition: Array | int
    rows: int


def dense_column(name: str, matrix: Array) -> Column:
    require_rank(name, matrix, 2)
    return Column(matrix.ravel(), matrix.shape[1], len(matrix))


def sparse_column(name: str, indices: Array, values: Array, shape: Array) -> Column:
    sizes = dense_sizes(f"{name}'s ", indices, values, shape)
    if len(sizes) != 2:
        raise InvalidArgumentError(f"{name} must be a matrix, got the dense shape {sizes}")
    return Column(values, splits_of(f"{name}'s indices", indices[:, 0], sizes[0]), sizes[0])


def ragged_column(name: str, values: Array, splits: Array) -> Column:
    require_rank(f"{name}'s values", values, 1)
    longest_row(f"{name}'s splits", splits, len(values))
    return Column(values, splits, len(splits) - 1)


def product_of(columns: Sequence[Column]) -> tuple[Product, int]:
    """The layout of the crosses, and the number of rows, on which the columns must agree."""
    rows = columns[0].rows if columns else 0
    for column in columns:
        if column.rows != rows:
            counts = [column.rows for column in columns]
            raise InvalidArgumentError(f"the inputs must have equally many rows, got {counts}")
    return Product([column.partition for column in columns], rows), rows


def joined(product: Product, columns: Sequence[Column], separator: bytes) -> Array:
    """Each cross as the text of its values, with `separator` between them."""
    texts = (
        values if values.dtype.hasobject else values.astype("S20").astype(object)
        for values, _, _ in columns
    )
    picked = [text.take(at).tolist() for text, at in zip(texts, product.picks(), strict=True)]
    return np.fromiter(map(separator.join, zip(*picked, strict=True)), object, product.total)
