"""The Levenshtein distance between the sequences of two sparse tensors."""

from __future__ import annotations

import sys
from collections.abc import Sequence

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.types.dtypes import COMPLEX, DATA, Array
from ...graphs.types.shapes import UNKNOWN, TensorShape
from ..common.shape_rules import merge_dims, shape_from_input
from ..unique.ops import dense_ids
from . import op
from .common import entry_dims, flat_positions, require_groups
from .sets import Rows, sparse_rows

_RANKS = "the ranks of hypothesis and truth"


def _shape(context: ShapeContext) -> TensorShape:
    shapes = context.shapes
    ranks = entry_dims("hypothesis_", shapes[:3])[1], entry_dims("truth_", shapes[3:])[1]
    require_groups("truth_", merge_dims(_RANKS, *ranks))
    first, second = shape_from_input(context, 2), shape_from_input(context, 5)
    if not (first and second):
        return UNKNOWN
    pairs = zip(first[:-1], second[:-1], strict=True)
    return TensorShape(None if a is None or b is None else max(a, b) for a, b in pairs)


def _symbols(values: Array) -> Sequence[object]:
    """Encode the values as dense ids: as the characters of a str, if there are few enough.

    rapidfuzz compares hashes, which could collide for the values themselves. It is fastest on str.
    """
    distinct, ids = dense_ids(values)
    if len(distinct) > sys.maxunicode:
        return list(ids.tolist())
    return ids.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


def _sequences(rows: Rows, chosen: Array, ids: Sequence[object]) -> list[Sequence[object]]:
    spans = map(slice, rows.starts[chosen].tolist(), rows.starts[chosen + 1].tolist())
    return [ids[span] for span in spans]


@op(
    "EditDistance(hypothesis_indices: int64, hypothesis_values: T, hypothesis_shape: int64,"
    " truth_indices: int64, truth_values: T, truth_shape: int64) -> output: float32",
    attrs={"normalize": BoolAttr(True), "T": TypeAttr(DATA - COMPLEX)},
    shape=_shape,
    fresh=True,
)
def edit_distance(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The number of edits between the sequences along the last dimension of two sparse tensors.

    `normalize` divides it by the length of the truth. The entries must be in row-major order.
    """
    from rapidfuzz.distance.Levenshtein import distance
    from rapidfuzz.process import cpdist

    normalize = attrs["normalize"]

    def kernel(*inputs: Array) -> Array:
        hypothesis = sparse_rows("hypothesis_", inputs[0], inputs[1], inputs[2], True)
        truth = sparse_rows("truth_", inputs[3], inputs[4], inputs[5], True)
        merge_dims(_RANKS, len(hypothesis.shape) + 1, len(truth.shape) + 1)
        sizes = list(map(max, hypothesis.shape, truth.shape))
        out = np.zeros(sizes, np.float32)
        flat, dims = out.reshape(-1), range(len(sizes))
        hypothesis_at, truth_at = (
            flat_positions(rows.keys, sizes, dims) for rows in (hypothesis, truth)
        )
        # A sequence with no counterpart is as far from it as it is long.
        flat[hypothesis_at], flat[truth_at] = np.diff(hypothesis.starts), np.diff(truth.starts)
        both, left, right = np.intersect1d(
            hypothesis_at, truth_at, assume_unique=True, return_indices=True
        )
        if both.size:
            ids = _symbols(np.concatenate([hypothesis.values, truth.values]))
            pairs = (
                _sequences(hypothesis, left, ids),
                _sequences(truth, right, ids[len(hypothesis.values) :]),
            )
            flat[both] = cpdist(*pairs, scorer=distance)
        if normalize:
            flat[truth_at] /= np.diff(truth.starts)
            flat[np.delete(hypothesis_at, left)] = np.inf
        return out

    return kernel
