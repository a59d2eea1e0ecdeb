"""The answers are TensorFlow's."""

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

ops, nan, inf, f32, i32 = hr.ops, np.nan, np.inf, np.float32, np.int32
X = np.arange(1, 13, dtype=i32).reshape(3, 4)
BAND = {"k": [-2, 2], "padding_value": 0}
AUTO = {"num_rows": -1, "num_cols": -1, "padding_value": 0}


@pytest.mark.parametrize(
    ("call", "want"),
    [
        (lambda: ops.Diag(diagonal=X[:1, :2]), i32([[[[1, 0]], [[0, 2]]]])),
        (lambda: ops.DiagPart(input=X[:2].reshape(2, 4)[:, :2]), i32([1, 6])),
        (lambda: ops.MatrixDiag(diagonal=X[:2, :2]), i32([[[1, 0], [0, 2]], [[5, 0], [0, 6]]])),
        (lambda: ops.MatrixDiagPart(input=X.reshape(2, 3, 2)), i32([[1, 4], [7, 10]])),
        (
            lambda: ops.MatrixSetDiag(input=X, diagonal=[0, -1, -2]),
            i32([[0, 2, 3, 4], [5, -1, 7, 8], [9, 10, -2, 12]]),
        ),
        (
            lambda: ops.MatrixDiagPartV2(input=X, **BAND),
            i32([[3, 8, 0], [2, 7, 12], [1, 6, 11], [5, 10, 0], [9, 0, 0]]),
        ),
        (
            lambda: ops.MatrixDiagPartV3(input=X, **BAND),
            i32([[0, 3, 8], [2, 7, 12], [1, 6, 11], [5, 10, 0], [9, 0, 0]]),
        ),
        (
            lambda: ops.MatrixDiagPartV3(input=X, **BAND, align="LEFT_RIGHT"),
            i32([[3, 8, 0], [2, 7, 12], [1, 6, 11], [0, 5, 10], [0, 0, 9]]),
        ),
        (
            lambda: ops.MatrixDiagPartV3(input=X, k=[2, 3], padding_value=-1, align="RIGHT_RIGHT"),
            i32([[-1, 4], [3, 8]]),
        ),
        (lambda: ops.MatrixDiagPartV3(input=X, k=-1, padding_value=0), i32([5, 10])),
        (lambda: ops.MatrixDiagV2(diagonal=X[:, :2], k=[-1, 1], **AUTO), i32([[5, 1], [9, 6]])),
        (lambda: ops.MatrixDiagV3(diagonal=X[:, :2], k=[-1, 1], **AUTO), i32([[5, 2], [9, 6]])),
        (
            lambda: ops.MatrixDiagV3(diagonal=X[0, :2], k=1, **AUTO),
            i32([[0, 1, 0], [0, 0, 2], [0, 0, 0]]),
        ),
        (
            lambda: ops.MatrixDiagV3(
                diagonal=X[0, :2], k=[-1], num_rows=-1, num_cols=4, padding_value=9
            ),
            i32([[9, 9, 9, 9], [1, 9, 9, 9], [9, 2, 9, 9]]),
        ),
        (
            lambda: ops.MatrixSetDiagV2(input=X, diagonal=-X[:2, :2], k=[2, 3]),
            i32([[1, 2, -5, -1], [5, 6, 7, -6], [9, 10, 11, 12]]),
        ),
        (
            lambda: ops.MatrixSetDiagV3(input=X, diagonal=-X[:2, :2], k=[2, 3]),
            i32([[1, 2, -5, -2], [5, 6, 7, -6], [9, 10, 11, 12]]),
        ),
    ],
)
def test_values(call, want):
    assert_same(call(), want)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ops.Diag(1.0), r"rank 1 or more"),
        (lambda: ops.DiagPart(X), r"two equal halves"),
        (lambda: ops.MatrixDiagPart(X[0]), r"rank 2 or more"),
        (lambda: ops.MatrixDiagPartV3(X, 4, 0), r"3 by 4 has no diagonal 4"),
        (lambda: ops.MatrixDiagPartV3(X, [1, 0], 0), r"ascending"),
        (lambda: ops.MatrixDiagPartV3(X, [0, 1, 2], 0), r"one or two numbers"),
        (lambda: ops.MatrixDiagPartV3(X, 0, [0]), r"padding_value must be a scalar"),
        (lambda: ops.MatrixSetDiag(X, X[0]), r"must have shape \[3\], got \[4\]"),
        (lambda: ops.MatrixDiagV3(X, [0, 1], -1, -1, 0), r"numbers of diagonals"),
        (lambda: ops.MatrixDiagV3(X, 0, 5, 5, 0), r"at least 4 by 4"),
        (lambda: ops.MatrixDiagV3(X, 0, 3, -1, 0), r"at least 4 by 4"),
    ],
)
def test_refused(call, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        call()


def test_strings_are_padded_with_empty_ones():
    assert ops.MatrixDiag(["a", "b"]).tolist() == [[b"a", b""], [b"", b"b"]]


def test_a_huge_band_of_no_matrices_costs_nothing():
    none = np.empty((0, 2**29, 2**29), f32)
    assert ops.MatrixDiagPartV3(none, [0, 2**29 - 1], 0).shape == none.shape
