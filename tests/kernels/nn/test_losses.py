"""Losses. The answers are TensorFlow's."""

import re

import numpy as np
import pytest

import headrace as hr
from tests.kernels.samples.layers import ramp
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError


@pytest.mark.parametrize(
    ("dtype", "atol"), [("float16", 4e-3), ("float32", 1e-6), ("float64", 1e-6)]
)
def test_cross_entropies(dtype, atol):
    logits = ramp(2, 3).astype(dtype)
    dense = hr.ops.SoftmaxCrossEntropyWithLogits(logits, np.array([0.5, 0, 0.25], dtype))
    sparse = hr.ops.SparseSoftmaxCrossEntropyWithLogits(logits, [2, 0])
    want = [
        [3.099634, 3.099634],
        [[-0.4941, 0.875601, -0.1315]] * 2,
        [2.132845, 5.132845],
        [[0.0059, 0.875601, -0.8815], [-0.9941, 0.875601, 0.1185]],
    ]
    assert_same([*dense, *sparse], [np.array(values, dtype) for values in want], atol=atol)


def test_impossible_classes_and_no_classes():
    got = hr.ops.SparseSoftmaxCrossEntropyWithLogits([[1e30, -np.inf]] * 2, [0, 1])
    assert [output.tolist() for output in got] == [[0, np.inf], [[0, 0], [1, -1]]]
    assert np.isnan(hr.ops.SoftmaxCrossEntropyWithLogits([[0, -np.inf]], [[1.0, 0]])[0])
    assert hr.ops.SoftmaxCrossEntropyWithLogits(ramp(2, 0), ramp(2, 0))[0].tolist() == [0, 0]


@pytest.mark.parametrize(
    ("prefix", "features", "labels", "text"),
    [
        ("", ramp(3), ramp(3), "once broadcast, must be a matrix"),
        ("", ramp(2, 3), ramp(2, 2), "do not broadcast"),
        ("Sparse", ramp(2, 3), [0, -1], "labels[1] = -1 is not in [0, 3)"),
        ("Sparse", ramp(2, 3), [0], "rows of features and the length of labels"),
        ("Sparse", ramp(1, 0), [0], "at least one class"),
    ],
)
def test_bad_labels_say_why(prefix, features, labels, text):
    with pytest.raises(Invalid, match=re.escape(text)):
        getattr(hr.ops, f"{prefix}SoftmaxCrossEntropyWithLogits")(features, labels)


@pytest.mark.parametrize(("t", "want"), [(3, 4.5), ([], 0), ([[300], [4]], 45008)])
def test_l2_loss(t, want):
    assert_same(hr.ops.L2Loss(np.float16(t)), np.float16(want))
