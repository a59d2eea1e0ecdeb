"""Dense ops.

TopKV2, Softmax and Conv2D as one-op graphs on float32, at sizes from ranking, attention and image
models. TensorFlow runs through its private callable, its cheapest way, with all of its threads; the
faster of its two executors counts.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from perf.harness import Bench
from perf.one_op import PEERS, named_op_contenders

Case = tuple[str, str, np.ndarray, list[Any]]


def _cases(bench: Bench) -> Iterator[Case]:
    """The label, the op, its fed input and its other arguments."""
    rng = np.random.default_rng(0)

    def floats(*shape: int) -> np.ndarray:
        return rng.standard_normal(shape, np.float32)

    def sizes(shape: tuple[int, ...]) -> str:
        return " x ".join(f"{size:,}" for size in shape)

    rankings = [((1024, 1000), 10), ((64, 50_000), 100), ((1_000_000,), 1000), ((32, 100), 5)]
    for shape, k in bench.pick(full=rankings, quick=rankings[:2]):
        yield f"TopKV2, {k:,} of {sizes(shape)}", "TopKV2", floats(*shape), [np.int32(k)]
    logits = [(256, 1000), (8, 8, 128, 128), (4096, 10), (32, 50_000)]
    for shape in bench.pick(full=logits, quick=logits[:2]):
        yield f"Softmax, {sizes(shape)}", "Softmax", floats(*shape), []
    layers = [
        ((32, 32, 32, 3), (3, 3, 3, 16), 1),
        ((4, 56, 56, 64), (3, 3, 64, 64), 1),
        ((1, 224, 224, 3), (7, 7, 3, 64), 2),
        ((4, 14, 14, 256), (3, 3, 256, 256), 1),
        ((4, 28, 28, 128), (1, 1, 128, 256), 1),
    ]
    for shape, taps, stride in bench.pick(full=layers, quick=layers[:2]):
        label = f"Conv2D, {sizes(shape)} by {sizes(taps)}, stride {stride}"
        yield label, "Conv2D", floats(*shape), [floats(*taps) / 32, [1, stride, stride, 1], "SAME"]


_ARGUMENTS = {
    "TopKV2": ["input", "k"],
    "Softmax": ["logits"],
    "Conv2D": ["input", "filter", "strides", "padding"],
}


def measure(bench: Bench) -> None:
    table = bench.table("One op", chart="ratio", rtol=1e-4, atol=1e-4)
    for label, op, x, others in _cases(bench):
        names = _ARGUMENTS[op]
        arguments = dict(zip(names, [x, *others], strict=True))
        table.time(label, named_op_contenders(op, arguments, names[0]))
    table.ratio("Speed-up", of=PEERS, to="headrace")
    table.target("Level with TensorFlow", "Speed-up", at_least=1, over="geomean")
    table.target("Never more than 3x slower", "Speed-up", at_least=1 / 3)
