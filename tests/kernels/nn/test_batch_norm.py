"""Batch normalisation."""

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
SQUARES = np.arange(8, dtype=np.float32).reshape(1, 2, 2, 2) ** 2
VECTORS = list(np.float32([[1, 2], [0, 1], [3, 4], [5, 6]]))


@pytest.mark.parametrize("data_format", ["NHWC", "NCHW"])
@pytest.mark.parametrize(
    ("attrs", "y", "statistics"),
    [
        ({}, [-1, -1.182179, -0.714285], [[14, 21], [261.3333, 448], [14, 21], [196, 336]]),
        (
            {"exponential_avg_factor": 0.25},
            [-1, -1.182179, -0.714285],
            [[5.75, 8.25], [69.08334, 116.5], [14, 21], [196, 336]],
        ),
        ({"is_training": False}, [-1.341627, -1.44947, 0.447209], [[3, 4], [5, 6]] * 2),
    ],
)
def test_batch_norm_gives_tensorflows_outputs(data_format, attrs, y, statistics):
    order = (0, 3, 1, 2) if data_format == "NCHW" else (0, 1, 2, 3)
    for function in [hr.ops.FusedBatchNorm, hr.ops.FusedBatchNormV2, hr.ops.FusedBatchNormV3]:
        got = function(SQUARES.transpose(order), *VECTORS, data_format=data_format, **attrs)
        assert_same(got[0].transpose(np.argsort(order)).ravel()[:3], np.float32(y), rtol=1e-5)
        assert_same(list(got[1:5]), list(np.float32(statistics)), rtol=1e-5)


@pytest.mark.parametrize("channels", [1, 5, 8, 21])
def test_batch_norm_of_volumes_needs_no_statistics_to_train(channels):
    x = np.random.default_rng(0).normal(100, 3, (2, 3, 2, 4, channels)).astype(np.float16)
    scale, offset = np.arange(2 * channels, dtype=np.float32).reshape(2, -1)
    y = hr.ops.FusedBatchNormV3(x, scale, offset, scale[:0], scale[:0], data_format="NDHWC")[0]
    wide, axes = x.astype(np.float64), (0, 1, 2, 3)
    want = (wide - wide.mean(axes)) / np.sqrt(wide.var(axes) + 1e-4) * scale + offset
    assert_same(y, want.astype(np.float16), rtol=2e-3, atol=1e-3)
    with pytest.raises(Invalid, match="length of mean"):
        hr.ops.FusedBatchNormV3(x, scale, offset, scale[:0], scale, is_training=False)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize("scales", [False, True])
def test_global_normalization(dtype, scales):
    t, (gamma, beta, m, v) = SQUARES.astype(dtype), np.array(VECTORS, dtype)
    got = hr.ops.BatchNormWithGlobalNormalization(t, m, v, beta, gamma, 0.5, scales)
    assert_same(got, (t - m) / np.sqrt(v + 0.5) * gamma**scales + beta, rtol=3e-3)
    with pytest.raises(Invalid, match="length of v"):
        hr.ops.BatchNormWithGlobalNormalization(t, m, v[:1], beta, gamma, 0.5, scales)
