"""Sparse tensors.

A matrix with about ten entries in each row, whose values are drawn from 50 integers. TensorFlow
runs a graph of one op through its private callable, on both of its executors.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import headrace as hr
from perf.harness import Bench, optional, peak_memory
from perf.one_op import PEERS, one_op_contenders

N = 100_000
WORK = ("Walk", "Intersection", "Reorder", "Reduce-sum")


def _matrix(n: int, seed: int = 0) -> hr.SparseTensor:
    rng = np.random.default_rng(seed)
    rows = np.sort(rng.integers(0, n // 10, n))
    columns = np.arange(n) - np.searchsorted(rows, rows)
    indices = np.column_stack([rows, columns])
    return hr.SparseTensor(indices, rng.integers(0, 50, n), [n // 10, columns.max() + 1])


def _shuffled(x: hr.SparseTensor) -> hr.SparseTensor:
    order = np.random.default_rng(0).permutation(len(x.values))
    return hr.SparseTensor(x.indices[order], x.values[order], x.dense_shape)


def _parts(x: hr.SparseTensor) -> list[np.ndarray]:
    return [x.indices, x.values, x.dense_shape]


def _checksum(groups: Iterator[tuple[int, Any]]) -> int:
    return sum(key * len(values) for key, values in groups)


def _walk(x: hr.SparseTensor) -> int:
    return _checksum((group.key[0], group.values) for group in x.group([0]))


def _runs_by_element(x: hr.SparseTensor) -> Iterator[tuple[int, Any]]:
    """The walk that fetches the index matrix again for each element that it compares."""
    start, count = 0, len(x.values)
    for stop in range(1, count + 1):
        if stop == count or x.indices[stop, 0] != x.indices[start, 0]:
            yield int(x.indices[start, 0]), x.values[start:stop]
            start = stop


def _named(prefix: str, parts: tuple[Any, ...]) -> dict[str, Any]:
    return dict(zip([f"{prefix}_{n}" for n in ("indices", "values", "shape")], parts, strict=True))


def _intersection(ops: Any, *parts: Any) -> Any:
    sets = _named("set1", parts[:3]) | _named("set2", parts[3:])
    return ops.SparseToSparseSetOperation(**sets, set_operation="intersection")


def _reorder(ops: Any, *parts: Any) -> Any:
    return ops.SparseReorder(**_named("input", parts))


def _reduce_sum(ops: Any, *parts: Any) -> Any:
    return ops.SparseReduceSum(**_named("input", parts), reduction_axes=[1])


def _prepare(work: str, n: int) -> Callable[[], object]:
    x = _matrix(n)
    if work == "Intersection":
        return partial(hr.sparse.intersection, x, _matrix(n, seed=1))
    if work == "Reorder":
        return _shuffled(x).reorder
    return partial(_walk, x) if work == "Walk" else partial(hr.sparse.reduce_sum, x, 1)


@optional()
def _measure_walk(bench: Bench, x: hr.SparseTensor) -> None:
    import pandas as pd

    frame = pd.DataFrame({"row": x.indices[:, 0], "column": x.indices[:, 1], "value": x.values})
    note = "pandas walks one column, its cheapest way; finding the groups is part of each time."
    table = bench.table("Walking the groups", note)
    table.time(
        f"{N:,} entries",
        {
            "headrace": partial(_walk, x),
            "pandas groupby": lambda: _checksum(iter(frame.groupby("row", sort=False)["value"])),
            "by element": lambda: _checksum(_runs_by_element(x)),
        },
    )
    table.ratio("On pandas", of="pandas groupby", to="headrace")
    table.ratio("On the walk by element", of="by element", to="headrace")
    table.target("Walking 10,000 groups, beside pandas", "On pandas", at_least=3)


def measure(bench: Bench) -> None:
    x = _matrix(N)
    _measure_walk(bench, x)

    ops = bench.table("Ops", f"{N:,} entries. Those to be reordered are shuffled.", chart="ratio")
    ops.time("Intersection", one_op_contenders(_intersection, _parts(x) + _parts(_matrix(N, 1))))
    ops.time("Reorder", one_op_contenders(_reorder, _parts(_shuffled(x))))
    ops.time("Reduce-sum", one_op_contenders(_reduce_sum, _parts(x)))
    ops.ratio("Speed-up", of=PEERS, to="headrace")
    ops.target("Each op, beside TensorFlow", "Speed-up", at_least=2)

    sizes = {"100,000": N, "1,000,000": 10 * N}
    time = bench.table("Time for ten times the entries", check=False)
    for work in WORK:
        time.time(work, {label: _prepare(work, n) for label, n in sizes.items()})
    time.ratio("Growth", of="1,000,000", to="100,000")
    time.target("About ten times the time", "Growth", at_most=15)

    # Smaller inputs would be lost among pages of 2 MB.
    sizes = {"400,000": 4 * N, "4,000,000": 40 * N}
    memory = bench.table("Peak memory for ten times the entries", unit="byte")
    for work in WORK:
        memory.record(work, {k: partial(peak_memory, _prepare, work, n) for k, n in sizes.items()})
    memory.ratio("Growth", of="4,000,000", to="400,000")
    memory.target("About ten times the memory", "Growth", at_most=15)
