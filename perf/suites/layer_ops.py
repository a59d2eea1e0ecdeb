"""Layer ops.

Transposed and 3-D convolution, pooling, LRN and the fused recurrent cells as one-op graphs on
float32, at sizes from U-Net, DCGAN, C3D, AlexNet and speech models. The weights are constants.
TensorFlow runs through its private callable, with all of its threads; the faster of its two
executors counts.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from perf.harness import Bench
from perf.one_op import PEERS, named_op_contenders

# The op, its size in words, the name of its fed input, and all of its arguments.
Case = tuple[str, str, str, dict[str, Any]]
Shape = tuple[int, ...]


def _floats(*shape: int) -> np.ndarray:
    return np.random.default_rng(shape).standard_normal(shape, np.float32)


def _weights(*shape: int) -> np.ndarray:
    return _floats(*shape) / np.float32(math.sqrt(math.prod(shape[:-1])))


def _sizes(*shapes: Shape) -> str:
    return " by ".join(" x ".join(f"{size:,}" for size in shape) for shape in shapes)


def _convolutions(bench: Bench) -> Iterator[Case]:
    transposed = [
        ("Conv2DBackpropInput", (1, 64, 64, 128), (2, 2, 64, 128), 2),
        ("Conv2DBackpropInput", (16, 8, 8, 256), (5, 5, 128, 256), 2),
        ("Conv3DBackpropInputV2", (1, 16, 16, 16, 64), (2, 2, 2, 32, 64), 2),
        ("DepthwiseConv2dNativeBackpropInput", (4, 56, 56, 64), (3, 3, 64, 1), 2),
        ("Conv2DBackpropInput", (16, 32, 32, 64), (5, 5, 3, 64), 2),
        ("Conv2DBackpropInput", (1, 128, 128, 32), (3, 3, 32, 32), 1),
    ]
    for op, shape, taps, stride in bench.pick(full=transposed, quick=transposed[:3]):
        sides = [side * stride for side in shape[1:-1]]
        arguments = {
            "input_sizes": np.array([shape[0], *sides, taps[-2]], np.int32),
            "filter": _weights(*taps),
            "out_backprop": _floats(*shape),
            "strides": [1, *[stride] * len(sides), 1],
            "padding": "SAME",
        }
        yield op, f"{_sizes(shape, taps)}, stride {stride}", "out_backprop", arguments
    layers = [((1, 8, 28, 28, 64), 128), ((1, 8, 112, 112, 3), 64), ((1, 2, 7, 7, 512), 512)]
    for shape, filters in bench.pick(full=layers, quick=layers[:1]):
        taps = (3, 3, 3, shape[-1], filters)
        arguments = {"input": _floats(*shape), "filter": _weights(*taps), "strides": [1] * 5}
        yield "Conv3D", _sizes(shape, taps), "input", {**arguments, "padding": "SAME"}


def _windows(bench: Bench) -> Iterator[Case]:
    def halve(axes: int) -> dict[str, Any]:
        return {"ksize": [1, *[2] * axes, 1], "strides": [1, *[2] * axes, 1], "padding": "SAME"}

    square = {"filter": _floats(5, 5, 3), "strides": [1] * 4, "rates": [1] * 4, "padding": "SAME"}
    layers: list[tuple[str, Shape, dict[str, Any]]] = [
        ("MaxPool3D", (1, 16, 56, 56, 64), halve(3)),
        ("MaxPoolWithArgmax", (1, 180, 240, 64), halve(2)),
        ("LRN", (4, 55, 55, 96), {"depth_radius": 2, "bias": 2.0, "alpha": 1e-4, "beta": 0.75}),
        ("AvgPool3D", (1, 16, 56, 56, 64), halve(3)),
        ("Dilation2D", (1, 256, 256, 3), square),
    ]
    for op, shape, others in bench.pick(full=layers, quick=layers[:3]):
        yield op, _sizes(shape), "input", {"input": _floats(*shape), **others}


def _cells(bench: Bench) -> Iterator[Case]:
    def lstm(batch: int, units: int) -> dict[str, Any]:
        return {
            **dict.fromkeys(["cs_prev", "h_prev"], _floats(batch, units)),
            **dict.fromkeys(["wci", "wcf", "wco"], _floats(units)),
            "w": _weights(2 * units, 4 * units),
            "b": _floats(4 * units),
        }

    sizes = [(1, 128), (32, 256), (8, 128), (32, 128), (1, 512), (4, 512), (32, 512)]
    for batch, units in bench.pick(full=sizes, quick=sizes[:2]):
        steps = {
            "seq_len_max": np.int64(100),
            "x": _floats(100, batch, units),
            **lstm(batch, units),
        }
        yield "BlockLSTM", f"100 steps of {units} units, batch {batch}", "x", steps
    for batch, units in bench.pick(full=sizes[:2], quick=sizes[1:2]):
        label, x = f"{units} units, batch {batch}", _floats(batch, units)
        yield "LSTMBlockCell", label, "x", {"x": x, **lstm(batch, units)}
        weights = {"w_ru": _weights(2 * units, 2 * units), "w_c": _weights(2 * units, units)}
        biases = {"b_ru": _floats(2 * units), "b_c": _floats(units)}
        yield "GRUBlockCell", label, "x", {"x": x, "h_prev": x, **weights, **biases}


def measure(bench: Bench) -> None:
    table = bench.table("One op", chart="ratio", rtol=1e-3, atol=1e-4)
    for cases in (_convolutions, _windows, _cells):
        for op, size, name, arguments in cases(bench):
            table.time(f"{op}, {size}", named_op_contenders(op, arguments, name))
    table.ratio("Speed-up", of=PEERS, to="headrace")
    table.target("Never more than 2x slower", "Speed-up", at_least=0.5)
