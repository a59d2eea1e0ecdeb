"""Memory of Unique.

The peak memory of one `hr.unique` call on int64 keys, less the size of its two outputs. It should
follow the number of distinct keys, and not the length of the input.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

import headrace as hr
from perf.harness import Bench, peak_memory

K = 1024
M = K * K

FAR = 2**40  # a gap between keys that rules out a table indexed by key


def _prepare(n: int, distinct: int, gap: int) -> Callable[[], object]:
    keys = np.resize(np.random.default_rng(0).permutation(distinct) * gap, n)
    hr.unique(keys[:8])  # what the first call loads is not the table's memory
    return partial(hr.unique, keys)


def _beyond_outputs(n: int, distinct: int, gap: int) -> int | None:
    peak = peak_memory(_prepare, n, distinct, gap)
    return None if peak is None else peak - 4 * n - 8 * distinct


def measure(bench: Bench) -> None:
    note = "The outputs may be rounded up to pages of 2 MB. Nothing at all shows as 1 B."
    few = bench.table("Few distinct keys", note, unit="byte")
    for case, distinct, gap in (
        ("10 distinct, far apart", 10, FAR),
        ("10 distinct, within 2M", 10, 200_000),
        ("16K distinct", 16 * K, FAR),
    ):
        few.record(case, {"8M keys": partial(_beyond_outputs, 8 * M, distinct, gap)})
    few.target("Memory for 67 MB of keys, few of them distinct", "8M keys", at_most=4e6)

    many = bench.table("Many distinct keys", unit="byte")
    for case, distinct in (("256K distinct", 256 * K), ("1M distinct", M)):
        sizes = {f"{n}M keys": partial(_beyond_outputs, n * M, distinct, FAR) for n in (1, 8)}
        many.record(case, sizes)
    many.ratio("Growth", of="8M keys", to="1M keys")
    many.target("Memory for 8 times the keys, with as many distinct", "Growth", at_most=1.5)
