"""An LSTM's float32 tanh is our own, so its error is measured."""

import numpy as np

import headrace as hr


def tanh(x):
    """The cell input of a cell whose weights pass `x` on."""
    state, none = np.zeros((len(x), 1), np.float32), np.zeros(1, np.float32)
    w, b = np.array([[0, 1, 0, 0], [0, 0, 0, 0]], np.float32), np.zeros(4, np.float32)
    return hr.ops.LSTMBlockCell(x[:, None], state, state, w, none, none, none, b)[4][:, 0]


def test_the_error_is_at_most_6_ulp():
    x = np.arange(0, 0x7F800000, 20011, dtype=np.uint32).view(np.float32)
    x = np.concatenate([x, np.linspace(0, 10, 200_000, dtype=np.float32)])
    got, want = tanh(x), np.tanh(x.astype(np.float64))
    assert (abs(got - want) / np.spacing(np.minimum(want, 0.9).astype(np.float32))).max() <= 6
    assert got.max() == 1
    assert (got[x > 9.1] == 1).all()
    np.testing.assert_array_equal(tanh(-x), -got)


def test_special_values():
    got = tanh(np.array([np.nan, np.inf, -np.inf, 1e-30], np.float32))
    np.testing.assert_array_equal(got, np.array([np.nan, 1, -1, 1e-30], np.float32))
