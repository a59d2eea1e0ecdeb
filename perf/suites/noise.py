"""Noise of the executors.

The one-node Unique graphs again, with every call timed on its own. The threaded executor hands the
node to a pool and waits; the single-threaded one runs it on the caller's thread. This reproduces
TensorFlow's move of its own benchmarks to such an executor, and is no comparison with TensorFlow.
"""

from contextlib import ExitStack
from functools import partial

from perf.harness import Bench
from perf.unique_cases import EXECUTORS, K, M, one_node, random_keys, repeated_keys, short_strings


def measure(bench: Bench) -> None:
    table = bench.table("Single calls", stats=["median", "iqr", "p99"])
    small = {
        "INT32, 32": random_keys(32, M),
        "INT32_Repeat, 32": repeated_keys(32, M),
        "STRING, 32": short_strings(32),
    }
    larger = {"INT32, 1K": random_keys(K, M), "INT32, 16K": random_keys(16 * K, M)}
    for case, x in (small | larger).items():
        with ExitStack() as stack:
            calls = {
                executor: partial(stack.enter_context(one_node("Unique", x.dtype, executor)), x)
                for executor in EXECUTORS
            }
            table.single_calls(case, calls, count=bench.pick(full=2000, quick=1000))
    table.ratio("IQR ratio", of="threaded", to="single_threaded", stat="iqr")
    table.target(
        "IQR on 32 keys: threaded over single_threaded", "IQR ratio", at_least=2, cases=small
    )
