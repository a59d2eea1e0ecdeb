"""Decodes the output of a model that was trained with connectionist temporal classification."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array, float32, float64
from ...graphs.types.shapes import Dim, Dims, TensorShape
from ..common.checks import require_in_range
from ..common.shape_rules import merge_dims, with_rank
from . import op


def _batch_size(inputs: TensorShape, lengths: TensorShape) -> Dim:
    dims, (count,) = with_rank("inputs", inputs, 3), with_rank("sequence_length", lengths, 1)
    return merge_dims("the batch sizes of inputs and sequence_length", dims[1], count)


def _shapes(context: ShapeContext) -> list[Dims]:
    return [(None, 2), (None,), (2,), (_batch_size(*context.shapes), 1)]


def _best_classes(logits: Array) -> tuple[Array, Array]:
    """The first of the largest along the last axis, and its value. Only a leading NaN wins."""
    classes = logits.argmax(2)
    best = np.take_along_axis(logits, classes[..., None], 2)[..., 0]
    skipped = np.isnan(best) & (classes > 0)
    if skipped.any():
        rows = logits[skipped]
        classes[skipped], best[skipped] = np.nanargmax(rows, 1), np.nanmax(rows, 1)
    return classes, best


@op(
    "CTCGreedyDecoder(inputs: T, sequence_length: int32) -> decoded_indices: int64, "
    "decoded_values: int64, decoded_shape: int64, log_probability: T",
    attrs={
        "merge_repeated": BoolAttr(False),
        "blank_index": IntAttr(-1),
        "T": TypeAttr({float32, float64}, default=float32),
    },
    shape=_shapes,
    fresh=True,
)
def ctc_greedy_decoder(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The best class at each step of `[time, batch, classes]` logits, as a sparse matrix.

    `merge_repeated` drops a class that equals that of the step before. Blanks are then dropped.
    `log_probability` is minus the sum of each sequence's best logits.
    """
    merges, blank_index = attrs.get_bool("merge_repeated"), attrs.get_int("blank_index")

    def kernel(inputs: Array, lengths: Array) -> tuple[Array, ...]:
        _batch_size(TensorShape(inputs.shape), TensorShape(lengths.shape))
        steps, batch, count = inputs.shape
        if not -count <= blank_index < count:
            raise InvalidArgumentError(f"blank_index {blank_index} is not one of {count} classes")
        # As in TensorFlow, a negative length is an empty sequence.
        require_in_range("sequence_length", np.maximum(lengths, 0), steps + 1)
        classes, best = [array.T for array in _best_classes(inputs)]
        inside = np.arange(steps) < lengths[:, None]
        kept = inside & (classes != blank_index % count)
        if merges:
            kept[:, 1:] &= classes[:, 1:] != classes[:, :-1]
        counts = kept.sum(1)
        longest = counts.max(initial=0)
        indices = np.argwhere(np.arange(longest) < counts[:, None])
        total = np.where(inside, -best, 0).sum(1, keepdims=True)
        shape = np.array([batch, longest], np.int64)
        return indices.astype(np.int64, order="C"), classes[kept].astype(np.int64), shape, total

    return kernel
