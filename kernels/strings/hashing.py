"""Hashes of strings, with TensorFlow's values."""

from __future__ import annotations

from functools import partial

import numpy as np

from ...graphs.ops.attr_specs import IntAttr, ListAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import TensorShape
from ..common.checks import require_min_rank, require_rank
from ..common.shape_rules import unchanged_shape, with_min_rank, with_rank
from . import _hashes, op

_BUCKETS = {"num_buckets": IntAttr(minimum=1)}


def fingerprints(strings: Array, threads: int = 1) -> Array:
    """FarmHash's Fingerprint64 of each string, as uint64."""
    return _hashes.farm(0, threads, strings)


def siphashes(strings: Array, key0: int, key1: int) -> Array:
    """SipHash-2-4 of each string, as uint64. A negative key stands for its two's complement."""
    return _hashes.sip(key0 % 2**64, key1 % 2**64, 0, 1, strings)


def fingerprint_buckets(strings: Array, buckets: int) -> Array:
    """The fingerprint of each string modulo a positive number, as int64."""
    return _hashes.farm(buckets, 1, strings)


@op(
    "StringToHashBucketFast(input: string) -> output: int64",
    attrs=_BUCKETS,
    shape=unchanged_shape,
    fresh=True,
    takes_packed=(0,),
)
def string_to_hash_bucket_fast(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """FarmHash's 64-bit fingerprint of each string, modulo `num_buckets`. It never changes."""
    return partial(_hashes.farm, attrs["num_buckets"], env.threads)


@op(
    "StringToHashBucket(string_tensor: string) -> output: int64",
    attrs=_BUCKETS,
    shape=unchanged_shape,
    fresh=True,
    takes_packed=(0,),
)
def string_to_hash_bucket(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """TensorFlow's older hash of each string, a 64-bit MurmurHash, modulo `num_buckets`."""
    return partial(_hashes.murmur, attrs["num_buckets"], env.threads)


@op(
    "StringToHashBucketStrong(input: string) -> output: int64",
    attrs={**_BUCKETS, "key": ListAttr(IntAttr())},
    shape=unchanged_shape,
    fresh=True,
    takes_packed=(0,),
)
def string_to_hash_bucket_strong(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """SipHash-2-4 of each string, keyed by the two integers of `key`, modulo `num_buckets`."""
    key = attrs["key"]
    if len(key) != 2:
        raise InvalidArgumentError(f"key must have 2 values, got {len(key)}")
    return partial(_hashes.sip, key[0] % 2**64, key[1] % 2**64, attrs["num_buckets"], env.threads)


def _fingerprint_shape(context: ShapeContext) -> TensorShape:
    dims = with_min_rank("data", context.shape(0), 1)
    with_rank("method", context.shape(1), 0)
    return TensorShape([dims[0] if dims else None, 8])


def _row_bytes(array: Array) -> Array:
    """A matrix with the little-endian bytes of each item along the first axis."""
    flat = np.ascontiguousarray(array, array.dtype.newbyteorder("<")).reshape(-1).view(np.uint8)
    return flat.reshape(len(array), flat.size // max(len(array), 1))


@op(
    "Fingerprint(data: T, method: string) -> fingerprint: uint8",
    attrs={"T": TypeAttr()},
    shape=_fingerprint_shape,
)
def fingerprint(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Eight bytes of fingerprint for each item along the first axis. `method` is "farmhash64"."""

    def kernel(data: Array, method: Array) -> Array:
        require_min_rank("data", data, 1)
        require_rank("method", method, 0)
        if method.item() != b"farmhash64":
            raise InvalidArgumentError(f"method must be 'farmhash64', got {brief(method.item())}")
        hashes = fingerprints(data, env.threads) if data.dtype == object else data
        # The fingerprint of a single string is not hashed again.
        if data.dtype != object or data.size != len(data):
            hashes = _hashes.farm_rows(_row_bytes(hashes))
        return _row_bytes(hashes).reshape(-1, 8)

    return kernel
