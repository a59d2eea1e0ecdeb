"""Kernels that take a faster way when an operand is a constant scalar."""

import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same, strings


def run(function, x):
    with hr.Graph().as_default() as graph:
        fed = hr.placeholder(x.dtype, [None] * x.ndim)
        y = function(fed)
    return hr.Session(graph).run(y, {fed: x})


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.int32, np.int64, np.uint64])
def test_floor_mod(dtype):
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    x = np.array([low, low + 1, low // 3, 0, 1, 6, 7, high - 1, high] * 5, dtype)
    for divisor in [1, 3, 7, high, *([-1, -3] if low else [])]:
        want = np.array([value % divisor for value in x.tolist()], dtype)
        assert_same(run(lambda x, y=dtype(divisor): hr.ops.FloorMod(x, y), x), want)  # noqa: B008


@pytest.mark.parametrize("token", [b"", b"a", b"a\0", b"[UNK]"])
def test_strings_equal(token):
    x = strings(b"", b"a", b"a\0", b"b", b"[UNK]", b"[UNK] ", shape=(2, 3)).T
    want = np.array([[item == token for item in row] for row in x])
    assert_same(run(lambda x: hr.ops.Equal(x, token), x), want)
    assert_same(run(lambda x: hr.ops.NotEqual(token, x), x), ~want)


def test_hash_buckets_are_the_remainders_of_the_fingerprints():
    words = np.array([b"%d" % n for n in range(2000)], object)
    prints = hr.ops.Fingerprint(words, b"farmhash64").view("<u8").ravel().tolist()
    for buckets in (1, 2, 3, 1000, 2**32, 2**62 + 1, 2**63 - 1):
        got = hr.ops.StringToHashBucketFast(words, buckets)
        assert got.tolist() == [value % buckets for value in prints]
