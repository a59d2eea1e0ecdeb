"""Unique against its peers.

`hr.unique` beside `tf.raw_ops.Unique`, `pandas.factorize`, Arrow's `dictionary_encode` and
`np.unique`. Each returns the distinct values and an index for every key.
"""

from functools import partial
from typing import Any

import numpy as np

import headrace as hr
from perf.harness import Bench, Contender, optional
from perf.harness.bench import Contenders
from perf.peers import tensorflow
from perf.unique_cases import FAMILIES, further_cases, sorted_cases

PEERS = ("TensorFlow", "pandas", "Arrow", "NumPy")

NOTE = """\
INT32 is random keys, INT32_Repeat is runs of 200 equal keys, and STRING is 40 distinct strings of 1
to 40 bytes. TensorFlow and Arrow get tensors and arrays of their own; Arrow sees a row as one
fixed-size binary value, and pandas has no such call for rows. Sorted keys are the best case of
NumPy's sort."""


def _in_order_of_appearance(result: tuple[np.ndarray, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Renumber the sorted answer of `np.unique`, which is not charged for this."""
    y, idx = result
    first = np.empty(len(y), np.int64)
    first[idx[::-1]] = np.arange(len(idx))[::-1]
    order = np.argsort(first)
    return y[order], np.argsort(order)[idx]


def _from_tensorflow(result: Any) -> list[np.ndarray]:
    return [tensor.numpy() for tensor in result]


def _vector_contenders(x: np.ndarray) -> Contenders:
    found: dict[str, Any] = {"headrace": partial(hr.unique, x)}
    with optional():
        tf = tensorflow()
        theirs = partial(tf.raw_ops.Unique, x=tf.constant(x))
        found["TensorFlow"] = Contender(theirs, _from_tensorflow)
    with optional():
        import pandas as pd

        found["pandas"] = Contender(partial(pd.factorize, x), lambda result: result[::-1])
    with optional():
        import pyarrow as pa

        found["Arrow"] = Contender(
            pa.array(x).dictionary_encode,
            lambda result: (result.dictionary.to_numpy(zero_copy_only=False), result.indices),
        )
    by_sorting = partial(np.unique, x, return_inverse=True)
    return found | {"NumPy": Contender(by_sorting, _in_order_of_appearance)}


def _row_contenders(x: np.ndarray) -> Contenders:
    def from_arrow(result: Any) -> tuple[np.ndarray, Any]:
        values = np.frombuffer(b"".join(result.dictionary.to_pylist()), x.dtype)
        return values.reshape(-1, x.shape[1]), result.indices

    found: dict[str, Any] = {"headrace": partial(hr.unique, x, axis=0)}
    with optional():
        tf = tensorflow()
        theirs = partial(tf.raw_ops.UniqueV2, x=tf.constant(x), axis=tf.constant([0]))
        found["TensorFlow"] = Contender(theirs, _from_tensorflow)
    with optional():
        import pyarrow as pa

        rows = pa.Array.from_buffers(pa.binary(x[0].nbytes), len(x), [None, pa.py_buffer(x)])
        found["Arrow"] = Contender(rows.dictionary_encode, from_arrow)
    by_sorting = partial(np.unique, x, axis=0, return_inverse=True)
    return found | {"NumPy": Contender(by_sorting, _in_order_of_appearance)}


def measure(bench: Bench) -> None:
    table = bench.table("Time per call", NOTE, chart="ratio")
    judged = []
    groups = {f"{name}, ": cases for name, cases in FAMILIES.items()} | {"": further_cases}
    for prefix, cases in groups.items():
        for case, x in cases():
            table.time(prefix + case, _vector_contenders(x) if x.ndim == 1 else _row_contenders(x))
            judged.append(prefix + case)
    reported = []
    for case, x in sorted_cases():
        table.time(case, _vector_contenders(x))
        reported.append(case)

    column = "Speed-up on the fastest peer"
    table.ratio(column, of=PEERS, to="headrace")
    for kind, each, mean in (("Floor", 1.5, 3), ("Goal", 2, 4.5)):
        table.target(f"{kind}: every case", column, at_least=each, cases=judged)
        table.target(f"{kind}: all cases", column, at_least=mean, over="geomean", cases=judged)
    table.target("Sorted keys", column, cases=reported)
