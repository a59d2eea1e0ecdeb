"""The native tables, on inputs large enough to make them grow and change strategy."""

import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import headrace as hr
from headrace.kernels.unique._unique import KeyTable, count_ids, factorize_slices, first_indices
from tests.kernels.unique.reference import FLOATS, INTEGERS, NUMBERS, assert_identical, reference
from tests.support import strings

N = 20_011


def with_outliers(keys, *outliers):
    """Rare keys, which a sample is likely to miss."""
    keys[np.linspace(len(keys) // 2, len(keys) - 1, len(outliers)).astype(int)] = outliers
    return keys


PATTERNS = {
    "few": lambda r: r.integers(-5, 5, N),
    "dense": lambda r: r.integers(0, N, N),
    "sparse": lambda r: r.integers(-(2**63), 2**63, N // 3)[r.integers(0, N // 3, N)],
    "zipf": lambda r: r.zipf(1.2, N),
    "sequence": lambda r: 10**9 + np.arange(N),
    "long runs": lambda r: np.repeat(r.integers(0, 2**40, 150), r.integers(1, 300, 150)),
    "runs, then none": lambda r: np.r_[np.repeat(np.arange(50), 200), r.integers(0, 9999, 9999)],
    "near outliers": lambda r: with_outliers(r.integers(0, 100, N), 3000, -3000),
    "far outliers": lambda r: with_outliers(r.integers(0, 100, N), 2**63 - 1, -(2**63)),
    "outlier in runs": lambda r: with_outliers(np.repeat(np.arange(100), 200), 2**30, -7),
    # Multiples of a Fibonacci number all but collide under the first hash.
    "fibonacci": lambda r: np.tile(np.arange(N // 2) * 102_334_155, 2),
    "shifted": lambda r: np.arange(N) << 44,
}


def check(x, axis=None, out_idx="int32"):
    got = hr.unique_with_counts(x, axis=axis, out_idx=out_idx, return_index=True)
    assert_identical(got, reference(x, axis or 0, out_idx))


@pytest.mark.parametrize("pattern", PATTERNS)
def test_numbers(pattern):
    keys = PATTERNS[pattern](np.random.default_rng(1))
    for dtype in NUMBERS:
        with np.errstate(over="ignore"):
            check(keys.astype(dtype))
    check(keys[::-3], out_idx="int64")


@pytest.mark.parametrize("n", [1, 127, 128, 255, 257, 1023, 1024, 1025, 2048, 2049, 4097])
def test_sizes_at_the_edges_of_blocks(n):
    spread = np.random.default_rng(n).integers(0, 2**62, n)
    for keys in (spread, spread % n, np.repeat(spread, 90)[:n]):
        check(keys, out_idx="int64")
        check(keys.astype("S").astype(object))


@pytest.mark.parametrize("dtype", INTEGERS)
def test_keys_at_the_ends_of_the_dtype(dtype):
    limits, steps = np.iinfo(dtype), np.arange(5000).astype(dtype) % 50
    low, high = steps + limits.min, limits.max - steps
    for x in (low, high, np.r_[low, high], np.r_[low[:1], high[:1]], steps + (limits.max // 2 - 9)):
        check(x)
        assert KeyTable(x).find(np.r_[low, high]).max() < len(set(x.tolist()))


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("run", [1, 100])
def test_special_floats_survive_growth_and_runs(dtype, run):
    random = np.random.default_rng(2)
    keys = random.zipf(1.1, N // run).clip(max=60_000).astype(dtype)
    special = np.array([np.nan, -np.nan, -0.0, 0.0, np.inf, -np.inf], dtype)
    keys[::3] = random.choice(special, len(keys[::3]))
    check(np.repeat(keys, run))


@pytest.mark.parametrize("shape", [(10**6,), (10**6, 2)])
def test_a_million_nans_take_linear_time(shape):
    _, idx = hr.unique(np.full(shape, np.nan, np.float32), axis=0)
    np.testing.assert_array_equal(idx, np.arange(10**6))


# Quadratic probing of any of these would run into the tests' timeout.
@pytest.mark.parametrize("step", [1, 2**20, 2**32, 2**43, 102_334_155, 1_548_008_755_920])
def test_patterned_keys_take_linear_time(step):
    x = 10**9 + np.arange(10**6) * step
    assert_identical(hr.unique(x), (x, np.arange(10**6, dtype=np.int32)))


@pytest.mark.parametrize("template", ["{}", "{}-and-the-same-ending", "é" * 30 + "{}", "{}😀"])
@pytest.mark.parametrize("pattern", ["few", "zipf", "near outliers"])
def test_strings(pattern, template):
    texts = [template.format(key) for key in PATTERNS[pattern](np.random.default_rng(3))[:9000]]
    check(strings(*texts))
    for dtype in (object, "U", "T"):
        check(np.array(texts, dtype))
    check(strings(*texts).astype("S")[::-2], out_idx="int64")


def test_more_strings_than_fit_a_cache():
    keys = np.random.default_rng(4).zipf(1.05, 120_000)
    x = keys.astype("S").astype(object)
    np.testing.assert_array_equal(hr.unique(x)[1], reference(keys)[1])
    np.testing.assert_array_equal(KeyTable(x).find(x[::-1]), reference(keys)[1][::-1])


@pytest.mark.parametrize("padding", [0, 3000])
@pytest.mark.parametrize("longest", [16, 70])
def test_every_byte_of_every_length_counts(longest, padding):
    keys = [bytes(n) for n in range(longest + 1)]
    keys += [bytes(at) + b"\1" + bytes(len(key) - at - 1) for key in keys for at in range(len(key))]
    copies = [bytes(bytearray(key)) for key in keys]
    # A cached hash sits just before the text, so these copies differ in the bytes around it.
    assert len(set(copies)) == len(keys)
    x = strings(*[b""] * padding, *keys, *copies)
    check(x)
    check(np.array([key.decode() for key in x], object))


def test_strs_with_the_same_bytes_in_different_widths_differ():
    check(np.array(["\x01\x01", "\u0101", "\x01\x01\x01\x00", "\U00010101"] * 500, object))


@pytest.mark.parametrize("dtype", ["int8", "int32", "uint64", "float32", "bool", "S", "O", "T"])
def test_rows(dtype):
    x = np.random.default_rng(5).integers(0, 6, (3000, 2, 2))
    x = x.astype("U1").astype(dtype) if dtype in "SOT" else x.astype(dtype)
    check(x, 0)
    check(np.ascontiguousarray(x.swapaxes(0, 1)), 1)
    check(x[::-2, :, ::-1].T, -1, "int64")


def peak_memory(call):
    tracemalloc.start()
    try:
        return call(), *tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "make",
    [
        lambda: np.tile(np.arange(10, dtype=np.int32), 10**6),
        lambda: np.tile(np.arange(10, dtype=np.int32) * 10**6, 10**6),
        lambda: np.tile(np.arange(10.0), 10**5)[::-1],
        lambda: np.r_[np.arange(500) * 999, np.zeros(10**6, int)],
        lambda: np.tile(strings(*"abcdefghij"), 10**5),
        lambda: np.tile(np.arange(20.0).reshape(10, 2), (10**5, 1))[:, ::-1],
    ],
)
def test_memory_follows_the_distinct_keys(make):
    x, unique = make(), hr.unique
    (y, idx), kept, peak = peak_memory(lambda: unique(x, axis=0))
    assert peak - idx.nbytes < 2**20
    assert kept - idx.nbytes < 2**14
    assert y.base is None or y.base.size == y.size


def test_repeated_calls_leak_neither_memory_nor_references():
    word = bytes(bytearray(b"word"))
    inputs = [np.arange(99), np.arange(99.0), strings(word, word, "b"), np.array(["a", "b"], "T")]

    def calls(count):
        for _ in range(count):
            for x in inputs:
                hr.unique_with_counts(x, return_index=True)
            KeyTable(inputs[2]).find(inputs[2])

    calls(1)
    references = sys.getrefcount(word)
    assert peak_memory(lambda: calls(2000))[1] < 2**14
    assert sys.getrefcount(word) == references


@pytest.mark.parametrize("pattern", ["dense", "sparse", "fibonacci"])
def test_threads_share_a_table(pattern):
    keys = PATTERNS[pattern](np.random.default_rng(6))
    known = reference(keys[:5000])[0]
    ids = {key: id for id, key in enumerate(known.tolist())}
    want, table = [ids.get(key, -(2**63)) for key in keys.tolist()], KeyTable(known)
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda _: table.find(keys, -(2**63)).tolist() == want, range(8)))


def test_a_table_keeps_its_strings_alive():
    keys = strings(*(f"key {i}" for i in range(100)))
    table = KeyTable(keys)
    keys[:] = [b"yek %d" % i for i in range(100)]
    assert table.find(strings("key 7", "yek 7")).tolist() == [7, -1]


@pytest.mark.parametrize(
    "call",
    [
        lambda: count_ids(np.array([0, 2]), 2),
        lambda: count_ids(np.array([-2]), 2),
        lambda: count_ids(np.arange(4)[::2], 4),
        lambda: first_indices(np.array([1, 0]), 2),
        lambda: first_indices(np.zeros(2), 1),
        lambda: factorize_slices(strings("a"), False),
        lambda: factorize_slices(np.array(1), False),
        lambda: KeyTable(np.array([None])),
        lambda: KeyTable(np.array(1)),
        lambda: KeyTable(np.arange(2)).find(np.int8([1])),
        lambda: KeyTable(strings("a")).find(np.array([1], object)),
    ],
)
def test_native_functions_check_their_arguments(call):
    with pytest.raises((TypeError, ValueError)):
        call()
