"""The hashes, against TensorFlow's recorded answers."""

import numpy as np
import pytest

import headrace as hr
from headrace.kernels.strings.hashing import fingerprints, siphashes
from tests.support import strings

ops = hr.ops
# Every length at which a hash changes its method, and several blocks of each.
TEXTS = strings(*[bytes([(200 + 7 * i) % 256 for i in range(size)]) for size in range(260)])


@pytest.mark.parametrize(
    ("op", "attrs", "total"),
    [
        (ops.StringToHashBucketFast, {}, 1190070513275825892802),
        (ops.StringToHashBucket, {}, 1208653504948679873789),
        (ops.StringToHashBucketStrong, {"key": [-3, 5]}, 1159183015508282522668),
    ],
)
def test_strings_of_every_length(op, attrs, total):
    assert sum(op(TEXTS, num_buckets=2**63 - 1, **attrs).tolist()) == total


def test_whole_hashes_keep_the_shape():
    got = fingerprints(strings("", shape=(1, 1)))
    assert (got.dtype, got.tolist()) == (np.uint64, [[0x9AE16A3B2F90404F]])
    # The example in SipHash's paper.
    got = siphashes(strings(bytes(range(15)), shape=()), 0x0706050403020100, 0x0F0E0D0C0B0A0908)
    assert got.tolist() == 0xA129CA6149BE45E5


@pytest.mark.parametrize(
    ("data", "want"),
    [
        (["a"], "e375dfb6654245b3"),
        ([["a", "b"]], "7a403ba9883c3753"),
        (np.int32([[1, 2]]), "4c12fd85a8ccf00a"),
        (np.int32([]), ""),
    ],
)
def test_fingerprint(data, want):
    assert ops.Fingerprint(data, "farmhash64").tobytes().hex() == want


def test_a_bad_key_or_method_is_refused():
    with pytest.raises(hr.errors.InvalidArgumentError, match="key must have 2 values, got 1"):
        ops.StringToHashBucketStrong("a", num_buckets=2, key=[1])
    with pytest.raises(hr.errors.InvalidArgumentError, match="method must be 'farmhash64'"):
        ops.Fingerprint(["a"], "md5")
