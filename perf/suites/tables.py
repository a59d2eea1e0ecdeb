"""Columns and text.

A million rows of pandas, Polars and Arrow columns. headrace's time includes reading the column,
and each peer has its own kind. Polars and pyarrow may use all cores, as headrace may.
"""

import runpy
import sysconfig
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import headrace as hr
from perf import peers
from perf.harness import Bench, Contender, optional
from perf.harness.runner import ROOT


def _words(count: int) -> np.ndarray:
    """Distinct words of 3 to 14 letters."""
    rng = np.random.default_rng(0)
    letters = rng.integers(ord("a"), ord("z") + 1, (2 * count, 14), np.uint8)
    letters[np.arange(14) >= rng.integers(3, 15, (2 * count, 1))] = 0
    return hr.unique(letters.view("S14")[:, 0])[0][:count].astype(str).astype(object)


def _columns(rows: int, distinct: int) -> Iterator[tuple[str, Any, Callable[[], Any], Any]]:
    """Each column, with its library's own encoding and what gives the ids of that."""
    import pandas as pd
    import polars as pl
    import pyarrow as pa

    rng = np.random.default_rng(1)
    picks = rng.integers(0, distinct, rows)
    words, numbers = _words(distinct)[picks], rng.integers(0, 2**60, distinct)[picks]
    nullable = pd.Series(numbers, dtype="Int64").mask(rng.random(rows) < 0.1)
    for name, series in {
        "pandas str": pd.Series(words, dtype="str"),
        "pandas categorical": pd.Series(words, dtype="category"),
        "pandas Int64 with nulls": nullable,
        "pandas datetime": pd.Series(numbers.view("M8[ns]")),
    }.items():
        yield name, series, partial(pd.factorize, series), lambda found: found[0].astype(np.int32)
    arrow, polars = pa.array(words), pl.Series(words.tolist())
    yield "Arrow strings", arrow, arrow.dictionary_encode, lambda found: found.indices.to_numpy()

    def encode() -> Any:
        # Categories that outlived a call would give the next one a full table.
        return polars.cast(pl.Categorical(pl.Categories.random()))

    yield "Polars strings", polars, encode, lambda found: hr.unique(found.to_physical())[1]


@optional()
def _unique(bench: Bench, rows: int) -> None:
    table = bench.table("Unique of a column", chart="ratio")
    for distinct in (100, rows // 100, rows // 5):
        for name, column, theirs, ids in _columns(rows, distinct):
            ours = Contender(partial(hr.unique, column), lambda found: found[1])
            contenders = {"headrace": ours, "its library": Contender(theirs, ids)}
            table.time(f"{name}, {distinct:,} values", contenders)
    table.ratio("Speed-up", of="its library", to="headrace")
    table.target("`hr.unique` against the column's library", "Speed-up", over="geomean")
    table.target("`hr.unique` against the column's library, each", "Speed-up", at_least=1.5)


@optional()
def _hashing(bench: Bench, rows: int) -> None:
    import pyarrow as pa

    tf, table = peers.tensorflow(), bench.table("Hashing into buckets")
    words = _words(rows // 10)[np.random.default_rng(1).integers(0, rows // 10, rows)]
    theirs = partial(tf.strings.to_hash_bucket_fast, tf.constant(words), 10**6)
    ours = partial(hr.strings.hash_bucket, pa.array(words), 10**6)
    table.time("An Arrow column", {"headrace": ours, "TensorFlow": Contender(theirs, np.asarray)})
    table.ratio("Speed-up", of="TensorFlow", to="headrace")
    table.target("Hashing an Arrow column against TensorFlow", "Speed-up", at_least=3)


@optional()
def _look_up(bench: Bench, rows: int) -> None:
    import polars as pl
    import pyarrow as pa

    rng, words = np.random.default_rng(1), _words(50_000)
    known, ids = words[:20_000], np.arange(20_000)
    drawn = words[(rng.zipf(1.2, (rows // 20, 20)) - 1) % len(words)]
    texts = [" ".join(row).capitalize() for row in drawn]

    @hr.function
    def ours(text: Any) -> Any:
        tokens = hr.strings.split(hr.strings.lower(text), " ").values
        return hr.ops.VocabularyLookup(tokens, vocabulary=known)

    tokens = pl.col("text").str.to_lowercase().str.split(" ").explode()
    lazy = pl.LazyFrame({"text": texts})
    queries = {
        "Polars, Enum": lazy.select(
            tokens.cast(pl.Enum(known.tolist()), strict=False).to_physical()
        ),
        "Polars, replace": lazy.select(tokens.replace_strict(known.tolist(), ids, default=-1)),
    }
    contenders: dict[str, Any] = {"headrace": partial(ours, pa.array(texts))}
    with optional():
        tf = peers.tensorflow()
        vocabulary = tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(known, ids), -1)

        @tf.function
        def theirs(text: Any) -> Any:
            tokens = tf.raw_ops.StringSplitV2(input=tf.strings.lower(text), sep=" ")[1]
            return vocabulary.lookup(tokens)

        contenders["TensorFlow"] = Contender(partial(theirs, tf.constant(texts)), np.asarray)
    for name, query in queries.items():
        for engine in ("in-memory", "streaming"):
            contenders[f"{name}, {engine}"] = Contender(
                partial(query.collect, engine=engine),
                lambda frame: frame["text"].cast(pl.Int64).fill_null(-1).to_numpy(),
            )
    table = bench.table("Lower-case, split and look up")
    table.time("Texts of 20 words", contenders)
    table.ratio("On TensorFlow", of="TensorFlow", to="headrace")
    table.ratio("On Polars", of=[name for name in contenders if "Polars" in name], to="headrace")
    table.target("Text to ids against TensorFlow", "On TensorFlow", at_least=3)
    table.target("Text to ids against Polars", "On Polars", at_least=1)


def _word_count(bench: Bench) -> None:
    demo = runpy.run_path(str(ROOT / "examples" / "word_count.py"))
    texts = demo["read_texts"](sorted(Path(sysconfig.get_path("stdlib")).glob("*.py")))
    count = hr.Session(demo["build_graph"](10)).make_callable(["top_words", "top:0"], ["texts"])

    def in_python() -> Any:
        return Counter(b" ".join(texts).decode().lower().encode().split()).most_common(10)

    ours = Contender(partial(count, texts), lambda top: [top[0].tolist(), top[1].tolist()])
    theirs = Contender(in_python, lambda top: list(map(list, zip(*top, strict=True))))
    table = bench.table("The demo's word count")
    table.time("Python's standard library", {"headrace": ours, "Counter": theirs})
    table.ratio("Speed-up", of="Counter", to="headrace")


def measure(bench: Bench) -> None:
    rows = bench.pick(full=10**6, quick=10**6, smoke=20_000)
    _unique(bench, rows)
    _hashing(bench, rows)
    _look_up(bench, rows)
    _word_count(bench)
