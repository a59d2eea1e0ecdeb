"""The inputs and the one-node graphs of the Unique benchmarks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import networkx as nx
import numpy as np

import headrace as hr

K = 1024
M = K * K
SIZES = (32, 256, K, 4 * K, 16 * K, 64 * K, M, 4 * M)
EXECUTORS = ("single_threaded", "threaded")

Cases = Iterator[tuple[str, np.ndarray]]


def size(n: int) -> str:
    return f"{n // M}M" if n >= M else f"{n // K}K" if n >= K else str(n)


def random_keys(n: int, below: int) -> np.ndarray:
    return np.random.default_rng([n, below]).integers(below, size=n, dtype=np.int32)


def repeated_keys(n: int, below: int) -> np.ndarray:
    return np.repeat(random_keys(n // 200 + 1, below), 200)[:n]


def short_strings(n: int) -> np.ndarray:
    """Forty distinct strings, each occurrence an object of its own, as when read from a file."""
    lengths = np.random.default_rng(n).integers(1, 41, size=n)
    return np.array([bytes(range(k)) for k in lengths.tolist()], dtype=object)


def _random_family() -> Cases:
    for below in (M, 64 * M):
        for n in SIZES:
            yield f"{size(n)} below {size(below)}", random_keys(n, below)


def _repeat_family() -> Cases:
    for below in (M, 32 * M, 64 * M):
        for n in SIZES:
            yield f"{size(n)} below {size(below)}", repeated_keys(n, below)


def _string_family() -> Cases:
    for n in (*SIZES[:6], 256 * K):
        yield size(n), short_strings(n)


FAMILIES: dict[str, Callable[[], Cases]] = {
    "INT32": _random_family,
    "INT32_Repeat": _repeat_family,
    "STRING": _string_family,
}


def _patterns() -> Cases:
    i = np.arange(256 * K, dtype=np.int64)
    yield "float64 1e9 + i, 256K", 1e9 + i
    yield "int64 i << 20, 256K", i << 20
    yield "int64 i << 44, 256K", i << 44


def further_cases() -> Cases:
    """Keys as applications have them, and patterns that defeat a weak hash."""
    rng = np.random.default_rng(0)
    n = 256 * K
    yield "Zipf int64 ids, 1M", rng.zipf(1.2, M)
    yield "float32, 256K of 64K values", rng.choice(rng.standard_normal(64 * K, np.float32), n)
    for case, x in _patterns():
        yield f"{case}, shuffled", rng.permutation(x)
    ids = rng.integers(2**40, size=64 * K).tolist()
    yield "distinct strings, 64K", np.array([b"user-%x" % i for i in ids], dtype=object)
    paths = [b"/catalogue/products/household/kitchen/items/by-number/%x" % i for i in ids]
    yield "strings with a shared prefix, 64K", np.array(paths, dtype=object)
    yield "rows of 4 int32, 64K", rng.integers(12, size=(64 * K, 4), dtype=np.int32)


def sorted_cases() -> Cases:
    """Keys in ascending order, which leave a sort almost nothing to do."""
    keys = np.random.default_rng(0).integers(M // 4, size=M) * 1001
    yield "int64, 1M of 256K values, sorted", np.sort(keys)
    for case, x in _patterns():
        yield f"{case}, sorted", x


@contextmanager
def one_node(op: str, dtype: np.dtype, executor: str) -> Iterator[Callable[..., Any]]:
    """A callable for the graph `keys -> op`, which is known to run its node on every call."""
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    attrs = {"dtype": hr.as_dtype(dtype), "shape": [None]}
    graph.add_node("keys", op="Placeholder", attrs=attrs)
    graph.add_node("unique", op=op)
    graph.add_edge("keys", "unique")
    with hr.Session(graph, hr.Config(executor=executor)) as session:
        call = session.make_callable(["unique:0", "unique:1"], ["keys"])
        _check_that_it_runs(call, dtype)
        yield call


def _check_that_it_runs(call: Callable[..., Any], dtype: np.dtype) -> None:
    """A folded, pruned or cached node would not notice that the fed array has changed."""
    keys = np.array([b"a", b"b", b"a"] if dtype.kind == "O" else [7, 3, 7], dtype)
    np.testing.assert_array_equal(call(keys)[1], [0, 1, 0])
    keys[2] = keys[1]
    np.testing.assert_array_equal(call(keys)[1], [0, 1, 1])
