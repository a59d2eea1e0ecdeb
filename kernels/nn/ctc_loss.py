"""The loss of connectionist temporal classification, by the forward-backward algorithm.

A path's states are the labels with a blank before, between and after them. The batch advances in
step, with its states padded to one length. All probabilities are logarithms.
"""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import Array, float32, float64
from ...graphs.types.shapes import Dims, TensorShape
from ..common.checks import require_in_range
from ..common.shape_rules import merge_dims, with_rank
from . import op
from ._softmax import softmax_rows


def _dims(
    inputs: TensorShape, indices: TensorShape, values: TensorShape, lengths: TensorShape
) -> list[Dims]:
    steps, batch, classes = with_rank("inputs", inputs, 3)
    count, rank = with_rank("labels_indices", indices, 2)
    merge_dims("the columns of labels_indices and the rank of a matrix", rank, 2)
    [other] = with_rank("labels_values", values, 1)
    merge_dims("the lengths of labels_indices and labels_values", count, other)
    [other] = with_rank("sequence_length", lengths, 1)
    batch = merge_dims("the batch sizes of inputs and sequence_length", batch, other)
    if 0 in (steps, batch, classes):
        raise InvalidArgumentError(f"inputs cannot be empty, got shape {inputs}")
    return [(batch,), (steps, batch, classes)]


def _states(
    indices: Array, values: Array, batch: int, blank: int, collapse: bool
) -> tuple[Array, Array]:
    """Each sequence's class in each state, and its last state."""
    rows = indices[:, 0]
    require_in_range("the rows of labels_indices", rows, batch)
    same_row = np.diff(rows) == 0
    if (np.diff(rows) < 0).any() or (np.diff(indices[:, 1])[same_row] <= 0).any():
        raise InvalidArgumentError("labels_indices must be in order, with no repeats")
    if (values < 0).any():
        raise InvalidArgumentError(f"labels_values cannot be negative, got {values.min()}")
    # A blank, or any larger value, pads the end of a row.
    kept = values < blank
    if (same_row & kept[1:] & ~kept[:-1]).any():
        raise InvalidArgumentError(f"in labels_values, a label follows a blank ({blank} or more)")
    if collapse:
        kept[1:] &= ~(same_row & (np.diff(values) == 0))
    counts = np.bincount(rows[kept], minlength=batch)
    states = np.full((batch, 2 * counts.max() + 1), blank)
    states[:, 1::2][np.arange(counts.max()) < counts[:, None]] = values[kept]
    return states, 2 * counts


def _arrivals(emitted: Array, states: Array, blank: int, merge: bool) -> Array:
    """The probability of being in each state at each step, before that step's class is emitted."""
    stays = np.where(merge | (states == blank), 0, -np.inf)
    repeats = merge & (states[:, 2:] == states[:, :-2])
    skips = np.where((states[:, 2:] == blank) | repeats, -np.inf, 0)
    out = np.full(emitted.shape, -np.inf)
    out[0, :, :2] = 0
    for step in range(1, len(out)):
        before, now = out[step - 1] + emitted[step - 1], out[step]
        now[:] = before + stays
        now[:, 1:] = np.logaddexp(now[:, 1:], before[:, :-1])
        now[:, 2:] = np.logaddexp(now[:, 2:], before[:, :-2] + skips)
    return out


def _posteriors(
    logs: Array, states: Array, last: Array, lengths: Array, merge: bool
) -> tuple[Array, Array]:
    """The probability of each sequence's labels, and the share of it in each state at each step."""
    blank, rows = logs.shape[2] - 1, np.arange(len(states))[:, None]
    emitted = logs[:, rows, states]
    # The backward pass is the forward one, on each sequence reversed within its own lengths.
    steps = lengths[:, None] - 1 - np.arange(len(logs))[:, None, None]
    places = last[:, None] - np.arange(states.shape[1])
    flip = steps.clip(0), rows, places.clip(0)
    ahead = _arrivals(emitted[flip], states[flip[1:]], blank, merge)[flip]
    through = _arrivals(emitted, states, blank, merge) + emitted + ahead
    through[(steps < 0) | (places < 0)] = -np.inf
    total = np.logaddexp.reduce(through[0], 1)
    return total, np.exp(through - np.where(total == -np.inf, 0, total)[:, None])


@op(
    "CTCLoss(inputs: T, labels_indices: int64, labels_values: int32, sequence_length: int32)"
    " -> loss: T, gradient: T",
    attrs={
        "preprocess_collapse_repeated": BoolAttr(False),
        "ctc_merge_repeated": BoolAttr(True),
        "ignore_longer_outputs_than_inputs": BoolAttr(False),
        "T": TypeAttr([float32, float64], default=float32),
    },
    shape=lambda context: _dims(*context.shapes),
    fresh=True,
)
def ctc_loss(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The negative log probability of each row of the sparse labels, and its gradient.

    `inputs` are [steps, batch, classes] logits, and the last class is the blank. A sequence with no
    steps, or one that is ignored, has a loss of 0.
    """
    collapse, merge = attrs["preprocess_collapse_repeated"], attrs["ctc_merge_repeated"]
    ignore_long = attrs["ignore_longer_outputs_than_inputs"]

    def kernel(inputs: Array, indices: Array, values: Array, lengths: Array) -> tuple[Array, Array]:
        _dims(*(TensorShape(x.shape) for x in (inputs, indices, values, lengths)))
        steps, batch, classes = inputs.shape
        require_in_range("sequence_length", lengths, steps + 1)
        states, last = _states(indices, values, batch, classes - 1, collapse)
        too_long = np.bincount(indices[:, 0], minlength=batch) > lengths
        if too_long.any() and not ignore_long:
            raise InvalidArgumentError(f"sequence {too_long.argmax()} has more labels than steps")
        lengths = np.where(too_long, 0, lengths)
        logs = softmax_rows(inputs.reshape(-1, classes), True, 1).reshape(inputs.shape)
        total, shares = _posteriors(logs, states, last, lengths, merge)
        gradient = np.exp(logs)
        times = np.arange(steps)[:, None]
        np.subtract.at(gradient, (times[:, None], np.arange(batch)[:, None], states), shares)
        gradient[times >= lengths] = 0
        return np.where(lengths > 0, -total, 0).astype(inputs.dtype), gradient

    return kernel
