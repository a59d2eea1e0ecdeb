"""The answers are TensorFlow's."""

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

ops, nan, inf, f32, i32 = hr.ops, np.nan, np.inf, np.float32, np.int32
X = f32([[1, 200, -inf], [-3, 0.5, 2]])


@pytest.mark.parametrize(
    ("call", "want"),
    [
        (
            lambda: ops.CumulativeLogsumexp(x=X, axis=1),
            f32([[1, 200, 200], [-3, 0.5297504, 2.206907]]),
        ),
        (
            lambda: ops.CumulativeLogsumexp(x=X, axis=-1, exclusive=True, reverse=True),
            f32([[200, -inf, -inf], [2.201413, 2, -inf]]),
        ),
        (
            lambda: ops.CumulativeLogsumexp(x=X, axis=0, exclusive=True),
            f32([[-inf, -inf, -inf], [1, 200, -inf]]),
        ),
        (
            lambda: ops.HistogramFixedWidth(values=X, value_range=f32([0, 3]), nbins=3),
            i32([3, 1, 2]),
        ),
        (
            lambda: ops.HistogramFixedWidth(
                values=[1, 2, 3], value_range=[0, 5], nbins=3, dtype="int64"
            ),
            np.int64([1, 2, 0]),
        ),
    ],
)
def test_values(call, want):
    assert_same(call(), want, rtol=1e-6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ops.HistogramFixedWidth([nan], [0.0, 1], 2), r"NaN"),
        (lambda: ops.HistogramFixedWidth(X, [0, inf], 2), r"finite and rise"),
        (lambda: ops.HistogramFixedWidth(X, [1, 1], 2), r"finite and rise"),
        (lambda: ops.HistogramFixedWidth(X, [1], 2), r"shape \[2\]"),
        (lambda: ops.HistogramFixedWidth(X, [0, 1], 0), r"at least 1"),
        (lambda: ops.CumulativeLogsumexp(X, 2), r"out of range"),
    ],
)
def test_refused(call, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        call()
