"""Losses, which exported models often keep beside their predictions."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attr_specs import TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import FLOAT, INDEX, Array, int64
from ...graphs.types.shapes import Dims, TensorShape
from ..common.checks import require_in_range
from ..common.float16 import compute_in_float32
from ..common.shape_rules import broadcast, merge_dims, scalar_shape, with_rank
from . import op
from ._softmax import softmax_rows


def _log_probabilities(logits: Array) -> Array:
    """LogSoftmax, in float32 if the logits are float16."""
    return softmax_rows(
        logits.astype(np.promote_types(logits.dtype, np.float32), copy=False), True, 1
    )


def _dense_dims(features: TensorShape, labels: TensorShape) -> Dims:
    return with_rank("features and labels, once broadcast,", broadcast(features, labels), 2)


def _sparse_dims(features: TensorShape, labels: TensorShape) -> Dims:
    (batch, classes), (count,) = with_rank("features", features, 2), with_rank("labels", labels, 1)
    if classes == 0:
        raise InvalidArgumentError(f"features needs at least one class, got shape {features}")
    return merge_dims("the rows of features and the length of labels", batch, count), classes


def _loss_and_gradient(dims: Dims) -> list[Dims]:
    return [dims[:1], dims]


@op(
    "SoftmaxCrossEntropyWithLogits(features: T, labels: T) -> loss: T, backprop: T",
    attrs={"T": TypeAttr(FLOAT)},
    shape=lambda context: _loss_and_gradient(_dense_dims(*context.shapes)),
    fresh=True,
)
def softmax_cross_entropy(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`-sum(labels * log_softmax(features))` for each row, and `softmax(features) - labels`.

    The two inputs must broadcast to a matrix.
    """
    dtype = attrs.get_type("T").dtype

    def kernel(features: Array, labels: Array) -> tuple[Array, Array]:
        if features.ndim != 2 or features.shape != labels.shape:
            _dense_dims(TensorShape(features.shape), TensorShape(labels.shape))
            features, labels = np.broadcast_arrays(features, labels)
        logs = _log_probabilities(features)
        # Subtracting from 0 gives no negative zero.
        loss, backprop = 0 - (labels * logs).sum(1), np.exp(logs) - labels
        return loss.astype(dtype, copy=False), backprop.astype(dtype, copy=False)

    return kernel


@op(
    "SparseSoftmaxCrossEntropyWithLogits(features: T, labels: Tlabels) -> loss: T, backprop: T",
    attrs={"T": TypeAttr(FLOAT), "Tlabels": TypeAttr(INDEX, default=int64)},
    shape=lambda context: _loss_and_gradient(_sparse_dims(*context.shapes)),
    fresh=True,
)
def sparse_softmax_cross_entropy(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As SoftmaxCrossEntropyWithLogits, where `labels` holds the index of each row's one class."""
    dtype = attrs.get_type("T").dtype

    def kernel(features: Array, labels: Array) -> tuple[Array, Array]:
        _sparse_dims(TensorShape(features.shape), TensorShape(labels.shape))
        require_in_range("labels", labels, features.shape[1])
        logs, labelled = _log_probabilities(features), (np.arange(len(labels)), labels)
        loss, backprop = 0 - logs[labelled], np.exp(logs)
        backprop[labelled] -= 1
        return loss.astype(dtype, copy=False), backprop.astype(dtype, copy=False)

    return kernel


@op("L2Loss(t: T) -> output: T", attrs={"T": TypeAttr(FLOAT)}, shape=scalar_shape, fresh=True)
def l2_loss(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Half the sum of the squares."""
    return compute_in_float32(attrs["T"], lambda t: np.square(t).sum() / 2)
