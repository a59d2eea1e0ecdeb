"""The cross ops. They differ in how they take their columns, hash them, and lay out the result."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, ListAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array, int64, string
from ...graphs.types.shapes import Dims
from ..common.arrays import as_splits_type
from ..common.checks import as_int, as_ints, require_rank
from ..common.shape_rules import merge_dims
from ..common.type_attrs import ANY_INDEX
from ..strings.hashing import fingerprints, siphashes
from . import op
from ._product import Product
from .columns import Column, dense_column, joined, product_of, ragged_column, sparse_column

Reader = Callable[[Sequence[Array]], list[Column]]
Crosser = Callable[[Product, list[Column]], Array]

_FEATURE = TypeAttr({int64, string})
_FEATURES = ListAttr(_FEATURE)
_SPARSE_INPUTS = (
    "indices: N * int64, values: sparse_types, shapes: N * int64, dense_inputs: dense_types"
)
_SPARSE_OUTPUTS = "output_indices: int64, output_values: {}, output_shape: int64"
_SPARSE_ATTRS = {"N": IntAttr(minimum=0), "sparse_types": _FEATURES, "dense_types": _FEATURES}
_HASH_ATTRS = {
    "hashed_output": BoolAttr(),
    "num_buckets": IntAttr(minimum=0),
    "hash_key": IntAttr(),
}


def _reader(order: str, ragged: int, sparse: int, dense: int) -> Reader:
    """Reads the columns from the inputs, in an `order` of the letters R, S and D.

    The inputs are the ragged values and splits, the sparse indices, values and shapes, and the
    dense matrices, each as a list.
    """
    if sorted(order) != sorted("R" * ragged + "S" * sparse + "D" * dense):
        raise InvalidArgumentError(
            f"input_order {order!r} must have an R, S or D for each of the {ragged} ragged, "
            f"{sparse} sparse and {dense} dense inputs"
        )
    kinds: dict[str, tuple[str, Callable[..., Column], int, int, int]] = {
        "R": ("ragged", ragged_column, 0, ragged, 2),
        "S": ("sparse", sparse_column, 2 * ragged, sparse, 3),
        "D": ("dense", dense_column, 2 * ragged + 3 * sparse, dense, 1),
    }
    steps, seen = [], dict.fromkeys(kinds, 0)
    for letter in order:
        kind, read, first, count, parts = kinds[letter]
        own = slice(first + seen[letter], first + count * parts, count)
        steps.append((partial(read, f"{kind} input {seen[letter]}"), own))
        seen[letter] += 1
    return lambda inputs: [read(*inputs[own]) for read, own in steps]


def _sparse_reader(attrs: AttrSlice) -> Reader:
    sparse, dense = len(attrs["sparse_types"]), len(attrs["dense_types"])
    merge_dims("the numbers of indices and of values", attrs["N"], sparse)
    return _reader("S" * sparse + "D" * dense, 0, sparse, dense)


def _crosser(attrs: AttrSlice, type_attr: str, threads: int) -> Crosser:
    """Hashes or joins the crosses, as the attrs say."""
    hashed, buckets, key = attrs["hashed_output"], attrs["num_buckets"], attrs["hash_key"] % 2**64
    needed = int64 if hashed else string
    if attrs[type_attr] is not needed:
        raise InvalidArgumentError(f"{type_attr} must be {needed} if hashed_output is {hashed}")
    if not hashed:
        return partial(joined, separator=b"_X_")

    def hashes(product: Product, columns: list[Column]) -> Array:
        features = [fingerprints(v, threads) if v.dtype.hasobject else v for v, _, _ in columns]
        return product.hashes(features, key, buckets)

    return hashes


def _sparse_crosses(columns: list[Column], cross: Crosser) -> tuple[Array, Array, Array]:
    product, rows = product_of(columns)
    return product.indices(), cross(product, columns), np.array((rows, product.longest), np.int64)


def _sparse_shape(context: ShapeContext) -> list[Dims]:
    return [(None, 2), (None,), (2,)]


@op(
    f"SparseCross({_SPARSE_INPUTS}) -> {_SPARSE_OUTPUTS.format('out_type')}",
    attrs={**_SPARSE_ATTRS, **_HASH_ATTRS, "out_type": _FEATURE, "internal_type": _FEATURE},
    shape=_sparse_shape,
    fresh=True,
)
def sparse_cross(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Cross the rows of sparse and then dense matrices. The entries must be sorted by row.

    A cross is its values joined by `_X_`. With `hashed_output` it is their fingerprint, seeded
    with `hash_key`, and modulo `num_buckets` unless that is 0.
    """
    read, cross = _sparse_reader(attrs), _crosser(attrs, "out_type", env.threads)
    return lambda *inputs: _sparse_crosses(read(inputs), cross)


@op(
    f"SparseCrossV2({_SPARSE_INPUTS}, sep: string) -> {_SPARSE_OUTPUTS.format('string')}",
    attrs=_SPARSE_ATTRS,
    shape=_sparse_shape,
    fresh=True,
)
def sparse_cross_v2(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As SparseCross, with the values of each cross joined by `sep`."""
    read = _sparse_reader(attrs)

    def kernel(*inputs: Array) -> tuple[Array, ...]:
        require_rank("sep", inputs[-1], 0)
        return _sparse_crosses(read(inputs), partial(joined, separator=inputs[-1].item()))

    return kernel


def _salted_features(column: Column, salt: list[int] | None) -> Array:
    """TensorFlow hashes just the low 4 bytes of an integer, and a dense one only if it has to."""
    values = column.values
    if not values.dtype.hasobject:
        if salt is None and isinstance(column.partition, int):
            return values
        values = values.astype("<u4").view("V4").astype(object)
    return fingerprints(values) if salt is None else siphashes(values, *salt)


@op(
    f"SparseCrossHashed({_SPARSE_INPUTS}, num_buckets: int64, strong_hash: bool, salt: int64)"
    f" -> {_SPARSE_OUTPUTS.format('int64')}",
    attrs=_SPARSE_ATTRS,
    shape=_sparse_shape,
    fresh=True,
)
def sparse_cross_hashed(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As a hashed SparseCross with no seed. `strong_hash` uses SipHash, keyed by `salt`."""
    read = _sparse_reader(attrs)

    def kernel(*inputs: Array) -> tuple[Array, ...]:
        buckets, salt = as_int("num_buckets", inputs[-3]), as_ints("salt", inputs[-1])
        if buckets < 0:
            raise InvalidArgumentError(f"num_buckets cannot be negative, got {buckets}")
        if len(salt) != 2:
            raise InvalidArgumentError(f"salt must be 2 numbers, got {len(salt)}")
        key = salt if as_int("strong_hash", inputs[-2]) else None

        def hashes(product: Product, columns: list[Column]) -> Array:
            return product.hashes([_salted_features(c, key) for c in columns], None, buckets)

        return _sparse_crosses(read(inputs), hashes)

    return kernel


@op(
    "RaggedCross(ragged_values: ragged_values_types, ragged_row_splits: ragged_splits_types,"
    " sparse_indices: Nsparse * int64, sparse_values: sparse_values_types,"
    " sparse_shape: Nsparse * int64, dense_inputs: dense_types)"
    " -> output_values: out_values_type, output_row_splits: out_row_splits_type",
    attrs={
        "Nsparse": IntAttr(minimum=0),
        "input_order": StringAttr(),
        **_HASH_ATTRS,
        "ragged_values_types": _FEATURES,
        "ragged_splits_types": ListAttr(ANY_INDEX),
        "sparse_values_types": _FEATURES,
        "dense_types": _FEATURES,
        "out_values_type": _FEATURE,
        "out_row_splits_type": ANY_INDEX,
    },
    shape=lambda context: [(None,), (None,)],
    fresh=True,
)
def ragged_cross(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As SparseCross, for ragged matrices too, and with a ragged result.

    `input_order` has an R, S or D for each column, which is the next ragged, sparse or dense one.
    """
    ragged, sparse = len(attrs["ragged_values_types"]), len(attrs["sparse_values_types"])
    merge_dims("the numbers of ragged values and splits", ragged, len(attrs["ragged_splits_types"]))
    merge_dims("the numbers of sparse indices and values", attrs["Nsparse"], sparse)
    read = _reader(attrs["input_order"], ragged, sparse, len(attrs["dense_types"]))
    cross = _crosser(attrs, "out_values_type", env.threads)
    splits_type = attrs["out_row_splits_type"]

    def kernel(*inputs: Array) -> tuple[Array, Array]:
        columns = read(inputs)
        product, _ = product_of(columns)
        splits = as_splits_type(product.splits(), splits_type)
        return cross(product, columns), splits

    return kernel
