"""The fused LSTM and GRU cells. The literal answers are TensorFlow's."""

import re

import numpy as np
import pytest

import headrace as hr
from tests.kernels.samples.layers import GRU, LSTM, ramp
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError


def assert_close(got, want):
    assert_same([x.ravel() for x in got], list(np.float32(want)), atol=2e-6)


@pytest.mark.parametrize(
    ("attrs", "want"),
    [
        (
            {},
            [
                [0.067547, 0.7773],
                [-3, 2.561156],
                [0.949669, 0.826712],
                [0.51562, 0.067547],
                [0.635149, -0.959335],
                [-0.995055, 0.988146],
                [-0.51307, 0.066746],
            ],
        ),
        (
            {"use_peephole": True, "cell_clip": 0.5, "forget_bias": 2},
            [
                [0.003594, 0.320821],
                [-0.5, 0.5],
                [0.919643, 0.99859],
                [0.637031, 0.095349],
                [0.635149, -0.959335],
                [-0.462117, 0.462117],
                [-0.294383, 0.044063],
            ],
        ),
    ],
)
def test_one_lstm_step(attrs, want):
    assert_close(hr.ops.LSTMBlockCell([[1.0]], **LSTM, **attrs), want)


@pytest.mark.parametrize(
    ("name", "cs", "h"),
    [
        (
            "BlockLSTM",
            [-2.529849, 2.568148, -2.444747, 1.353289],
            [-0.733793, 0.585738, -0.453999, 0.029172],
        ),
        (
            "BlockLSTMV2",
            [-4.541275, 1.930439, -3.098219, 0.701502],
            [-0.742999, 0.56823, -0.458552, 0.020096],
        ),
    ],
)
def test_a_sequence_stops_at_seq_len_max(name, cs, h):
    got = getattr(hr.ops, name)(2, ramp(3, 1, 1), **LSTM)
    assert_close([got[1][:2], got[6][:2]], [cs, h])
    assert not np.any([output[2] for output in got])
    assert not np.any(getattr(hr.ops, name)(0, ramp(3, 1, 1), **LSTM))


def plain_lstm(x, cs, h, w, wci, wcf, wco, b, clip):
    def sigmoid(value):
        return (1 + np.tanh(value / 2)) / 2

    for inputs in x.astype(np.float64):
        i, ci, f, o = np.split(np.hstack([inputs, h]) @ w + b, 4, 1)
        i, ci, f = sigmoid(i + cs * wci), np.tanh(ci), sigmoid(f + 1 + cs * wcf)
        cs = np.clip(i * ci + f * cs, -clip, clip)
        o, co = sigmoid(o + cs * wco), np.tanh(cs)
        h = o * co
        yield i, cs, f, o, ci, co, h


@pytest.mark.parametrize(("dtype", "atol"), [("float32", 1e-5), ("float16", 2e-3)])
@pytest.mark.parametrize(("batch", "units"), [(1, 1), (3, 8), (70, 21), (300, 3)])
def test_the_native_gates_match_plain_numpy(dtype, atol, batch, units):
    rng = np.random.default_rng(units)
    shapes = [(5, batch, 2), *[(batch, units)] * 2, (2 + units, 4 * units), *[units] * 3, 4 * units]
    inputs = [rng.normal(0, 0.7, shape).astype(dtype) for shape in shapes]
    got = hr.ops.BlockLSTM(5, *inputs, use_peephole=True, cell_clip=1.25)
    want = np.array(list(plain_lstm(*inputs, 1.25)), dtype).swapaxes(0, 1)
    assert_same(list(got), list(want), atol=atol)


def test_the_gates_keep_their_precision_at_the_extremes():
    sums = np.float32([1e-20, -1e-4, 0.299, -0.301, 5, -80, np.inf, -np.inf, np.nan])
    state, unused = np.zeros((1, 9), np.float32), sums[:0]
    w = np.zeros((9, 36), np.float32)
    got = hr.ops.LSTMBlockCell(state[:, :0], state, state, w, *[unused] * 3, np.tile(sums, 4))
    assert_same([got[0][0], got[4][0]], [1 / (1 + np.exp(-sums)), np.tanh(sums)], rtol=1e-6)


def test_one_gru_step():
    want = [[0.071591, 0.787931], [0.48438, 0.362969], [-0.96067, 0.925395], [-0.858626, 0.77099]]
    assert_close(hr.ops.GRUBlockCell([[1.0]], **GRU), want)


@pytest.mark.parametrize(
    ("change", "text"),
    [
        ({"seq_len_max": 4}, "seq_len_max is 4, but x has 3 steps"),
        ({"seq_len_max": -1}, "seq_len_max is -1"),
        ({"x": ramp(3, 1)}, "x must be of rank 3"),
        ({"x": ramp(3, 2, 1)}, "batch sizes of x and h_prev"),
        ({"w": ramp(4, 8)}, "w must have shape [3, 8] in a cell of 1 inputs and 2 units"),
        ({"cs_prev": ramp(1, 1)}, "cs_prev must have shape [1, 2]"),
        ({"b": ramp(1)}, "b must have shape [8]"),
        ({"wco": ramp(1), "use_peephole": True}, "wco must have shape [2]"),
    ],
)
def test_a_bad_lstm_names_its_input(change, text):
    with pytest.raises(Invalid, match=re.escape(text)):
        hr.ops.BlockLSTM(**{"seq_len_max": 3, "x": ramp(3, 1, 1), **LSTM, **change})


@pytest.mark.parametrize("name", ["w_ru", "w_c", "b_ru", "b_c"])
def test_a_bad_gru_names_its_input(name):
    with pytest.raises(Invalid, match=f"{name} must have shape"):
        hr.ops.GRUBlockCell([[1.0]], **{**GRU, name: GRU[name][..., :1]})
