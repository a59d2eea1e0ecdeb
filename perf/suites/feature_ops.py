"""Feature ops.

Look-ups, segment sums and string ops, each as a graph of one op whose inputs are fed and whose
table is a constant. TensorFlow runs through its private callable, on both of its executors. Both
sides take and give NumPy arrays, so TensorFlow's times include copying strings in and out.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

import headrace as hr
from perf.harness import Bench
from perf.one_op import PEERS, Build, one_op_contenders
from perf.peers import tensorflow

VOCABULARY, WIDTH, IDS_PER_EXAMPLE, WORDS_PER_LINE = 50_000, 64, 16, 12


def _words(rng: np.random.Generator) -> np.ndarray:
    letters = rng.integers(ord("a"), ord("z") + 1, (2 * VOCABULARY, 10), np.uint8)
    words = dict.fromkeys(row[: rng.integers(3, 11)].tobytes() for row in letters)
    return np.array(list(words)[:VOCABULARY], dtype=object)


def _lookup(vocabulary: np.ndarray, ops: Any, keys: Any) -> Any:
    if ops is hr.ops:
        return ops.VocabularyLookup(keys, vocabulary=vocabulary)
    lookup = tensorflow().lookup
    pairs = lookup.KeyValueTensorInitializer(vocabulary, np.arange(len(vocabulary)))
    return lookup.StaticHashTable(pairs, -1).lookup(keys)


def _cases(n: int) -> Iterator[tuple[str, Build, list[np.ndarray]]]:
    rng = np.random.default_rng(0)
    table, words = rng.random((VOCABULARY, WIDTH), np.float32), _words(rng)
    # A few ids are common and most are rare, as with words and products.
    ids = rng.permutation(VOCABULARY)[(VOCABULARY ** rng.random(n)).astype(np.int64) - 1]
    examples = n // IDS_PER_EXAMPLE
    owners = rng.integers(0, examples, n, np.int32)
    tokens = words[ids]
    lines = [b" ".join(tokens[i : i + WORDS_PER_LINE]) for i in range(0, n, WORDS_PER_LINE)]

    yield "GatherV2", lambda ops, i: ops.GatherV2(params=table, indices=i, axis=0), [ids]
    yield (
        "UnsortedSegmentSum",
        lambda ops, x, s: ops.UnsortedSegmentSum(data=x, segment_ids=s, num_segments=examples),
        [table[ids], owners],
    )
    yield (
        "SparseSegmentMean",
        lambda ops, i, s: ops.SparseSegmentMean(data=table, indices=i, segment_ids=s),
        [ids, np.sort(owners)],
    )
    yield (
        "StringSplitV2",
        lambda ops, x: ops.StringSplitV2(input=x, sep=" "),
        [np.array(lines, dtype=object)],
    )
    yield (
        "StringToHashBucketFast",
        lambda ops, x: ops.StringToHashBucketFast(input=x, num_buckets=1_000_003),
        [tokens],
    )
    yield "VocabularyLookup", partial(_lookup, words[: VOCABULARY * 9 // 10]), [tokens]


def measure(bench: Bench) -> None:
    note = f"The table has {VOCABULARY:,} rows of {WIDTH} float32. The size counts ids or words."
    table = bench.table("One op", note, chart="ratio", rtol=1e-5)
    for n in bench.pick(full=[128, 8192, 131_072], quick=[128, 131_072]):
        for name, build, arrays in _cases(n):
            table.time(f"{name}, {n:,}", one_op_contenders(build, arrays))
    table.ratio("Speed-up", of=PEERS, to="headrace")
    table.target("Level with TensorFlow", "Speed-up", at_least=1, over="geomean")
    table.target("No op more than 3x slower", "Speed-up", at_least=1 / 3)
