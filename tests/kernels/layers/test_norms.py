import numpy as np
import pytest

import headrace as hr
from tests.rewrites import checked_steps, normal
from tests.support import assert_same

ops = hr.ops
GAIN, OFFSET = normal(2, 37)


def mean(x):
    return ops.Mean(x, [-1], keep_dims=True)


def moments(x):
    scale = ops.Rsqrt(mean(ops.SquaredDifference(x, ops.StopGradient(mean(x)))) + 1e-3) * GAIN
    return x * scale + (OFFSET - mean(x) * scale)


def corrected(x):
    d = x - mean(x)
    variance = ops.Maximum(mean(ops.Square(d)) - ops.Square(mean(d)), 0.0)
    return d * (ops.Rsqrt(variance + 1e-3) * GAIN) + OFFSET


def in_numpy(x):
    return (x - x.mean(-1, keepdims=True)) / np.sqrt(
        x.var(-1, keepdims=True) + 1e-5
    ) * GAIN + OFFSET


def rms(x):
    return x * ops.Rsqrt(mean(x**2) + 1e-6) * GAIN


@pytest.mark.parametrize("norm", [moments, corrected, in_numpy, rms])
@pytest.mark.parametrize("shape", [(0, 37), (3, 5, 37), (4000, 37)])
def test_each_way_to_write_a_norm_is_one_step(norm, shape):
    [step] = checked_steps(norm, normal(*shape) + 2)
    assert step.startswith("_Norm")


def test_its_input_may_have_other_readers():
    steps = checked_steps(lambda x: x + corrected(x), normal(3, 37))
    assert [step.partition(":")[0] for step in steps] == ["_Norm", "_Fused"]


def test_float64_keeps_its_precision():
    x = normal(5, 3, dtype=np.float64)
    [step] = checked_steps(lambda x: x / ops.Sqrt(mean(x * x) + 1e-9), x, tolerance=1e-14)
    assert step.startswith("_Norm")


@pytest.mark.parametrize(
    "other",
    [
        lambda x: [rms(x), mean(x**2)],
        lambda x: x / np.sqrt(x.var(-1, keepdims=True) + 1e-5),
        lambda x: (x - mean(x)) * ops.Rsqrt(mean(x * x) + 1e-5),
        lambda x: (x - mean(x)) * ops.Rsqrt(2 * x.var(-1, keepdims=True) + 1e-5),
        lambda x: (x - mean(x)) * ops.Rsqrt(x.var(1, keepdims=True) + 1e-5),
        lambda x: x * ops.Rsqrt(mean(x * x * abs(GAIN)) + 1e-5),
    ],
)
def test_what_only_looks_like_one_is_left(other):
    assert not [step for step in checked_steps(other, normal(2, 37, 37)) if "_Norm" in step]


def test_keras_2_writes_it_as_a_batch_norm_of_one_image():
    x, (scale, offset) = normal(1, 6, 50, 1) + 3, normal(2, 6)
    none = np.float32([])
    y, mean, *_ = ops.FusedBatchNormV3(x, scale, offset, none, none, 1e-3, data_format="NCHW")
    rows = x[0, ..., 0]
    want = (rows.T - rows.mean(1)) / np.sqrt(rows.var(1) + 1e-3) * scale + offset
    assert_same(y[0, ..., 0], want.T, rtol=1e-5, atol=1e-5)
    assert_same(mean, rows.mean(1), rtol=1e-6)
