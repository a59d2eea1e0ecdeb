"""The answers are TensorFlow's."""

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

ops, nan, inf, f32, i32 = hr.ops, np.nan, np.inf, np.float32, np.int32
X = f32([[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("call", "want"),
    [
        (
            lambda: ops.Xlog1py(x=f32([0, 0, 1, 2]), y=f32([-1, nan, -1, 1e-20])),
            f32([0, 0, -inf, 2e-20]),
        ),
        (
            lambda: ops.NextAfter(x1=f32([1, 1, inf]), x2=f32([2, 0, 0])),
            f32([1.0000001, 0.99999994, 3.4028235e38]),
        ),
        (lambda: ops.PopulationCount(x=np.int8([-1, -128, 0, 7])), np.uint8([8, 1, 0, 3])),
        (lambda: ops.PopulationCount(x=np.int64([-1, 2**40])), np.uint8([64, 1])),
        (
            lambda: ops.ApproximateEqual(x=f32([1, 1, inf]), y=f32([1.5, 1.6, inf]), tolerance=0.5),
            np.bool_([True, False, False]),
        ),
        (lambda: ops.ApproximateEqual(x=f32([0, 0]), y=f32([9e-6, 2e-5])), np.bool_([True, False])),
        (
            lambda: ops.SparseMatMul(a=X, b=X, transpose_a=True, b_is_sparse=True),
            f32([[10, 14], [14, 20]]),
        ),
    ],
)
def test_values(call, want):
    assert_same(call(), want)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ops.ApproximateEqual(X, X[0]), r"y has \[2\]"),
        (lambda: ops.AccumulateNV2([X, X[0]], shape=[2, 2]), r"inputs\[1\] has"),
        (lambda: ops.SparseMatMul(X, X[:1]), r"inner sizes"),
    ],
)
def test_refused(call, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        call()


def test_accumulate_n():
    assert_same(ops.AccumulateNV2([X, X, X], shape=[2, 2]), X * 3)
