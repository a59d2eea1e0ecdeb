import numpy as np
import pandas as pd
import pytest

import headrace as hr
from headrace.graphs.types.conversion import frozen, to_array
from tests.support import assert_same, strings


@pytest.mark.parametrize(
    ("value", "dtype", "want"),
    [
        ([1, 2], None, np.array([1, 2])),
        ([1, 2**63], None, np.array([1, 2**63], np.uint64)),
        ([1, 2**64 - 1], hr.uint64, np.array([1, 2**64 - 1], np.uint64)),
        ([1.0, 1e30], None, np.array([1, 1e30])),
        (np.array([1, 2], ">i4"), None, np.int32([1, 2])),
        (np.int64([1, 255]), hr.uint8, np.uint8([1, 255])),
        (0.1, hr.float32, np.float32(0.1)),
        ([], hr.string, strings()),
        ([[]], hr.int8, np.empty((1, 0), np.int8)),
        (["é", b"a\0"], None, strings("é", "a\0")),
        ("a\0", None, strings("a\0", shape=())),
        (np.array([["a"], ["b"]]), hr.string, strings("a", "b", shape=(2, 1))),
        (np.array(["a\0"], np.dtypes.StringDType()), None, strings("a\0")),
        (pd.Series(["a", "b"]), None, strings("a", "b")),
        (pd.Series([1, 2], dtype=object), hr.int16, np.int16([1, 2])),
        (np.ma.array([1, 2]), None, np.array([1, 2])),
    ],
)
def test_accepted(value, dtype, want):
    assert_same(to_array(value, dtype), want)


@pytest.mark.parametrize(
    ("value", "dtype", "message"),
    [
        ([1.5], hr.int32, "expected int32 values, got float64"),
        ([2**31], hr.int32, "2147483648 does not fit in int32"),
        ([-1], hr.uint64, "-1 does not fit"),
        ([1e300], hr.float32, "does not fit in float32"),
        ([-1, 2**63], None, "no 64-bit dtype"),
        ([2], hr.bool, "expected bool"),
        (["1"], hr.int32, "got string"),
        ([1], hr.string, "expected string"),
        (["a", None], None, "position 1 is None"),
        ([1, "a"], None, "position 0 is 1"),
        ([1.0, None], None, "position 1 is None"),
        ([["a"], [2]], None, r"position \[1, 0\] is 2"),
        (["a", "\ud800"], None, "position 1 .* UTF-8"),
        ([[1], [1, 2]], None, "not an array"),
        (None, hr.float32, "None"),
        (np.ma.array([1, 2], mask=[0, 1]), None, "masked"),
    ],
)
def test_refused(value, dtype, message):
    with pytest.raises(hr.errors.InvalidArgumentError, match=message):
        to_array(value, dtype)


def test_an_array_that_fits_is_not_copied():
    for array in (np.arange(6)[::-2], strings("a", "b")[::-1]):
        assert to_array(array) is array


def test_only_an_array_that_headrace_froze_is_shared():
    users = np.zeros(1000)
    users.flags.writeable = False
    ours = frozen(users)
    assert not np.shares_memory(ours, users)
    assert frozen(ours) is ours
    assert np.shares_memory(frozen(ours.reshape(10, 100)), ours)
    assert frozen(ours.reshape(10, 100).T).flags.c_contiguous
