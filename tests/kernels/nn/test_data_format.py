"""Translation between data formats. The answers are TensorFlow's."""

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError


def test_axes():
    assert hr.ops.DataFormatDimMap([[-4, -1, 0, 2], [4, 5, -5, -7]]).tolist() == [
        [0, 1, 0, 3],
        [0, 2, 1, 1],
    ]
    got = hr.ops.DataFormatDimMap(np.int64([-5, 1, 2, 4]), src_format="NDHWC", dst_format="NCDHW")
    assert_same(got, np.int64([0, 2, 3, 1]))


@pytest.mark.parametrize(
    ("x", "source", "target", "want"),
    [
        ([1, 2, 3, 4], "NHWC", "NCHW", [1, 4, 2, 3]),
        ([1, 2], "NHWC", "NCWH", [2, 1]),
        ([1, 2, 3], "NDHWC", "NCWDH", [3, 1, 2]),
        ([[1, 2], [3, 4]], "NHWC", "WNCH", [[3, 4], [1, 2]]),
    ],
)
def test_sizes(x, source, target, want):
    assert hr.ops.DataFormatVecPermute(x, src_format=source, dst_format=target).tolist() == want


@pytest.mark.parametrize(
    ("x", "source", "target", "text"),
    [
        ([1, 2, 3], "NHWC", "NCHW", "x must have 2 or 4 values"),
        ([1, 2], "1234", "4321", "x must have 4 values"),
        ([1, 2], "NHHC", "HNCH", "two orders of the same"),
        ([1, 2], "NHC", "NCH", "4 or 5 letters"),
    ],
)
def test_bad_formats_say_why(x, source, target, text):
    with pytest.raises(Invalid, match=text):
        hr.ops.DataFormatVecPermute(x, src_format=source, dst_format=target)
