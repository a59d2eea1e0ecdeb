"""Batch normalisation, in each version that TensorFlow has had."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import AttrSpec, BoolAttr, FloatAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import FLOAT, Array, float16, float32
from ...graphs.types.shapes import Dim, Dims, ShapeLike, TensorShape
from ..common.float16 import compute_in_float32
from ..common.shape_rules import merge_dims, with_rank
from ..math._reductions import normalize_rows, reduce_mean, standardize_rows
from . import op

_VECTORS = ("scale", "offset", "mean", "variance")


def _channel_axis(attrs: AttrSlice) -> int:
    return 1 if attrs["data_format"].startswith("NC") else -1


def _reads_statistics(attrs: AttrSlice) -> bool:
    return not attrs["is_training"] or attrs["exponential_avg_factor"] != 1


def _channels(attrs: AttrSlice, dims: Dims | None, vectors: Sequence[TensorShape]) -> Dim:
    if dims is not None and len(dims) not in (4, 5):
        raise InvalidArgumentError(f"x must have rank 4 or 5, got shape {list(dims)}")
    channels = None if dims is None else dims[_channel_axis(attrs)]
    for name, shape in zip(_VECTORS, vectors, strict=True):
        (length,) = with_rank(name, shape, 1)
        if name in _VECTORS[:2] or _reads_statistics(attrs):
            channels = merge_dims(f"the channels of x and the length of {name}", channels, length)
    return channels


def _shapes(context: ShapeContext, outputs: int) -> list[ShapeLike]:
    x, *vectors = context.shapes
    vector = [_channels(context.attrs, x.dims, vectors)]
    shapes: list[ShapeLike] = [x, vector, vector, vector, vector, ()]
    return shapes[:outputs]


def _affine_terms(
    scale: Array, offset: Array, mean: Array, variance: Array, epsilon: float
) -> Array:
    """The rows `mean`, `factor` and `offset` of `y = (x - mean) * factor + offset`."""
    return np.array([mean, scale / np.sqrt(variance + epsilon), offset])


def _along_channels(vector: Array, x: Array, axis: int) -> Array:
    return vector if axis == -1 else vector.reshape((*vector.shape, *[1] * (x.ndim - 2)))


def _normalize(x: Array, terms: Array, axis: int) -> Array:
    if axis == -1:
        return normalize_rows(x, terms)
    mean, factor, offset = _along_channels(terms, x, axis)
    y: Array = x - mean
    y *= factor
    y += offset
    return y


def _inference(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    axis, epsilon = _channel_axis(attrs), attrs.get_float("epsilon")
    constants: list[Any] = [env.constant(i) for i in range(1, 5)]
    fixed = None
    if all(c is not None and c.shape == constants[0].shape for c in constants):
        fixed = _affine_terms(constants[0], constants[1], constants[2], constants[3], epsilon)

    def kernel(x: Array, scale: Array, offset: Array, mean: Array, variance: Array) -> list[Array]:
        terms = _affine_terms(scale, offset, mean, variance, epsilon) if fixed is None else fixed
        if not x.size:
            mean = variance = np.full_like(mean, np.nan)
        y = _normalize(x, terms, axis)
        return [y, mean.copy(), variance.copy(), mean.copy(), variance.copy()]

    return kernel


def _standardize_channels(
    x: Array, scale: Array, offset: Array, epsilon: float, threads: int
) -> list[Array]:
    """For one channels-first image, as in a layer norm of Keras 2. Each channel is a row."""
    moments = np.empty((len(scale), 2), x.dtype)
    y = standardize_rows(x.reshape(len(scale), -1), True, epsilon, None, None, threads, moments)
    if offset.any() or (scale != 1).any():
        y *= scale[:, None]
        y += offset[:, None]
    return [y.reshape(x.shape), *moments.T.copy()]


def _training(attrs: AttrSlice, threads: int) -> Kernel:
    axis, epsilon = _channel_axis(attrs), attrs.get_float("epsilon")
    factor = attrs.get_float("exponential_avg_factor")

    def standardize(x: Array, scale: Array, offset: Array) -> list[Array]:
        if axis == 1 == len(x) and x.size:
            return _standardize_channels(x, scale, offset, epsilon, threads)
        others = tuple([i for i in range(x.ndim) if i != axis % x.ndim])
        mean = reduce_mean(x, others, False, threads)
        squares = x - _along_channels(mean, x, axis)
        squares *= squares
        variance = reduce_mean(squares, others, False, threads)
        return [
            _normalize(x, _affine_terms(scale, offset, mean, variance, epsilon), axis),
            mean,
            variance,
        ]

    def kernel(x: Array, scale: Array, offset: Array, mean: Array, variance: Array) -> list[Array]:
        y, batch_mean, batch_variance = standardize(x, scale, offset)
        count = x.size // max(len(scale), 1)
        running = [batch_mean.copy(), batch_variance * (count / max(count - 1, 1))]
        if factor != 1:
            pairs = zip((mean, variance), running, strict=True)
            running = [(1 - factor) * old + factor * new for old, new in pairs]
        return [y, *running, batch_mean, batch_variance]

    return kernel


def _factory(attrs: AttrSlice, env: KernelEnv, outputs: int) -> Kernel:
    compute = _training(attrs, env.threads) if attrs["is_training"] else _inference(attrs, env)
    axis, half = _channel_axis(attrs), attrs["T"] is float16

    def kernel(x: Array, scale: Array, offset: Array, mean: Array, variance: Array) -> list[Array]:
        if x.ndim != 4 or not (
            (x.shape[axis],) == scale.shape == offset.shape == mean.shape == variance.shape
        ):
            _channels(
                attrs, x.shape, [TensorShape(v.shape) for v in (scale, offset, mean, variance)]
            )
        wide = x.astype(np.float32) if half else x
        results: list[Array] = compute(wide, scale, offset, mean, variance)
        if half:
            results[0] = results[0].astype(np.float16)
        if outputs == 6:
            results.append(np.zeros((), np.float32))
        return results

    return kernel


def _declare(name: str, doc: str, *, mixed: bool, outputs: int, formats: list[str]) -> None:
    specs: dict[str, AttrSpec] = {"T": TypeAttr({float32})}
    if mixed:
        specs = {"T": TypeAttr({float16, float32}), "U": TypeAttr({float32})}
    kind = "U" if mixed else "T"
    results = ["batch_mean", "batch_variance", *[f"reserve_space_{i}" for i in (1, 2, 3)]]
    takes = ", ".join(f"{vector}: {kind}" for vector in _VECTORS)
    gives = ", ".join(f"{result}: {kind}" for result in results[: outputs - 1])

    @op(
        f"{name}(x: T, {takes}) -> y: T, {gives}",
        attrs={
            **specs,
            "epsilon": FloatAttr(0.0001),
            "exponential_avg_factor": FloatAttr(1.0),
            "data_format": StringAttr("NHWC", choices=formats),
            "is_training": BoolAttr(True),
        },
        shape=partial(_shapes, outputs=outputs),
        fresh=True,
        doc=doc,
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        return _factory(attrs, env, outputs)


_declare(
    "FusedBatchNorm",
    """`(x - mean) / sqrt(variance + epsilon) * scale + offset`, for each channel.

    With `is_training`, the mean and variance are those of `x` itself. `batch_mean` and
    `batch_variance` are then the given ones, moved by `exponential_avg_factor` toward the mean and
    the unbiased variance of `x`. The first two reserve spaces hold the statistics that were used.
    """,
    mixed=False,
    outputs=5,
    formats=["NHWC", "NCHW"],
)
_declare(
    "FusedBatchNormV2",
    "As FusedBatchNorm, but `x` may be float16.",
    mixed=True,
    outputs=5,
    formats=["NHWC", "NCHW"],
)
_declare(
    "FusedBatchNormV3",
    "As FusedBatchNormV2, with a sixth output that is always 0.",
    mixed=True,
    outputs=6,
    formats=["NHWC", "NCHW", "NDHWC", "NCDHW"],
)


def _global_dims(shapes: Sequence[TensorShape]) -> Dims:
    *dims, channels = with_rank("t", shapes[0], 4)
    for name, shape in zip(("m", "v", "beta", "gamma"), shapes[1:], strict=True):
        (length,) = with_rank(name, shape, 1)
        channels = merge_dims(f"the channels of t and the length of {name}", channels, length)
    return (*dims, channels)


@op(
    "BatchNormWithGlobalNormalization(t: T, m: T, v: T, beta: T, gamma: T) -> result: T",
    attrs={
        "T": TypeAttr(FLOAT),
        "variance_epsilon": FloatAttr(),
        "scale_after_normalization": BoolAttr(),
    },
    shape=lambda context: _global_dims(context.shapes),
    fresh=True,
)
def batch_norm_with_global_normalization(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """`(t - m) / sqrt(v + variance_epsilon) * gamma + beta`, along the last of four axes.

    `gamma` counts only with `scale_after_normalization`.
    """
    epsilon, scales = attrs.get_float("variance_epsilon"), attrs["scale_after_normalization"]

    def kernel(t: Array, m: Array, v: Array, beta: Array, gamma: Array) -> Array:
        _global_dims([TensorShape(array.shape) for array in (t, m, v, beta, gamma)])
        result: Array = (t - m) * ((gamma if scales else 1) / np.sqrt(v + epsilon)) + beta
        return result

    return compute_in_float32(attrs["T"], kernel, 5)
